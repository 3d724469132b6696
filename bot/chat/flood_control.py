"""Limiting how many commands one user has under way, so that nobody keeps every thread busy."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from languages import lazy

SLOW_DOWN = lazy(
    "Slow down a little: I am still working on your last commands. This one did nothing."
)
_MOST_AT_ONCE = 4
_REFUSAL_COUNTS_FOR = 1


class FloodControl:
    def __init__(self) -> None:
        self._running: dict[int, set[asyncio.Task[object]]] = {}
        self._answered: set[asyncio.Task[object] | None] = set()

    @asynccontextmanager
    async def counting(self, user: int) -> AsyncIterator[bool]:
        """Yields whether this command is one too many."""
        task, running = asyncio.current_task(), self._running.setdefault(user, set())
        assert task
        running.add(task)
        too_many = len(running - self._answered) > _MOST_AT_ONCE
        try:
            yield too_many
            if too_many:
                # A refused command goes on counting, so a flood stays refused until it slows.
                await asyncio.sleep(_REFUSAL_COUNTS_FOR)
        finally:
            running.remove(task)
            self._answered.discard(task)
            if not running:
                del self._running[user]

    def stop_counting(self) -> None:
        """Count this command no longer: it is answered, and its tidying may wait on Discord."""
        self._answered.add(asyncio.current_task())

    async def wait_for_commands(self, seconds: float) -> None:
        if self._running:
            await asyncio.wait(set().union(*self._running.values()), timeout=seconds)
