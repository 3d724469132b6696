"""The hostile mix of `benchmarks.load`: a few people ask for the dearest things, all at once."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from itertools import count
from pathlib import Path

from stand_in.api import Exchange
from stand_in.hostile import biggest_blitz
from stand_in.objects import Place
from stand_in.players import make, next_move, table_in
from stand_in.server import StandIn

_MEMBERS_ASKING_ODDS = (11, 12)
_ODDS_AT_ONCE = 4
# Heavy work has a low priority, so on a busy machine its answers take long.
_PATIENCE = 300


class HostileMix:
    def __init__(self, discord: StandIn, database: Path, rest: float) -> None:
        """`rest` is the seconds between one blitz and the next, and between pauses."""
        self._discord, self._database, self._rest = discord, database, rest
        self._stopped = asyncio.Event()
        self.exchanges: defaultdict[str, list[Exchange]] = defaultdict(list)

    def stop(self) -> None:
        self._stopped.set()

    async def run(self, computers: Place, blitzes: Place, long_game: Place, odds: int) -> None:
        """Each kind of load comes at least once, and then until it is stopped."""
        # No two are the same, so none is answered from a cache.
        battles = (f"{odds - n % 10} {odds - n // 10}" for n in count())

        async def ask_odds(user: int) -> None:
            await asyncio.gather(
                *(
                    self._slash(user, long_game, "odds", order=next(battles))
                    for _ in range(_ODDS_AT_ONCE)
                )
            )

        await asyncio.gather(
            self._repeat(lambda: self._let_computers_play(computers)),
            self._repeat(lambda: self._blitz(blitzes)),
            *(self._repeat(lambda user=user: ask_odds(user)) for user in _MEMBERS_ASKING_ODDS),
            *(
                self._repeat(lambda place=place: self._slash(13, place, "replay"))
                for place in (long_game, computers)
            ),
        )

    async def _repeat(self, load: Callable[[], Awaitable[None]]) -> None:
        await load()
        while not self._stopped.is_set():
            await load()

    async def _slash(self, user: int, place: Place, command: str, **options: str) -> None:
        exchange = await self._discord.send(user, place, command, **options)
        await exchange.changes.until(lambda: exchange.answered_at, _PATIENCE)
        self.exchanges[f"/{command}"].append(exchange)

    async def _let_computers_play(self, place: Place) -> None:
        await self._slash(14, place, "riskmod resume")
        await asyncio.sleep(self._rest * 2)
        await self._slash(14, place, "riskmod pause")

    async def _blitz(self, place: Place) -> None:
        move = next_move(table_in(self._database, place), biggest_blitz)
        self.exchanges[f"/{move.order.verb}"].append(await make(self._discord, move))
        await self._slash(move.user, place, "log")
        if move.order.verb == "attack":
            await asyncio.sleep(self._rest)
