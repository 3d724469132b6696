"""A game's log, a page at a time from the newest back."""

from bot.presentation.formatting import MESSAGE_LIMIT, length, with_names
from bot.presentation.narration import narrate
from bot.service.tables.history import History
from bot.service.tables.table import Table

_ENTRIES_READ_AT_ONCE = 40

# Where a page ends: an entry, and how many of its last lines have been shown already.
Bookmark = tuple[int, int]


async def log_page(
    table: Table, history: History, viewer: str | None, last: int, shown: int
) -> tuple[str, Bookmark | None]:
    """The page's text, and the bookmark for the one before it, if there is one."""
    page: list[str] = []
    room = MESSAGE_LIMIT
    for newest in range(last, 0, -_ENTRIES_READ_AT_ONCE):
        for entry in reversed(await history.between(newest - _ENTRIES_READ_AT_ONCE + 1, newest)):
            lines = narrate(table, [entry], viewer)[::-1]
            for index in range(shown if entry.number == last else 0, len(lines)):
                line = with_names(table, lines[index])
                room -= length(line) + 1
                if room < 0:
                    return "\n".join(reversed(page)), (entry.number, index)
                page.append(line)
    return "\n".join(reversed(page)), None
