"""Where it joins in with tables, and with earlier features."""

from bot.features.lobby import notices, routes
from bot.features.lobby.new_tables import unseat
from bot.features.turn.extensions import channel_buttons
from bot.tables import Table, TableChange
from bot.tables.clocks.deadlines import IDLE_LIMIT
from bot.tables.hooks import before_wake, on_change, on_leaving_server, wake_times
from bot.tables.saving import FALLBACK_SECONDS
from bot.ui.controls import Button


@on_change
def update_message(change: TableChange) -> None:
    if change.was_lobby and (change.entries or not change.unattended):
        is_shown = change.reply_shows_table and not change.entries
        change.send(notices.LobbyUpdate(), after=FALLBACK_SECONDS if is_shown else 0)


@wake_times
def closes_at(change: TableChange) -> list[float]:
    return [change.table.changed_at + IDLE_LIMIT] if change.table.status == "lobby" else []


@before_wake
def close_if_idle(change: TableChange) -> None:
    for moment in filter(None, closes_at(change)):
        change.unattended = True
        if change.now >= moment:
            change.table.closed = "idle"
            change.note(notices.LobbyExpired())
            change.notify(change.table.host, notices.LobbyIdle)


@on_leaving_server
def unseat_leaver(change: TableChange, user: int) -> None:
    table = change.table
    if not table.game and (seat := table.seat_of(user)):
        unseat(table, seat)
    elif not table.game and table.host is None:
        table.closed = "cancelled"


@channel_buttons
def rematch(table: Table) -> list[Button]:
    is_over = table.status == "finished"
    return [Button("Rematch", routes.Rematch(table.id), "primary")] if is_over else []
