"""A clock that an offline Discord can move. Anywhere else it keeps the real time."""

import time
from collections.abc import Callable
from contextvars import copy_context

import discord
from discord.ext import tasks

from bot.runtime.clock import Clock


class MovableClock(Clock):
    """simcord keeps its time in the bot's context, so that is where this clock is read."""

    def __init__(self) -> None:
        super().__init__(
            lambda: self._context.copy().run(discord.utils.utcnow).timestamp(),
            lambda: self._context.copy().run(time.monotonic),
        )
        self._context = copy_context()

    def start(self) -> None:
        self._context = copy_context()
        super().start()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Callable[[], object]:
        # simcord skips the pause of a `tasks.loop`, and would sit out any other in real time.
        @tasks.loop(seconds=seconds)
        async def alarm() -> None:
            if alarm.current_loop:
                alarm.stop()
                callback()

        self._context.copy().run(alarm.start)
        return alarm.cancel
