"""Time that nobody could use: the bot was down or could not save, or the system clock stepped."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from bot.runtime.clock import LEAST_STEP, Clock
from bot.runtime.scheduler import Schedulers
from bot.tables.change import Seeds, TableChange
from bot.tables.clocks.durations import DAY, MINUTE, format_duration
from bot.tables.clocks.lost_time import HEARTBEAT, set_back
from bot.tables.clocks.quiet_hours import Span
from bot.tables.saving import write
from bot.tables.unreadable import Unreadable, table_in_row
from db import facts, games
from db.database import Database, Queries

log = logging.getLogger(__name__)

_ALIVE_AT = "alive at"
_KEPT_FOR = 180 * DAY
_SECONDS_BEFORE_WRITING_AGAIN = 60


class Uptime:
    """A step forward is one more outage. A step back moves everything that is stored."""

    def __init__(self, database: Database, clock: Clock, schedulers: Schedulers) -> None:
        self._database = database
        self._clock = clock
        self._schedulers = schedulers
        self._loaded = self._offline = False
        self._alive_at = self._written_at = 0.0
        # The start of an outage that is over only once it has been stored.
        self._down_since: float | None = None
        self.outages: list[Span] = []

    async def load(self) -> None:
        """Only the running bot does this. For the command line, no time passes."""
        self._clock.start()
        self.outages = await facts.outages(self._database.reads)
        stored = await facts.get(self._database.reads, _ALIVE_AT)
        self._written_at = self._alive_at = float(stored or self._clock.now())
        self._database.on_write = self._note_write
        self._loaded = self._offline = True

    def _note_write(self, succeeded: bool) -> None:
        if succeeded:
            self._written_at = self._clock.now()
        elif self._down_since is None:
            # Nobody knows how long writing had been impossible before it was tried.
            self._down_since = self._written_at
            # The heartbeat then finds out when writing works again, and so ends the outage.
            self._schedulers.expect("tables", self._clock.now() + _SECONDS_BEFORE_WRITING_AGAIN)

    @property
    def clock_stepped(self) -> bool:
        return bool(self._clock.read()[1])

    async def catch_up(self) -> None:
        """Store any outage or step that has not been. Do this before judging any deadline."""
        if self._outage_began(self._clock.now()) is not None or self.clock_stepped:
            await self.note_alive()

    async def beat(self) -> None:
        await self.catch_up()
        if self._clock.now() - self._alive_at >= MINUTE:
            await self.note_alive()

    async def begin_outage(self) -> None:
        if self._outage_began(now := self._clock.now()) is None:
            self._down_since = now
        self._offline = True
        await self.note_alive()

    async def end_outage(self) -> None:
        """Book the time since the last sign of life as an outage."""
        self._offline = False
        if self._down_since is None:
            self._down_since = self._alive_at
        await self.note_alive()

    def _outage_began(self, now: float) -> float | None:
        slept = self._loaded and now - self._alive_at > HEARTBEAT + 2 * MINUTE
        if self._down_since is None and (slept or self._offline):
            return self._alive_at
        return self._down_since

    async def note_alive(self) -> None:
        async with self._database.transaction() as queries:
            before, step = self._clock.read()
            now, began = before + step, self._outage_began(before)
            # The last moment that counted. After a restart it can lie in the future.
            stopped = before if began is None else began
            latest = max([stopped, *(ended for _, ended in self.outages)])
            went_back = step < 0 or latest >= now + LEAST_STEP
            if went_back:
                past = [
                    (start, min(end, stopped)) for start, end in self.outages if start < stopped
                ]
                await _set_all_back(queries, stopped, now, past)
                # A league still reckons with them, so they move back with the clock.
                await facts.forget_outages(queries)
                shift = min(now - stopped, 0)
                for start, end in past:
                    await facts.add_outage(queries, start + shift, end + shift, forget_before=0)
            if stopped < now:
                # Outages do not age each other, or a long one would wipe out those before it.
                kept_for = _KEPT_FOR + sum(end - start for start, end in self.outages)
                await facts.add_outage(queries, stopped, now, forget_before=stopped - kept_for)
            if step:
                await facts.follow_step(queries, step)
            await facts.put(queries, _ALIVE_AT, str(now))
            outages = await facts.outages(queries) if went_back or stopped < now else self.outages
        self._clock.follow(step)
        self.outages, self._down_since = outages, None
        self._alive_at = self._written_at = now
        if step or went_back:
            way = "back" if went_back else "forward"
            length = format_duration(abs(step) or latest - now)
            log.warning("The system clock went %s by %s. No player loses any time", way, length)
            for scheduler in self._schedulers.named.values():
                scheduler.reconsider()


async def _set_all_back(
    queries: Queries, before: float, now: float, outages: Sequence[Span]
) -> None:
    """Move every open game. A change that is under way is refused, as after any other write."""
    for channel in await games.open_channels(queries):
        (row,) = await games.latest_in(queries, channel)
        if not row.set_aside:
            with suppress(Unreadable):
                table = table_in_row(row)
                set_back(table, row.wake_at, before, now, outages)
                await write(queries, TableChange(table, now, (), Seeds()))
    await facts.pull_back(queries, now)
