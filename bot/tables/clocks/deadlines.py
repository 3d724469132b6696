"""Keeping a table's countdowns in step with its game, and knowing when it next needs waking."""

from collections.abc import Mapping

from bot.tables.change import TableChange
from bot.tables.clocks.durations import DAY, HOUR
from bot.tables.hooks import wake_times
from bot.tables.options import clock_of
from bot.tables.preferences import Preferences
from bot.tables.table import Seat, Table

# After this long with nothing happening, a lobby or a practice game ends by itself.
IDLE_LIMIT = 7 * DAY
# Without a clock, the countdown only times a check that the player has not left the server.
MEMBERSHIP_CHECK_INTERVAL = DAY
# Discord does not always say when the bot is let back into a channel.
ACCESS_CHECK_INTERVAL = HOUR


def start_countdowns(change: TableChange) -> None:
    """Time and call each person whose go has begun, unless a plan of theirs will play it."""
    table, allowed = change.table, clock_of(change.table.options)
    for seat in (seat for seat in table.waiting_seats if seat.user and not seat.plays_by_plan):
        go = table.started().go.number
        if not seat.countdown or seat.countdown.go != go:
            started = change.start_countdown(
                seat, go, allowed, allowed or MEMBERSHIP_CHECK_INTERVAL
            )
            started.holiday = None if table.holidays_are_used_up else seat.holiday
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
    """Stop the clocks of those who take no DMs, while the bot cannot post to tell them."""
    table = change.table
    for seat in table.waiting_seats if table.trouble else ():
        if seat.user and not preferences[seat.user].takes_dms(table, seat.user):
            hold_clock(change, seat)


def resume(change: TableChange) -> None:
    """End a pause, and tell whoever is on turn."""
    table = change.table
    table.paused = table.paused_until = table.trouble = None
    restart_clocks(change)
    for seat in table.waiting_seats:
        change.remind(seat)


def people_play(table: Table) -> bool:
    return any(seat.user for seat in table.seats_in_play)


def next_wake(change: TableChange) -> float | None:
    """When the table is next due. An outage can only make things later, so needs no rewriting."""
    table = change.table
    if table.changed_outside and table.status != "finished":
        return 0
    if table.status == "finished":
        return None
    if table.paused:
        return table.paused_until
    moments = wake_times.collect(change)
    if held_seats(table):
        moments.append(change.now + ACCESS_CHECK_INTERVAL)
    return min(filter(None, moments), default=None)


def is_played_for(table: Table, seat: Seat, now: float) -> bool:
    """Whether standing orders play the seat's turn at once.

    With everybody away each has their usual clock, or the whole game would pass in a moment.
    """
    if not table.holidays_are_used_up or not seat.is_away(now):
        return False
    return any(other.user and not other.is_away(now) for other in table.seats_in_play)
