"""Computer players' seats and turns. They think without the channel's lock, on a trial change."""

import logging
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf

from msgspec.structs import replace

from bot import ai
from bot.engine import Action, Game, SeededDice, view
from bot.runtime.pool import WorkFailed
from bot.runtime.work import QUICK, run_work
from bot.tables import Seat, Table, TableChange, TableStore
from bot.tables.change import Played, play_out
from bot.tables.clocks.deadlines import people_play
from bot.tables.costs import board_cost, fighting_cost

log = logging.getLogger(__name__)

# With no person left in a game, this many computer turns are played and told at a time, or as
# many as bring this many events: saving and telling them is not done in another process.
_UNWATCHED_TURNS = 100
_UNWATCHED_EVENTS = 1500
# One thread, so that however many computers are playing, people's commands get their share.
_THINKING = ThreadPoolExecutor(1, "think")
COMPUTER_NAMES = ("Badger", "Cobra", "Falcon", "Heron", "Jackal", "Lynx", "Otter", "Raven")


def thinking_cost(table: Table) -> float:
    game = table.started()
    has_expert = game.round and any(seat.computer == "expert" for seat in table.waiting_seats)
    if has_expert or not people_play(table):
        return inf
    return max(board_cost(len(game.owners)), fighting_cost(game))


async def play_computers(tables: TableStore, table: Table) -> None:
    """Play the computers' goes: one turn at a time while people play, so each is one message.

    If the table has moved on meanwhile, nothing is saved: it is still due, and is woken again.
    """
    trial = tables.open(replace(table))
    goes: list[tuple[str, Played]] = []
    fault, start, think = "", table.running(), _think
    while seat := next((seat for seat in trial.table.waiting_seats if seat.computer), None):
        if goes and not _is_unchanged(await tables.at(table.channel), table):
            return
        try:
            played, new_fault = await think(trial, seat)
        except WorkFailed:
            # For the later goes too, or each might hold the lane for its whole time limit.
            think = _skip_thinking
            played, new_fault = await think(trial, seat)
        trial.log("move", played.game)
        goes.append((seat.colour, played))
        fault = fault or new_fault
        is_same_story = not played.game.round or played.game.go.number == start.go.number
        if people_play(trial.table) and not is_same_story:
            break
        events = sum(len(go.events) for _, go in goes)
        if len(goes) >= _UNWATCHED_TURNS or events >= _UNWATCHED_EVENTS:
            break
    async with tables.change(table.channel) as change:
        if not _is_unchanged(change.table, table):
            return
        for colour, played in goes:
            change.record(colour, played)
    _log_fault(table, fault)


async def play_one_go(change: TableChange, seat: Seat) -> None:
    """Play a go that is quick to think of, as part of this change."""
    played, fault = await change.work_out(partial(_play_go, *_arguments(change.table, seat)), QUICK)
    change.record(seat.colour, played)
    _log_fault(change.table, fault)


def _log_fault(table: Table, fault: str) -> None:
    if fault:
        log.error("A computer player failed in game %s, and played safe:\n%s", table.id, fault)


def _arguments(table: Table, seat: Seat) -> tuple[Game, str, str, str, int]:
    level = _level_of(table, seat)
    return table.running(), seat.colour, level, table.seeds[-1].secret, table.head + 1


def _level_of(table: Table, seat: Seat) -> str:
    """The level to play at. Once the last person has left, experts play as the cheaper `strong`."""
    is_deserted = not people_play(table) and not all(each.computer for each in table.seats)
    return "strong" if seat.computer == "expert" and is_deserted else seat.computer or ""


def _is_unchanged(now: Table, before: Table) -> bool:
    """Whether a trial still holds. The dice go by the entry's number, so even a note spoils it."""
    return (
        (now.id, now.head, now.status) == (before.id, before.head, "playing")
        and not now.paused
        and [seat.computer for seat in now.seats] == [seat.computer for seat in before.seats]
    )


async def _think(trial: TableChange, seat: Seat) -> tuple[Played, str]:
    table, game = trial.table, trial.table.running()
    work, cost = partial(_play_go, *_arguments(table, seat)), thinking_cost(table)
    played, fault = await run_work(work, cost, table.channel, table.game_name, threads=_THINKING)
    # A worker sends back a copy of the board, which every turn of a trial would otherwise keep.
    return replace(played, game=replace(played.game, ruleset=game.ruleset)), fault


async def _skip_thinking(trial: TableChange, seat: Seat) -> tuple[Played, str]:
    """Play safe, in a thread. The worker's failure is logged already."""
    game, colour, _, secret, entry = _arguments(trial.table, seat)
    return await trial.work_out(partial(_play_safe, game, colour, secret, entry), QUICK), ""


def _play_go(game: Game, colour: str, level: str, secret: str, entry: int) -> tuple[Played, str]:
    """The go, and the fault for which it was played safe, if there was one."""

    def best_move(now: Game) -> Action:
        return ai.choose(view(now, colour), colour, level)

    try:
        return _play(game, colour, secret, entry, best_move), ""
    except Exception:
        # From the start of the go: a move that failed half way may have used up dice.
        return _play_safe(game, colour, secret, entry), traceback.format_exc()


def _play_safe(game: Game, colour: str, secret: str, entry: int) -> Played:
    """The go as a timeout would play it, with no thinking."""

    def safe_move(now: Game) -> Action:
        assert now.decision
        return now.decision.fallback(now, colour)

    return _play(game, colour, secret, entry, safe_move)


def _play(
    game: Game, colour: str, secret: str, entry: int, choose: Callable[[Game], Action]
) -> Played:
    def next_move(now: Game, done: int) -> Action | None:
        is_over = now.go.number != game.go.number or colour not in now.waiting_for
        return None if is_over else choose(now)

    return play_out(game, SeededDice(secret, entry), next_move)


def seat_computer(table: Table, seat: Seat, level: str) -> None:
    """Seat a computer, under a name that no other seat has, such as Strong Heron."""
    taken = {other.name.rpartition(" ")[2] for other in table.seats if other is not seat}
    name = next(name for name in COMPUTER_NAMES if name not in taken)
    seat.user, seat.left_by, seat.computer = None, None, level
    seat.name = seat.username = f"{level.title()} {name}"
