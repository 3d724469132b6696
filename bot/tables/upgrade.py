"""Bringing what earlier releases stored up to date as it is decoded."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from bot.engine import Preset
from bot.engine.core.codec import decode_position, encode_position, to_json
from bot.engine.core.state import Ruleset
from bot.engine.plans.handing_in import without_plans
from bot.engine.turn.endings import Ending
from bot.runtime.hooks import any_of
from bot.tables.notes import NewHolder, Note
from bot.tables.proposals import Proposal
from bot.tables.table import EARLIER_PLAYER, Holder, Table
from db.packed_entries import Whole

# What a table has that was saved before these options existed.
_LATER_OPTIONS = {"players": "off", "rated": "on", "private": "off", "aids": "on"}


def upgraded_options(preset: Preset, options: Mapping[str, str]) -> dict[str, str]:
    return preset.completed({**_LATER_OPTIONS, **options})


def upgraded_draw_offers(table: Table) -> list[Proposal]:
    """The offers of a draw that older games hold in their position."""
    if table.status != "playing":
        return []
    ending = table.started().ledger(Ending)
    offers: list[dict[str, object]] = [
        {"maker": maker, "round": made, "fate": "lapsed"}
        for maker, made in ending.past_offers.items()
    ]
    for maker, made in list(ending.draw_offers.items())[:1]:
        users = [s.user for s in table.seats if s.user and s.colour in ending.draw_offers]
        offers.append({"number": 1, "maker": maker, "round": made, "accepted_by": users})
    return [msgspec.convert({"type": "draw"} | offer, any_of(Proposal)) for offer in offers]


def upgraded_delivery(fields: Any) -> Any:
    """A delivery under its own tag. Older notices share one, with a field that says which."""
    is_notice = isinstance(fields, dict) and fields.get("type") == "Notice"
    return fields | {"type": fields.get("news")} if is_notice else fields


def upgraded_position(position: bytes, ruleset: Ruleset) -> bytes:
    """A log's position without its plans, which older logs hold."""
    if not re.search(rb'"plans":{[^}]*\[{', position):
        return position
    return encode_position(without_plans(decode_position(position, ruleset)))


def upgraded_record(record: bytes) -> bytes:
    """A log's entry without the steps of a plan that was handed in, which older logs hold."""
    if b'"HandIn"' not in record:
        return record
    fields = msgspec.json.decode(record)
    for action in fields.get("actions", ()):
        if action["type"] == "HandIn":
            action["steps"] = []
    return to_json(fields)


def upgraded_log(log: Iterable[Whole], ruleset: Ruleset) -> list[Whole]:
    return [
        Whole(number, follows, upgraded_record(record), at and upgraded_position(at, ruleset))
        for number, follows, record, at in log
    ]


def note_earlier_holders(table: Table, notes: Mapping[int, Note | str]) -> None:
    """Fill in the seats' past from these entries' notes. Older logs do not say who held a seat."""
    for seat in table.seats:
        changes = (
            number for number, note in notes.items() if _seat_handed_over(note) == seat.colour
        )
        seat.earlier = seat.earlier or tuple(Holder(number, EARLIER_PLAYER) for number in changes)


def _seat_handed_over(note: Note | str) -> str | None:
    if isinstance(note, str):
        found = re.search(r"(?:gave|took over) the (\w+) seat", note)
        return found[1] if found else None
    return note.seat if isinstance(note, NewHolder) else None
