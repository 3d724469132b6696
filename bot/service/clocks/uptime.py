"""Time that nobody could use: the bot was down or could not save, or the system clock stepped."""

import logging
from collections.abc import Awaitable, Callable, Sequence

from bot.service.clocks.durations import DAY, MINUTE, format_duration
from bot.service.clocks.quiet_hours import Span
from bot.service.clocks.steady_clock import LEAST_STEP, SteadyClock
from db import facts, moments
from db.database import Database, Queries

log = logging.getLogger(__name__)

# After a crash, the outage is counted from the last sign of life: too long, but never too short.
HEARTBEAT = 30 * MINUTE
_ALIVE_AT = "alive at"
_KEPT_FOR = 180 * DAY

# Given the time before a step back, the time after it, and the outages until then.
SetBack = Callable[[Queries, float, float, Sequence[Span]], Awaitable[None]]


class Uptime:
    """A step forward is one more outage. A step back moves everything that is stored."""

    def __init__(self, database: Database, clock: SteadyClock, set_back: SetBack) -> None:
        self._database = database
        self._clock = clock
        self._set_back = set_back
        self._loaded = self._offline = False
        self._alive_at = self._written_at = 0.0
        # The start of an outage that is over only once it has been stored.
        self._down_since: float | None = None
        self.outages: list[Span] = []
        self.on_step: Callable[[], None] = lambda: None
        self.on_failure: Callable[[], None] = lambda: None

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
            self.on_failure()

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
                await self._set_back(queries, stopped, now, past)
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
                await moments.follow_step(queries, step)
            await facts.put(queries, _ALIVE_AT, str(now))
            outages = await facts.outages(queries) if went_back or stopped < now else self.outages
        self._clock.follow(step)
        self.outages, self._down_since = outages, None
        self._alive_at = self._written_at = now
        if step or went_back:
            way = "back" if went_back else "forward"
            length = format_duration(abs(step) or latest - now)
            log.warning("The system clock went %s by %s. No player loses any time", way, length)
            self.on_step()
