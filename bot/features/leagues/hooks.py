"""Waking a table's league, and limiting how long holidays may hold up its round."""

from bot.features.leagues import notices
from bot.features.leagues.league import LONGEST_HOLIDAY_HOLD
from bot.features.leagues.store import league_numbered
from bot.features.seats.notices import costs_of_lapsing
from bot.features.seats.seating import bars_to_taking_over
from bot.tables import Table, TableChange
from bot.tables.clocks.countdown import Countdown
from bot.tables.clocks.deadlines import is_played_for
from bot.tables.hooks import before_wake, on_change, wake_times
from db.database import Queries
from languages import tr


def count_holidays(change: TableChange) -> None:
    """Run the table's own countdown for as long as it waits for somebody who is away."""
    table, now = change.table, change.now
    is_away = any(seat.is_away(now) for seat in table.waiting_seats)
    is_held = bool(table.league and not table.paused and is_away)
    if not (hold := table.holiday_hold):
        if not is_held:
            return
        allowed = LONGEST_HOLIDAY_HOLD
        hold = table.holiday_hold = Countdown(0, table.head, now, allowed, allowed, since=None)
    had_time = not table.holidays_are_used_up
    hold.settle(now, change.outages)
    hold.since = now if is_held and not table.holidays_are_used_up else None
    if had_time and table.holidays_are_used_up and table.status == "playing":
        change.note(notices.HolidaysUsedUp())
        for seat in table.seats:
            if seat.is_away(now):
                change.notify(seat.user, notices.HolidayOverruled)
    for seat in table.seats if table.holidays_are_used_up else ():
        if seat.countdown and seat.countdown.holiday:
            seat.countdown.settle(now, change.outages)
            seat.countdown.holiday = None


def hold_left(change: TableChange) -> int | None:
    """For how many more seconds holidays may hold the table. None if there is no limit."""
    count_holidays(change)
    hold = change.table.holiday_hold
    left = max(round(hold.left), 0) if hold else LONGEST_HOLIDAY_HOLD
    return left if change.table.league else None


def holiday_wakes(change: TableChange) -> list[float | None]:
    """When that time has next to be counted, or somebody's turn played for them."""
    table, now = change.table, change.now
    if any(is_played_for(table, seat, now) for seat in table.waiting_seats):
        return [now]
    ends = [seat.holiday[1] for seat in table.seats if seat.holiday and seat.is_away(now)]
    used_up_at = table.holiday_hold.deadline(change.outages) if table.holiday_hold else None
    return [used_up_at, *ends] if table.league else []


on_change(count_holidays)
before_wake(count_holidays)
wake_times(holiday_wakes)


@on_change
def wake_league(change: TableChange) -> None:
    table = change.table
    if table.league and (table.status == "finished" or change.was_finished or table.trouble):
        change.send(notices.RunLeague(table.league))


@costs_of_lapsing
def dropping_out(table: Table) -> list[str]:
    return [tr("If the game ends first, you drop out of the league.")] if table.league else []


@bars_to_taking_over
async def no_rivals_as_substitutes(reads: Queries, table: Table, user: int) -> str | None:
    is_entrant = table.league and (await league_numbered(reads, table.league)).entrant(user)
    return (
        tr("You play in this league, so you cannot decide a rival's game.") if is_entrant else None
    )
