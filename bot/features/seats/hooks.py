"""Where it joins in with tables, and with earlier features."""

from bot.engine.core.play import is_legal
from bot.engine.turn.timeouts import Vacate
from bot.features.seats import notices, routes
from bot.features.timeouts.timing_out import others_remain
from bot.features.turn.extensions import channel_buttons, lapsed_buttons
from bot.tables.change import TableChange
from bot.tables.hooks import on_leaving_server
from bot.tables.table import Table
from bot.ui.controls import Button


@on_leaving_server
def drop_leaver(change: TableChange, user: int) -> None:
    table = change.table
    seat, was_host = table.seat_of(user), table.host == user
    table.pass_on_hosting(user)
    if was_host and table.host:
        change.note(notices.HostChanged(), about=table.host)
    # A lapse plays the seat's turn, which has to wait while a moderator has paused the game.
    if (
        seat
        and table.game
        and table.paused != "moderator"
        and is_legal(table.game, Vacate(seat.colour))
    ):
        change.note(notices.LeftServer(seat.colour))
        change.act(Vacate(seat.colour, not others_remain(change, seat)), "table")


@lapsed_buttons
def take_own_seat(table: Table) -> list[Button]:
    return [Button("Take up my seat", routes.TakeSeat(table.id), "success")]


@channel_buttons
def take_a_seat(table: Table) -> list[Button]:
    has_one = table.status == "playing" and table.started().lapsed
    return [Button("Take a lapsed seat", routes.TakeSeat(table.id))] if has_one else []
