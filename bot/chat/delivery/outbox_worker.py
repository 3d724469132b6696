"""Delivering the outbox: at least once, with retries, and never in anybody's quiet hours."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import discord
import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.channel_access import ChannelAccess
from bot.chat.discord_errors import (
    DMS_CLOSED,
    DMS_TOO_FAST,
    QUARANTINED,
    cause_of,
    code_of,
    is_transient,
    trouble_behind,
)
from bot.chat.languages import Languages
from bot.chat.server_data import ServerData
from bot.runtime.clock import Clock
from bot.runtime.parts import Parts
from bot.runtime.pool import WorkFailed
from bot.runtime.scheduler import Schedulers
from bot.tables import Table, TableStore
from bot.tables.clocks.countdown import is_live
from bot.tables.clocks.durations import HOUR
from bot.tables.options import clock_of
from bot.tables.outbox import (
    Delivery,
    MembershipCheck,
    Personal,
    TurnReminder,
    decode_delivery,
    enqueue,
)
from bot.tables.preferences import People
from bot.tables.table import Trouble
from bot.tables.unreadable import RETRY_UNREADABLE, Unreadable
from db import outbox
from db.database import Database
from db.errors import StoreError
from db.outbox import DeliveryRow
from languages import Language, speaking

log = logging.getLogger(__name__)

D = TypeVar("D", bound=Delivery)

_FIRST_RETRY = 5
_LATER_TRY = 120
# With waits that double up to an hour, this is about three days of trying.
_MOST_ATTEMPTS = 80
_MOST_ATTEMPTS_BEFORE_A_PING = 6
_SECONDS_PER_ATTEMPT = 120


class Attempt(Struct, frozen=True):
    """One try at a delivery."""

    parts: Parts
    id: int
    # The same for every attempt, so that Discord drops a repeat of a message that it has taken.
    nonce: str
    _table: Table | None

    @property
    def table(self) -> Table:
        """The table that the delivery is about, as it now stands."""
        assert self._table
        return self._table


# It returns whatever has to be sent next, or instead.
Sender = Callable[[Attempt, D], Awaitable[Sequence[Delivery] | None]]
SENDERS: dict[type[Delivery], Sender[Any]] = {}


def sends(kind: type[D]) -> Callable[[Sender[D]], Sender[D]]:
    """Register the sender of a class of deliveries, and of its subclasses."""
    return lambda sender: SENDERS.setdefault(kind, sender)


@dataclass
class OutboxWorker:
    client: discord.Client
    parts: Parts
    database: Database
    clock: Clock
    tables: TableStore
    people: People
    access: ChannelAccess

    def __post_init__(self) -> None:
        # By lane: the delivery that was last begun, until its row is removed.
        self._begun: dict[int, int] = {}

    async def upcoming(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        return await outbox.next_lanes(self.database.reads, limit, but)

    async def deliver(self, lane: int) -> None:
        """Deal with everything that is due for one user or channel."""
        while row := await outbox.first_due(self.database.reads, lane, self.clock.now()):
            try:
                table = await self.tables.numbered(row.game_id) if row.game_id else None
                delivery = decode_delivery(row.delivery)
            except Unreadable:
                await self._postpone(row, self.clock.now() + RETRY_UNREADABLE, attempts=0)
                continue
            except msgspec.DecodeError:
                log.exception("Dropped a message of game %s that cannot be read", row.game_id)
                await self._finish(None, row, ())
                continue
            if row.game_id and not table:
                # Its server's data has just been deleted, and this delivery with it.
                continue
            if table and not table.guild:
                await self.parts[ServerData].find_servers_of_imports()
                table = await self.tables.numbered(table.id) or table
            if table and (quiet_until := await self._quiet_until(table, delivery)):
                # With no attempts on it, the delivery holds up nothing behind it in the meantime.
                await self._postpone(row, quiet_until, attempts=0)
            else:
                await self._attempt(table, delivery, row)
        self._begun.pop(lane, None)

    async def _attempt(self, table: Table | None, delivery: Delivery, row: DeliveryRow) -> None:
        if self._begun.get(row.lane) == row.id or delivery.coalesces:
            # The database may still be unwritable. Find that out before sending, or a full
            # disk would have the same delivery sent every minute.
            async with self.database.transaction() as queries:
                await outbox.postpone(queries, row.id, self.clock.now(), row.attempts)
                if delivery.coalesces:
                    await outbox.remove_others_like(queries, row.id)
        self._begun[row.lane] = row.id
        about = f"game {table.id}" if table else f"server {row.guild_id}"
        guild_id = table.guild if table else row.guild_id
        guild = self.client.get_guild(guild_id or 0)
        try:
            send = next(SENDERS[kind] for kind in type(delivery).__mro__ if kind in SENDERS)
            attempt = Attempt(self.parts, row.id, _nonce(table, row), table)
            async with asyncio.timeout(None if delivery.never_gives_up else _SECONDS_PER_ATTEMPT):
                with speaking(await self._language_of(delivery, guild_id)):
                    instead = await send(attempt, delivery)
        except StoreError:
            raise
        except Exception as error:
            trouble = trouble_behind(error, guild, table.channel if table else row.lane)
            # What Discord says of a server's channels means nothing while the server is down.
            is_down = bool(guild and guild.unavailable and trouble)
            if delivery.never_gives_up:
                log.warning("Work for %s will be retried: %s", about, cause_of(error))
                # With no attempts on it, it holds up no later one that is due at once.
                await self._postpone(row, self.clock.now() + _LATER_TRY, attempts=0)
                return
            if row.attempts < _attempts_worth_making(error, is_down):
                log.warning("A message of %s will be retried: %s", about, cause_of(error))
                wait = max(
                    min(_FIRST_RETRY * 2 ** min(row.attempts, 20), HOUR),
                    getattr(error, "retry_after", 0),
                )
                await self._postpone(row, self.clock.now() + wait, row.attempts + 1)
                return
            instead = None
            if table and isinstance(delivery, Personal) and delivery.by == "dm":
                instead = _instead_of_dm(table, delivery, error)
            elif trouble:
                log.warning("Cannot post in the channel of %s: %s", about, trouble)
                await self._lose_channel(table, delivery, trouble)
            else:
                log.error("Gave up on a message of %s", about, exc_info=error)
        await self._finish(table, row, instead or ())

    async def _language_of(self, delivery: Delivery, guild: int | None) -> Language:
        if isinstance(delivery, Personal) and delivery.by == "dm":
            return await self.parts[Languages].of_person(delivery.user)
        return await self.parts[Languages].of_server(guild)

    async def send_now(self, delivery_id: int) -> None:
        async with self.database.transaction() as queries:
            await outbox.postpone(queries, delivery_id, self.clock.now(), attempts=0)
        self.parts[Schedulers].expect("outbox", 0)

    async def _postpone(self, row: DeliveryRow, until: float, attempts: int) -> None:
        async with self.database.transaction() as queries:
            await outbox.postpone(queries, row.id, until, attempts)

    async def _finish(
        self, table: Table | None, row: DeliveryRow, instead: Sequence[Delivery]
    ) -> None:
        async with self.database.transaction() as queries:
            await outbox.remove(queries, row.id)
            for delivery in instead:
                assert table
                await enqueue(queries, table, delivery, self.clock.now())
        if instead:
            self.parts[Schedulers].expect("outbox", 0)

    async def _quiet_until(self, table: Table, delivery: Delivery) -> float | None:
        if not delivery.disturbs or is_live(clock_of(table.options)):
            return None
        return (await self.people.preferences(delivery.disturbs)).quiet_until(self.clock.now())

    async def _lose_channel(
        self, table: Table | None, delivery: Delivery, trouble: Trouble
    ) -> None:
        if not table:
            return
        await self.access.lose(table, trouble)
        if isinstance(delivery, TurnReminder):
            own = await self.people.preferences(delivery.user)
            if own.reminders != "both":
                await self.access.miss_reminder(table, delivery.user)


def _attempts_worth_making(error: Exception, server_is_down: bool) -> int:
    if code_of(error) == DMS_TOO_FAST:
        return _MOST_ATTEMPTS_BEFORE_A_PING
    temporary = is_transient(error) or (server_is_down and code_of(error) not in DMS_CLOSED)
    return _MOST_ATTEMPTS if temporary else 0


def _instead_of_dm(table: Table, delivery: Personal, error: Exception) -> list[Delivery]:
    """What follows a failed DM: always a ping. Only closed DMs are the player's to mend."""
    closed = code_of(error) in DMS_CLOSED
    if code_of(error) == QUARANTINED:
        log.error("Discord has quarantined the bot, so it cannot send DMs. Ask Discord's support")
    elif is_transient(error) or code_of(error) == DMS_TOO_FAST or isinstance(error, WorkFailed):
        log.warning("Gave up on a DM of game %s: %s", table.id, cause_of(error))
    elif not closed:
        log.error("A DM of game %s failed, which is a bug in riskbot", table.id, exc_info=error)
    ping = replace(delivery, by="ping", dm_failed=closed)
    may_have_left = closed and isinstance(delivery, TurnReminder)
    return [ping, MembershipCheck(delivery.user)] if may_have_left else [ping]


def _nonce(table: Table | None, row: DeliveryRow) -> str:
    # A restored backup gives out delivery ids again, but with a new seed.
    identity = f"{row.id} {row.lane} {table and table.seeds[-1:]}".encode() + row.delivery
    return hashlib.sha256(identity).hexdigest()[:24]
