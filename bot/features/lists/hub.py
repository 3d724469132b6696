"""A server's hub: one message that lists its games, kept current by a request a minute at most."""

import logging
import zlib
from contextlib import suppress
from dataclasses import dataclass

import discord
import msgspec
from msgspec.structs import replace

from bot.chat.client import RiskBot, on_access_change
from bot.chat.command_links import CommandLinks
from bot.chat.delivery.kept_message import KeptMessage, KeptMessages, Post
from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.discord_errors import TRANSIENT, is_transient
from bot.chat.outgoing import Outgoing
from bot.chat.permissions import lacking_to_post
from bot.chat.visibility import readers_may_see
from bot.features.finding.seats import is_open_to
from bot.features.learning.commands import best_channel
from bot.features.learning.words import welcome_row
from bot.features.lists.commands import ShowOpenGames
from bot.features.lists.listing import Listing, in_order, listing_of, page_of_list
from bot.features.lists.notices import HubUpdate, enqueue_update, update_hub_at
from bot.features.moderation.server import format_hub, on_new_hub
from bot.runtime.clock import Clock
from bot.runtime.parts import Parts
from bot.runtime.scheduler import Schedulers
from bot.tables.clocks.durations import HOUR, MINUTE
from bot.tables.preferences import People
from bot.tables.servers import Servers, ServerSettings
from bot.ui.controls import Button
from bot.ui.formatting import as_text
from db.database import Database

log = logging.getLogger(__name__)

# The bot is not told that a message was deleted, so even an unchanged one is edited this often.
_CHECKED_EVERY = HOUR


@dataclass
class Hubs:
    client: discord.Client
    parts: Parts
    clock: Clock
    servers: Servers
    people: People
    links: CommandLinks
    messages: KeptMessages

    async def update(self, guild: discord.Guild) -> float | None:
        """Do what is due, and return in how many seconds to look again."""
        settings = await self.servers.settings(guild.id)
        async with self.messages.hold(f"hub {guild.id}", guild=guild.id) as kept:
            if kept.post and kept.post.channel != settings.hub:
                if kept.post.message:
                    await self.messages.delete(kept.post.channel, kept.post.message)
                await kept.save(None)
            channel = guild.get_channel(settings.hub or 0)
            if not isinstance(channel, discord.TextChannel):
                await self._note_trouble(guild, settings, "deleted" if settings.hub else None)
                return None
            trouble = "permissions" if lacking_to_post(channel) else None
            await self._note_trouble(guild, settings, trouble)
            return _CHECKED_EVERY if trouble else await self._show(channel, kept)

    async def _show(self, channel: discord.TextChannel, kept: KeptMessage) -> float:
        old, now = kept.post or Post(channel.id, 0), self.clock.now()
        # The clock may have gone back since.
        age = now - old.posted_at if old.posted_at <= now else _CHECKED_EVERY
        if age < MINUTE:
            return MINUTE - age
        content = self.links.in_server(await self._content(channel))
        shows = zlib.crc32(msgspec.json.encode([content.text, content.rows]))
        if old.message and old.shows == shows and age < _CHECKED_EVERY:
            return _CHECKED_EVERY - age
        # Saved first, so that no failure or restart can lead to a second request in this minute.
        await kept.save(tried := replace(old, posted_at=now, shows=0))
        try:
            if old.message:
                await content.edit(channel.get_partial_message(old.message).edit)
            else:
                tried = replace(tried, message=(await content.send(channel.send, silent=True)).id)
        except discord.NotFound:
            await kept.save(replace(tried, message=0))
            return MINUTE
        except (discord.HTTPException, *TRANSIENT) as error:
            log.warning("The hub of server %s is out of date: %s", channel.guild.id, type(error))
            return MINUTE if is_transient(error) else _CHECKED_EVERY
        await kept.save(replace(tried, shows=shows))
        return _CHECKED_EVERY

    async def _content(self, channel: discord.TextChannel) -> Outgoing:
        everything = await listing_of(self.parts, channel.guild.id)
        shown = Listing(
            [t for t in everything.tables if readers_may_see(channel, t.channel)],
            [x for x in everything.leagues if readers_may_see(channel, x.channel)],
            [t for t in everything.won if readers_may_see(channel, t.channel)],
        )
        free = in_order([table for table in shown.tables if is_open_to(table, None)], None)
        lines, rows, count = page_of_list(shown, free, None)
        if count < len(free):
            lines.append(f"-# **All games** has {len(free) - count} more with a free seat.")
        elif not free:
            lines.insert(0, "No seat is free now. **Find me a game** opens a table.")
        last = [*welcome_row()[:3], Button("All games", ShowOpenGames(0))]
        consent = "-# Taking a seat turns on DMs about that game."
        return Outgoing("\n".join(["## Risk on this server", *lines, consent]), [*rows, last])

    async def _note_trouble(
        self, guild: discord.Guild, settings: ServerSettings, trouble: str | None
    ) -> None:
        """Tell whoever named the hub, once. Failing that, tell the server."""
        if trouble == settings.hub_trouble:
            return
        changed = await self.servers.amend(guild.id, lambda old: replace(old, hub_trouble=trouble))
        if not trouble:
            return
        news = Outgoing(f"The list of games on **{as_text(guild.name)}**: {format_hub(changed)}")
        user = settings.hub_named_by
        with suppress(discord.HTTPException, *TRANSIENT):
            if user and (await self.people.preferences(user)).reminders in ("dm", "both"):
                await news.send((await self.client.create_dm(discord.Object(user))).send)
                return
        with suppress(discord.HTTPException, *TRANSIENT):
            if channel := best_channel(guild):
                await self.links.in_server(news).send(channel.send)


@sends(HubUpdate)
async def update_hub(attempt: Attempt, update: HubUpdate) -> None:
    parts = attempt.parts
    guild, wait = parts[discord.Client].get_guild(update.guild), float(_CHECKED_EVERY)
    if guild and not guild.unavailable and not (wait := await parts[Hubs].update(guild) or 0):
        return
    async with parts[Database].transaction() as queries:
        await update_hub_at(queries, update.guild, parts[Clock].now() + wait)


@on_access_change
async def follow_access(bot: RiskBot, guild: int) -> None:
    if (await bot.servers.settings(guild)).hub:
        await follow_settings(bot, guild)


@on_new_hub
async def follow_settings(bot: RiskBot, guild: int) -> None:
    async with bot.database.transaction() as queries:
        await enqueue_update(queries, guild, bot.clock.now())
    bot.parts[Schedulers].expect("outbox", 0)
