"""The limit on how long holidays may hold up a league's table, and with it the whole round."""

from collections.abc import Sequence

from bot.service.clocks.countdown import Countdown
from bot.service.clocks.durations import DAY
from bot.service.clocks.quiet_hours import Span
from bot.service.tables import notes
from bot.service.tables.change import TableChange
from bot.service.tables.table import Seat, Table

LONGEST_HOLIDAY_HOLD = 3 * DAY


def count_holidays(change: TableChange) -> None:
    """Run the table's own countdown for as long as it waits for somebody who is away."""
    table, now = change.table, change.now
    is_held = bool(table.league and not table.paused and _away(table, now))
    if not (hold := table.holiday_hold):
        if not is_held:
            return
        allowed = LONGEST_HOLIDAY_HOLD
        hold = table.holiday_hold = Countdown(0, table.head, now, allowed, allowed, since=None)
    had_time = not holidays_are_used_up(table)
    hold.settle(now, change.outages)
    hold.since = now if is_held and not holidays_are_used_up(table) else None
    if had_time and holidays_are_used_up(table) and table.status == "playing":
        change.note(notes.HolidaysUsedUp())
        for seat in table.seats:
            if seat.is_away(now):
                change.notify(seat.user, "holiday")
    for seat in table.seats if holidays_are_used_up(table) else ():
        if seat.countdown and seat.countdown.holiday:
            seat.countdown.settle(now, change.outages)
            seat.countdown.holiday = None


def holidays_are_used_up(table: Table) -> bool:
    # Under a second, because sums of times do not come out at exactly nothing.
    return bool(table.league and table.holiday_hold and table.holiday_hold.left < 1)


def hold_left(change: TableChange) -> int | None:
    """For how many more seconds holidays may hold the table. None if there is no limit."""
    count_holidays(change)
    hold = change.table.holiday_hold
    left = max(round(hold.left), 0) if hold else LONGEST_HOLIDAY_HOLD
    return left if change.table.league else None


def is_played_for(table: Table, seat: Seat, now: float) -> bool:
    """Whether standing orders play the seat's turn at once.

    With everybody away each has their usual clock, or the whole game would pass in a moment.
    """
    if not holidays_are_used_up(table) or not seat.is_away(now):
        return False
    game = table.started()
    playing = [table.seat(colour) for colour in game.living if colour not in game.lapsed]
    return any(other.user and not other.is_away(now) for other in playing)


def hold_ends_at(table: Table, outages: Sequence[Span]) -> float | None:
    """When the holidays' time will run out, if it is running."""
    return table.holiday_hold.deadline(outages) if table.holiday_hold else None


def holiday_wakes(change: TableChange) -> list[float | None]:
    """When that time has next to be counted, or somebody's turn played for them."""
    table, now = change.table, change.now
    if any(is_played_for(table, seat, now) for seat in table.waiting_seats):
        return [now]
    ends = [seat.holiday[1] for seat in table.seats if seat.holiday and seat.is_away(now)]
    return [hold_ends_at(table, change.outages), *ends] if table.league else []


def _away(table: Table, now: float) -> list[Seat]:
    return [seat for seat in table.waiting_seats if seat.is_away(now)]
