"""The Discord client: its parts, and its life from start to stop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from yarl import URL

from bot.chat.channel_access import ChannelAccess
from bot.chat.channel_watcher import ChannelWatcher
from bot.chat.command_links import CommandLinks
from bot.chat.delivery.outbox_worker import OutboxWorker
from bot.chat.flood_control import FloodControl
from bot.chat.membership import Membership
from bot.chat.permissions import invite_link
from bot.chat.rate_limits import LONGEST_WAIT, wait_only_when_empty
from bot.chat.registration import register_commands
from bot.chat.server_data import ServerData
from bot.runtime.clock import Clock
from bot.runtime.hooks import Hook
from bot.runtime.parts import Parts
from bot.runtime.scheduler import Scheduler, Schedulers
from bot.settings import Settings
from bot.tables import TableStore
from bot.tables.clocks.uptime import HEARTBEAT, Uptime
from bot.tables.clocks.wake_ups import TableWaker
from bot.tables.hooks import on_start
from bot.tables.preferences import People
from bot.tables.servers import Servers
from bot.ui.images import Images
from db.database import Database
from db.errors import StoreError

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 5
_MOST_LAUNCHES = 3


class RiskBot(ChannelWatcher):
    def __init__(
        self, settings: Settings, clock: Clock, on_tap: "Callable[[Interaction], Awaitable[None]]"
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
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
        self.database, self.clock = Database(settings.database), clock
        parts = self.parts = Parts({Database: self.database, Clock: clock, discord.Client: self})
        # The parts that nearly every feature uses. `parts` has the rest.
        self.tables, self.servers, self.people = parts[TableStore], parts[Servers], parts[People]
        self.uptime, self.images, self.links = parts[Uptime], parts[Images], parts[CommandLinks]
        self.access, self.membership = parts[ChannelAccess], parts[Membership]
        self.flood_control = FloodControl()
        self._on_tap = on_tap
        self._stopping = False
        self._server_data, waker, sender = parts[ServerData], parts[TableWaker], parts[OutboxWorker]
        self._schedulers = parts[Schedulers].named
        scheduler = partial(Scheduler, clock=clock, longest_sleep=HEARTBEAT)
        self._schedulers["tables"] = scheduler(waker.upcoming, waker.wake, at_once=8)
        # At Discord's global limit each is refused once a second. With 16, even an endless
        # backlog stays under the 10,000 refusals in ten minutes that get a host banned.
        self._schedulers["outbox"] = scheduler(sender.upcoming, sender.deliver, at_once=16)
        self._schedulers["removals"] = Scheduler(
            self._server_data.upcoming, self._server_data.delete_if_removed, clock, at_once=1
        )

    async def setup_hook(self) -> None:
        await self.database.open()
        log.info("The database is %s", self.database.path)
        for step in on_start:
            await step(self.parts)
        # It takes room on the disk for a moment, and the bot works just as well without.
        with suppress(StoreError):
            await self.database.shrink()
        await self.uptime.load()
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
        await asyncio.gather(
            *(scheduler.stop() for scheduler in self._schedulers.values()), commands
        )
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
            await self.uptime.end_outage()
            for guild in self.guilds:
                await self._follow_outage(guild)
            await self._server_data.find_servers_of_imports()
            await self._server_data.note_removals()
        except StoreError as error:
            log.error("The database failed: %s", error)
        # The connection may have been lost again meanwhile.
        if self._online:
            for scheduler in self._schedulers.values():
                scheduler.start()
            log.info("Connected. The clocks are running")

    async def on_disconnect(self) -> None:
        """Players cannot reach the bot, so their clocks must not run."""
        if self._online:
            self._online = False
            self._schedulers["tables"].pause()
            self._schedulers["removals"].pause()
            log.info("Disconnected. The clocks are stopped")
            with suppress(StoreError):
                await self.uptime.begin_outage()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await super().on_guild_join(guild)
        await self._note_removals()
        for welcome in on_joining_server:
            await welcome(self, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await super().on_guild_remove(guild)
        await self._note_removals()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await super().on_guild_channel_delete(channel)
        await self._tell_of_new_access(channel.guild)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._tell_of_new_access(channel.guild)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await self._tell_of_new_access(role.guild)

    async def _tell_of_new_access(self, guild: discord.Guild) -> None:
        for follow in on_access_change:
            await follow(self, guild.id)

    async def _note_removals(self) -> None:
        # Otherwise some servers may not have arrived yet, and connecting does it.
        if self._online:
            await self._server_data.note_removals()
            self._schedulers["removals"].reconsider()

    async def on_message(self, message: discord.Message) -> None:
        if not message.guild and not message.author.bot and not message.is_system():
            for answer in on_direct_message:
                await answer(self, message)

    async def on_interaction(self, interaction: "Interaction") -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await self._on_tap(interaction)


class ShardedRiskBot(RiskBot, discord.AutoShardedClient):
    """Opens as many connections as Discord asks for, which is one until 2,500 servers."""

    _shards_up: frozenset[int] = frozenset()
    _launches: tuple[int, ...] = ()

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        """Connect a shard, a few times at most: discord.py would retry until it overflows."""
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
# The bot has been added to a server.
on_joining_server = Hook[[RiskBot, discord.Guild], Awaitable[None]]()


# Who may read which of that server's channels may have changed.
on_access_change = Hook[[RiskBot, int], Awaitable[None]]()
on_direct_message = Hook[[RiskBot, discord.Message], Awaitable[None]]()
