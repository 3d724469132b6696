"""Where it joins in with tables, and with earlier features."""

from bot.features.leagues import notices
from bot.features.leagues.holidays import count_holidays, holiday_wakes
from bot.features.timeouts.notices import costs_of_lapsing
from bot.tables.change import TableChange
from bot.tables.hooks import before_wake, on_change, wake_times
from bot.tables.table import Table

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
    return ["If the game ends first, you drop out of the league."] if table.league else []
