"""Log entries, as lines for one viewer: in full, or as a digest."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine import Event
from bot.games.digest import dice_lines
from bot.games.registry import new_digest, story_of
from bot.tables import Entry, Report, Table
from bot.tables.notes import Note
from bot.ui.formatting import credited, format_name, holders_at


def narrate(table: Table, entries: Sequence[Entry], viewer: str | None) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        told = [format_note(entry)] if entry.note else []
        if table.game and entry.events:
            told += story_of(table.game, entry.events_seen_by(viewer)).lines
        holders = holders_at(table, entry.number)
        lines += [credited(line, holders) for line in told]
    return lines


def summarise(
    table: Table,
    entries: Sequence[Entry],
    viewer: str | None,
    *,
    detailed: bool = False,
    as_you: bool = True,
) -> list[str]:
    """A digest, in which the viewer is "you" for as long as the seat has been theirs.

    `detailed` adds the placements and moves in, which the battles would otherwise outweigh.
    """
    if not table.game:
        return narrate(table, entries, viewer)
    lines = []
    for holders, stretch in groupby(entries, lambda entry: holders_at(table, entry.number)):
        reader = viewer if as_you and viewer not in holders else None
        digest = new_digest(table.game, reader, detailed=detailed)
        for entry in stretch:
            if entry.note and (isinstance(entry.note, str) or entry.note.is_news):
                digest.say(format_note(entry))
            digest.tell(entry.events_seen_by(viewer))
        lines += [credited(line, holders) for line in digest.written()]
    return lines


def latest_order(report: Report, viewer: str | None, *, with_dice: bool) -> list[str]:
    """What is worth saying of an order just given, and not once the next has come."""
    lines = []
    for entry in report.entries:
        if report.undone:
            return [_taken_back(report.table, report.undone, viewer)]
        if _is_passing(entry):
            lines.append(f"↩️ {format_note(entry)}")
        if with_dice:
            lines += dice_lines(entry.events_seen_by(viewer), entry.seat)
    return lines


def _taken_back(table: Table, undone: Sequence[Event], viewer: str | None) -> str:
    digest = new_digest(table.started(), viewer, detailed=True)
    digest.tell(event for event in undone if event.is_seen_by(viewer))
    return f"↩️ Taken back: {' '.join(digest.written()) or 'the last move.'}"


def private_lines(table: Table, entries: Sequence[Entry], viewer: str) -> list[str]:
    """What the viewer learns from these entries that the public does not."""
    seen = [event for entry in entries for event in entry.events_seen_by(viewer)]
    return story_of(table.started(), [event for event in seen if not event.is_seen_by(None)]).lines


def format_note(entry: Entry) -> str:
    by, about = _person(entry.by, entry.by_name), _person(entry.about, entry.about_name)
    note = entry.note
    return note.format(by=by, about=about) if isinstance(note, str) else note.words(by, about)


def _is_passing(entry: Entry) -> bool:
    return isinstance(entry.note, Note) and entry.note.is_passing


def _person(user: int | None, name: str) -> str:
    """A person in a note, by name. Older notes have only an id."""
    return format_name(name) if name else f"<@{user}>" if user else "Somebody"
