"""Background work that is due at times kept in the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from math import inf
from typing import Any, Literal

from bot.runtime.clock import Clock
from db.errors import StoreError

log = logging.getLogger(__name__)

_REST_AFTER_FAILURE = 60
_SECONDS_TO_FINISH = 5

# Given how many are wanted and the keys to leave out: the next keys, each with its time.
Upcoming = Callable[[int, list[int]], Awaitable[list[tuple[int, float]]]]


def _log_failure(what: str, error: Exception) -> None:
    # A StoreError says all there is to say. Anything else is a bug, and needs its traceback.
    log.error("%s: %s", what, error, exc_info=None if isinstance(error, StoreError) else error)


class Scheduler:
    """Sleeps until the earliest key is due. Each gets its own task, so none holds up another."""

    def __init__(
        self,
        upcoming: Upcoming,
        work: Callable[[int], Awaitable[None]],
        clock: Clock,
        *,
        at_once: int,
        longest_sleep: float = inf,
    ) -> None:
        self._upcoming = upcoming
        self._work = work
        self._clock, self._now = clock, clock.now
        self._at_once = at_once
        self._longest_sleep = longest_sleep
        self._running = self._looking = self._look_again = False
        self._busy: set[int] = set()
        # Those of the busy keys that count towards `at_once`.
        self._counted: set[int] = set()
        self._resting: dict[int, float] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._cancel_alarm: Callable[[], object] | None = None
        self._alarm_at = inf

    def start(self) -> None:
        self._running = True
        self._look_soon()

    def pause(self) -> None:
        self._running = False
        self._set_alarm(inf)

    async def stop(self) -> None:
        self.pause()
        if self._tasks:
            _, unfinished = await asyncio.wait(self._tasks, timeout=_SECONDS_TO_FINISH)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    def expect(self, moment: float) -> None:
        """Note that something has become due at that moment."""
        if moment <= self._now() or self._looking:
            self._look_soon()
        elif self._running and moment < self._alarm_at:
            self._set_alarm(moment)

    def reconsider(self) -> None:
        """Look again: the clock has stepped, so the alarm and the rests are set wrongly."""
        self._resting.clear()
        self._look_soon()

    def free_place(self, key: int) -> None:
        """Let others start, since this key's work will wait long in a queue of its own."""
        self._counted.discard(key)
        self._look_soon()

    def _look_soon(self) -> None:
        self._look_again = True
        if self._running and not self._looking:
            self._looking = True
            self._spawn(self._look())

    async def _look(self) -> None:
        try:
            while self._look_again and self._running:
                self._look_again = False
                self._set_alarm(await self._start_due_work())
        except Exception as error:
            _log_failure("Could not find out what is due", error)
            self._set_alarm(self._now() + _REST_AFTER_FAILURE)
        finally:
            self._looking = False

    async def _start_due_work(self) -> float:
        """Returns when to look again."""
        now = self._now()
        self._resting = {key: until for key, until in self._resting.items() if until > now}
        later = [now + self._longest_sleep, *self._resting.values()]
        free = self._at_once - len(self._counted)
        for key, moment in await self._upcoming(free + 1, [*self._busy, *self._resting]):
            if moment > now:
                later.append(moment)
            elif key not in self._busy and len(self._counted) < self._at_once and self._running:
                self._busy.add(key)
                self._counted.add(key)
                self._spawn(self._run(key))
                # The key may have filled the list, and hidden others that are due.
                self._look_again = True
        return min(later)

    async def _run(self, key: int) -> None:
        try:
            await self._work(key)
        except Exception as error:
            _log_failure(f"Work for {key} failed, and will be tried again", error)
            self._resting[key] = self._now() + _REST_AFTER_FAILURE
        finally:
            self._busy.discard(key)
            self._counted.discard(key)
        self._look_soon()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _set_alarm(self, moment: float) -> None:
        moment = moment if self._running else inf
        if moment == self._alarm_at:
            return
        if self._cancel_alarm:
            self._cancel_alarm()
        self._cancel_alarm, self._alarm_at = None, moment
        if moment < inf:
            self._cancel_alarm = self._clock.call_later(
                max(moment - self._now(), 0.001), self._ring
            )

    def _ring(self) -> None:
        self._cancel_alarm, self._alarm_at = None, inf
        self._look_soon()


class Schedulers:
    """The running bot's schedulers, by what they attend to. The command line has none."""

    def __init__(self) -> None:
        self.named: dict[Literal["tables", "outbox", "removals"], Scheduler] = {}

    def expect(self, name: Literal["tables", "outbox"], moment: float | None) -> None:
        if moment is not None and name in self.named:
            self.named[name].expect(moment)

    def free_place(self, channel: int) -> None:
        if "tables" in self.named:
            self.named["tables"].free_place(channel)
