"""Time that nobody could use: the bot was down or could not save, or the system clock stepped."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from bot.runtime.clock import LEAST_STEP, Clock
from bot.runtime.scheduler import Schedulers
from bot.tables.change import Seeds, TableChange
from bot.tables.clocks.durations import DAY, MINUTE, format_duration
from bot.tables.clocks.quiet_hours import Span
from bot.tables.options import end_date_of
from bot.tables.saving import write
from bot.tables.table import Seat, Table
from bot.tables.unreadable import Unreadable, table_in_row
from db import facts, games
from db.database import Database, Queries

log = logging.getLogger(__name__)

_ALIVE_AT = "alive at"
_KEPT_FOR = 180 * DAY
_SECONDS_BEFORE_WRITING_AGAIN = 60
# After a crash, the outage is counted from the last sign of life: too long, but never too short.
HEARTBEAT = 30 * MINUTE


class Uptime:
    """A step forward is one more outage. A step back moves everything that is stored."""

    def __init__(self, database: Database, clock: Clock, schedulers: Schedulers) -> None:
        self._database = database
        self._clock = clock
        self._schedulers = schedulers
        self._loaded = self.is_offline = False
        self._alive_at = self._written_at = 0.0
        # The start of an outage that is over only once it has been stored.
        self._down_since: float | None = None
        self.outages: list[Span] = []

    async def load(self) -> None:
        """Read the outages. Only the running bot does: for the command line, no time passes."""
        self._clock.start()
        self.outages = await facts.outages(self._database.reads)
        stored = await facts.get(self._database.reads, _ALIVE_AT)
        self._written_at = self._alive_at = float(stored or self._clock.now())
        self._database.on_write = self._note_write
        self._loaded = self.is_offline = True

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
        self.is_offline = True
        await self.note_alive()

    async def end_outage(self) -> None:
        """Book the time since the last sign of life as an outage."""
        self.is_offline = False
        if self._down_since is None:
            self._down_since = self._alive_at
        await self.note_alive()

    def _outage_began(self, now: float) -> float | None:
        slept = self._loaded and now - self._alive_at > HEARTBEAT + 2 * MINUTE
        if self._down_since is None and (slept or self.is_offline):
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


def allow_for_outages(table: Table, outages: Sequence[Span]) -> None:
    """Put off the end date, pauses, holidays and limits on idleness. Countdowns need no help."""
    table.outages_allowed_to = table.outages_allowed_to or table.changed_at
    for start, ended in outages:
        began = max(start, table.outages_allowed_to)
        if ended <= began:
            continue
        table.outages_allowed_to = ended
        table.changed_at += max(ended - max(began, table.changed_at), 0)
        _move_end_date(table, ended - began, if_after=began)
        if table.paused_until and table.paused_until > began:
            table.paused_until += ended - began
        for seat in table.seats:
            if seat.holiday and seat.holiday[1] > began:
                first, last = seat.holiday
                _set_holiday(seat, (first, last + max(ended - max(began, first), 0)))


def set_back(
    table: Table, wake_at: float | None, before: float, now: float, outages: Sequence[Span]
) -> None:
    """What was `before` is `now`. Everybody keeps the time that they had left."""
    if wake_at is None or wake_at < before - HEARTBEAT:
        # Nothing shows that the table saw that time: it is paused, or would have been woken.
        before = table.changed_at
        outages = [(start, min(end, before)) for start, end in outages if start < before]
    allow_for_outages(table, outages)

    def moved(moment: float) -> float:
        return min(moment + now - before, now)

    table.changed_at, table.outages_allowed_to = moved(table.changed_at), now
    _move_end_date(table, now - before, if_after=0)
    table.paused_until = table.paused_until and table.paused_until + now - before
    own = table.holiday_hold, table.wait_to_fill, *table.seats_held.values()
    for countdown in filter(None, (*own, *(seat.countdown for seat in table.seats))):
        countdown.settle(before, outages)
        countdown.started = moved(countdown.started)
        countdown.since = None if countdown.since is None else now
    for seat in table.seats:
        if seat.holiday:
            first, last = seat.holiday
            _set_holiday(seat, (max(moved(first), 0), max(moved(first) + last - first, 0)))


def _set_holiday(seat: Seat, holiday: Span) -> None:
    seat.holiday = holiday
    if seat.countdown and seat.countdown.holiday:
        seat.countdown.holiday = holiday


def _move_end_date(table: Table, seconds: float, if_after: float) -> None:
    end_date = end_date_of(table.options)
    if end_date and end_date > if_after:
        moment = datetime.fromtimestamp(end_date + round(seconds / MINUTE) * MINUTE, UTC)
        table.options = table.options | {"ends": moment.isoformat(timespec="minutes")}
