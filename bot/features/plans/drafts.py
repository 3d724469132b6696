"""What becomes of a seat's draft: it is played, or dropped."""

from functools import partial

from bot.engine import Game, SeededDice
from bot.engine.events import HandedIn, TurnEnded
from bot.engine.plans.handing_in import without_plans
from bot.engine.plans.runner import Run, run_plan
from bot.engine.plans.steps import Steps
from bot.tables.change import TableChange
from bot.tables.costs import playing_cost
from bot.tables.draft import Draft
from bot.tables.played import Played
from bot.tables.table import Seat

_PLAYED_OUT = "It has been played to its last step, which does not end the turn."


def play_plan(game: Game, player: str, steps: Steps, dice: SeededDice) -> tuple[Run, Played]:
    """It is pure, so any thread or process can do it."""
    run = run_plan(game, player, steps, dice)
    return run, Played(run.game, tuple(run.actions), tuple(run.events), dice.touched)


async def play_draft(change: TableChange, seat: Seat, *, in_person: bool) -> None:
    """Play the seat's draft. If its writer is away, that has to finish even without a worker."""
    game = change.table.running()
    work = partial(play_plan, game, seat.colour, seat.plan, change.dice())
    run, played = await change.work_out(
        work, playing_cost(game, [seat.colour]), must_finish=not in_person
    )
    if played.actions:
        change.record(seat.colour, played, in_person=in_person)
        seat.spent = (change.table.head, seat.draft) if seat.draft else None
    # A list for the set-up goes on by itself. Any other plan is played once.
    goes_on = bool(run.left) and not run.stopped and not game.round
    stopped = run.stopped or (_PLAYED_OUT if seat.plays_by_plan and game.round else "")
    seat.draft = Draft.of(run.left, goes_on, stopped) if run.left or stopped else None


def ended_turns(change: TableChange) -> list[str]:
    return [event.player for event in change.events if isinstance(event, TurnEnded | HandedIn)]


def drop_spent_drafts(change: TableChange) -> None:
    table, game = change.table, change.table.game
    if not game:
        return
    set_up_is_over = game.round and change.before and not change.before.round
    if set_up_is_over or table.status == "finished":
        for seat in table.seats:
            seat.draft = seat.spent = None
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
