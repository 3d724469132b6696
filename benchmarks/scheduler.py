"""Measures a tick of the scheduler while few games wait, and while very many do.

.venv/bin/python -m benchmarks.scheduler [--games 100 10000]

A tick is the real dispatcher being woken, finding the one game that is due, sending that game's
half-time reminder to the outbox, and finding out when to wake next.
"""

import argparse
import asyncio
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.runtime.clock import Clock
from bot.runtime.scheduler import Scheduler
from bot.tables.clocks.durations import HOUR
from bot.tables.clocks.wake_ups import TableWaker
from bot.tables.store import TableStore, parts_for
from db import games
from db.database import Database
from stand_in.players import rows
from stand_in.seeding import multiply, place_of, seed


class Ticks:
    def __init__(self, database: Database) -> None:
        parts = parts_for(database, time.time)
        self._tables, self._waker, self._reads = (
            parts[TableStore],
            parts[TableWaker],
            database.reads,
        )
        self._scheduler = Scheduler(self._upcoming, self._wake, parts[Clock], at_once=8)
        self._at_rest = asyncio.Event()
        self._woken = False

    async def _upcoming(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        upcoming = await games.next_wakes(self._reads, limit, but)
        if self._woken and not but:
            self._at_rest.set()
        return upcoming

    async def _wake(self, channel: int) -> None:
        await self._waker.wake(channel)
        self._woken = True

    async def tick(self, channel: int) -> float:
        async with self._tables.change(channel) as change:
            countdown = change.table.waiting_seats[0].countdown
            assert countdown
            countdown.left, countdown.reminders_sent = 11 * HOUR, 0
            countdown.since = change.now
        self._woken = False
        self._at_rest.clear()
        start = time.perf_counter()
        self._scheduler.start()
        await asyncio.wait_for(self._at_rest.wait(), 30)
        seconds = time.perf_counter() - start
        await self._scheduler.stop()
        return seconds


async def measure(sizes: list[int], ticks: int, folder: Path) -> dict[int, float]:
    """The median tick for each size. The sizes take turns, so a busy machine slows all alike."""
    paths = {size: folder / f"{size}.sqlite3" for size in sizes}
    for size, path in paths.items():
        multiply(path, await seed(path, {}), range(1, size))
    seconds: dict[int, list[float]] = {size: [] for size in sizes}
    async with AsyncExitStack() as stack:
        schedulers = {
            size: Ticks(await stack.enter_async_context(Database(path)))
            for size, path in paths.items()
        }
        for tick in range(ticks):
            for size, scheduler in schedulers.items():
                seconds[size].append(await scheduler.tick(place_of(tick * 37 % size).channel))
    for path in paths.values():
        assert rows(path, "SELECT count(*) FROM outbox") == [(ticks,)], "a tick sent no reminder"
    return {size: median(each) for size, each in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, nargs="+", default=[100, 10_000])
    parser.add_argument("--ticks", type=int, default=500)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        medians = asyncio.run(measure(arguments.games, arguments.ticks, Path(folder)))
    for size, seconds in medians.items():
        print(f"{size:6,} waiting games: {seconds * 1000:.2f} ms a tick")


if __name__ == "__main__":
    main()
