"""What becomes of a seat's draft: it is played, used by a timeout, or dropped."""

from collections import Counter

from bot.engine import Game, Place, Placement, SeededDice, TimeOut, apply
from bot.engine.events import HandedIn, Placed, TurnEnded
from bot.engine.plans.handing_in import HandIn, collecting, planned
from bot.engine.plans.runner import Run, run_plan
from bot.engine.plans.steps import Steps
from bot.service.tables.change import TableChange
from bot.service.tables.draft import Draft
from bot.service.tables.history import without_plans
from bot.service.tables.played import Played
from bot.service.tables.table import Seat

_PLAYED_OUT = "It has been played to its last step, which does not end the turn."


def play_plan(game: Game, player: str, steps: Steps, dice: SeededDice) -> tuple[Run, Played]:
    """It is pure, so any thread or process can do it."""
    run = run_plan(game, player, steps, dice)
    return run, Played(run.game, tuple(run.actions), tuple(run.events), dice.touched)


def play_draft(change: TableChange, seat: Seat) -> None:
    """Play it in its writer's absence."""
    run, played = play_plan(change.table.running(), seat.colour, seat.plan, change.dice())
    record_run(change, seat, run, played, in_person=False)


def record_run(
    change: TableChange, seat: Seat, run: Run, played: Played, *, in_person: bool = True
) -> None:
    """A list for the set-up goes on by itself. Any other plan is played once."""
    game = change.table.running()
    if played.actions:
        change.record(seat.colour, played, in_person=in_person)
        seat.spent = (change.table.head, seat.draft) if seat.draft else None
    goes_on = bool(run.left) and not run.stopped and not game.round
    stopped = run.stopped or (_PLAYED_OUT if seat.plays_by_plan and game.round else "")
    seat.draft = Draft.of(run.left, goes_on, stopped) if run.left or stopped else None


def time_out(change: TableChange, seat: Seat, *, counts: bool = True) -> None:
    game = change.table.running()
    if seat.plan and collecting(game):
        change.act(HandIn(seat.colour, planned(seat.plan), late=counts), in_person=False)
        seat.played_for = change.table.head
        return
    if seat.plan and not game.round:
        play_draft(change, seat)
    now = change.table.started()
    if now.go.number == game.go.number and seat.colour in now.waiting_for:
        placements, may_abandon = _placements_used(change, seat), not others_remain(change, seat)
        change.act(TimeOut(seat.colour, counts, placements, may_abandon))


def others_remain(change: TableChange, leaver: Seat) -> bool:
    """Whether somebody else may yet play, whatever they have missed: they have a plan, are on
    holiday, or have time left in this same go."""
    table = change.table

    def has_time(seat: Seat) -> bool:
        deadline = seat.countdown and seat.countdown.deadline(change.outages)
        return seat in table.waiting_seats and bool(deadline and deadline > change.now)

    game = table.started()
    others = [table.seat(p) for p in game.living if p not in (leaver.colour, *game.lapsed)]
    shares_go = leaver in table.waiting_seats
    return any(s.plan or s.is_away(change.now) or (shares_go and has_time(s)) for s in others)


def _placements_used(change: TableChange, seat: Seat) -> tuple[Placement, ...]:
    """They go in the log, so a trial finds out which of the draft's would be played."""
    game = change.table.running()
    placings = [step for step in seat.plan if isinstance(step, Place) and game.round]
    drafted = tuple(placement for step in placings for placement in step.placements)
    if not drafted:
        return ()
    wanted, used = {placement.territory for placement in drafted}, Counter[str]()
    for event in apply(game, TimeOut(seat.colour, False, drafted), change.dice())[1]:
        if isinstance(event, Placed) and event.player == seat.colour and not event.source:
            used[event.territory] += event.armies
    return tuple(Placement(name, armies) for name, armies in used.items() if name in wanted)


def ended_turns(change: TableChange) -> list[str]:
    return [event.player for event in change.events if isinstance(event, TurnEnded | HandedIn)]


def drop_spent_drafts(change: TableChange) -> None:
    table, game = change.table, change.table.game
    if not game:
        return
    set_up_is_over = game.round and change.before and not change.before.round
    if set_up_is_over or table.status == "finished":
        change.drop_drafts()
        table.game = without_plans(game) if table.closed else game
    for seat in table.seats:
        if seat.colour in (*game.out, *game.lapsed):
            seat.draft = None
        elif seat.draft and seat.colour in ended_turns(change):
            seat.spent = seat.spent if _spent_now(change, seat) else (table.head, seat.draft)
            seat.draft = None
        if any(entry.kind == "move" for entry, _ in change.entries) and not _spent_now(
            change, seat
        ):
            # Only the game's latest move can be undone.
            seat.spent = None


def _spent_now(change: TableChange, seat: Seat) -> bool:
    return seat.spent is not None and seat.spent[0] == change.table.head
