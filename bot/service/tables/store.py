"""Loading and saving tables. Each change is one transaction, and a channel has one at a time."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

import msgspec

from bot.engine import Game, Refusal
from bot.engine.core.codec import encode_position
from bot.service.clocks.deadlines import (
    hold_uninformed,
    next_wake,
    seats_to_start,
    start_countdowns,
)
from bot.service.clocks.holidays import count_holidays
from bot.service.clocks.lapsed_seats import time_lapsed_seats
from bot.service.clocks.lost_time import allow_for_outages, set_back
from bot.service.clocks.quiet_hours import Span
from bot.service.clocks.steady_clock import SteadyClock
from bot.service.clocks.uptime import Uptime
from bot.service.drafts import drop_spent_drafts
from bot.service.finishing import finishing_order, name_winners
from bot.service.limits import count_activity
from bot.service.outbox.deliveries import (
    AnyDelivery,
    Archive,
    LobbyUpdate,
    News,
    Notice,
    encode_delivery,
    recipient_of,
)
from bot.service.outbox.notices import add_notices, channel_post, lobby_changed
from bot.service.preferences import preferences_of
from bot.service.ratings.records import add_results
from bot.service.ratings.results import Result, results_of
from bot.service.servers import Servers
from bot.service.tables.change import TableChange
from bot.service.tables.history import Entry, History, row_of, without_plans
from bot.service.tables.table import Caller, NotHost, Occupied, Table, encode_table
from bot.service.tables.unreadable import RETRY_UNREADABLE, Unreadable, table_in_row
from db import entries, games, leagues, moments, outbox
from db.database import Database, Queries
from db.errors import StoreError

log = logging.getLogger(__name__)

# How long a command's own reply has to tell the channel, before the outbox does it instead.
_FALLBACK_SECONDS = 60


def _concerns_league(change: TableChange) -> bool:
    table = change.table
    return bool(
        table.league and (table.status == "finished" or change.was_finished or table.trouble)
    )


class TableStore:
    def __init__(
        self,
        database: Database,
        clock: Callable[[], float],
        monotonic: Callable[[], float] | None = None,
    ) -> None:
        steady = SteadyClock(clock, monotonic or clock)
        self.database = database
        # The only source of the time, in seconds since 1970.
        self.now = steady.now
        self.new_seed: Callable[[], str] = lambda: secrets.token_hex(32)
        self.servers = Servers(database)
        self.uptime = Uptime(database, steady, self._set_back)
        # Told when a table, or a delivery, will next be due.
        self.on_wake: Callable[[float], None] = lambda moment: None
        self.on_delivery: Callable[[float], None] = lambda moment: None
        self.on_league: Callable[[float], None] = lambda moment: None
        # A channel's server, if it is known.
        self.guild_of: Callable[[int], int | None] = lambda channel: None
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._logged_as_unreadable: set[int] = set()

    async def latest(self, channel: int) -> Table | None:
        """The channel's open table, or else its last. Raises `Unreadable`."""
        if self.uptime.clock_stepped:
            with suppress(StoreError):
                await self.uptime.catch_up()
        rows = await games.latest_in(self.database.reads, channel)
        table = await self._read(rows[0]) if rows else None
        if table and table.changed_outside:
            self.on_wake(self.now())
            self.on_delivery(self.now())
        return table

    async def find(self, channel: int) -> Table | None:
        """The same, for what has to work whether or not the table can be read."""
        with suppress(Unreadable):
            return await self.latest(channel)
        return None

    async def at(self, channel: int) -> Table:
        if table := await self.latest(channel):
            return table
        raise Refusal("There is no game in this channel. Open one with `/risk new`.")

    async def numbered(self, game_id: int) -> Table | None:
        row = await games.by_id(self.database.reads, game_id)
        return await self._read(row) if row else None

    async def _read(self, row: games.GameRow) -> Table:
        try:
            table = table_in_row(row)
        except Unreadable as why:
            if row.id not in self._logged_as_unreadable:
                self._logged_as_unreadable.add(row.id)
                log.warning("%s (%s)", why, why.__cause__)
            if not row.set_aside or (row.wake_at is not None and row.wake_at <= self.now()):
                async with self.database.transaction() as queries:
                    await games.set_aside(queries, row.id, self.now() + RETRY_UNREADABLE)
            raise
        if row.is_open:
            allow_for_outages(table, self.uptime.outages)
        if row.set_aside and row.is_open:
            # Nobody could play meanwhile, so the next commit starts fresh clocks.
            table.changed_at = self.now()
            for seat in table.seats:
                seat.countdown = None
        # The command line imports into a channel without knowing its server.
        if not table.guild and (guild := self.guild_of(table.channel)):
            table.guild = guild
            async with self.database.transaction() as queries:
                await games.set_guild(queries, table.id, guild)
        return table

    async def _set_back(
        self, queries: Queries, before: float, now: float, outages: Sequence[Span]
    ) -> None:
        """A change that is under way meanwhile is refused, as after any other write."""
        for channel in await games.open_channels(queries):
            (row,) = await games.latest_in(queries, channel)
            if not row.set_aside:
                with suppress(Unreadable):
                    table = table_in_row(row)
                    set_back(table, row.wake_at, before, now, outages)
                    await self.write(queries, TableChange(table, now, (), self.new_seed))
        await moments.pull_back(queries, now)

    async def read_all(self, rows: Sequence[games.GameRow]) -> list[Table | Unreadable]:
        found: list[Table | Unreadable] = []
        for row in rows:
            try:
                found.append(await self._read(row))
            except Unreadable as why:
                found.append(why)
        return found

    async def readable(self, rows: Sequence[games.GameRow]) -> list[Table]:
        return [table for table in await self.read_all(rows) if isinstance(table, Table)]

    async def open_in(self, guild: int) -> list[Table]:
        return await self.readable(await games.open_in_guild(self.database.reads, guild))

    async def unreadable_in(self, channel: int) -> Unreadable | None:
        """The unreadable game that holds the channel, if one does."""
        found = await self.read_all(await games.latest_in(self.database.reads, channel))
        return next((why for why in found if isinstance(why, Unreadable) and why.row.is_open), None)

    async def end_unreadable(self, channel: int, game_id: int | None = None) -> bool:
        """Call it with the channel's lock held. False if no such game holds the channel."""
        why = await self.unreadable_in(channel)
        if not why or game_id not in (None, why.row.id):
            return False
        async with self.database.transaction() as queries:
            await games.close(queries, why.row.id)
            await outbox.add(queries, why.row.id, channel, self.now(), encode_delivery(Archive()))
        return True

    async def require_vacant(self, channel: int) -> None:
        if why := await self.unreadable_in(channel):
            raise why
        if (table := await self.find(channel)) and table.status != "finished":
            raise Occupied(table)

    async def require_host(self, table: Table, caller: Caller) -> None:
        settings = await self.servers.settings(caller.guild)
        if caller.user != table.host and not settings.moderated_by(caller):
            raise NotHost(table)

    def history(self, table: Table) -> History:
        return History(self.database.reads, table)

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    def open(self, table: Table) -> TableChange:
        if table.changed_outside:
            # Nobody has been told of their turn until now, so no clock has run yet.
            for seat in table.seats:
                if seat.countdown and seat.countdown.since is not None:
                    seat.countdown.since = self.now()
        table.changed_outside = False
        return TableChange(table, self.now(), self.uptime.outages, self.new_seed)

    @asynccontextmanager
    async def change(self, channel: int, game_id: int | None = None) -> AsyncIterator[TableChange]:
        """Committed if the block ends normally."""
        await self.uptime.catch_up()
        async with self.lock(channel):
            table = await self.at(channel)
            table.require_id(game_id)
            change = self.open(table)
            yield change
            await self.commit(change)

    @asynccontextmanager
    async def change_for(
        self, caller: Caller, game_id: int | None = None
    ) -> AsyncIterator[TableChange]:
        async with self.change(caller.channel, game_id) as change:
            yield change
            count_activity(change, caller.user)
        caller.receipt.saved = True

    async def commit(self, change: TableChange) -> None:
        results = await self._finish(change)
        await self.prepare(change)
        async with self.database.transaction() as queries:
            wake_at, first_delivery_at = await self.write(queries, change)
            table = change.table
            if results:
                await add_results(queries, table, results, change.now)
        if wake_at is not None:
            self.on_wake(wake_at)
        if _concerns_league(change):
            self.on_league(change.now)
        if first_delivery_at is not None:
            self.on_delivery(first_delivery_at)

    async def prepare(self, change: TableChange) -> None:
        """Start the clocks and write the deliveries that follow from the change."""
        table = change.table
        count_holidays(change)
        if change.entries or (table.status == "lobby" and not change.unattended):
            table.changed_at = change.now
        if change.entries:
            table.story_from = change.story_from if change.is_live else table.head
        drop_spent_drafts(change)
        add_notices(change)
        await time_lapsed_seats(self.database.reads, change)
        users = {seat.user for seat in seats_to_start(table) if seat.user}
        users |= {delivery.user for delivery in change.personal}
        users |= {seat.user for seat in table.waiting_seats if seat.user and table.trouble}
        preferences = await preferences_of(self.database.reads, users)
        start_countdowns(change, preferences)
        hold_uninformed(change, preferences)
        for delivery in change.personal:
            change.deliveries += preferences[delivery.user].addressed(delivery)
        if table.status == "finished" and (change.entries or not change.was_finished):
            # Last, so that the ending still has everybody's name.
            change.deliveries.append(Archive())

    async def write(
        self, queries: Queries, change: TableChange, past: Sequence[tuple[Entry, Game | None]] = ()
    ) -> tuple[float | None, float | None]:
        """Returns when the table, and its first new delivery, are next due.

        `past` is the log that an imported table brings with it.
        """
        table, wake_at = change.table, next_wake(change)
        # What the command line writes is due at once, whatever the bot's own clock says.
        now = 0 if table.changed_outside else change.now
        is_open = table.status != "finished"
        place = table.id, table.guild, table.channel, is_open, table.sequence
        row = games.GameRow(*place, wake_at, table.changed_at, encode_table(table))
        table.id = await games.save(queries, row)
        table.sequence += 1
        if change.was_finished and change.entries:
            await entries.unpack(queries, table.id)
        before, members = change.members_before, table.members
        await games.change_members(queries, table.id, members - before, before - members)
        for entry, after in (*past, *change.entries):
            position = encode_position(without_plans(after)) if after else None
            await entries.add(queries, table.id, row_of(entry), position)
        if _concerns_league(change):
            await leagues.wake(queries, table.league or 0, now)
        if change.checkpoint:
            await entries.add_checkpoint(queries, table.id, change.checkpoint, table.head)

        first_due = now if change.deliveries else None
        if post := channel_post(change):
            due = now + _FALLBACK_SECONDS if change.replies_in_channel else now
            delivery_id = await self.enqueue(queries, table, post, due)
            change.fallback_delivery = delivery_id if change.replies_in_channel else None
            first_due = due if first_due is None else first_due
        for delivery in change.deliveries:
            await self.enqueue(queries, table, delivery, now)
        if lobby_changed(change):
            due = now + _FALLBACK_SECONDS if change.shows_lobby and not change.entries else now
            await outbox.remove_like(
                queries, table.id, table.channel, encode_delivery(LobbyUpdate())
            )
            await self.enqueue(queries, table, LobbyUpdate(), due)
            first_due = due if first_due is None else min(first_due, due)
        return wake_at, first_due

    async def enqueue(
        self, queries: Queries, table: Table, delivery: AnyDelivery, due: float
    ) -> int:
        recipient = recipient_of(delivery, table.id, table.channel)
        return await outbox.add(queries, table.id, recipient, due, encode_delivery(delivery))

    async def notify(self, table: Table, user: int, news: News) -> None:
        """Tell somebody of something that follows from a game, but is no change to it."""
        preferences = (await preferences_of(self.database.reads, [user]))[user]
        async with self.database.transaction() as queries:
            for delivery in preferences.addressed(Notice(news, user=user)):
                await self.enqueue(queries, table, delivery, self.now())
        self.on_delivery(self.now())

    async def send_now(self, delivery_id: int) -> None:
        async with self.database.transaction() as queries:
            await outbox.postpone(queries, delivery_id, self.now(), attempts=0)
        self.on_delivery(self.now())

    async def _finish(self, change: TableChange) -> dict[int, Result]:
        """If the change has ended the game, name its winners. Returns the results to be rated."""
        table = change.table
        if change.was_finished or not table.game or not table.game.outcome:
            return {}
        new = [entry for entry, _ in change.entries]
        saved = msgspec.structs.replace(table, head=new[0].follows)
        log = await self.history(saved).standing() + new
        order = finishing_order(table, log)
        name_winners(change, order)
        return results_of(table, log, order)
