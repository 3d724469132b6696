"""Sending a reminder or a notice to one person: by DM, or by a ping in the channel."""

from dataclasses import dataclass
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.channel_access import ChannelAccess
from bot.chat.command_links import CommandLinks
from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.outgoing import Outgoing
from bot.features.turn import routes
from bot.features.turn.extensions import mode_of, reminder_buttons, reminder_remarks
from bot.features.turn.panels import Panels
from bot.features.turn.prompts import format_deadline
from bot.features.turn.turn_message import take_turn_button
from bot.tables import Seat, Table
from bot.tables.clocks.uptime import Uptime
from bot.tables.outbox import Personal, TurnReminder
from bot.tables.preferences import People, Preferences
from bot.ui.controls import Button, Link, with_more_buttons
from bot.ui.formatting import as_text, format_round, with_names
from bot.ui.notices import Notice
from db import games, outbox
from db.database import Database
from languages import COLON, lazy, tr

_LATER_REMINDERS = (lazy("Half of your time is gone"), lazy("Your time is nearly up"))
_HOW_TO_GET_DMS = lazy(
    "-# I could not DM you, so I ping you here. For DMs, open this server's Privacy Settings and "
    "allow Direct Messages. `/risk settings` changes how you are reminded."
)
_HOW_TO_AGREE_TO_DMS = lazy("-# `/risk join` gets you these by DM instead, with the map.")


@sends(Personal)
async def send_personally(attempt: Attempt, delivery: Personal) -> list[Personal]:
    """Returns the ping to send instead, if the person has stopped taking DMs."""
    assert isinstance(delivery, TurnReminder | Notice)
    table, user, sender = attempt.table, delivery.user, attempt.parts[PersonalSender]
    preferences = await sender.people.preferences(user)
    way = preferences.way_at(table, user)
    if delivery.by == "dm" and way in ("dm", "both"):
        await sender.dm(attempt, delivery, preferences)
    elif delivery.by == "dm":
        return [replace(delivery, by="ping")] if way == "ping" and not delivery.also_pinged else []
    elif delivery.also_pinged:
        # Its DM failed, and its ping went ahead of it. That may have failed too.
        if table.trouble and isinstance(delivery, TurnReminder) and _reminded_seat(table, delivery):
            await sender.access.miss_reminder(table, user)
    elif way != "neither":
        await sender.ping(attempt, delivery, preferences)
    return []


@dataclass
class PersonalSender:
    client: discord.Client
    database: Database
    people: People
    panels: Panels
    links: CommandLinks
    access: ChannelAccess
    uptime: Uptime

    async def dm(
        self, attempt: Attempt, delivery: TurnReminder | Notice, preferences: Preferences
    ) -> None:
        table = attempt.table
        title = as_text(table.title)
        told_to = await games.told_to(self.database.reads, table.id, delivery.user)
        brief = partial(self.panels.briefing, table, told_to=told_to)
        buttons: list[Button | Link] = [
            Link(tr("Open the game"), table.link),
            Button(tr("Turn off DMs"), routes.TurnOffDms()),
        ]
        if isinstance(delivery, Notice) and (news := delivery.text(table)):
            lines, colour = (
                [tr("**{title}** in {link}", title=title, link=table.link), news],
                table.colour_of(delivery.user),
            )
            content = Outgoing(with_names(table, "\n".join(lines)))
            if delivery.entries and colour:
                content, _ = await brief(colour, lines, delivery.entries[0])
            content = replace(content, rows=[delivery.buttons(table), buttons])
        elif isinstance(delivery, TurnReminder) and (seat := _reminded_seat(table, delivery)):
            where = f"{title}, {format_round(table.started())}{COLON} {table.link}"
            briefing, rest = await brief(
                seat.colour, [tr("**{call}** in {where}", call=_call(table, delivery), where=where)]
            )
            usual = [*reminder_buttons.collect(table, seat.colour), take_turn_button(table)]
            buttons[:0] = rest
            content = replace(briefing, rows=with_more_buttons(briefing.rows or [usual], buttons))
            for line in reminder_remarks.collect(table, seat.colour):
                content = content.with_remark(line)
        else:
            return
        channel = await self.client.create_dm(discord.Object(delivery.user))
        content = self.links.in_dm(content.as_preferred(preferences), table.channel)
        await content.send(channel.send, nonce=attempt.nonce)
        if isinstance(delivery, TurnReminder) or delivery.entries:
            async with self.database.transaction() as queries:
                await games.set_told_to(queries, table.id, delivery.user, table.head)
                await outbox.remove(queries, attempt.id)

    async def ping(
        self, attempt: Attempt, delivery: TurnReminder | Notice, preferences: Preferences
    ) -> None:
        table = attempt.table
        news, buttons = delivery.in_public(table) if isinstance(delivery, Notice) else (None, [])
        if news:
            text = with_names(table, news)
        elif isinstance(delivery, TurnReminder) and (seat := _reminded_seat(table, delivery)):
            deadline = format_deadline(table, [seat], self.uptime.outages)
            text = " ".join([f"{_call(table, delivery)}.", *deadline])
            buttons = [take_turn_button(table)]
        else:
            return
        explain = delivery.dm_failed and not preferences.told_how_to_get_dms
        is_unasked = preferences.way_at(table, delivery.user) != preferences.reminders
        if explain:
            text += f"\n{_HOW_TO_GET_DMS}"
        elif buttons and is_unasked and table.seat_of(delivery.user):
            text += f"\n{_HOW_TO_AGREE_TO_DMS}"
        content = Outgoing(f"<@{delivery.user}> {text}", [buttons]).as_preferred(preferences)
        await self.links.in_server(content).send(
            self.client.get_partial_messageable(table.channel).send,
            nonce=attempt.nonce,
            allowed_mentions=discord.AllowedMentions(users=[discord.Object(delivery.user)]),
        )
        await self.access.regain(table)
        if explain:
            await self.people.amend(delivery.user, told_how_to_get_dms=True)


def _call(table: Table, reminder: TurnReminder) -> str:
    return str((mode_of(table.game).call, *_LATER_REMINDERS)[reminder.reminder])


def _reminded_seat(table: Table, reminder: TurnReminder) -> Seat | None:
    """The seat that the reminder is for, unless its turn is over, paused, or somebody else's."""
    for seat in table.waiting_seats if not table.play_is_paused else ():
        countdown = seat.countdown
        if seat.user == reminder.user and countdown and countdown.entry == reminder.countdown:
            return seat
    return None
