"""Waiting for something to become true, without polling."""

import asyncio

PATIENCE = 30


class Changes:
    def __init__(self):
        self._next = asyncio.Event()

    def announce(self):
        self._next.set()
        self._next = asyncio.Event()

    async def until(self, condition, patience=PATIENCE):
        """The condition's first true value."""
        async with asyncio.timeout(patience):
            while not (value := condition()):
                await self._next.wait()
        return value
