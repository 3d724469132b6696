"""Waiting for Discord's rate limits only when they have run out, and never for long.

Left to itself discord.py either refuses every request to a bucket that resets late, however many
it has left, or sleeps until it resets. Making threads has such a bucket: 50 in five minutes.
"""

import asyncio
from types import TracebackType

import discord
from discord.http import HTTPClient, Ratelimit

# A longer wait goes back to the caller as `RateLimited`, instead of holding it up.
LONGEST_WAIT = 30


class _Bucket(Ratelimit):
    def __init__(self) -> None:
        super().__init__(None)
        self._answered = asyncio.Event()

    def _long_wait(self) -> float | None:
        wait = self.expires - self._loop.time() if self.expires else 0
        return wait if wait > LONGEST_WAIT else None

    async def acquire(self) -> None:
        # Only the answers that are on their way can say how long the wait would be.
        while self.remaining <= 0 and self.outgoing:
            await self._answered.wait()
        if self.remaining <= 0 and (wait := self._long_wait()):
            raise discord.RateLimited(wait)
        await super().acquire()

    async def __aexit__(
        self, kind: type[BaseException], error: BaseException, traceback: TracebackType
    ) -> None:
        self._answered.set()
        self._answered.clear()
        if self.remaining < self.outgoing and self._long_wait():
            # The answer to the bucket's last request would otherwise be held until it resets.
            self.outgoing -= 1
        else:
            await super().__aexit__(kind, error, traceback)


def wait_only_when_empty(http: HTTPClient) -> None:
    usual = http.get_ratelimit

    def get_ratelimit(key: str) -> Ratelimit:
        if not isinstance(usual(key), _Bucket):
            http._buckets[key] = _Bucket()
        return http._buckets[key]

    http.get_ratelimit = get_ratelimit  # type: ignore[method-assign]
