"""Following the channels, threads and servers that the bot loses and regains."""

import asyncio
from typing import Any

import discord

from bot.chat.channel_access import ChannelAccess
from bot.tables import TableStore
from bot.tables.table import Trouble


class ChannelWatcher(discord.Client):
    """A base of the client, because discord.py looks for its listeners there by name."""

    tables: TableStore
    access: ChannelAccess

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._online = False
        self._following_outages = asyncio.Lock()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose_channel(channel.id, "deleted")

    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self._lose_channel(payload.thread_id, "deleted")

    async def on_raw_thread_update(self, payload: discord.RawThreadUpdateEvent) -> None:
        if payload.data["thread_metadata"].get("locked"):
            await self._lose_channel(payload.thread_id, "locked")
        else:
            await self._regain_channel(payload.thread_id, "locked")

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._regain_channel(thread.id, "private thread")

    async def _regain_channel(self, channel: int, trouble: Trouble) -> None:
        if (table := await self.tables.find(channel)) and table.trouble == trouble:
            await self.access.regain(table)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self._follow_outage(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._online:
            await self._follow_outage(guild)

    async def _follow_outage(self, guild: discord.Guild) -> None:
        # One at a time, so that the end of a short outage cannot overtake its start.
        async with self._following_outages:
            access = self.access
            follow = access.begin_server_outage if guild.unavailable else access.end_server_outage
            await follow(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in await self.tables.open_in(guild.id):
            await self.access.lose(table, "removed")

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._follow_outage(guild)
        for table in await self.tables.open_in(guild.id):
            if table.trouble == "removed":
                await self.access.regain(table)

    async def _lose_channel(self, channel: int, trouble: Trouble) -> None:
        if table := await self.tables.find(channel):
            await self.access.lose(table, trouble)
