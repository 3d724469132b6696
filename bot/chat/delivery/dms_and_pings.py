"""Sending one delivery: finding its words as things stand now, and where they go."""

from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.command_links import CommandLinks
from bot.chat.delivery.channel_posts import ChannelPoster
from bot.chat.delivery.lobby_posts import LobbyPoster
from bot.chat.delivery.team_threads import gather_teams, join_thread
from bot.chat.discord_errors import UNKNOWN_MEMBER, is_transient
from bot.chat.outgoing import Outgoing
from bot.chat.panels import Panels
from bot.chat.server_data import find_servers_of_imports
from bot.engine.plans.handing_in import collecting
from bot.panel import routes
from bot.panel.controls import Button, Link, Row, with_more_buttons
from bot.panel.endings import ending_buttons
from bot.panel.plan_buttons import start_button
from bot.panel.public import take_turn_button
from bot.presentation.formatting import as_text, format_round, with_names
from bot.presentation.notices import HOW_TO_AGREE_TO_DMS, HOW_TO_GET_DMS, format_news
from bot.presentation.prompts import format_deadline
from bot.service.archiving import archive
from bot.service.channel_access import miss_reminder, regain_channel
from bot.service.outbox.deliveries import (
    AccessCheck,
    AnyDelivery,
    Archive,
    ChannelPost,
    Finale,
    JoinThread,
    LobbyUpdate,
    MembershipCheck,
    Notice,
    TeamThreads,
    TurnReminder,
)
from bot.service.people import People
from bot.service.seating import Seating
from bot.service.tables.store import TableStore
from bot.service.tables.table import Seat, Table
from db import games, outbox

_REMINDERS = ("It's your turn", "Half of your time is gone", "Your time is nearly up")


