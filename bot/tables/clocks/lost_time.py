"""Moving a table's dates, so that neither an outage nor a step of the system clock uses them up."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.tables.clocks.durations import MINUTE
from bot.tables.clocks.quiet_hours import Span
from bot.tables.options import end_date_of
from bot.tables.table import Seat, Table

# After a crash, the outage is counted from the last sign of life: too long, but never too short.
HEARTBEAT = 30 * MINUTE


def allow_for_outages(table: Table, outages: Sequence[Span]) -> None:
    """Put off the end date, holidays and the limits on idleness. Countdowns see to themselves."""
    table.outages_allowed_to = table.outages_allowed_to or table.changed_at
    for start, ended in outages:
        began = max(start, table.outages_allowed_to)
        if ended <= began:
            continue
        table.outages_allowed_to = ended
        table.changed_at += max(ended - max(began, table.changed_at), 0)
        _move_end_date(table, ended - began, if_after=began)
        for seat in table.seats:
            if seat.holiday and seat.holiday[1] > began:
                first, last = seat.holiday
                _set_holiday(seat, (first, last + max(ended - max(began, first), 0)))


def set_back(
    table: Table, wake_at: float | None, before: float, now: float, outages: Sequence[Span]
) -> None:
    """What was `before` is `now`. Everybody keeps the time that they had left."""
    if wake_at is None or wake_at < before - HEARTBEAT:
        # Nothing shows that the table saw that time: it is paused, or would have been woken.
        before = table.changed_at
        outages = [(start, min(end, before)) for start, end in outages if start < before]
    allow_for_outages(table, outages)

    def moved(moment: float) -> float:
        return min(moment + now - before, now)

    table.changed_at, table.outages_allowed_to = moved(table.changed_at), now
    _move_end_date(table, now - before, if_after=0)
    for countdown in filter(None, (table.holiday_hold, *(seat.countdown for seat in table.seats))):
        countdown.settle(before, outages)
        countdown.started = moved(countdown.started)
        countdown.since = None if countdown.since is None else now
    for seat in table.seats:
        if seat.holiday:
            first, last = seat.holiday
            _set_holiday(seat, (max(moved(first), 0), max(moved(first) + last - first, 0)))


def _set_holiday(seat: Seat, holiday: Span) -> None:
    seat.holiday = holiday
    if seat.countdown and seat.countdown.holiday:
        seat.countdown.holiday = holiday


def _move_end_date(table: Table, seconds: float, if_after: float) -> None:
    end_date = end_date_of(table.options)
    if end_date and end_date > if_after:
        moment = datetime.fromtimestamp(end_date + round(seconds / MINUTE) * MINUTE, UTC)
        table.options = table.options | {"ends": moment.isoformat(timespec="minutes")}
