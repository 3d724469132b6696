"""A server's hub: one message that lists its games, kept current by a request a minute at most."""

import logging
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import discord
from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.client import RiskBot, on_access_change
from bot.chat.command_links import CommandLinks
from bot.chat.delivery.kept_message import KeptMessage, KeptMessages, Post
from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.discord_errors import TRANSIENT, is_transient
from bot.chat.languages import Languages
from bot.chat.outgoing import Outgoing
from bot.chat.permissions import lacking_to_post
from bot.chat.visibility import Place, readers_may_see
from bot.engine.core.codec import to_json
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
from languages import speaking, tr

log = logging.getLogger(__name__)

# The bot is not told that a message was deleted, so even an unchanged one is edited this often.
_CHECKED_EVERY = HOUR
_THREADS_REMEMBERED = 5000


@dataclass
class Hubs:
    client: discord.Client
    parts: Parts
    clock: Clock
    servers: Servers
    people: People
    links: CommandLinks
    messages: KeptMessages

    def __post_init__(self) -> None:
        # An archived thread is not in the client's cache. None if it cannot be fetched.
        self._threads = LRUCache[int, Place | None](_THREADS_REMEMBERED)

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
        everything, guild = await listing_of(self.parts, channel.guild.id), channel.guild
        everything = replace(
            everything, tables=[t for t in everything.tables if is_open_to(t, None)]
        )
        listed = {table.channel for table in (*everything.tables, *everything.won)}
        listed |= {league.channel for league in everything.leagues}
        places = {each: self._place(guild, each) for each in listed}
        unknown = [each for each in listed if not places[each] and each not in self._threads]
        content = self.links.in_server(_content(channel, everything, places))
        shows = zlib.crc32(to_json([content.text, content.rows]))
        if old.message and old.shows == shows and age < _CHECKED_EVERY:
            if not unknown:
                return _CHECKED_EVERY - age
            # With nothing to edit, this minute's request can be spent on one of them.
            await kept.save(replace(old, posted_at=now))
            await self._fetch(guild, unknown[0])
            return MINUTE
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
        return MINUTE if unknown else _CHECKED_EVERY

    def _place(self, guild: discord.Guild, channel: int) -> Place | None:
        if isinstance(found := guild.get_channel_or_thread(channel), discord.Thread):
            self._threads[channel] = found
        return found or self._threads.get(channel)

    async def _fetch(self, guild: discord.Guild, thread: int) -> None:
        try:
            self._threads[thread] = await guild.fetch_channel(thread)
        except (discord.HTTPException, discord.InvalidData, *TRANSIENT) as error:
            if not is_transient(error):
                self._threads[thread] = None

    async def _note_trouble(
        self, guild: discord.Guild, settings: ServerSettings, trouble: str | None
    ) -> None:
        """Tell whoever named the hub, once. Failing that, tell the server."""
        if trouble == settings.hub_trouble:
            return
        changed = await self.servers.amend(guild.id, lambda old: replace(old, hub_trouble=trouble))
        if not trouble:
            return
        user = settings.hub_named_by

        def news() -> Outgoing:
            return Outgoing(
                tr(
                    "The list of games on **{name}**: {hub}",
                    name=as_text(guild.name),
                    hub=format_hub(changed),
                )
            )

        with suppress(discord.HTTPException, *TRANSIENT):
            if user and (await self.people.preferences(user)).reminders in ("dm", "both"):
                with speaking(await self.parts[Languages].of_person(user)):
                    await news().send((await self.client.create_dm(discord.Object(user))).send)
                return
        with suppress(discord.HTTPException, *TRANSIENT):
            if channel := best_channel(guild):
                await self.links.in_server(news()).send(channel.send)


def _content(
    hub: discord.TextChannel, everything: Listing, places: Mapping[int, Place | None]
) -> Outgoing:
    public = {channel for channel, place in places.items() if readers_may_see(hub, place)}
    shown = Listing(
        [table for table in everything.tables if table.channel in public],
        [league for league in everything.leagues if league.channel in public],
        [table for table in everything.won if table.channel in public],
    )
    free = in_order(shown.tables, None)
    lines, rows, count = page_of_list(shown, free, None)
    if count < len(free):
        lines.append(
            tr("-# **All games** has {free} more with a free seat.", free=len(free) - count)
        )
    elif not free:
        lines.insert(0, tr("No seat is free now. **Find me a game** opens a table."))
    last = [*welcome_row()[:3], Button(tr("All games"), ShowOpenGames(0))]
    consent = tr("-# Taking a seat turns on DMs about that game.")
    return Outgoing("\n".join([tr("## Risk on this server"), *lines, consent]), [*rows, last])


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