class NotificationSender:
    def __init__(
        self,
        client: discord.Client,
        tables: TableStore,
        poster: ChannelPoster,
        panels: Panels,
        lobby_poster: LobbyPoster,
        links: CommandLinks,
    ) -> None:
        self._lobby_poster = lobby_poster
        self._links = links
        self._client = client
        self._tables = tables
        self._poster = poster
        self._panels = panels
        self._people = People(tables)

    async def deliver(
        self, table: Table, delivery: AnyDelivery, delivery_id: int, nonce: str
    ) -> list[AnyDelivery]:
        """Returns what has to be sent next, or instead."""
        if isinstance(delivery, ChannelPost):
            if await self._poster.post(table, delivery, delivery_id, nonce):
                await regain_channel(self._tables, table)
        elif isinstance(delivery, Finale):
            await self._poster.finale(table, nonce)
        elif isinstance(delivery, LobbyUpdate):
            await self._lobby_poster.refresh(table)
        elif isinstance(delivery, TeamThreads):
            return await gather_teams(self._client, self._tables, table)
        elif isinstance(delivery, JoinThread):
            reminders = (await self._people.preferences(delivery.user)).reminders
            await join_thread(self._client, table, delivery, reminders)
        elif isinstance(delivery, Archive):
            if not table.guild:
                await find_servers_of_imports(self._client, self._tables)
            await archive(self._tables, table)
        elif isinstance(delivery, AccessCheck):
            if table.trouble:
                await self._poster.try_posting(table.channel)
                await regain_channel(self._tables, table)
        elif isinstance(delivery, MembershipCheck):
            await self._check_membership(table, delivery.user)
        else:
            way = (await self._people.preferences(delivery.user)).way_at(table, delivery.user)
            if delivery.by == "dm" and way in ("dm", "both"):
                await self._dm(table, delivery, delivery_id, nonce)
            elif delivery.by == "dm":
                return [replace(delivery, by="ping")] * (way == "ping" and not delivery.also_pinged)
            elif delivery.also_pinged:
                # Its DM failed, and its ping went ahead of it. That may have failed too.
                if (
                    table.trouble
                    and isinstance(delivery, TurnReminder)
                    and _reminded_seat(table, delivery)
                ):
                    await miss_reminder(self._tables, table, delivery.user)
            elif way != "neither":
                await self._ping(table, delivery, nonce)
        return []

    async def _check_membership(self, table: Table, user: int) -> None:
        if not (guild := self._client.get_guild(table.guild or 0)):
            return
        try:
            await guild.fetch_member(user)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            if error.code == UNKNOWN_MEMBER and table.status == "playing":
                await Seating(self._tables).left_server(table, user)

    async def _dm(
        self, table: Table, delivery: TurnReminder | Notice, delivery_id: int, nonce: str
    ) -> None:
        title, database = as_text(table.title), self._tables.database
        told_to = await games.told_to(database.reads, table.id, delivery.user)
        brief = partial(self._panels.briefing, table, told_to=told_to)
        buttons: list[Button | Link] = [
            Link("Open the game", table.link),
            Button("Turn off DMs", routes.TurnOffDms()),
        ]
        if isinstance(delivery, Notice) and (news := format_news(table, delivery)):
            lines, colour = [f"**{title}** in {table.link}", news], table.colour_of(delivery.user)
            content = Outgoing(with_names(table, "\n".join(lines)))
            if delivery.entries and colour:
                content = await brief(colour, lines, delivery.entries[0])
            content = replace(content, rows=[[*_answers(table, delivery), *buttons]])
        elif isinstance(delivery, TurnReminder) and (seat := _reminded_seat(table, delivery)):
            where = f"{title}, {format_round(table.started())}: {table.link}"
            heading = f"**{_reminder_text(table, delivery)}** in {where}"
            briefing = await brief(seat.colour, [heading])
            go = [start_button(table, seat.colour)] if seat.plan else []
            rows = briefing.rows or [[*go, take_turn_button(table)]]
            content = replace(briefing, rows=with_more_buttons(rows, buttons))
        else:
            return
        channel = await self._client.create_dm(discord.Object(delivery.user))
        content = content.as_preferred(await self._people.preferences(delivery.user))
        await self._links.in_dm(content, table.channel).send(channel.send, nonce=nonce)
        if isinstance(delivery, TurnReminder) or delivery.entries:
            async with database.transaction() as queries:
                await games.set_told_to(queries, table.id, delivery.user, table.head)
                await outbox.remove(queries, delivery_id)

    async def _ping(self, table: Table, delivery: TurnReminder | Notice, nonce: str) -> None:
        rows: list[Row] = []
        if isinstance(delivery, Notice) and (news := format_news(table, delivery)):
            text = with_names(table, news)
            rows.append(_answers(table, delivery))
        elif isinstance(delivery, TurnReminder) and (seat := _reminded_seat(table, delivery)):
            deadline = format_deadline(table, [seat], self._tables.uptime.outages)
            text = " ".join([f"{_reminder_text(table, delivery)}.", *deadline])
            rows.append([take_turn_button(table)])
        else:
            return
        preferences = await self._people.preferences(delivery.user)
        explain = delivery.dm_failed and not preferences.told_how_to_get_dms
        if explain:
            text += f"\n{HOW_TO_GET_DMS}"
        elif any(rows) and preferences.way_at(table, delivery.user) != preferences.reminders:
            text += f"\n{HOW_TO_AGREE_TO_DMS}"
        content = Outgoing(f"<@{delivery.user}> {text}", rows).as_preferred(preferences)
        await self._links.in_server(content).send(
            self._client.get_partial_messageable(table.channel).send,
            nonce=nonce,
            allowed_mentions=discord.AllowedMentions(users=[discord.Object(delivery.user)]),
        )
        await regain_channel(self._tables, table)
        if explain:
            await self._people.amend(delivery.user, told_how_to_get_dms=True)


def _reminder_text(table: Table, reminder: TurnReminder) -> str:
    is_call_to_plan = not reminder.reminder and collecting(table.game)
    return "It's time to plan" if is_call_to_plan else _REMINDERS[reminder.reminder]


def _answers(table: Table, notice: Notice) -> list[Button]:
    if notice.news == "played" and table.status == "playing":
        return [Button("Plan my next turn…", routes.OpenPlanner(table.id), "primary")]
    asks = notice.news in ("draw", "unopposed")
    return ending_buttons(table, table.colour_of(notice.user)) if asks else []


def _reminded_seat(table: Table, reminder: TurnReminder) -> Seat | None:
    """None once the turn that the reminder was about is over, paused, or somebody else's."""
    for seat in table.waiting_seats if table.paused != "moderator" else ():
        countdown = seat.countdown
        if seat.user == reminder.user and countdown and countdown.entry == reminder.countdown:
            return seat
    return None
