"""What becomes of a seat's draft: it is played, with or without its writer, or it is dropped."""

import logging
from functools import partial

from bot.engine import Game, SeededDice
from bot.engine.events import HandedIn, TurnEnded
from bot.engine.plans.handing_in import without_plans
from bot.engine.plans.runner import Run, run_plan
from bot.engine.plans.steps import Steps
from bot.features.computers.players import play_one_go, thinking_cost
from bot.features.plans.notices import PlanPlayed
from bot.runtime.work import QUICK
from bot.tables.change import Played, TableChange
from bot.tables.costs import playing_cost
from bot.tables.table import Draft, Seat
from languages import coded

_PLAYED_OUT = coded(
    "played-out", "It has been played to its last step, which does not end the turn."
)
_FAULT = coded("fault", "A fault in the bot kept it from being played.")
log = logging.getLogger(__name__)


def play_plan(game: Game, player: str, steps: Steps, dice: SeededDice) -> tuple[Run, Played]:
    """Play the steps. It is pure, so any thread or process can do it."""
    run = run_plan(game, player, steps, dice)
    return run, Played(run.game, tuple(run.actions), tuple(run.events), dice.touched)


async def play_draft(change: TableChange, seat: Seat, *, in_person: bool) -> Run:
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
    return run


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


async def play_automatic_plans(change: TableChange) -> None:
    """Play one turn's plan, so that each is one message. A set-up goes as far as its lists do."""
    table = change.table
    while not table.started().round:
        if seat := next((seat for seat in table.waiting_seats if seat.plays_by_plan), None):
            await _play(change, seat)
        elif seat := _computer_among_lists(change):
            await play_one_go(change, seat)
        else:
            return
    for seat in table.waiting_seats if not change.entries else ():
        if seat.plays_by_plan:
            await _play_turn(change, seat)


def _computer_among_lists(change: TableChange) -> Seat | None:
    """The computer to play between lists. Left to its own wake-up, each go would be a message."""
    table = change.table
    if thinking_cost(table) > QUICK or not any(seat.plays_by_plan for seat in table.seats):
        return None
    return next((seat for seat in table.waiting_seats if seat.computer), None)


async def _play_turn(change: TableChange, seat: Seat) -> None:
    table = change.table
    await _play(change, seat)
    if seat.user and (seat.colour in ended_turns(change) or seat not in table.waiting_seats):
        seat.played_for = table.head
        # The channel has the story anyway.
        change.notify_by_dm(seat.user, partial(PlanPlayed, (seat.last_entry, table.head)))


async def _play(change: TableChange, seat: Seat) -> None:
    try:
        await play_draft(change, seat, in_person=False)
    except Exception as error:
        # Only its type, because the message could hold some of the plan.
        log.error("A plan failed in game %s: %s", change.table.id, type(error).__name__)
        seat.draft = Draft.of((), stopped=_FAULT)
