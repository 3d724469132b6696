"""The Discord client: its parts, and its life from start to stop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from yarl import URL

from bot.chat.delivery.channel_posts import ChannelPoster
from bot.chat.delivery.dms_and_pings import NotificationSender
from bot.chat.delivery.outbox_worker import OutboxWorker
from bot.chat.delivery.scheduler import Scheduler
from bot.chat.images import ImageService
from bot.chat.panels import Panels
from bot.chat.registration import register_commands
from bot.presentation.notices import NEEDED_PERMISSIONS
from bot.service.channel_access import (
    begin_server_outage,
    end_server_outage,
    lose_channel,
    regain_channel,
)
from bot.service.clocks import wake_ups
from bot.service.clocks.uptime import HEARTBEAT
from bot.service.lobby import Lobbies
from bot.service.moderation import Moderation
from bot.service.people import People
from bot.service.playing import Playing
from bot.service.seating import Seating
from bot.service.tables.store import TableStore
from bot.service.tables.table import Trouble
from bot.settings import Settings
from db import games, outbox
from db.database import Database
from db.errors import StoreError

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED_PERMISSIONS, True))
_SECONDS_TO_FINISH = 5
_MOST_LAUNCHES = 3


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class RiskBot(discord.Client):
    def __init__(
        self, settings: Settings, on_tap: "Callable[[Interaction], Awaitable[None]]"
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # A longer wait goes back to the outbox, instead of holding up its recipient.
            max_ratelimit_timeout=30,
        )
        self.settings = settings
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.database = Database(settings.database)
        self.tables = TableStore(self.database, _now)
        self.lobbies = Lobbies(self.tables)
        self.playing = Playing(self.tables)
        self.seating = Seating(self.tables)
        self.moderation = Moderation(self.tables)
        self.people = People(self.tables)
        self.images = ImageService(self.tables)
        self.poster = ChannelPoster(self, self.tables, self.images)
        self.panels = Panels(self.tables, self.images)
        # Each user's commands that are being worked on.
        self.in_hand: dict[int, set[asyncio.Task[object]]] = {}
        self._on_tap = on_tap
        self._following_outages = asyncio.Lock()
        self._online = self._stopping = False

        outbox_worker = OutboxWorker(
            self, self.tables, NotificationSender(self, self.tables, self.poster, self.panels)
        )
        # At Discord's global limit each is refused once a second. With 16, even an endless
        # backlog stays under the 10,000 refusals in ten minutes that get a host banned.
        self._outbox = Scheduler(self._next_deliveries, outbox_worker.deliver, _now, at_once=16)
        wake = partial(wake_ups.wake, self.tables)
        self._clocks = Scheduler(self._next_wakes, wake, _now, at_once=8, longest_sleep=HEARTBEAT)
        self.tables.on_delivery, self.tables.on_wake = self._outbox.expect, self._clocks.expect
        self.tables.guild_of = self._guild_of

    def _guild_of(self, channel: int) -> int | None:
        guild: discord.Guild | None = getattr(self.get_channel(channel), "guild", None)
        return guild.id if guild else None

    async def _next_deliveries(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        return await outbox.next_recipients(self.database.reads, limit, but)

    async def _next_wakes(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        await self.tables.uptime.beat()
        return await games.next_wakes(self.database.reads, limit, but)

    async def setup_hook(self) -> None:
        await self.database.open()
        log.info("The database is %s", self.database.path)
        await self.tables.uptime.load()
        await register_commands(self.tree, self.database, self.settings.sync_guild)
        log.info("Invite the bot with %s", self.invite_link)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def close(self) -> None:
        self._stopping = True
        await self.on_disconnect()
        await asyncio.gather(self._clocks.stop(), self._outbox.stop(), self._finish_commands())
        self.images.close()
        try:
            await super().close()
        finally:
            await self.database.close()

    async def _finish_commands(self) -> None:
        if self.in_hand:
            await asyncio.wait(set().union(*self.in_hand.values()), timeout=_SECONDS_TO_FINISH)

    def _hears_every_server(self) -> bool:
        return True

    async def on_ready(self) -> None:
        await self.on_resumed()

    async def on_connect(self) -> None:
        if self.is_ready():
            await self.on_resumed()

    async def on_resumed(self) -> None:
        if self._online or self._stopping or not self._hears_every_server():
            return
        self._online = True
        try:
            await self.tables.uptime.end_outage()
            for guild in self.guilds:
                await self._follow_outage(guild)
        except StoreError as error:
            log.error("The database failed: %s", error)
        # The connection may have been lost again meanwhile.
        if self._online:
            self._clocks.start()
            self._outbox.start()
            log.info("Connected. The clocks are running")

    async def on_disconnect(self) -> None:
        """Players cannot reach the bot, so their clocks must not run."""
        if self._online:
            self._online = False
            self._clocks.pause()
            log.info("Disconnected. The clocks are stopped")
            with suppress(StoreError):
                await self.tables.uptime.note_alive()

    async def on_interaction(self, interaction: "Interaction") -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await self._on_tap(interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose_channel(channel.id, "deleted")

    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self._lose_channel(payload.thread_id, "deleted")

    async def on_raw_thread_update(self, payload: discord.RawThreadUpdateEvent) -> None:
        if payload.data["thread_metadata"].get("locked"):
            await self._lose_channel(payload.thread_id, "locked")
        else:
            await self._mended(payload.thread_id, "locked")

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._mended(thread.id, "private thread")

    async def _mended(self, channel: int, trouble: Trouble) -> None:
        if (table := await self.tables.find(channel)) and table.trouble == trouble:
            await regain_channel(self.tables, table)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self._follow_outage(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._online:
            await self._follow_outage(guild)

    async def _follow_outage(self, guild: discord.Guild) -> None:
        # One at a time, so that the end of a short outage cannot overtake its start.
        async with self._following_outages:
            follow = begin_server_outage if guild.unavailable else end_server_outage
            await follow(self.tables, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in await self.tables.open_in(guild.id):
            await lose_channel(self.tables, table, "removed")

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._follow_outage(guild)
        for table in await self.tables.open_in(guild.id):
            if table.trouble == "removed":
                await regain_channel(self.tables, table)

    async def _lose_channel(self, channel: int, trouble: Trouble) -> None:
        if table := await self.tables.find(channel):
            await lose_channel(self.tables, table, trouble)


class ShardedRiskBot(RiskBot, discord.AutoShardedClient):
    """Opens as many connections as Discord asks for, which is one until 2,500 servers."""

    _shards_up: frozenset[int] = frozenset()
    _launches: tuple[int, ...] = ()

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        """Left to itself, discord.py tries every five seconds until its stack overflows."""
        self._launches += (shard_id,)
        if self._launches.count(shard_id) > _MOST_LAUNCHES:
            raise discord.GatewayNotFound
        await super().launch_shard(gateway, shard_id, initial=initial)

    def _hears_every_server(self) -> bool:
        return self.is_ready() and len(self._shards_up) == self.shard_count

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_up |= {shard}
        await self.on_resumed()

    async def on_shard_resumed(self, shard: int) -> None:
        await self.on_shard_connect(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_up -= {shard}


Interaction = discord.Interaction[RiskBot]
