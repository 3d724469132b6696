"""Where it joins in with tables, and with earlier features."""

from bot.features.lobby import notices, routes
from bot.features.lobby.invitations import holds_end
from bot.features.lobby.new_tables import close_if_deserted, unseat
from bot.features.turn.extensions import channel_buttons
from bot.tables import Table, TableChange
from bot.tables.clocks.deadlines import IDLE_LIMIT
from bot.tables.hooks import before_wake, on_change, on_leaving_server, wake_times
from bot.tables.saving import FALLBACK_SECONDS
from bot.ui.controls import Button
from languages import tr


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
            host, seats = change.table.host, change.table.seats
            for user in [host] if host else [seat.user for seat in seats]:
                change.notify(user, notices.LobbyIdle)


@wake_times
def waits_end(change: TableChange) -> list[float | None]:
    wait = change.table.wait_to_fill
    return [*holds_end(change).values(), wait.deadline(change.outages) if wait else None]


@before_wake
def end_waits(change: TableChange) -> None:
    """Free the seats that have been held long enough, and let a table with no host be started."""
    table = change.table
    if table.status != "lobby" or not any(at and at <= change.now for at in waits_end(change)):
        return
    for user, moment in holds_end(change).items():
        if moment and moment <= change.now:
            del table.seats_held[user]
    if table.wait_to_fill and (table.wait_to_fill.deadline(change.outages) or 0) <= change.now:
        table.wait_to_fill = None
        for seat in table.seats:
            change.notify(seat.user, notices.StillNotFull)
    change.send(notices.LobbyUpdate())


@on_leaving_server
def unseat_leaver(change: TableChange, user: int) -> None:
    table = change.table
    if not table.game and (seat := table.seat_of(user)):
        unseat(table, seat)
    elif not table.game:
        table.seats_held.pop(user, None)
        close_if_deserted(table)


@channel_buttons
def rematch(table: Table) -> list[Button]:
    is_over = table.status == "finished"
    return [Button(tr("Rematch"), routes.Rematch(table.id), "primary")] if is_over else []
