"""Keeping a table's countdowns in step with its game, and knowing when it next needs waking."""

from collections.abc import Mapping

from bot.engine.turn.endings import last_round_is_called
from bot.service.clocks.countdown import Countdown
from bot.service.clocks.durations import DAY, HOUR
from bot.service.clocks.holidays import holiday_wakes, holidays_are_used_up, is_played_for
from bot.service.clocks.lapsed_seats import win_claimable_at
from bot.service.preferences import Preferences
from bot.service.tables.change import TableChange
from bot.service.tables.options import clock_of, end_date_of
from bot.service.tables.table import Seat, Table

IDLE_LOBBY_LIMIT = 7 * DAY
# Without a clock, the countdown only times a check that the player has not left the server.
MEMBERSHIP_CHECK_INTERVAL = DAY
# Discord does not always say when the bot is let back into a channel.
ACCESS_CHECK_INTERVAL = HOUR


def seats_to_start(table: Table) -> list[Seat]:
    """The people whose go has begun, and who have no countdown for it yet, nor a plan to play."""
    go = table.game.go.number if table.game else 0
    called = [seat for seat in table.waiting_seats if seat.user and not seat.plays_by_plan]
    return [seat for seat in called if not seat.countdown or seat.countdown.go != go]


def start_countdowns(change: TableChange, preferences: Mapping[int, Preferences]) -> None:
    table, allowed = change.table, clock_of(change.table.options)
    for seat in seats_to_start(table):
        assert seat.user
        seat.countdown = Countdown(
            table.started().go.number,
            table.head,
            change.now,
            allowed,
            left=allowed or MEMBERSHIP_CHECK_INTERVAL,
            since=None if table.paused else change.now,
            quiet=preferences[seat.user].quiet_hours,
            holiday=None if holidays_are_used_up(table) else seat.holiday,
        )
        if not is_played_for(table, seat, change.now):
            change.remind(seat)


def hold_clock(change: TableChange, seat: Seat) -> None:
    if seat.countdown:
        seat.countdown.settle(change.now, change.outages)
        seat.countdown.since = None


def stop_clocks(change: TableChange) -> None:
    for seat in change.table.seats:
        hold_clock(change, seat)


def held_seats(table: Table) -> list[Seat]:
    return [seat for seat in table.waiting_seats if seat.countdown and seat.countdown.since is None]


def restart_clocks(change: TableChange) -> list[Seat]:
    """Returns the seats on turn whose clocks had stood still."""
    held = held_seats(change.table)
    for seat in change.table.seats:
        if seat.countdown and seat.countdown.since is None:
            seat.countdown.since = change.now
    return held


def hold_uninformed(change: TableChange, preferences: Mapping[int, Preferences]) -> None:
    """While the bot cannot post, only a DM tells a player that their time is running."""
    table = change.table
    for seat in table.waiting_seats if table.trouble else ():
        if seat.user and not preferences[seat.user].takes_dms(table, seat.user):
            hold_clock(change, seat)


def resume(change: TableChange) -> None:
    """End a pause, and tell whoever is on turn."""
    table = change.table
    table.paused = table.trouble = None
    restart_clocks(change)
    for seat in table.waiting_seats:
        change.remind(seat)


def people_play(table: Table) -> bool:
    game = table.started()
    return any(table.seat(colour).user for colour in game.living if colour not in game.lapsed)


def computers_play_at(table: Table) -> float:
    """At once, unless the last person's seat has lapsed: they get a turn's time to come back."""
    if people_play(table) or not any(table.seat(c).user for c in table.started().lapsed):
        return table.changed_at
    return table.changed_at + (clock_of(table.options) or DAY)


def next_wake(change: TableChange) -> float | None:
    """An outage can only make things due later, so this never needs rewriting after one."""
    table = change.table
    if table.changed_outside and table.status != "finished":
        return 0
    if table.status == "lobby":
        return table.changed_at + IDLE_LOBBY_LIMIT
    if table.status == "finished" or table.paused:
        return None
    moments = [] if last_round_is_called(table.started()) else [end_date_of(table.options)]
    if not table.win_claimable:
        moments.append(win_claimable_at(change))
    moments += holiday_wakes(change)
    if held_seats(table):
        moments.append(change.now + ACCESS_CHECK_INTERVAL)
    for seat in table.waiting_seats:
        if seat.computer:
            moments.append(computers_play_at(table))
        if seat.plays_by_plan:
            moments.append(change.now)
        if countdown := seat.countdown:
            mark = (*countdown.reminder_marks, 0)[countdown.reminders_sent]
            moments.append(countdown.when_left(mark, change.outages))
    return min(filter(None, moments), default=None)
