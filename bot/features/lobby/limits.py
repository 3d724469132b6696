"""How many games one member can open on a server. Moderators have no limit."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.engine import Refusal
from bot.runtime.clock import Clock
from bot.tables import Caller, Table, TableStore
from bot.tables.clocks.durations import DAY
from bot.tables.servers import Servers
from languages import listed, tr

MOST_LOBBIES = 3
MOST_GAMES = 25
MOST_OPENED_A_DAY = 30
_MEMBERS_REMEMBERED = 100_000


class OpeningLimits:
    def __init__(self, tables: TableStore, servers: Servers, clock: Clock) -> None:
        self._tables, self._servers, self._now = tables, servers, clock.now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # By server and user: when they opened each game of the last day. A restart forgets it.
        self._opened = TTLCache[tuple[int | None, int], list[float]](
            _MEMBERS_REMEMBERED, DAY, clock.now
        )

    @asynccontextmanager
    async def opening(self, caller: Caller) -> AsyncIterator[None]:
        """Count the making of one game and its thread. A member's come one after another."""
        async with self._locks.setdefault(caller.user, asyncio.Lock()):
            key, now = (caller.guild, caller.user), self._now()
            lately = [moment for moment in self._opened.get(key, []) if now - DAY < moment <= now]
            if not (await self._servers.settings(caller.guild)).moderated_by(caller):
                await self._require_room(caller, lately)
            yield
            if caller.receipt.saved:
                self._opened[key] = [*lately, now]

    async def _require_room(self, caller: Caller, lately: list[float]) -> None:
        if len(lately) >= MOST_OPENED_A_DAY:
            raise Refusal(
                tr(
                    "You can open {most_opened_a_day} games a day on a server. You can open the "
                    "next <t:{lately}:R>, or join one now.",
                    most_opened_a_day=MOST_OPENED_A_DAY,
                    lately=int(lately[0] + DAY),
                )
            )
        found = await self._tables.open_for(caller.user)
        here = [t for t in found if isinstance(t, Table) and t.guild == caller.guild]
        own = [f"<#{t.channel}>" for t in here if t.status == "lobby" and t.host == caller.user]
        if len(own) >= MOST_LOBBIES:
            raise Refusal(
                tr(
                    "You can host {most_lobbies} lobbies at a time on a server. Start or cancel "
                    "one of yours first, in {own}.",
                    most_lobbies=MOST_LOBBIES,
                    own=listed(own, "or"),
                )
            )
        require_room_for_a_game(here)


def require_room_for_a_game(here: list[Table]) -> None:
    """`here` are the member's games on the server."""
    if len(here) >= MOST_GAMES:
        raise Refusal(
            tr(
                "You are in {most_games} games on this server, so you cannot open another. "
                "Finish or resign one first. `/risk games` lists them.",
                most_games=MOST_GAMES,
            )
        )
