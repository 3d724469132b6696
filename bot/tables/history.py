"""A game's log. The snapshot is the truth: opening a game never replays any of this."""

from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.engine import Action, Event, Game
from bot.engine.core.codec import decode_actions, decode_events, decode_position, to_json
from bot.engine.plans.handing_in import HandIn
from bot.runtime.hooks import any_of
from bot.tables.notes import Note
from bot.tables.table import Table
from bot.tables.upgrade import upgraded_position, upgraded_record
from db import entries
from db.database import Queries

# A "move" can be rolled back. "orders" are given beside the play, as standing orders and truces
# are, and keep nobody from undoing a move.
EntryKind = Literal["start", "move", "orders", "table", "note", "rewind"]
_NO_LIMIT = -1


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    number: int
    # The entry that this one carries on from. After a rollback that is not the one before.
    follows: int
    at: float
    kind: EntryKind
    round: int = 0
    seat: str | None = None
    actions: tuple[Action, ...] = ()
    events: tuple[Event, ...] = ()
    undoable: bool = False
    # Early logs hold a sentence instead, with {by} and {about} standing for these two people.
    note: Note | str = ""
    by: int | None = None
    about: int | None = None
    by_name: str = ""
    about_name: str = ""

    def events_seen_by(self, viewer: str | None) -> list[Event]:
        return [event for event in self.events if event.is_seen_by(viewer)]


_EMPTY = msgspec.Raw(b"[]")


@cache
def _decoder() -> "msgspec.json.Decoder[Any]":
    """The entries' decoder. It is made late, since the features have to bring their notes."""
    fields = [("actions", Raw, _EMPTY), ("events", Raw, _EMPTY), ("note", any_of(Note) | str, "")]
    return msgspec.json.Decoder(msgspec.defstruct("Stored", fields, bases=(Entry,), frozen=True))


def decode_entry(data: bytes | msgspec.Raw) -> Entry:
    fields = msgspec.structs.asdict(_decoder().decode(data))
    fields["actions"] = decode_actions(fields["actions"])
    fields["events"] = decode_events(fields["events"])
    return Entry(**fields)


def row_of(entry: Entry) -> entries.EntryRow:
    """The entry as it is stored. Its people are kept apart, so that they can be forgotten."""
    anonymous = replace(without_steps(entry), by=None, about=None, by_name="", about_name="")
    people = entry.by, entry.about, entry.by_name, entry.about_name
    return entries.EntryRow(entry.number, entry.follows, to_json(anonymous), *people)


def _entry_of(row: entries.EntryRow) -> Entry:
    entry = decode_entry(upgraded_record(row.record))
    if not row.by_user and not row.about_user:
        return entry
    names = {"by_name": row.by_name, "about_name": row.about_name}
    return replace(entry, by=row.by_user, about=row.about_user, **names)


def without_steps(entry: Entry) -> Entry:
    """The entry without a plan's steps. A log says that one was handed in, but not what."""
    if not any(isinstance(action, HandIn) for action in entry.actions):
        return entry
    actions = (replace(a, steps=()) if isinstance(a, HandIn) else a for a in entry.actions)
    return replace(entry, actions=tuple(actions))


class History:
    """Reads one table's log."""

    def __init__(self, reads: Queries, table: Table) -> None:
        self._reads = reads
        self._table = table

    async def between(self, first: int, last: int) -> list[Entry]:
        """Everything, whether it still stands or was taken back."""
        rows = await entries.between(self._reads, self._table.id, first, last)
        return [_entry_of(row) for row in rows]

    async def standing(self, after: int = 0, newest: int = _NO_LIMIT) -> list[Entry]:
        """The entries that led to the present position, oldest first."""
        rows = await entries.line(self._reads, self._table.id, self._table.head, after, newest)
        return [_entry_of(row) for row in rows]

    async def position(self, entry: int) -> Game | None:
        """The game just after that entry. None from before it started."""
        data = (await self.stored_positions([entry])).get(entry)
        return decode_position(data, self._table.started().ruleset) if data else None

    async def positions(self, numbers: list[int]) -> list[Game]:
        ruleset, stored = self._table.started().ruleset, await self.stored_positions(numbers)
        return [decode_position(stored[number], ruleset) for number in numbers]

    async def stored_standing(self) -> list[bytes]:
        """`standing`, left for another process to decode. It does not say who made a note."""
        rows = await entries.line(self._reads, self._table.id, self._table.head, 0, _NO_LIMIT)
        return [row.record for row in rows]

    async def stored_positions(self, numbers: list[int]) -> dict[int, bytes]:
        """By entry, left for another process to decode. One from before the start has none."""
        found = await entries.positions(self._reads, self._table.id, numbers)
        return {n: upgraded_position(at, self._table.started().ruleset) for n, at in found.items()}

    async def checkpoints(self) -> dict[str, int]:
        return await entries.checkpoints(self._reads, self._table.id)
