"""A game's past, turn by turn, and a channel's earlier games."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import Refusal
from bot.engine.events import GameOver, GoBegan
from bot.features.turn.mode import Turn
from bot.runtime.work import run_work
from bot.tables import Table, TableStore
from bot.tables.costs import reading_cost
from bot.tables.history import decode_entry

_GAMES_LISTED = 25


class TurnEnd(NamedTuple):
    entry: int
    # 0 for the set-up.
    round: int


def turn_ends(records: Sequence[bytes]) -> list[TurnEnd]:
    """The last is the turn under way, if a move has been made in it."""
    entries, ends = [decode_entry(record) for record in records], list[TurnEnd]()
    for entry in entries:
        if any(isinstance(event, GoBegan | GameOver) for event in entry.events):
            ends.append(TurnEnd(entry.number, entry.round))
    if not ends or any(e.events for e in entries if e.number > ends[-1].entry):
        ends.append(TurnEnd(entries[-1].number, entries[-1].round))
    return ends


async def turns_of(tables: TableStore, table: Table) -> list[TurnEnd]:
    records = await tables.history(table).stored_standing()
    return await run_work(
        partial(turn_ends, records), reading_cost(records), table.channel, table.game_name
    )


async def past_turn(tables: TableStore, table: Table, turns: Sequence[TurnEnd], index: int) -> Turn:
    start, end = turns[index - 1].entry if index else 0, turns[index].entry
    game = await tables.history(table).position(end)
    then = replace(table.as_at(end, game), paused=None, closed=None)
    history = tables.history(then)
    return Turn(then, await history.standing(after=start), await history.position(start))


def first_turn_of(round_number: int, turns: Sequence[TurnEnd]) -> int:
    for index, turn in enumerate(turns):
        if turn.round == round_number:
            return index
    choices = f"Choose from 0, the set-up, to {turns[-1].round}."
    raise Refusal(f"Round {round_number} has not been played. {choices}")


async def games_played_in(tables: TableStore, channel: int) -> list[Table]:
    """The newest first."""
    found = await tables.recent_in(channel, _GAMES_LISTED)
    return [table for table in found if isinstance(table, Table) and table.game]


async def last_played(tables: TableStore, table: Table) -> Table:
    """The table itself, or under a lobby the game before it."""
    played = [table] if table.game else await games_played_in(tables, table.channel)
    found = played[0] if played else table
    found.started()
    return found
