"""Sending one letter: finding its words as things stand now, and where they go."""

import discord
from msgspec.structs import replace

from bot.chat.failures import UNKNOWN_MEMBER, is_transient
from bot.chat.herald import Herald
from bot.chat.outgoing import Outgoing
from bot.chat.panels import Panels
from bot.panel.controls import Button, Link, Row, tap
from bot.panel.public import take_turn_button
from bot.service.letters import AccessCheck, AnyLetter, Finale, Notice, Post, RollCall, TurnCall
from bot.service.people import People
from bot.service.reach import miss_turn_call, regain_channel
from bot.service.seating import Seating
from bot.service.table import Seat, Table
from bot.service.tables import Tables
from bot.telling.notices import HOW_TO_AGREE_TO_DMS, HOW_TO_GET_DMS, news_told
from bot.telling.prompts import deadline_told
from bot.telling.voice import spoken

_CALLS = ("It's your turn", "Half of your time is gone", "Your time is nearly up")


class Messenger:
    def __init__(
        self, client: discord.Client, tables: Tables, herald: Herald, panels: Panels
    ) -> None:
        self._client = client
        self._tables = tables
        self._herald = herald
        self._panels = panels
        self._people = People(tables)

    async def send(
        self, table: Table, letter: AnyLetter, letter_id: int, nonce: str
    ) -> list[AnyLetter]:
        """Returns the letters to send instead, if the person has changed how they want to hear."""
        if isinstance(letter, Post):
            await self._herald.post(table, letter, letter_id, nonce)
            await regain_channel(self._tables, table)
        elif isinstance(letter, Finale):
            await self._herald.finale(table, nonce)
        elif isinstance(letter, AccessCheck):
            if table.trouble:
                await self._herald.try_posting(table.channel)
                await regain_channel(self._tables, table)
        elif isinstance(letter, RollCall):
            await self._roll_call(table, letter.user)
        else:
            way = (await self._people.preferences(letter.user)).way_at(table, letter.user)
            if letter.by == "dm" and way in ("dm", "both"):
                await self._dm(table, letter, nonce)
            elif letter.by == "dm":
                return [replace(letter, by="ping")] * (way == "ping" and not letter.also_pinged)
            elif letter.also_pinged:
                # Its DM failed, and its ping went ahead of it. That may have failed too.
                if table.trouble and isinstance(letter, TurnCall) and _called_seat(table, letter):
                    await miss_turn_call(self._tables, table, letter.user)
            elif way != "neither":
                await self._ping(table, letter, nonce)
        return []

    async def _roll_call(self, table: Table, user: int) -> None:
        try:
            await self._client.http.get_member(table.guild or 0, user)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            if error.code == UNKNOWN_MEMBER and table.status == "playing":
                await Seating(self._tables).left_server(table, user)

    async def _dm(self, table: Table, letter: TurnCall | Notice, nonce: str) -> None:
        title = table.preset.title
        buttons: list[Button | Link] = [
            Link("Open the game", table.link),
            Button("Turn off DMs", tap("dms-off")),
        ]
        if isinstance(letter, Notice) and (news := news_told(table, letter)):
            content = Outgoing(spoken(table, f"**{title}** in {table.link}\n{news}"), [buttons])
        elif isinstance(letter, TurnCall) and (seat := _called_seat(table, letter)):
            heading = f"**{_CALLS[letter.reminder]}** in {title}: {table.link}"
            briefing = await self._panels.briefing(table, seat.colour, [heading])
            content = replace(briefing, rows=[[take_turn_button(table), *buttons]])
        else:
            return
        channel = await self._client.create_dm(discord.Object(letter.user))
        await content.send(channel.send, nonce=nonce)

    async def _ping(self, table: Table, letter: TurnCall | Notice, nonce: str) -> None:
        rows: list[Row] = []
        if isinstance(letter, Notice) and (news := news_told(table, letter)):
            text = spoken(table, news)
        elif isinstance(letter, TurnCall) and (seat := _called_seat(table, letter)):
            deadline = deadline_told(table, [seat], self._tables.uptime.outages)
            text = " ".join([f"{_CALLS[letter.reminder]}.", *deadline])
            rows.append([take_turn_button(table)])
        else:
            return
        preferences = await self._people.preferences(letter.user)
        explain = letter.dm_failed and not preferences.told_how_to_get_dms
        if explain:
            text += f"\n{HOW_TO_GET_DMS}"
        elif rows and preferences.way_at(table, letter.user) != preferences.reminders:
            text += f"\n{HOW_TO_AGREE_TO_DMS}"
        await Outgoing(f"<@{letter.user}> {text}", rows).send(
            self._client.get_partial_messageable(table.channel).send,
            nonce=nonce,
            allowed_mentions=discord.AllowedMentions(users=[discord.Object(letter.user)]),
        )
        await regain_channel(self._tables, table)
        if explain:
            await self._people.amend(letter.user, told_how_to_get_dms=True)


def _called_seat(table: Table, call: TurnCall) -> Seat | None:
    """None once the turn that the call was about is over, or is somebody else's."""
    for seat in table.waiting_seats:
        if seat.user == call.user and seat.countdown and seat.countdown.entry == call.countdown:
            return seat
    return None
