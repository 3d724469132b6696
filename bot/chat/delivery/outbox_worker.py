"""Delivering the outbox: at least once, with retries, and never in anybody's quiet hours."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence

import discord
import msgspec
from msgspec.structs import replace

from bot.chat.delivery.dms_and_pings import NotificationSender
from bot.chat.discord_errors import (
    DMS_CLOSED,
    DMS_TOO_FAST,
    QUARANTINED,
    cause_of,
    code_of,
    is_transient,
    trouble_behind,
)
from bot.service.channel_access import lose_channel, miss_reminder
from bot.service.clocks.countdown import is_live
from bot.service.clocks.durations import HOUR
from bot.service.heavy.pool import WorkFailed
from bot.service.outbox.deliveries import (
    AnyDelivery,
    JoinThread,
    MembershipCheck,
    Notice,
    TurnReminder,
    decode_delivery,
)
from bot.service.people import People
from bot.service.tables.options import clock_of
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table
from bot.service.tables.unreadable import RETRY_UNREADABLE, Unreadable
from db import outbox
from db.errors import StoreError
from db.outbox import DeliveryRow

log = logging.getLogger(__name__)

_FIRST_RETRY = 5
# With waits that double up to an hour, this is about three days of trying.
_MOST_ATTEMPTS = 80
_MOST_ATTEMPTS_BEFORE_A_PING = 6
_SECONDS_PER_ATTEMPT = 120


class OutboxWorker:
    def __init__(
        self, client: discord.Client, tables: TableStore, sender: NotificationSender
    ) -> None:
        self._client = client
        self._tables = tables
        self._sender = sender
        self._people = People(tables)
        # By recipient: the delivery that was last begun, until its row is removed.
        self._begun: dict[int, int] = {}

    async def deliver(self, recipient: int) -> None:
        """Deal with everything that is due for one user or channel."""
        while row := await outbox.first_due(
            self._tables.database.reads, recipient, self._tables.now()
        ):
            try:
                table, delivery = (
                    await self._tables.numbered(row.game_id),
                    decode_delivery(row.delivery),
                )
            except Unreadable:
                await self._postpone(row, self._tables.now() + RETRY_UNREADABLE, attempts=0)
                continue
            except msgspec.DecodeError:
                log.exception("Dropped a message of game %s that cannot be read", row.game_id)
                async with self._tables.database.transaction() as queries:
                    await outbox.remove(queries, row.id)
                continue
            if table is None:
                # Its server's data has just been deleted, and this delivery with it.
                continue
            if quiet_until := await self._quiet_until(table, delivery):
                # With no attempts on it, the delivery holds up nothing behind it in the meantime.
                await self._postpone(row, quiet_until, attempts=0)
            else:
                await self._attempt(table, delivery, row)
        self._begun.pop(recipient, None)

    async def _attempt(self, table: Table, delivery: AnyDelivery, row: DeliveryRow) -> None:
        if self._begun.get(row.recipient) == row.id:
            # The database may still be unwritable. Find that out before sending, or a full
            # disk would have the same delivery sent every minute.
            await self._postpone(row, self._tables.now(), row.attempts)
        self._begun[row.recipient] = row.id
        try:
            async with asyncio.timeout(_SECONDS_PER_ATTEMPT):
                instead = await self._sender.deliver(table, delivery, row.id, _nonce(table, row))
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
            instead = await self._give_up(table, delivery, error)
        await self._finish(table, row, instead)

    def _attempts_worth_making(self, table: Table, error: Exception) -> int:
        if code_of(error) == DMS_TOO_FAST:
            return _MOST_ATTEMPTS_BEFORE_A_PING
        guild = self._client.get_guild(table.guild or 0)
        # What Discord says of a server's channels means nothing while the server is down.
        down = guild and guild.unavailable and trouble_behind(error, guild, table.channel)
        temporary = is_transient(error) or (down and code_of(error) not in DMS_CLOSED)
        return _MOST_ATTEMPTS if temporary else 0

    async def _postpone(self, row: DeliveryRow, until: float, attempts: int) -> None:
        async with self._tables.database.transaction() as queries:
            await outbox.postpone(queries, row.id, until, attempts)

    async def _finish(self, table: Table, row: DeliveryRow, instead: Sequence[AnyDelivery]) -> None:
        async with self._tables.database.transaction() as queries:
            await outbox.remove(queries, row.id)
            for delivery in instead:
                await self._tables.enqueue(queries, table, delivery, self._tables.now())
        if instead:
            self._tables.on_delivery(self._tables.now())

    async def _quiet_until(self, table: Table, delivery: AnyDelivery) -> float | None:
        if not isinstance(delivery, TurnReminder | Notice | JoinThread):
            return None
        if is_live(clock_of(table.options)):
            return None
        quiet, now = (await self._people.preferences(delivery.user)).quiet_hours, self._tables.now()
        return until if quiet and (until := quiet.over_at(now)) > now else None

    async def _give_up(
        self, table: Table, delivery: AnyDelivery, error: Exception
    ) -> list[AnyDelivery]:
        """Returns the deliveries to send instead."""
        if isinstance(delivery, TurnReminder | Notice) and delivery.by == "dm":
            return _instead_of_dm(table, delivery, error)
        guild = self._client.get_guild(table.guild or 0)
        if trouble := trouble_behind(error, guild, table.channel):
            log.warning("Cannot post in the channel of game %s: %s", table.id, trouble)
            await lose_channel(self._tables, table, trouble)
            if isinstance(delivery, TurnReminder):
                reminders = (await self._people.preferences(delivery.user)).reminders
                if reminders != "both":
                    await miss_reminder(self._tables, table, delivery.user)
        else:
            log.error("Gave up on a message of game %s", table.id, exc_info=error)
        return []


def _instead_of_dm(
    table: Table, delivery: TurnReminder | Notice, error: Exception
) -> list[AnyDelivery]:
    """A ping, always. Only closed DMs are the player's to mend."""
    closed = code_of(error) in DMS_CLOSED
    if code_of(error) == QUARANTINED:
        log.error("Discord has quarantined the bot, so it cannot send DMs. Ask Discord's support")
    elif is_transient(error) or code_of(error) == DMS_TOO_FAST or isinstance(error, WorkFailed):
        log.warning("Gave up on a DM of game %s: %s", table.id, cause_of(error))
    elif not closed:
        log.error("A DM of game %s failed, which is a bug in riskbot", table.id, exc_info=error)
    ping = replace(delivery, by="ping", dm_failed=closed)
    return (
        [ping, MembershipCheck(delivery.user)]
        if closed and isinstance(delivery, TurnReminder)
        else [ping]
    )


def _nonce(table: Table, row: DeliveryRow) -> str:
    """The same for every attempt, so that Discord drops a repeat of one that it has taken."""
    # A restored backup gives out delivery ids again, but with a new seed.
    identity = f"{row.id} {row.recipient} {table.seeds[-1:]}".encode() + row.delivery
    return hashlib.sha256(identity).hexdigest()[:24]
