"""Log entries, as lines for one viewer."""

from collections.abc import Sequence

from bot.games.registry import story_of
from bot.presentation.notes import format_note
from bot.service.tables.history import Entry
from bot.service.tables.table import Table


def narrate(table: Table, entries: Sequence[Entry], viewer: str | None) -> list[str]:
    ended, since = narrate_by_turn(table, entries, viewer)
    return ended + since


def narrate_by_turn(
    table: Table, entries: Sequence[Entry], viewer: str | None
) -> tuple[list[str], list[str]]:
    """The lines up to the last end of a turn, and those after it."""
    lines: list[str] = []
    turn_ends_at = 0
    for entry in entries:
        if entry.note:
            lines.append(format_note(entry))
        if table.game and entry.events:
            story = story_of(table.game, entry.events_seen_by(viewer))
            if story.turn_ends_at:
                turn_ends_at = len(lines) + story.turn_ends_at
            lines += story.lines
    return lines[:turn_ends_at], lines[turn_ends_at:]


def private_lines(table: Table, entries: Sequence[Entry], viewer: str) -> list[str]:
    """What the viewer learns from these entries that the public does not."""
    seen = [event for entry in entries for event in entry.events_seen_by(viewer)]
    return story_of(table.started(), [event for event in seen if not event.is_seen_by(None)]).lines
