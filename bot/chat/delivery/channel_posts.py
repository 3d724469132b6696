"""Telling a game's channel what happens, in one message a turn."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord
import msgspec
from cachetools import FIFOCache
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.command_links import CommandLinks
from bot.chat.discord_errors import TRANSIENT, cause_of, is_transient
from bot.chat.images import ImageService
from bot.chat.outgoing import Outgoing, Picture
from bot.chat.slow_odds import with_odds
from bot.chat.threads import may_attach_in
from bot.engine.plans.handing_in import collecting
from bot.panel.controls import Row
from bot.panel.past import past_button
from bot.panel.public import public_rows
from bot.presentation.ending import ending_lines
from bot.presentation.formatting import message
from bot.presentation.narration import latest_order
from bot.presentation.recap import format_luck
from bot.presentation.round_replay import round_to_replay
from bot.presentation.turn_message import closing_lines, story_lines
from bot.service.clocks.durations import MINUTE
from bot.service.outbox.deliveries import ChannelPost
from bot.service.past import Turn, turn_so_far
from bot.service.tables.change import Report
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table
from db import games, outbox, results

log = logging.getLogger(__name__)

# Discord rations edits to messages that are over an hour old.
_EDITABLE_FOR = 55 * MINUTE
_REPLIES_REMEMBERED = 500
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
    # Only early releases wrote this. The story is now read from the log.
    story: tuple[str, ...] | None = None
    # While its turn goes on: the entry after which its story starts. Only then is it replaced.
    live_from: int | None = None

    @classmethod
    def of(cls, report: Report, message_id: int, now: float) -> "MapPost":
        live_from = report.story_from if report.is_live else None
        return cls(report.table.channel, message_id, now, report.table.head, live_from=live_from)


class ChannelPoster:
    def __init__(
        self, client: discord.Client, tables: TableStore, images: ImageService, links: CommandLinks
    ) -> None:
        self._client = client
        self._tables = tables
        self._images = images
        self._links = links
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # A reply is best deleted through its own interaction, while that lasts.
        self._replies: FIFOCache[int, discord.Interaction] = FIFOCache(_REPLIES_REMEMBERED)

    async def announcement(self, report: Report, may_attach: bool) -> Outgoing:
        """A command's public answer."""
        table, turn = report.table, await turn_so_far(self._tables, report)
        buttons = partial(public_rows, table, next_steps=report.is_live)
        player = next((seat.colour for seat in table.waiting_seats if seat.user), None)
        pictures, rows = await asyncio.gather(
            self._pictures(report, turn, may_attach),
            with_odds(table, player, buttons, only_buttons=True),
        )
        content = self._content(turn, latest_order(report, None, with_dice=True), rows, pictures)
        return content if may_attach else self._links.in_server(content.with_remark(_NO_PICTURES))

    async def record_announcement(
        self, report: Report, message_id: int, interaction: discord.Interaction
    ) -> None:
        """It takes the live message's place, and the outbox need not tell the channel."""
        self._replies[message_id] = interaction
        async with self._lock(report.table):
            old = await self._current(report.table)
            await self._succeed(old, report, message_id, report.fallback_delivery)

    async def post(self, table: Table, post: ChannelPost, delivery_id: int, nonce: str) -> bool:
        """Bring the turn's message up to date, or send it. False if the channel has it already."""
        async with self._lock(table):
            old = await self._current(table)
            if old and (old.entry == post.last or (old.entry > post.last and post.is_live)):
                return False
            report = await self._report(table, post)
            turn = await turn_so_far(self._tables, report)
            pictures = await self._pictures(report, turn, self._may_attach(table))
            rows = public_rows(report.table, next_steps=False)
            latest = latest_order(report, None, with_dice=False) if post.is_live else []
            content = self._content(turn, latest, rows, pictures)
            if old and self._can_rewrite(old, report) and await self._edit(old, content):
                await self._remember(
                    table, MapPost.of(report, old.message, old.posted_at), delivery_id
                )
                return True
            channel = self._client.get_partial_messageable(table.channel)
            # Whoever follows the channel has heard of this turn already.
            silent = post.is_live and bool(old and old.live_from is not None)
            sent = await content.send(channel.send, nonce=nonce, silent=silent)
            await self._succeed(old, report, sent.id, delivery_id)
        return True

    async def _succeed(
        self, old: MapPost | None, report: Report, message_id: int, delivery_id: int | None
    ) -> None:
        """Of two messages the later is remembered, and the earlier goes if it was live."""
        new = MapPost.of(report, message_id, self._tables.now())
        if old and old.entry > new.entry:
            old, new = new, old
        await self._remember(report.table, new, delivery_id)
        if old and old.live_from is not None and old.message != new.message:
            await self._delete(report.table, old)

    async def try_posting(self, channel: int) -> None:
        """Raises Discord's refusal. Permissions alone do not show whether a post would arrive."""
        trial = await Outgoing("-# Checking that I can post here.").send(
            self._client.get_partial_messageable(channel).send, silent=True
        )
        with suppress(discord.HTTPException, *TRANSIENT):
            await trial.delete()

    async def finale(self, table: Table, nonce: str) -> None:
        entries = await self._tables.history(table).standing()
        chart, series = await self._images.chart(table, entries)
        pictures = (
            [await self._images.timelapse(table, None, once=True), chart]
            if self._may_attach(table)
            else []
        )
        rated = await results.of_game(self._tables.database.reads, table.id)
        lines = ["**The whole war.**", *ending_lines(table, entries, rated), format_luck(series)]
        content = Outgoing(message(table, lines), [[past_button(table, 0)]], pictures)
        channel = self._client.get_partial_messageable(table.channel)
        await content.send(channel.send, nonce=nonce)

    async def _report(self, table: Table, post: ChannelPost) -> Report:
        """The table as it stood after those entries, which may be some time ago."""
        history = self._tables.history(table)
        entries = await history.between(post.first, post.last)
        if table.head != post.last and table.game:
            table = table.as_at(post.last, await history.position(post.last))
        before = await history.position(post.first - 1) if table.game else None
        story_from = post.first - 1 if post.story_from is None else post.story_from
        table = replace(table, head=post.last)
        return Report(table, entries, before, story_from=story_from, is_live=post.is_live)

    def _content(
        self, turn: Turn, latest: Sequence[str], rows: Sequence[Row], pictures: Sequence[Picture]
    ) -> Outgoing:
        below = closing_lines(turn, self._tables.uptime.outages)
        text = message(turn.table, [*story_lines(turn, None), *latest], below=below)
        return self._links.in_server(Outgoing(text, rows, pictures))

    async def _pictures(self, report: Report, turn: Turn, may_attach: bool) -> list[Picture]:
        table, game = report.table, report.table.game
        if not may_attach or not game:
            return []
        if turn.is_live:
            # While plans come in, the last round's map is still true.
            if collecting(game) and turn.began and turn.began.owners == game.owners:
                return []
            return [await self._images.map(table, None, report.before, report.entries)]
        pictures = [await self._images.map(table, None, turn.began, turn.entries)]
        if report.before and (battles := round_to_replay(report.before, report.entries)):
            pictures.append(await self._images.battles(table, report.before, battles))
        return pictures

    def _may_attach(self, table: Table) -> bool:
        return may_attach_in(self._client, table.guild, table.channel)

    def _can_rewrite(self, post: MapPost, report: Report) -> bool:
        is_this_turns = (post.channel, post.live_from) == (report.table.channel, report.story_from)
        young = self._tables.now() - post.posted_at < _EDITABLE_FOR
        # What a moderator does, and a round of plans, come in a new message, which will be seen.
        is_news = any(entry.by for entry in report.entries) or (
            collecting(report.before) and not report.is_live
        )
        return is_this_turns and young and not is_news

    async def _edit(self, post: MapPost, content: Outgoing) -> bool:
        """False if the message is gone, or cannot be edited."""
        try:
            await content.edit(self._message(post).edit)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            return False
        return True

    async def _delete(self, table: Table, post: MapPost) -> None:
        """That is tidying, so it may fail."""
        reply = self._replies.pop(post.message, None)
        try:
            if reply and not reply.is_expired():
                await reply.followup.delete_message(post.message)
            else:
                await self._message(post).delete()
        except (discord.HTTPException, *TRANSIENT) as error:
            log.debug("An old message stays up in game %s: %s", table.id, cause_of(error))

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
