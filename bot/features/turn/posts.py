"""Telling a game's channel what happens, in one message a turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.channel_access import ChannelAccess
from bot.chat.command_links import CommandLinks
from bot.chat.delivery.kept_message import KeptMessage, KeptMessages, Post
from bot.chat.delivery.outbox_worker import Attempt, OutboxWorker, sends
from bot.chat.interactions import Reply
from bot.chat.outgoing import Outgoing
from bot.chat.threads import may_attach_in
from bot.features.turn import turn_message
from bot.features.turn.extensions import Turn, mode_of
from bot.features.turn.screens.likely_attacks import panel_cost
from bot.runtime.clock import Clock
from bot.runtime.work import run_work
from bot.tables import Report, Table, TableStore
from bot.tables.clocks.durations import MINUTE
from bot.tables.clocks.uptime import Uptime
from bot.tables.outbox import ChannelPost
from bot.ui.controls import Row
from bot.ui.formatting import message
from bot.ui.images import Images, Picture
from bot.ui.narration import latest_order
from languages import lazy, tr

# Discord rations edits to messages that are over an hour old.
_EDITABLE_FOR = 55 * MINUTE
_NO_PICTURES = lazy(
    "-# I need the Attach Files permission here to show the map. `/board` has it in words."
)


@dataclass
class ChannelPoster:
    client: discord.Client
    tables: TableStore
    images: Images
    links: CommandLinks
    messages: KeptMessages
    clock: Clock
    uptime: Uptime

    async def announcement(self, report: Report, may_attach: bool) -> Outgoing:
        """A command's public answer."""
        table, turn = report.table, await turn_message.turn_so_far(self.tables, report)
        buttons = partial(turn_message.public_rows, table, next_steps=report.is_live)
        player = next((seat.colour for seat in table.waiting_seats if seat.user), None)
        cost = panel_cost(table, player, only_buttons=True)
        rows = await run_work(buttons, cost, table.channel, table.game_name)
        pictures = await self._pictures(report, turn, may_attach)
        content = self._content(turn, latest_order(report, None, with_dice=True), rows, pictures)
        return content if may_attach else self.links.in_server(content.with_remark(_NO_PICTURES))

    async def adopt(self, report: Report, message: int, reply: discord.Interaction) -> None:
        """Let a reply take the live message's place, so that the outbox need not post it."""
        self.messages.replies[message] = reply
        async with self.messages.hold(f"turn {report.table.id}", game_id=report.table.id) as kept:
            await self._keep_the_later(
                kept, self._post_of(report, message), report.fallback_delivery
            )

    async def _keep_the_later(self, kept: KeptMessage, new: Post, delivery_id: int | None) -> None:
        """Remember the later of two messages, and delete the earlier if it was live."""
        if kept.post and kept.post.shows > new.shows:
            kept.post, new = new, kept.post
        is_final = not kept.post or kept.post.live_from is None
        await kept.adopt(new, keep_old=is_final, delivery_id=delivery_id)

    async def post(self, attempt: Attempt, post: ChannelPost) -> bool:
        """Bring the turn's message up to date, or send it. False if the channel has it already."""
        table = attempt.table
        async with self.messages.hold(f"turn {table.id}", game_id=table.id) as kept:
            old = kept.post
            if old and (old.shows == post.last or (old.shows > post.last and post.is_live)):
                return False
            report = await self._report(table, post)
            turn = await turn_message.turn_so_far(self.tables, report)
            may_attach = may_attach_in(self.client, table.guild, table.channel)
            latest = latest_order(report, None, with_dice=False) if post.is_live else []
            rows = turn_message.public_rows(report.table, next_steps=False)
            content = self._content(
                turn, latest, rows, await self._pictures(report, turn, may_attach)
            )
            # Whoever follows the channel has heard of this turn already.
            silent = post.is_live and bool(old and old.live_from is not None)
            may_edit = bool(old and self._can_rewrite(old, report))
            new = await kept.show(
                content,
                self._post_of(report),
                may_edit=may_edit,
                nonce=attempt.nonce,
                silent=silent,
            )
            await self._keep_the_later(kept, new, attempt.id)
        return True

    def _post_of(self, report: Report, message: int = 0) -> Post:
        live_from = report.story_from if report.is_live else None
        return Post(report.table.channel, message, self.clock.now(), report.table.head, live_from)

    async def _report(self, table: Table, post: ChannelPost) -> Report:
        """The table as it stood after those entries, which may be some time ago."""
        history = self.tables.history(table)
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
        below = turn_message.closing_lines(turn, self.uptime.outages)
        text = message(turn.table, [*turn_message.story_lines(turn, None), *latest], below=below)
        return self.links.in_server(Outgoing(text, rows, pictures))

    async def _pictures(self, report: Report, turn: Turn, may_attach: bool) -> list[Picture]:
        table, game = report.table, report.table.game
        if not may_attach or not game:
            return []
        if not turn.is_live:
            final = await self.images.map(table, None, turn.began, turn.entries)
            return [final, *await mode_of(report.before).replay(self.images, report)]
        # While plans come in, the last round's map is still true.
        if not mode_of(game).is_live and turn.began and turn.began.owners == game.owners:
            return []
        return [await self.images.map(table, None, report.before, report.entries)]

    def _can_rewrite(self, post: Post, report: Report) -> bool:
        is_this_turns = (post.channel, post.live_from) == (report.table.channel, report.story_from)
        young = self.clock.now() - post.posted_at < _EDITABLE_FOR
        # What a moderator does, and a round of plans, come in a new message, which will be seen.
        is_round = not mode_of(report.before).is_live and not report.is_live
        return is_this_turns and young and not is_round and not any(e.by for e in report.entries)


@sends(ChannelPost)
async def tell_channel(attempt: Attempt, post: ChannelPost) -> None:
    if await attempt.parts[ChannelPoster].post(attempt, post):
        await attempt.parts[ChannelAccess].regain(attempt.table)


async def announce(reply: Reply, report: Report) -> None:
    """Answer in the channel, with the map. Should this fail, the outbox tells the channel."""
    interaction, poster = reply.interaction, reply.part(ChannelPoster)
    if report.fallback_delivery and reply.channel != interaction.channel_id:
        # A list of games has led here from another channel, which is not the one to tell.
        await reply.in_place(tr("Done."))
        await reply.part(OutboxWorker).send_now(report.fallback_delivery)
        return
    await (reply.update(tr("Done.")) if reply.is_on_private_message else reply.defer_in_public())
    sent: discord.Message
    async with reply.for_the_channel():
        content = await poster.announcement(report, interaction.app_permissions.attach_files)
        if reply.is_on_private_message:
            sent = await content.send(interaction.followup.send, wait=True)
        else:
            sent = await content.edit(interaction.edit_original_response)
    reply.bot.flood_control.stop_counting()
    await poster.adopt(report, sent.id, interaction)


async def announce_or_answer(reply: Reply, report: Report, in_a_dm: str) -> None:
    """Answer a tap that may have been in a DM. It is then the outbox that tells the channel."""
    await (announce(reply, report) if report.fallback_delivery else reply.in_place(in_a_dm))
