"""Putting the client together, and keeping it connected.

discord.py mends most breaks itself. After the rest, a new client starts.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat.client import RiskBot, ShardedRiskBot
from bot.chat.delivery import upkeep as upkeep  # Importing it registers its senders.
from bot.chat.discord_errors import GATEWAY_FAILURES, cause_of
from bot.chat.interactions.commands import COMMANDS
from bot.chat.interactions.dispatch import on_command_error, on_tap
from bot.runtime.clock import Clock
from bot.runtime.hooks import load_features
from bot.settings import HOW_TO_GET_A_TOKEN, SettingError, Settings

log = logging.getLogger(__name__)

_BAD_TOKEN = f"Discord refused DISCORD_TOKEN. {HOW_TO_GET_A_TOKEN}"
_AUTHENTICATION_FAILED = 4004
_MORE_SHARDS_NEEDED = 4011
_FIRST_WAIT = 1
# This keeps an endless outage well under the 1,000 logins a day that make Discord reset a token.
_LONGEST_WAIT = 300


def build_client(settings: Settings, clock: Clock, *, sharded: bool = False) -> RiskBot:
    load_features(for_discord=True)
    bot = (ShardedRiskBot if sharded else RiskBot)(settings, clock, on_tap)
    for each in COMMANDS:
        bot.tree.add_command(each)
    bot.tree.error(on_command_error)
    return bot


class UnreachableError(Exception):
    """Discord could not be reached at start-up, or has hung up for good."""


class Connection:
    def __init__(
        self, settings: Settings, token: str, alongside: Callable[[asyncio.Event], Awaitable[None]]
    ) -> None:
        """`alongside` runs while the database is open. Its event is set by the first login."""
        self._alongside = alongside
        self._settings = settings
        self._token = token
        self._stopped = asyncio.Event()
        self._logged_in = asyncio.Event()
        self._has_worked = False

    def stop(self) -> None:
        log.info("Stopping")
        self._stopped.set()

    async def run(self) -> None:
        wait = _FIRST_WAIT
        while not self._stopped.is_set():
            began = time.monotonic()
            try:
                await self._run_one_client()
            except (discord.LoginFailure, *GATEWAY_FAILURES) as error:
                self._raise_if_final(error)
                if time.monotonic() - began > _LONGEST_WAIT:
                    wait = _FIRST_WAIT
                log.warning("Lost Discord (%s). Trying again in %s s", cause_of(error), wait)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopped.wait(), wait)
            wait = min(wait * 2, _LONGEST_WAIT)

    async def _run_one_client(self) -> None:
        async with build_client(self._settings, Clock(), sharded=True) as bot:
            # Before logging in, because Discord rations logins.
            await bot.database.open()
            # Stopping only ends the wait: discord.py swallows a cancellation while it reconnects.
            running = asyncio.ensure_future(self._start(bot))
            alongside = asyncio.ensure_future(self._alongside(self._logged_in))
            stopped = asyncio.ensure_future(self._stopped.wait())
            try:
                await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
                if running.done():
                    running.result()
            finally:
                self._has_worked |= bot.shard_count is not None
                for task in (running, alongside, stopped):
                    task.cancel()

    async def _start(self, bot: discord.Client) -> None:
        await bot.login(self._token)
        self._logged_in.set()
        await bot.connect()

    def _raise_if_final(self, error: BaseException) -> None:
        code = error.code if isinstance(error, discord.ConnectionClosed) else None
        if isinstance(error, discord.LoginFailure) or code == _AUTHENTICATION_FAILED:
            raise SettingError(_BAD_TOKEN) from None
        if code not in (None, _MORE_SHARDS_NEEDED):
            raise UnreachableError(f"Discord hung up, with code {code}.") from error
        if not self._has_worked:
            raise UnreachableError(f"Discord cannot be reached: {cause_of(error)}") from error
