"""The bot's one source of time, which does not step when the system clock does."""

import asyncio
import time
from collections.abc import Callable

# Anything less is drift, and is followed at once.
LEAST_STEP = 5


class Clock:
    """After a step it runs on as before, until what is stored has been made ready to follow."""

    def __init__(
        self,
        system: Callable[[], float] = time.time,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self._system = system
        self._monotonic = monotonic
        self._offset: float | None = None

    def start(self) -> None:
        self._offset = self._system() - self._monotonic()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Callable[[], object]:
        """Set an alarm, and return what cancels it."""
        return asyncio.get_running_loop().call_later(seconds, callback).cancel

    def now(self) -> float:
        """Seconds since 1970."""
        return self.read()[0]

    def read(self) -> tuple[float, float]:
        """The time, and by how many seconds the system clock has stepped away from it."""
        system, monotonic = self._system(), self._monotonic()
        if self._offset is None:
            return system, 0
        steady = monotonic + self._offset
        if abs(system - steady) >= LEAST_STEP:
            return steady, system - steady
        self._offset = system - monotonic
        return system, 0

    def follow(self, step: float) -> None:
        if self._offset is not None:
            self._offset += step
