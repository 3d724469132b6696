"""Delivering the outbox: at least once, with retries, and never in anybody's quiet hours."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence

import discord
import msgspec
from msgspec.structs import replace

from bot.chat.failures import (
    DMS_CLOSED,
    DMS_TOO_FAST,
    QUARANTINED,
    cause_of,
    code_of,
    is_transient,
    trouble_behind,
)
from bot.chat.messenger import Messenger
from bot.service.countdown import is_live
from bot.service.durations import HOUR
from bot.service.letters import AnyLetter, Notice, RollCall, TurnCall, decode_letter
from bot.service.people import People
from bot.service.reach import lose_channel, miss_turn_call
from bot.service.table import Table
from bot.service.table_options import clock_of
from bot.service.tables import Tables
from db import outbox
from db.errors import StoreError
from db.outbox import LetterRow

log = logging.getLogger(__name__)

_FIRST_RETRY = 5
# With waits that double up to an hour, this is about three days of trying.
_MOST_ATTEMPTS = 80
_MOST_ATTEMPTS_BEFORE_A_PING = 6
_SECONDS_PER_ATTEMPT = 120


class Courier:
    def __init__(self, client: discord.Client, tables: Tables, messenger: Messenger) -> None:
        self._client = client
        self._tables = tables
        self._messenger = messenger
        self._people = People(tables)
        # By lane: the letter that was last begun, until it is ticked off.
        self._begun: dict[int, int] = {}

    async def deliver(self, lane: int) -> None:
        """Deal with everything that is due for one user or channel."""
        while row := await outbox.first_due(self._tables.database.reads, lane, self._tables.now()):
            try:
                table, letter = await self._tables.numbered(row.game_id), decode_letter(row.letter)
            except msgspec.DecodeError:
                log.exception("Dropped a message of game %s that cannot be read", row.game_id)
                async with self._tables.database.transaction() as queries:
                    await outbox.remove(queries, row.id)
                continue
            if table is None:
                # Its server's data has just been deleted, and this letter with it.
                continue
            if quiet_until := await self._quiet_until(table, letter):
                # With no attempts on it, the letter holds up nothing behind it in the meantime.
                await self._postpone(row, quiet_until, attempts=0)
            else:
                await self._attempt(table, letter, row)
        self._begun.pop(lane, None)

    async def _attempt(self, table: Table, letter: AnyLetter, row: LetterRow) -> None:
        if self._begun.get(row.lane) == row.id:
            # The database may still be unwritable. Find that out before sending, or a full
            # disk would have the same letter sent every minute.
            await self._postpone(row, self._tables.now(), row.attempts)
        self._begun[row.lane] = row.id
        try:
            async with asyncio.timeout(_SECONDS_PER_ATTEMPT):
                instead = await self._messenger.send(table, letter, row.id, _nonce(table, row))
        except StoreError:
            raise
        except Exception as error:
            if row.attempts < self._attempts_worth_making(table, error):
                log.warning("A message of game %s will be retried: %s", table.id, cause_of(error))
                wait = min(_FIRST_RETRY * 2**row.attempts, HOUR)
                if isinstance(error, discord.RateLimited):
                    wait = max(wait, error.retry_after)
                await self._postpone(row, self._tables.now() + wait, row.attempts + 1)
                return
            instead = await self._give_up(table, letter, error)
        await self._tick_off(table, row, instead)

    def _attempts_worth_making(self, table: Table, error: Exception) -> int:
        if code_of(error) == DMS_TOO_FAST:
            return _MOST_ATTEMPTS_BEFORE_A_PING
        guild = self._client.get_guild(table.guild or 0)
        # What Discord says of a server's channels means nothing while the server is down.
        down = guild and guild.unavailable and trouble_behind(error, guild, table.channel)
        passing = is_transient(error) or (down and code_of(error) not in DMS_CLOSED)
        return _MOST_ATTEMPTS if passing else 0

    async def _postpone(self, row: LetterRow, until: float, attempts: int) -> None:
        async with self._tables.database.transaction() as queries:
            await outbox.postpone(queries, row.id, until, attempts)

    async def _tick_off(self, table: Table, row: LetterRow, instead: Sequence[AnyLetter]) -> None:
        async with self._tables.database.transaction() as queries:
            await outbox.remove(queries, row.id)
            for letter in instead:
                await self._tables.mail(queries, table, letter, self._tables.now())
        if instead:
            self._tables.on_letter(self._tables.now())

    async def _quiet_until(self, table: Table, letter: AnyLetter) -> float | None:
        if not isinstance(letter, TurnCall | Notice) or is_live(clock_of(table.options)):
            return None
        quiet, now = (await self._people.preferences(letter.user)).quiet_hours, self._tables.now()
        return until if quiet and (until := quiet.over_at(now)) > now else None

    async def _give_up(self, table: Table, letter: AnyLetter, error: Exception) -> list[AnyLetter]:
        """Returns the letters to send instead."""
        if isinstance(letter, TurnCall | Notice) and letter.by == "dm":
            return _instead_of_dm(table, letter, error)
        guild = self._client.get_guild(table.guild or 0)
        if trouble := trouble_behind(error, guild, table.channel):
            log.warning("Cannot post in the channel of game %s: %s", table.id, trouble)
            await lose_channel(self._tables, table, trouble)
            if isinstance(letter, TurnCall):
                reminders = (await self._people.preferences(letter.user)).reminders
                if reminders != "both":
                    await miss_turn_call(self._tables, table, letter.user)
        else:
            log.error("Gave up on a message of game %s", table.id, exc_info=error)
        return []


def _instead_of_dm(table: Table, letter: TurnCall | Notice, error: Exception) -> list[AnyLetter]:
    """A ping, always. Only closed DMs are the player's to mend."""
    closed = code_of(error) in DMS_CLOSED
    if code_of(error) == QUARANTINED:
        log.error("Discord has quarantined the bot, so it cannot send DMs. Ask Discord's support")
    elif is_transient(error) or code_of(error) == DMS_TOO_FAST:
        log.warning("Gave up on a DM of game %s: %s", table.id, cause_of(error))
    elif not closed:
        log.error("A DM of game %s failed, which is a bug in riskbot", table.id, exc_info=error)
    ping = replace(letter, by="ping", dm_failed=closed)
    return [ping, RollCall(letter.user)] if closed and isinstance(letter, TurnCall) else [ping]


def _nonce(table: Table, row: LetterRow) -> str:
    """The same for every attempt, so that Discord drops a repeat of one that it has taken."""
    # A restored backup gives out letter ids again, but with a new seed.
    identity = f"{row.id} {row.lane} {table.seeds[-1:]}".encode() + row.letter
    return hashlib.sha256(identity).hexdigest()[:24]
