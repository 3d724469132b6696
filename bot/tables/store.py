"""Loading and saving tables. Each change is one transaction, and a channel has one at a time."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

from bot.engine import Game, Refusal
from bot.engine.core.codec import to_json
from bot.runtime.clock import Clock
from bot.runtime.parts import Parts
from bot.runtime.scheduler import Schedulers
from bot.tables.change import Seeds, TableChange
from bot.tables.clocks.uptime import Uptime, allow_for_outages
from bot.tables.history import Entry, History
from bot.tables.outbox import Archive
from bot.tables.saving import count_activity, prepare, write
from bot.tables.table import Caller, ChannelTaken, Table
from bot.tables.unreadable import RETRY_UNREADABLE, Unreadable, table_in_row
from db import games, outbox
from db.database import Database
from db.errors import StoreError
from languages import ENGLISH, speaking, tr

log = logging.getLogger(__name__)


@dataclass
class TableStore:
    _database: Database
    _clock: Clock
    _uptime: Uptime
    _schedulers: Schedulers
    _seeds: Seeds

    def __post_init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._logged_as_unreadable: set[int] = set()

    async def latest(self, channel: int) -> Table | None:
        """The channel's open table, or else its last. Raises `Unreadable`."""
        if self._uptime.clock_stepped:
            with suppress(StoreError):
                await self._uptime.catch_up()
        rows = await games.latest_in(self._database.reads, channel)
        table = await self._read(rows[0]) if rows else None
        if table and table.changed_outside:
            self._schedulers.expect("tables", 0)
            self._schedulers.expect("outbox", 0)
        return table

    async def find(self, channel: int) -> Table | None:
        """The same, for what has to work whether or not the table can be read."""
        with suppress(Unreadable):
            return await self.latest(channel)
        return None

    async def at(self, channel: int) -> Table:
        if table := await self.latest(channel):
            return table
        raise Refusal(tr("There is no game in this channel. Open one with `/risk new`."))

    async def numbered(self, game_id: int) -> Table | None:
        row = await games.by_id(self._database.reads, game_id)
        return await self._read(row) if row else None

    async def _read(self, row: games.GameRow) -> Table:
        try:
            table = table_in_row(row)
        except Unreadable as why:
            if row.id not in self._logged_as_unreadable:
                self._logged_as_unreadable.add(row.id)
                with speaking(ENGLISH):
                    log.warning("%s (%s)", str(why.reason), why.__cause__)
            if not row.set_aside or (row.wake_at is not None and row.wake_at <= self._clock.now()):
                async with self._database.transaction() as queries:
                    await games.set_aside(queries, row.id, self._clock.now() + RETRY_UNREADABLE)
            raise
        if row.is_open:
            allow_for_outages(table, self._uptime.outages)
        if row.set_aside and row.is_open:
            # Nobody could play meanwhile, so the next commit starts fresh clocks.
            table.changed_at = self._clock.now()
            for seat in table.seats:
                seat.countdown = None
        return table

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
        return await self.readable(await games.open_in_guild(self._database.reads, guild))

    async def open_for(self, user: int) -> list[Table | Unreadable]:
        """The user's lobbies and running games. Those that wait for them come first."""
        found = await self.read_all(await games.of_member(self._database.reads, user, is_open=True))
        own = [t for t in found if isinstance(t, Unreadable) or t.belongs_to(user)]
        return sorted(own, key=lambda t: not (isinstance(t, Table) and t.waits_for(user)))

    async def waiting_for(self, user: int, but: int = 0) -> list[Table]:
        """The games in which the user can move now, the one that has waited longest first."""
        rows = await games.of_member(self._database.reads, user, is_open=True)
        found = await self.readable([row for row in rows if row.id != but])
        waiting = [table for table in found if table.waits_for(user) and not table.paused]
        return sorted(waiting, key=lambda table: table.changed_at)

    async def recent_in(self, channel: int, count: int = 1) -> list[Table | Unreadable]:
        """The channel's latest tables, the newest first."""
        return await self.read_all(await games.latest_in(self._database.reads, channel, count))

    async def unreadable_in(self, channel: int) -> Unreadable | None:
        """The unreadable game that holds the channel, if one does."""
        found = await self.recent_in(channel)
        return next((why for why in found if isinstance(why, Unreadable) and why.row.is_open), None)

    async def end_unreadable(self, channel: int, game_id: int | None = None) -> bool:
        """Call it with the channel's lock held. False if no such game holds the channel."""
        why = await self.unreadable_in(channel)
        if not why or game_id not in (None, why.row.id):
            return False
        async with self._database.transaction() as queries:
            await games.close(queries, why.row.id)
            archiving = to_json(Archive())
            await outbox.add(queries, why.row.id, channel, self._clock.now(), archiving)
        return True

    async def require_vacant(self, channel: int) -> None:
        if why := await self.unreadable_in(channel):
            raise why
        if (table := await self.find(channel)) and table.status != "finished":
            raise ChannelTaken(table)

    def history(self, table: Table) -> History:
        return History(self._database.reads, table)

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    def open(self, table: Table) -> TableChange:
        if table.changed_outside:
            # Nobody has been told of their turn until now, so no clock has run yet.
            for seat in table.seats:
                if seat.countdown and seat.countdown.since is not None:
                    seat.countdown.since = self._clock.now()
        table.changed_outside = False
        return TableChange(table, self._clock.now(), self._uptime.outages, self._seeds)

    @asynccontextmanager
    async def change(self, channel: int, game_id: int | None = None) -> AsyncIterator[TableChange]:
        """Change the channel's table. It is committed if the block ends normally."""
        await self._uptime.catch_up()
        async with self.lock(channel):
            table = await self.at(channel)
            table.require_id(game_id)
            change = self.open(table)
            yield change
            await self.commit(change)

    @asynccontextmanager
    async def change_for(self, caller: Caller) -> AsyncIterator[TableChange]:
        async with self.change(caller.channel, caller.game_id) as change:
            # The command line imports into a channel without knowing its server.
            change.table.guild = change.table.guild or caller.guild
            yield change
            count_activity(change, caller.user)
        caller.receipt.saved = True

    async def commit(
        self, change: TableChange, past: Sequence[tuple[Entry, Game | None]] = ()
    ) -> None:
        await prepare(self._database.reads, change)
        async with self._database.transaction() as queries:
            wake_at, first_delivery_at = await write(queries, change, past)
        self._schedulers.expect("tables", wake_at)
        self._schedulers.expect("outbox", first_delivery_at)


def parts_for(database: Database, now: Callable[[], float]) -> Parts:
    """The parts that work on tables outside a running bot, for which no time passes."""
    return Parts({Database: database, Clock: Clock(now, now)})
