"""Where it joins in with tables, and with earlier features."""

from collections.abc import Sequence
from functools import partial

from bot.engine import Event
from bot.engine.core.play import is_legal
from bot.engine.modes.truces.actions import ForgetTruces
from bot.engine.modes.truces.truce import (
    TruceBroken,
    TruceLedger,
    TruceMade,
    kept_and_broken,
    truces_of,
)
from bot.features.endings.words import finale_lines
from bot.features.ratings.records import record_lines
from bot.features.review.story import traitors_in
from bot.features.truces import notices
from bot.features.truces.offer import format_record
from bot.features.truces.screen import ShowTruces, possible_partners
from bot.features.turn.extensions import lead_news, people_buttons
from bot.games.truce_story import format_betrayal
from bot.tables import Entry, Seat, Table, TableChange
from bot.tables.hooks import on_change, on_rewind, on_seat_change
from bot.ui.controls import Button
from bot.ui.formatting import credited, holders_at
from db import truce_records
from db.database import Queries
from languages import tr


@on_seat_change
def forget_truces(change: TableChange, seat: Seat) -> None:
    game, forgetting = change.table.started(), ForgetTruces(seat.colour)
    has_past = truces_of(game, seat.colour) or seat.colour in game.ledger(TruceLedger).honour
    if has_past and is_legal(game, forgetting):
        change.act(forgetting, "table")
        for truce in truces_of(game, seat.colour):
            partner = change.table.seat(truce.partner_of(seat.colour)).user
            change.notify_by_dm(partner, partial(notices.PartnerReplaced, player=seat.colour))


@on_rewind
def forget_earlier_holders_truces(change: TableChange) -> None:
    """A rewind brings back the truces of its position, but not those of people who have gone."""
    for entry, _ in list(change.entries):
        for seat in change.table.seats if entry.kind == "rewind" else ():
            if seat.holder_at(entry.follows) < len(seat.earlier):
                forget_truces(change, seat)


@on_change
def tell_of_betrayals(change: TableChange) -> None:
    """At once, unless a DM that calls the victim, or ends their game, is about to tell it."""
    for event in change.events:
        if isinstance(event, TruceBroken):
            game = change.table.started()
            if event.victim not in (*game.waiting_for, *game.out):
                victim = change.table.seat(event.victim).user
                change.notify(victim, partial(notices.Betrayed, player=event.player))


@on_change
def keep_records(change: TableChange) -> None:
    table, before = change.table, change.before
    if not before or not table.game or not change.entries or table.is_practice:
        return
    for seat in table.seats:
        now = kept_and_broken(table.game, seat.colour)
        if seat.user and now != kept_and_broken(before, seat.colour):
            holding = seat.colour, len(seat.earlier)
            record = truce_records.Row(table.id, *holding, table.guild or 0, seat.user, *now)
            change.writes.append(partial(truce_records.put, row=record))


@record_lines
async def truces_in_stats(reads: Queries, guild: int, user: int) -> list[str]:
    record = await truce_records.totals(reads, guild, user)
    return [tr("Truces: {record}.", record=format_record(*record))] if any(record) else []


@lead_news
def betrayals(player: str, happened: Sequence[Event]) -> list[str]:
    return [format_betrayal(event, player) for event in happened if isinstance(event, TruceBroken)]


@finale_lines
def secret_truces(table: Table, entries: Sequence[Entry]) -> list[str]:
    made = [
        credited(
            tr(
                "🤫 {players} had a secret truce, agreed in round {round}.",
                players=event.truce.between(),
                round=entry.round or 1,
            ),
            holders_at(table, entry.number),
        )
        for entry in entries
        for event in entry.events
        if isinstance(event, TruceMade) and event.truce.secret
    ]
    return list(dict.fromkeys(made))


@people_buttons
def way_to_truces(table: Table, player: str) -> list[Button]:
    return [Button(tr("Truce…"), ShowTruces(table.id))] if possible_partners(table, player) else []


@traitors_in
def traitor(event: Event) -> list[str]:
    return [event.player] if isinstance(event, TruceBroken) else []
