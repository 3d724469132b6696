"""Finding each game's server, and deleting the data of the servers that the bot has left."""

import logging
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.discord_errors import TRANSIENT
from bot.runtime.clock import Clock
from bot.tables.clocks.durations import format_duration
from bot.tables.clocks.uptime import Uptime
from bot.tables.servers import KEPT_AFTER_REMOVAL
from db import games, servers
from db.database import Database

log = logging.getLogger(__name__)
_NO_LIMIT = -1


@dataclass
class ServerData:
    client: discord.Client
    database: Database
    clock: Clock
    uptime: Uptime

    async def upcoming(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        return await servers.removals(self.database.reads, limit, but)

    async def find_servers_of_imports(self) -> None:
        """Give imported games their servers, which the command line does not know."""
        for game_id, channel_id in await games.without_guild(self.database.reads):
            with suppress(discord.HTTPException, discord.InvalidData, *TRANSIENT):
                channel = self.client.get_channel(channel_id) or await self.client.fetch_channel(
                    channel_id
                )
                if guild := getattr(channel, "guild", None):
                    async with self.database.transaction() as queries:
                        await games.set_guild(queries, game_id, guild.id)

    async def note_removals(self) -> None:
        """Start the wait for each server that the bot is not in, and end it for the others."""
        reads, present = self.database.reads, {guild.id for guild in self.client.guilds}
        waiting = {guild for guild, _ in await servers.removals(reads, _NO_LIMIT, [])}
        left = await servers.with_data(reads) - present - waiting
        if not left and waiting.isdisjoint(present):
            return
        async with self.database.transaction() as queries:
            for guild in waiting & present:
                await servers.cancel_removal(queries, guild)
            for guild in left:
                await servers.add_removal(queries, guild, self.clock.now() + KEPT_AFTER_REMOVAL)
                wait = format_duration(KEPT_AFTER_REMOVAL)
                log.warning("The bot is not in server %s, whose data is deleted in %s", guild, wait)

    async def delete_if_removed(self, guild: int) -> None:
        await self.uptime.catch_up()
        async with self.database.transaction() as queries:
            delete_at = dict(await servers.removals(queries, _NO_LIMIT, [])).get(guild)
            if self.client.get_guild(guild):
                await servers.cancel_removal(queries, guild)
            elif delete_at is not None and delete_at <= self.clock.now():
                await servers.delete(queries, guild)
                log.info("Deleted the data of server %s, which the bot has left", guild)
