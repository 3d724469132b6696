"""Remembering whose seats have lapsed, and the way from one game to the next."""

from functools import partial

from bot.features.finding.routes import find_button
from bot.features.turn.extensions import channel_buttons
from bot.tables import Table, TableChange
from bot.tables.hooks import on_change
from bot.ui.controls import Button
from db import lapses


@on_change
def note_lapses(change: TableChange) -> None:
    """A lapse that its player makes good, or that is rolled back, is not held against them."""
    table, before = change.table, change.before
    if not before or not table.game or table.is_practice or before.lapsed == table.game.lapsed:
        return
    for seat in table.seats:
        lapse = lapses.Lapse(table.id, seat.user or 0, table.guild or 0, change.now)
        was_lapsed = seat.colour in before.lapsed
        if seat.user and seat.colour in table.game.lapsed and not was_lapsed:
            change.writes.append(partial(lapses.add, lapse=lapse))
        elif was_lapsed and seat.colour not in (*table.game.lapsed, *table.game.out):
            change.writes.append(partial(lapses.remove, lapse=lapse))


@channel_buttons
def way_to_another_game(table: Table) -> list[Button]:
    return [find_button()] if table.status == "finished" else []
