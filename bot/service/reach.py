"""Channels that go out of the bot's reach, and come back."""

from bot.service.clocks import resume, stop_clocks
from bot.service.letters import Notice
from bot.service.table import Table, Trouble
from bot.service.tables import Tables


async def lose_channel(tables: Tables, table: Table, trouble: Trouble) -> None:
    """Tell the host, once. If the players cannot use the channel either, stop the clocks."""
    if table.status == "finished" or table.trouble == trouble:
        return
    async with tables.sitting(table.channel, table.id) as sitting:
        table = sitting.table
        table.trouble = trouble
        # Typed orders are answered without any permission, so that trouble stops no clock.
        if trouble != "permissions" and table.game and not table.paused:
            table.paused = "unreachable"
            stop_clocks(sitting)
        if table.host:
            # By DM whatever they prefer: a ping would go to the channel that is the trouble.
            sitting.letters.append(Notice("trouble", user=table.host, also_pinged=True))


async def regain_channel(tables: Tables, table: Table) -> Table:
    if not table.trouble or table.status == "finished":
        return table
    async with tables.sitting(table.channel, table.id) as sitting:
        sitting.table.trouble = None
        if sitting.table.paused == "unreachable":
            resume(sitting)
    return sitting.table
