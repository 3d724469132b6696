"""When the bot was down. Nobody's clock runs while they cannot reach it."""

from collections.abc import Callable

from bot.service.clocks.durations import DAY, MINUTE
from bot.service.clocks.quiet_hours import Span
from db import facts
from db.database import Database

# After a crash, the outage is counted from the last sign of life: too long, but never too short.
HEARTBEAT = 30 * MINUTE
_ALIVE_AT = "alive at"
_KEPT_FOR = 180 * DAY


class Uptime:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database = database
        self._now = clock
        self._alive_at = 0.0
        self.outages: list[Span] = []

    async def load(self) -> None:
        self.outages = await facts.outages(self._database.reads)
        self._alive_at = float(await facts.get(self._database.reads, _ALIVE_AT) or self._now())

    async def end_outage(self) -> None:
        """Book the time since the last sign of life as an outage."""
        began, now = self._alive_at, self._now()
        async with self._database.transaction() as queries:
            if began < now:
                await facts.add_outage(queries, began, now, forget_before=began - _KEPT_FOR)
            await facts.put(queries, _ALIVE_AT, str(now))
            self.outages = await facts.outages(queries)
        self._alive_at = now

    async def beat(self) -> None:
        silence = self._now() - self._alive_at
        if silence > HEARTBEAT + 2 * MINUTE:
            # The machine slept, or the database could not be written.
            await self.end_outage()
        elif silence >= MINUTE:
            await self.note_alive()

    async def note_alive(self) -> None:
        now = self._now()
        async with self._database.transaction() as queries:
            await facts.put(queries, _ALIVE_AT, str(now))
        self._alive_at = now
