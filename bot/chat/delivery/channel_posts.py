"""Telling a game's channel what happens, quietly: one map at a time, one message a turn."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord
import msgspec
from cachetools import FIFOCache
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.discord_errors import TRANSIENT, cause_of, is_transient
from bot.chat.images import ImageService
from bot.chat.outgoing import Outgoing, Picture, remove_controls
from bot.chat.slow_odds import with_odds
from bot.panel.public import public_rows
from bot.presentation.formatting import message, with_names
from bot.presentation.narration import narrate, narrate_by_turn
from bot.presentation.prompts import next_in_public
from bot.presentation.recap import format_luck
from bot.service.clocks.durations import MINUTE
from bot.service.outbox.deliveries import ChannelPost
from bot.service.tables.change import Report
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table
from db import games, outbox

log = logging.getLogger(__name__)

# Discord rations edits to messages that are over an hour old.
_EDITABLE_FOR = 55 * MINUTE
_REPLIES_REMEMBERED = 500
_LONGEST_STORY = 200
_NO_PICTURES = (
    "-# I need the Attach Files permission here to show the map. `/board` has it in words."
)


class MapPost(Struct, frozen=True):
    """The message that carries a game's newest map."""

    channel: int
    message: int
    posted_at: float
    # The last log entry that it tells of.
    entry: int
    # The lines so far, if this is a turn's own message and more can be added to it.
    story: tuple[str, ...] | None = None


