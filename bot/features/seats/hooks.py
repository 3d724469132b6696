"""Watching each player's clock, and the ways back to a seat that has lapsed."""

from bot.engine.core.play import is_legal
from bot.engine.turn.timeouts import Vacate
from bot.features.seats import notices
from bot.features.seats.timing_out import others_remain, time_out
from bot.features.turn.extensions import channel_buttons, lapsed_buttons
from bot.tables import Seat, Table, TableChange
from bot.tables.clocks.deadlines import MEMBERSHIP_CHECK_INTERVAL, is_played_for
from bot.tables.hooks import on_leaving_server, on_wake, wake_times
from bot.tables.outbox import MembershipCheck
from bot.ui.controls import Button
from bot.ui.routes import GameRoute
from languages import tr


class TakeSeat(GameRoute, frozen=True, tag="seat"):
    needs_member = True


@wake_times
def next_marks(change: TableChange) -> list[float | None]:
    """When each player on turn is next reminded, or runs out of time."""
    running = [seat.countdown for seat in change.table.waiting_seats if seat.countdown]
    return [c.when_left((*c.reminder_marks, 0)[c.reminders_sent], change.outages) for c in running]


@on_wake
async def watch_clocks(change: TableChange) -> None:
    for seat in change.table.waiting_seats:
        await _watch_clock(change, seat)


async def _watch_clock(change: TableChange, seat: Seat) -> None:
    countdown, game = seat.countdown, change.table.started()
    # Another seat's timeout may just have ended this go, or the game.
    if not countdown or countdown.go != game.go.number or seat.colour not in game.waiting_for:
        return

    def reached(seconds_left: float) -> bool:
        moment = countdown.when_left(seconds_left, change.outages)
        return moment is not None and moment <= change.now

    if is_played_for(change.table, seat, change.now):
        await time_out(change, seat, counts=False)
    elif not reached(0):
        due = sum(map(reached, countdown.reminder_marks))
        if due > countdown.reminders_sent:
            countdown.reminders_sent = due
            change.remind(seat, due)
    elif countdown.allowed:
        await time_out(change, seat, counts=not seat.is_away(change.now))
    elif seat.user:
        countdown.left, countdown.since = MEMBERSHIP_CHECK_INTERVAL, change.now
        change.send(MembershipCheck(seat.user))


@on_leaving_server
def drop_leaver(change: TableChange, user: int) -> None:
    table = change.table
    seat, was_host = table.seat_of(user), table.host == user
    table.pass_on_hosting(user)
    if was_host and table.host:
        change.note(notices.HostChanged(), about=table.host)
    # A lapse plays the seat's turn, which has to wait while people have paused the game.
    may_lapse = seat and table.game and is_legal(table.game, Vacate(seat.colour))
    if seat and may_lapse and not table.play_is_paused:
        change.note(notices.LeftServer(seat.colour))
        change.act(Vacate(seat.colour, not others_remain(change, seat)), "table")


@lapsed_buttons
def take_own_seat(table: Table) -> list[Button]:
    return [Button(tr("Take up my seat"), TakeSeat(table.id), "success")]


@channel_buttons
def take_a_seat(table: Table) -> list[Button]:
    has_one = table.status == "playing" and table.started().lapsed
    return [Button(tr("Take a lapsed seat"), TakeSeat(table.id))] if has_one else []
