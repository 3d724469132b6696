"""Channels and servers that the bot cannot use for a while."""

from bot.service.clocks.deadlines import hold_clock, restart_clocks, resume, stop_clocks
from bot.service.outbox.deliveries import Notice
from bot.service.preferences import preferences_of
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table, Trouble
from db import games, leagues

# Players can still use such a channel, and their typed orders are answered.
_BOT_ALONE_IS_SHUT_OUT = ("permissions", "private thread")


async def lose_channel(
    tables: TableStore, table: Table, trouble: Trouble, *, tell: bool = True
) -> None:
    """Tell somebody, once. If the players cannot use the channel either, stop the clocks."""
    if table.status == "finished" or table.trouble == trouble:
        return
    async with tables.change(table.channel, table.id) as change:
        table = change.table
        is_news, table.trouble = table.trouble != trouble, trouble
        if trouble not in _BOT_ALONE_IS_SHUT_OUT and table.game and table.paused != "moderator":
            table.paused = "unreachable"
            stop_clocks(change)
        # A league gives its game a new thread by itself.
        tell = tell and not (trouble == "deleted" and await _is_in_open_league(tables, table))
        if tell and is_news and (user := await _first_to_take_dms(tables, table)):
            # Never by a ping, which would go to the channel that is the trouble.
            change.deliveries.append(Notice("trouble", user=user, also_pinged=True))


async def _is_in_open_league(tables: TableStore, table: Table) -> bool:
    row = await leagues.by_id(tables.database.reads, table.league) if table.league else None
    return bool(row and row.is_open)


async def _first_to_take_dms(tables: TableStore, table: Table) -> int | None:
    users = [user for user in (table.host, *(seat.user for seat in table.seats)) if user]
    preferences = await preferences_of(tables.database.reads, users)
    return next((user for user in users if preferences[user].takes_dms(table, user)), None)


async def miss_reminder(tables: TableStore, table: Table, user: int) -> None:
    """Neither a DM nor a ping could tell the player, so their time must not run."""
    async with tables.change(table.channel, table.id) as change:
        if change.table.trouble and (seat := change.table.seat_of(user)):
            hold_clock(change, seat)


async def regain_channel(tables: TableStore, table: Table) -> Table:
    if not table.trouble or table.status == "finished":
        return table
    async with tables.change(table.channel, table.id) as change:
        change.table.trouble = None
        if change.table.paused == "unreachable":
            resume(change)
        elif not change.table.paused:
            for seat in restart_clocks(change):
                change.remind(seat)
    return change.table


async def begin_server_outage(tables: TableStore, guild: int) -> None:
    for table in await tables.open_in(guild):
        async with tables.change(table.channel) as change:
            if change.table.status == "playing" and not change.table.paused:
                change.table.paused = "outage"
                stop_clocks(change)


async def end_server_outage(tables: TableStore, guild: int) -> None:
    for table in await tables.readable(await games.paused_in_guild(tables.database.reads, guild)):
        if table.paused == "outage":
            async with tables.change(table.channel) as change:
                if change.table.paused == "outage":
                    change.table.paused = None
                    restart_clocks(change)
