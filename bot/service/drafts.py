"""What becomes of a seat's draft: it is played, used by a timeout, or dropped."""

from collections import Counter

from bot.engine import Game, Place, Placement, SeededDice, TimeOut, apply
from bot.engine.events import HandedIn, Placed, TurnEnded
from bot.engine.plans.handing_in import HandIn, collecting, planned
from bot.engine.plans.runner import Run, run_plan
from bot.engine.plans.steps import Steps
from bot.service.tables.change import TableChange
from bot.service.tables.draft import Draft
from bot.service.tables.played import Played
from bot.service.tables.table import Seat

_PLAYED_OUT = "It has been played to its last step, which does not end the turn."


def play_plan(game: Game, player: str, steps: Steps, dice: SeededDice) -> tuple[Run, Played]:
    """It is pure, so any thread or process can do it."""
    run = run_plan(game, player, steps, dice)
    return run, Played(run.game, tuple(run.actions), tuple(run.events), dice.touched)


def play_draft(change: TableChange, seat: Seat) -> None:
    record_run(
        change, seat, *play_plan(change.table.running(), seat.colour, seat.plan, change.dice())
    )


def record_run(change: TableChange, seat: Seat, run: Run, played: Played) -> None:
    """A list for the set-up goes on by itself. Any other plan is played once."""
    game = change.table.running()
    if played.actions:
        change.record(seat.colour, played)
    goes_on = bool(run.left) and not run.stopped and not game.round
    stopped = run.stopped or (_PLAYED_OUT if seat.plays_by_plan and game.round else "")
    seat.draft = Draft.of(run.left, goes_on, stopped) if run.left or stopped else None


def time_out(change: TableChange, seat: Seat, *, counts: bool = True) -> None:
    game = change.table.running()
    if seat.plan and collecting(game):
        change.act(HandIn(seat.colour, planned(seat.plan), late=counts))
        return
    if seat.plan and not game.round:
        play_draft(change, seat)
    now = change.table.started()
    if now.go.number == game.go.number and seat.colour in now.waiting_for:
        change.act(TimeOut(seat.colour, counts, _placements_used(change, seat)))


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
    for colour in (*game.out, *game.lapsed, *ended_turns(change)):
        table.seat(colour).draft = None
