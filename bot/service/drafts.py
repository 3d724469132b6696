"""What becomes of a seat's draft: it is played, used by a timeout, or dropped."""

from bot.engine import Place, TimeOut
from bot.engine.events import TurnEnded
from bot.engine.plans.runner import run_plan
from bot.service.outbox.deliveries import Notice
from bot.service.tables.change import TableChange
from bot.service.tables.draft import Draft
from bot.service.tables.played import Played
from bot.service.tables.table import Seat

_PLAYED_OUT = "It has been played to its last step, which does not end the turn."


def play_draft(change: TableChange, seat: Seat) -> None:
    """A list for the set-up goes on by itself. Any other plan is played once."""
    game, dice = change.table.running(), change.dice()
    run = run_plan(game, seat.colour, seat.plan, dice)
    if run.actions:
        played = Played(run.game, tuple(run.actions), tuple(run.events), dice.touched)
        change.record(seat.colour, played)
    goes_on = bool(run.left) and not run.stopped and not game.round
    stopped = run.stopped or (_PLAYED_OUT if seat.plays_by_plan and game.round else "")
    seat.draft = Draft.of(run.left, goes_on, stopped) if run.left or stopped else None


def play_automatic_drafts(change: TableChange) -> None:
    """One turn at a time, so that each is one message. A set-up goes as far as its lists do."""
    table = change.table
    while seat := next((s for s in table.waiting_seats if s.plays_by_plan), None):
        in_set_up = not table.running().round
        play_draft(change, seat)
        if not in_set_up and seat.user and seat not in table.waiting_seats:
            # By DM or not at all: the channel has the story anyway.
            change.deliveries.append(Notice("played", table.head, user=seat.user, also_pinged=True))
        if table.started().round:
            return


def time_out(seat: Seat, *, counts: bool = True) -> TimeOut:
    placings = [step for step in seat.plan if isinstance(step, Place)]
    own = (placement for step in placings for placement in step.placements if not placement.neutral)
    return TimeOut(seat.colour, counts, tuple(own))


def drop_spent_drafts(change: TableChange) -> None:
    table, game = change.table, change.table.game
    set_up_is_over = game and game.round and change.before and not change.before.round
    ended = [event.player for event in change.events if isinstance(event, TurnEnded)]
    for seat in table.seats if game else ():
        gone = game and seat.colour in (*game.out, *game.lapsed)
        if set_up_is_over or gone or table.status == "finished" or seat.colour in ended:
            seat.draft = None
