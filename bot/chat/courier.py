"""Delivering the outbox: at least once, with retries, and never in anybody's quiet hours."""

import asyncio
import hashlib
import logging

import discord
from msgspec.structs import replace

from bot.chat.failures import UNKNOWN_MEMBER, cause_of, channel_trouble, is_transient
from bot.chat.herald import Herald
from bot.chat.outgoing import Outgoing
from bot.chat.panels import Panels
from bot.chat.studio import Studio
from bot.panel.controls import Button, Link, Row, tap
from bot.panel.public import take_turn_button
from bot.service.durations import HOUR
from bot.service.letters import AnyLetter, Finale, Notice, Post, RollCall, TurnCall, decode_letter
from bot.service.people import People
from bot.service.seating import Seating
from bot.service.table import Seat, Table
from bot.service.table_options import clock_of
from bot.service.tables import Tables
from bot.telling.finale import luck_told
from bot.telling.notices import HOW_TO_GET_DMS, news_told
from bot.telling.prompts import deadline_told
from bot.telling.voice import spoken
from db import outbox
from db.errors import StoreError

log = logging.getLogger(__name__)

_FIRST_RETRY = 5
# With waits that double up to an hour, this is about three days of trying.
_MOST_ATTEMPTS = 80
_SECONDS_PER_ATTEMPT = 120
_CALLS = ("It's your turn", "Half of your time is gone", "Your time is nearly up")


