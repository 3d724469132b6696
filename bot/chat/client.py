"""The Discord client: its parts, and its life from start to stop."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial

import discord
from cachetools import FIFOCache
from discord import app_commands
from yarl import URL

from bot.chat.channel_watcher import ChannelWatcher
from bot.chat.command_links import CommandLinks
from bot.chat.delivery.channel_posts import ChannelPoster
from bot.chat.delivery.dms_and_pings import NotificationSender
from bot.chat.delivery.league_posts import LeaguePoster
from bot.chat.delivery.league_runner import LeagueRunner
from bot.chat.delivery.lobby_posts import LobbyPoster
from bot.chat.delivery.outbox_worker import OutboxWorker
from bot.chat.delivery.scheduler import Scheduler
from bot.chat.greeting import greet
from bot.chat.images import ImageService
from bot.chat.interactions.flood_control import FloodControl
from bot.chat.invite_link import invite_link
from bot.chat.membership import Membership
from bot.chat.panels import Panels
from bot.chat.rate_limits import LONGEST_WAIT, wait_only_when_empty
from bot.chat.registration import register_commands
from bot.chat.server_data import delete_if_removed, find_servers_of_imports, note_removals
from bot.service.clocks import wake_ups
from bot.service.clocks.uptime import HEARTBEAT
from bot.service.leagues.organising import Leagues
from bot.service.leagues.store import LeagueStore
from bot.service.lobby import Lobbies
from bot.service.moderation import Moderation
from bot.service.opening_limits import OpeningLimits
from bot.service.people import People
from bot.service.planning import Planning
from bot.service.playing import Playing
from bot.service.seating import Seating
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table
from bot.service.upgrade import upgrade
from bot.settings import Settings
from db import games, leagues, outbox, servers
from db.database import Database
from db.errors import StoreError

log = logging.getLogger(__name__)

_DRAFTS_REMEMBERED = 500
_SECONDS_TO_FINISH = 5
_MOST_LAUNCHES = 3
_SECONDS_BEFORE_WRITING_AGAIN = 60


class RiskBot(ChannelWatcher):
    def __init__(
        self, settings: Settings, on_tap: "Callable[[Interaction], Awaitable[None]]"
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            activity=discord.CustomActivity("Risk, a turn at a time: /risk help"),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_WAIT,
        )
        wait_only_when_empty(self.http)
        self.settings = settings
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.database = Database(settings.database)
        self._context = copy_context()
        self.tables = TableStore(self.database, self._system_time, self._monotonic_time)
        now = self.tables.now
        self.lobbies = Lobbies(self.tables)
        self.opening_limits = OpeningLimits(self.tables)
        self.playing = Playing(self.tables)
        self.planning = Planning(self.tables, self.playing)
        self.seating = Seating(self.tables)
        self.moderation = Moderation(self.tables)
        self.people = People(self.tables)
        self.images = ImageService(self.tables)
        self.links = CommandLinks()
        self.poster = ChannelPoster(self, self.tables, self.images, self.links)
        self.panels = Panels(self.tables, self.images)
        self.lobby_poster = LobbyPoster(self, self.tables, self.images, self.links)
        # By interaction: the lobbies whose hosts have been asked where to open them.
        self.lobby_drafts: FIFOCache[int, Table] = FIFOCache(_DRAFTS_REMEMBERED)
        self.flood_control = FloodControl()
        self.membership = Membership(self, self.tables)
        self._on_tap = on_tap
        self._stopping = False

        sender = NotificationSender(
            self, self.tables, self.poster, self.panels, self.lobby_poster, self.links
        )
        outbox_worker = OutboxWorker(self, self.tables, sender)
        # At Discord's global limit each is refused once a second. With 16, even an endless
        # backlog stays under the 10,000 refusals in ten minutes that get a host banned.
        self._outbox = Scheduler(
            self._next_deliveries, outbox_worker.deliver, now, at_once=16, longest_sleep=HEARTBEAT
        )
        wake = partial(wake_ups.wake, self.tables, on_long_work=self._free_place)
        self._clocks = Scheduler(self._next_wakes, wake, now, at_once=8, longest_sleep=HEARTBEAT)
        self.tables.on_delivery, self.tables.on_wake = self._outbox.expect, self._clocks.expect
        self.league_store = LeagueStore(self.tables)
        self.leagues = Leagues(self.league_store)
        self.league_poster = LeaguePoster(self, self.league_store, self.images, self.links)
        runner = LeagueRunner(self, self.league_store, self.league_poster, self.membership)
        self._leagues = Scheduler(self._next_leagues, runner.run, now, at_once=4)
        self.tables.on_league = self._leagues.expect
        delete = partial(delete_if_removed, self, self.tables)
        self._removals = Scheduler(self._next_removals, delete, now, at_once=1)
        self._schedulers = self._clocks, self._outbox, self._leagues, self._removals
        self.tables.guild_of = self._guild_of
        self.tables.uptime.on_step = self._after_clock_step
        # The heartbeat then finds out when writing works again, and so ends the outage.
        self.tables.uptime.on_failure = lambda: self._clocks.expect(
            now() + _SECONDS_BEFORE_WRITING_AGAIN
        )

    # An offline Discord keeps its time in the bot's context. Read from anywhere else, the two
    # clocks would disagree, which looks like a step.
    def _system_time(self) -> float:
        return self._context.copy().run(discord.utils.utcnow).timestamp()

    def _monotonic_time(self) -> float:
        return self._context.copy().run(time.monotonic)

    def _after_clock_step(self) -> None:
        for scheduler in self._schedulers:
            self._context.copy().run(scheduler.reconsider)

    def _free_place(self, channel: int) -> None:
        self._clocks.free_place(channel)

    def _guild_of(self, channel: int) -> int | None:
        guild: discord.Guild | None = getattr(self.get_channel(channel), "guild", None)
        return guild.id if guild else None

    async def _next_deliveries(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        return await outbox.next_recipients(self.database.reads, limit, but)

    async def _next_leagues(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        return await leagues.next_wakes(self.database.reads, limit, but)

    async def _next_removals(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        return await servers.removals(self.database.reads, limit, but)

    async def _next_wakes(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        await self.tables.uptime.beat()
        return await games.next_wakes(self.database.reads, limit, but)

    async def setup_hook(self) -> None:
        self._context = copy_context()
        await self.database.open()
        log.info("The database is %s", self.database.path)
        await upgrade(self.tables)
        # It takes room on the disk for a moment, and the bot works just as well without.
        with suppress(StoreError):
            await self.database.shrink()
        await self.tables.uptime.load()
        ids = await register_commands(self.tree, self.database, self.settings.sync_guild)
        self.links.learn(self.tree, ids, self.settings.sync_guild)
        log.info("Invite the bot with %s", self.invite_link)

    @property
    def invite_link(self) -> str:
        return invite_link(self.application_id or 0)

    async def close(self) -> None:
        self._stopping = True
        await self.on_disconnect()
        commands = self.flood_control.wait_for_commands(_SECONDS_TO_FINISH)
        await asyncio.gather(*(scheduler.stop() for scheduler in self._schedulers), commands)
        self.images.close()
        try:
            await super().close()
        finally:
            await self.database.close()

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
            await find_servers_of_imports(self, self.tables)
            await note_removals(self, self.tables)
        except StoreError as error:
            log.error("The database failed: %s", error)
        # The connection may have been lost again meanwhile.
        if self._online:
            for scheduler in self._schedulers:
                scheduler.start()
            log.info("Connected. The clocks are running")

    async def on_disconnect(self) -> None:
        """Players cannot reach the bot, so their clocks must not run."""
        if self._online:
            self._online = False
            self._clocks.pause()
            self._leagues.pause()
            self._removals.pause()
            log.info("Disconnected. The clocks are stopped")
            with suppress(StoreError):
                await self.tables.uptime.begin_outage()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await super().on_guild_join(guild)
        await self._note_removals()
        await greet(guild, self.tables.servers, self.links)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await super().on_guild_remove(guild)
        await self._note_removals()

    async def _note_removals(self) -> None:
        # Otherwise some servers may not have arrived yet, and connecting does it.
        if self._online:
            await note_removals(self, self.tables)
            self._removals.reconsider()

    async def on_interaction(self, interaction: "Interaction") -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await self._on_tap(interaction)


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