class ChannelPoster:
    def __init__(self, client: discord.Client, tables: TableStore, images: ImageService) -> None:
        self._client = client
        self._tables = tables
        self._images = images
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # A reply is best edited through its own interaction, while that lasts.
        self._replies: FIFOCache[int, discord.Interaction] = FIFOCache(_REPLIES_REMEMBERED)

    async def announcement(self, report: Report, may_attach: bool) -> Outgoing:
        """A command's public answer."""
        table = report.table
        buttons = partial(public_rows, table, next_steps=True)
        player = next((seat.colour for seat in table.waiting_seats if seat.user), None)
        pictures, rows = await asyncio.gather(
            self._pictures(report, may_attach),
            with_odds(table, player, buttons, only_buttons=True),
        )
        below = self._next(table) if may_attach else [*self._next(table), _NO_PICTURES]
        text = message(table, narrate(table, report.entries, None), below=below)
        return Outgoing(text, rows, pictures)

    async def record_announcement(
        self, report: Report, message_id: int, interaction: discord.Interaction
    ) -> None:
        """It has the newest map now, and the outbox need not tell the channel."""
        table, self._replies[message_id] = report.table, interaction
        new = MapPost(table.channel, message_id, self._tables.now(), table.head)
        async with self._lock(table):
            old = await self._current(table)
            if old and old.entry > new.entry:
                old, new = new, old
            await self._remember(table, new, report.fallback_delivery)
        if old:
            await self._remove_map(table, old)

    async def post(self, table: Table, post: ChannelPost, delivery_id: int, nonce: str) -> None:
        """Add to the turn's message, or start a new one. Doing it twice does no harm."""
        report = await self._report(table, post)
        table = report.table
        ended, since = narrate_by_turn(table, report.entries, None)
        channel = self._client.get_partial_messageable(table.channel)
        async with self._lock(table):
            old = await self._current(table)
            if old and old.entry >= post.last:
                # A newer map is already up, so only the words are sent.
                await Outgoing(message(table, ended + since)).send(channel.send, nonce=nonce)
                return
            pictures = await self._pictures(report, self._may_attach(table))

            def with_map(story: tuple[str, ...]) -> Outgoing:
                text = message(table, story, below=self._next(table))
                return Outgoing(text, public_rows(table, next_steps=False), pictures)

            story = (*ended, *since)
            if old and old.story is not None and self._can_add_to(old, report):
                if not _go_changed(report):
                    longer = (*old.story, *story)[-_LONGEST_STORY:]
                    if await self._edit(old, with_map(longer)):
                        added = replace(old, entry=post.last, story=longer)
                        await self._remember(table, added, delivery_id)
                        return
                elif await self._edit(old, Outgoing(message(table, (*old.story, *ended)) or "…")):
                    old, story = None, tuple(since)
            sent = await with_map(story).send(channel.send, nonce=nonce)
            # A note names people, who may ask to be forgotten, so it is not stored here.
            open_story = None if any(entry.note for entry in report.entries) else story
            new = MapPost(table.channel, sent.id, self._tables.now(), post.last, open_story)
            await self._remember(table, new, delivery_id)
        if old:
            await self._remove_map(table, old)

    async def try_posting(self, channel: int) -> None:
        """Raises Discord's refusal. Permissions alone do not show whether a post would arrive."""
        trial = await Outgoing("-# Checking that I can post here.").send(
            self._client.get_partial_messageable(channel).send, silent=True
        )
        with suppress(discord.HTTPException, *TRANSIENT):
            await trial.delete()

    async def finale(self, table: Table, nonce: str) -> None:
        chart, series = await self._images.chart(table)
        pictures = (
            [await self._images.timelapse(table, None, once=True), chart]
            if self._may_attach(table)
            else []
        )
        content = Outgoing(
            with_names(table, f"**The whole war.**\n{format_luck(series)}"), (), pictures
        )
        channel = self._client.get_partial_messageable(table.channel)
        await content.send(channel.send, nonce=nonce)

    async def _report(self, table: Table, post: ChannelPost) -> Report:
        """The table as it stood after those entries, which may be some time ago."""
        history = self._tables.history(table)
        entries = await history.between(post.first, post.last)
        if table.head != post.last and table.game:
            table = replace(table, game=await history.position(post.last))
        return Report(
            table, entries, await history.position(post.first - 1) if table.game else None
        )

    def _next(self, table: Table) -> list[str]:
        return [] if table.status == "lobby" else next_in_public(table, self._tables.uptime.outages)

    async def _pictures(self, report: Report, may_attach: bool) -> list[Picture]:
        if not may_attach or not report.table.game:
            return []
        return [await self._images.map(report.table, None, report.before, report.entries)]

    def _may_attach(self, table: Table) -> bool:
        # Not `client.get_channel`, which searches every server.
        guild = self._client.get_guild(table.guild or 0)
        channel = guild.get_channel_or_thread(table.channel) if guild else None
        if channel and channel.guild.me:
            with suppress(discord.ClientException):
                return channel.permissions_for(channel.guild.me).attach_files
        return True

    def _can_add_to(self, post: MapPost, report: Report) -> bool:
        young = self._tables.now() - post.posted_at < _EDITABLE_FOR
        # What a moderator does is announced in a message of its own, where it will be seen.
        announces = any(entry.by for entry in report.entries)
        return young and not announces and post.channel == report.table.channel

    async def _edit(self, post: MapPost, content: Outgoing) -> bool:
        """False if the message is gone, or cannot be edited."""
        try:
            await content.edit(self._message(post).edit)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            return False
        return True

    async def _remove_map(self, table: Table, post: MapPost) -> None:
        """Take the map and the buttons off an older message. That is tidying, so it may fail."""
        interaction = self._replies.pop(post.message, None)
        try:
            if interaction and not interaction.is_expired():
                await remove_controls(partial(interaction.followup.edit_message, post.message))
            elif post.story:
                await Outgoing(message(table, post.story)).edit(self._message(post).edit)
            else:
                await remove_controls(self._message(post).edit)
        except (discord.HTTPException, *TRANSIENT) as error:
            log.debug("An old map stays up in game %s: %s", table.id, cause_of(error))

    def _message(self, post: MapPost) -> discord.PartialMessage:
        return self._client.get_partial_messageable(post.channel).get_partial_message(post.message)

    def _lock(self, table: Table) -> asyncio.Lock:
        return self._locks.setdefault(table.id, asyncio.Lock())

    async def _current(self, table: Table) -> MapPost | None:
        stored = await games.map_post(self._tables.database.reads, table.id)
        return msgspec.json.decode(stored, type=MapPost) if stored else None

    async def _remember(self, table: Table, post: MapPost, delivery_id: int | None) -> None:
        async with self._tables.database.transaction() as queries:
            await games.set_map_post(queries, table.id, msgspec.json.encode(post))
            if delivery_id:
                await outbox.remove(queries, delivery_id)


def _go_changed(report: Report) -> bool:
    before, after = report.before, report.table.game
    over = report.table.status == "finished"
    return over or not before or not after or before.go.number != after.go.number