class Courier:
    def __init__(
        self, client: discord.Client, tables: Tables, studio: Studio, herald: Herald, panels: Panels
    ) -> None:
        self._client = client
        self._tables = tables
        self._studio = studio
        self._herald = herald
        self._panels = panels
        self._people = People(tables)
        self._seating = Seating(tables)
        # By lane: the letter that was last begun, until it is ticked off.
        self._begun: dict[int, int] = {}

    async def deliver(self, lane: int) -> None:
        """Deal with everything that is due for one user or channel."""
        while row := await outbox.first_due(self._tables.database.reads, lane, self._tables.now()):
            table = await self._tables.numbered(row.game_id)
            assert table
            letter = decode_letter(row.letter)
            if quiet_until := await self._quiet_until(table, letter):
                await self._postpone(row, quiet_until, row.attempts)
                continue
            if self._begun.get(lane) == row.id:
                # The database may still be unwritable. Find that out before sending, or a full
                # disk would have the same letter sent every minute.
                await self._postpone(row, self._tables.now(), row.attempts)
            self._begun[lane], instead = row.id, None
            try:
                async with asyncio.timeout(_SECONDS_PER_ATTEMPT):
                    await self._send(table, letter, row)
            except StoreError:
                raise
            except Exception as error:
                if is_transient(error) and row.attempts < _MOST_ATTEMPTS:
                    log.warning(
                        "A message of game %s will be retried: %s", table.id, cause_of(error)
                    )
                    wait = min(_FIRST_RETRY * 2**row.attempts, HOUR)
                    if isinstance(error, discord.RateLimited):
                        wait = max(wait, error.retry_after)
                    await self._postpone(row, self._tables.now() + wait, row.attempts + 1)
                    continue
                instead = await self._failed(table, letter, error)
            await self._finish(table, row, instead)
        self._begun.pop(lane, None)

    async def _postpone(self, row: outbox.LetterRow, until: float, attempts: int) -> None:
        async with self._tables.database.transaction() as queries:
            await outbox.postpone(queries, row.id, until, attempts)

    async def _finish(
        self, table: Table, row: outbox.LetterRow, instead: list[AnyLetter] | None
    ) -> None:
        async with self._tables.database.transaction() as queries:
            await outbox.remove(queries, row.id)
            for letter in instead or ():
                await self._tables.mail(queries, table, letter, self._tables.now())
        if instead:
            self._tables.on_letter(self._tables.now())

    async def _quiet_until(self, table: Table, letter: AnyLetter) -> float | None:
        if not isinstance(letter, TurnCall | Notice) or (clock_of(table.options) or HOUR) < HOUR:
            return None
        quiet, now = (await self._people.preferences(letter.user)).quiet_hours, self._tables.now()
        return until if quiet and (until := quiet.over_at(now)) > now else None

    async def _send(self, table: Table, letter: AnyLetter, row: outbox.LetterRow) -> None:
        # The same for every attempt, so that Discord drops a repeat of one that it has taken.
        nonce = hashlib.sha256(
            f"{row.id} {row.lane} {table.seeds[:1]}".encode() + row.letter
        ).hexdigest()[:24]
        if isinstance(letter, Post):
            await self._herald.post(table, letter, row.id, nonce)
            await self._seating.channel_mended(table)
        elif isinstance(letter, Finale):
            await self._finale(table, nonce)
        elif isinstance(letter, RollCall):
            await self._roll_call(table, letter.user)
        elif letter.by == "dm":
            await self._dm(table, letter, nonce)
        else:
            await self._ping(table, letter, nonce)

    async def _finale(self, table: Table, nonce: str) -> None:
        timelapse = await self._studio.timelapse(table, None)
        chart, series = await self._studio.chart(table)
        finale = Outgoing(
            spoken(table, f"**The whole war.**\n{luck_told(series)}"), (), [timelapse, chart]
        )
        await self._client.get_partial_messageable(table.channel).send(
            **finale.to_send(), nonce=nonce
        )

    async def _roll_call(self, table: Table, user: int) -> None:
        try:
            await self._client.http.get_member(table.guild or 0, user)
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            if error.code == UNKNOWN_MEMBER and table.status == "playing":
                await self._seating.left_server(table, user)

    async def _dm(self, table: Table, letter: TurnCall | Notice, nonce: str) -> None:
        wanted = (await self._people.preferences(letter.user)).reminders in ("dm", "both")
        buttons: list[Button | Link] = [
            Link("Open the game", table.link),
            Button("Turn off DMs", tap("dms-off")),
        ]
        if isinstance(letter, Notice):
            news = news_told(table, letter.news)
            if not news or not (wanted or letter.news == "trouble"):
                return
            content = Outgoing(
                spoken(table, f"**{table.preset.title}** in {table.link}\n{news}"), [buttons]
            )
        elif wanted and (seat := _called_seat(table, letter)):
            heading = f"**{_CALLS[letter.reminder]}** in {table.preset.title}: {table.link}"
            briefing = await self._panels.briefing(table, seat.colour, [heading])
            content = replace(briefing, rows=[[take_turn_button(table), *buttons]])
        else:
            return
        channel = await self._client.create_dm(discord.Object(letter.user))
        await channel.send(**content.to_send(), nonce=nonce)

    async def _ping(self, table: Table, letter: TurnCall | Notice, nonce: str) -> None:
        rows: list[Row] = []
        if isinstance(letter, Notice):
            news = news_told(table, letter.news)
        elif seat := _called_seat(table, letter):
            deadline = deadline_told(table, [seat], self._tables.uptime.outages)
            news, rows = (
                " ".join([f"{_CALLS[letter.reminder]}.", *deadline]),
                [[take_turn_button(table)]],
            )
        else:
            news = None
        if not news:
            return
        explain = (
            letter.dm_failed
            and not (await self._people.preferences(letter.user)).told_how_to_get_dms
        )
        text = "\n".join([f"<@{letter.user}> {spoken(table, news)}", *[HOW_TO_GET_DMS] * explain])
        await self._client.get_partial_messageable(table.channel).send(
            **Outgoing(text, rows).to_send(),
            nonce=nonce,
            allowed_mentions=discord.AllowedMentions(users=[discord.Object(letter.user)]),
        )
        if explain:
            await self._people.amend(letter.user, told_how_to_get_dms=True)

    async def _failed(self, table: Table, letter: AnyLetter, error: Exception) -> list[AnyLetter]:
        """A letter is not tried again. Returns the letters to send instead."""
        if isinstance(letter, TurnCall | Notice) and letter.by == "dm":
            if not isinstance(error, discord.HTTPException):
                log.error("Could not send a DM for game %s", table.id, exc_info=error)
            ping = [] if letter.also_pinged else [replace(letter, by="ping", dm_failed=True)]
            return [*ping, *[RollCall(letter.user)] * isinstance(letter, TurnCall)]
        in_server = self._client.get_guild(table.guild or 0) is not None
        if isinstance(error, discord.HTTPException) and (
            trouble := channel_trouble(error, in_server=in_server)
        ):
            log.warning("Cannot post in the channel of game %s: %s", table.id, trouble)
            await self._seating.channel_trouble(table, trouble, unusable=trouble != "permissions")
        else:
            log.error("Gave up on a message of game %s", table.id, exc_info=error)
        return []


def _called_seat(table: Table, call: TurnCall) -> Seat | None:
    """None once the turn that the call was about is over, or is somebody else's."""
    for seat in table.waiting_seats:
        if seat.user == call.user and seat.countdown and seat.countdown.entry == call.countdown:
            return seat
    return None
