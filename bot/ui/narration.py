"""Log entries, as lines for one viewer: in full, or as a digest."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import asdict

from bot.engine import Event
from bot.games.digest import dice_lines
from bot.games.registry import new_digest, story_of
from bot.tables import Entry, Report, Table
from bot.tables.notes import Note
from bot.ui.formatting import credited, format_name, holders_at
from languages import tr


def narrate(
    table: Table, entries: Sequence[Entry], viewer: str | None, about: Collection[str] = ()
) -> list[str]:
    """Only the lines that are `about` all of those territories and holders of seats."""
    lines: list[str] = []
    for entry in entries:
        told: list[tuple[str, object]] = [(format_note(entry), entry.note)] if entry.note else []
        if table.game and entry.events:
            story = story_of(table.game, entry.events_seen_by(viewer))
            told += zip(story.lines, story.sources, strict=True)
        holders = holders_at(table, entry.number)
        for line, facts in told:
            named = {holders.get(name, name) for name in _named_in(facts)} if about else set()
            lines += [credited(line, holders)] if named.issuperset(about) else []
    return lines


def _named_in(facts: object) -> Iterator[str]:
    match facts:
        case str():
            yield facts
        case Struct():
            # Who may read of something is not whom it is about.
            yield from _named_in([v for k, v in asdict(facts).items() if k != "audience"])
        case dict() | list() | tuple():
            for each in facts:
                yield from _named_in(each)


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
    moves = " ".join(digest.written())
    return tr("↩️ Taken back: {moves}", moves=moves) if moves else tr("↩️ Taken back: the last move.")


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
    return format_name(name) if name else f"<@{user}>" if user else tr("Somebody")
