"""A game's past, turn by turn, and a channel's earlier games."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.engine.events import GameOver, GoBegan
from bot.service.heavy.pool import run_heavy
from bot.service.tables.change import Report
from bot.service.tables.history import Entry, decode_entry
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table
from db import games

# A log of up to this many bytes is read in a few milliseconds.
SHORT_LOG = 200_000
_GAMES_LISTED = 25


class Turn(NamedTuple):
    """A turn so far, or all of it. The set-up counts as one, and so does a round of plans."""

    # As these entries left it.
    table: Table
    entries: Sequence[Entry]
    began: Game | None
    is_live: bool = False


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
    if sum(map(len, records)) > SHORT_LOG:
        return await run_heavy(table.channel, turn_ends, records, game=table.game_name)
    return await asyncio.to_thread(turn_ends, records)


async def past_turn(tables: TableStore, table: Table, turns: Sequence[TurnEnd], index: int) -> Turn:
    start, end = turns[index - 1].entry if index else 0, turns[index].entry
    game = await tables.history(table).position(end)
    then = replace(table.as_at(end, game), paused=None, closed=None)
    history = tables.history(then)
    return Turn(then, await history.standing(after=start), await history.position(start))


async def turn_so_far(tables: TableStore, report: Report) -> Turn:
    """The turn to which the report's entries belong."""
    table, entries, began = report.table, report.entries, report.before
    is_rewound = any(entry.kind == "rewind" for entry in entries)
    if table.game and entries and (is_rewound or report.story_from < entries[0].follows):
        history = tables.history(table)
        entries = await history.standing(after=report.story_from)
        began = await history.position(entries[0].follows)
    return Turn(table, entries, began, report.is_live)


def first_turn_of(round_number: int, turns: Sequence[TurnEnd]) -> int:
    for index, turn in enumerate(turns):
        if turn.round == round_number:
            return index
    choices = f"Choose from 0, the set-up, to {turns[-1].round}."
    raise Refusal(f"Round {round_number} has not been played. {choices}")


async def games_played_in(tables: TableStore, channel: int) -> list[Table]:
    """The newest first."""
    rows = await games.latest_in(tables.database.reads, channel, _GAMES_LISTED)
    return [table for table in await tables.readable(rows) if table.game]


async def last_played(tables: TableStore, table: Table) -> Table:
    """The table itself, or under a lobby the game before it."""
    played = [table] if table.game else await games_played_in(tables, table.channel)
    found = played[0] if played else table
    found.started()
    return found
