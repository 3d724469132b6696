"""Channels and servers that the bot cannot use for a while."""

from bot.service.clocks import hold_clock, restart_clocks, resume, stop_clocks
from bot.service.letters import Notice
from bot.service.preferences import preferences_of
from bot.service.table import Table, Trouble
from bot.service.tables import Tables, table_in_row
from db import games

# Players can still use such a channel, and their typed orders are answered.
_BOT_ALONE_IS_SHUT_OUT = ("permissions", "private thread")


async def lose_channel(
    tables: Tables, table: Table, trouble: Trouble, *, tell: bool = True
) -> None:
    """Tell somebody, once. If the players cannot use the channel either, stop the clocks."""
    if table.status == "finished" or table.trouble == trouble:
        return
    async with tables.sitting(table.channel, table.id) as sitting:
        table = sitting.table
        is_news, table.trouble = table.trouble != trouble, trouble
        if trouble not in _BOT_ALONE_IS_SHUT_OUT and table.game and table.paused != "moderator":
            table.paused = "unreachable"
            stop_clocks(sitting)
        if tell and is_news and (user := await _first_to_take_dms(tables, table)):
            # Never by a ping, which would go to the channel that is the trouble.
            sitting.letters.append(Notice("trouble", user=user, also_pinged=True))


async def _first_to_take_dms(tables: Tables, table: Table) -> int | None:
    users = [user for user in (table.host, *(seat.user for seat in table.seats)) if user]
    preferences = await preferences_of(tables.database.reads, users)
    return next((user for user in users if preferences[user].takes_dms(table, user)), None)


async def miss_turn_call(tables: Tables, table: Table, user: int) -> None:
    """Neither a DM nor a ping could tell the player, so their time must not run."""
    async with tables.sitting(table.channel, table.id) as sitting:
        if sitting.table.trouble and (seat := sitting.table.seat_of(user)):
            hold_clock(sitting, seat)


async def regain_channel(tables: Tables, table: Table) -> Table:
    if not table.trouble or table.status == "finished":
        return table
    async with tables.sitting(table.channel, table.id) as sitting:
        sitting.table.trouble = None
        if sitting.table.paused == "unreachable":
            resume(sitting)
        elif not sitting.table.paused:
            for seat in restart_clocks(sitting):
                sitting.call(seat)
    return sitting.table


async def begin_server_outage(tables: Tables, guild: int) -> None:
    for table in await tables.open_in(guild):
        async with tables.sitting(table.channel) as sitting:
            if sitting.table.status == "playing" and not sitting.table.paused:
                sitting.table.paused = "outage"
                stop_clocks(sitting)


async def end_server_outage(tables: Tables, guild: int) -> None:
    for table in map(table_in_row, await games.paused_in_guild(tables.database.reads, guild)):
        if table.paused == "outage":
            async with tables.sitting(table.channel) as sitting:
                if sitting.table.paused == "outage":
                    sitting.table.paused = None
                    restart_clocks(sitting)
