"""A turn as the channel is told of it: so far, or whole."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import Game
from bot.tables.change import Report
from bot.tables.history import Entry
from bot.tables.store import TableStore
from bot.tables.table import Table


class Turn(NamedTuple):
    """A turn so far, or all of it. The set-up counts as one, and so does a round of plans."""

    # As these entries left it.
    table: Table
    entries: Sequence[Entry]
    began: Game | None
    is_live: bool = False


async def turn_so_far(tables: TableStore, report: Report) -> Turn:
    """The turn to which the report's entries belong."""
    table, entries, began = report.table, report.entries, report.before
    is_rewound = any(entry.kind == "rewind" for entry in entries)
    if table.game and entries and (is_rewound or report.story_from < entries[0].follows):
        history = tables.history(table)
        entries = await history.standing(after=report.story_from)
        began = await history.position(entries[0].follows)
    return Turn(table, entries, began, report.is_live)
