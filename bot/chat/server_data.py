"""Finding each game's server, and deleting the data of the servers that the bot has left."""

import logging
from contextlib import suppress

import discord

from bot.chat.discord_errors import TRANSIENT
from bot.service.clocks.durations import format_duration
from bot.service.servers import KEPT_AFTER_REMOVAL
from bot.service.tables.store import TableStore
from db import games, servers

log = logging.getLogger(__name__)
_NO_LIMIT = -1


async def find_servers_of_imports(client: discord.Client, tables: TableStore) -> None:
    """The command line imports into a channel without knowing its server."""
    for game_id, channel_id in await games.without_guild(tables.database.reads):
        with suppress(discord.HTTPException, discord.InvalidData, *TRANSIENT):
            channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
            if guild := getattr(channel, "guild", None):
                async with tables.database.transaction() as queries:
                    await games.set_guild(queries, game_id, guild.id)


async def note_removals(client: discord.Client, tables: TableStore) -> None:
    """Start the wait for each server that the bot is not in, and end it for each that it is in."""
    reads, present = tables.database.reads, {guild.id for guild in client.guilds}
    waiting = {guild for guild, _ in await servers.removals(reads, _NO_LIMIT, [])}
    left = await servers.with_data(reads) - present - waiting
    if not left and waiting.isdisjoint(present):
        return
    async with tables.database.transaction() as queries:
        for guild in waiting & present:
            await servers.cancel_removal(queries, guild)
        for guild in left:
            await servers.add_removal(queries, guild, tables.now() + KEPT_AFTER_REMOVAL)
            wait = format_duration(KEPT_AFTER_REMOVAL)
            log.warning("The bot is not in server %s, whose data is deleted in %s", guild, wait)


async def delete_if_removed(client: discord.Client, tables: TableStore, guild: int) -> None:
    await tables.uptime.catch_up()
    async with tables.database.transaction() as queries:
        delete_at = dict(await servers.removals(queries, _NO_LIMIT, [])).get(guild)
        if client.get_guild(guild):
            await servers.cancel_removal(queries, guild)
        elif delete_at is not None and delete_at <= tables.now():
            await servers.delete(queries, guild)
            log.info("Deleted the data of server %s, which the bot has left", guild)
