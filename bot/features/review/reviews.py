"""Making each part of a finished game's review once, and keeping it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec

from bot.engine import Refusal
from bot.engine.core.codec import to_json
from bot.features.history.past import turns_of
from bot.features.review.my_game import MyGame, my_game
from bot.features.review.story import Story, story_of
from bot.features.review.turns import StoredGame
from bot.runtime.pool import WorkerLane
from bot.runtime.work import run_work
from bot.tables import Seat, Table, TableStore
from bot.tables.costs import reading_cost
from db import reviews
from db.database import Database, Queries
from languages import tr

T = TypeVar("T")

# Of a longer game, the last so many are reviewed.
_MOST_TURNS = 1500
# In milliseconds, for each player and territory of one position.
_JUDGING = 0.01
_LONG = 400


@dataclass
class Reviews:
    database: Database
    tables: TableStore

    def __post_init__(self) -> None:
        # By game and seat.
        self._locks = WeakValueDictionary[tuple[int, str], asyncio.Lock]()

    async def story(self, table: Table) -> Story:
        """Raises WorkFailed."""

        async def make() -> Story:
            stored, game = await self._stored(table), table.started()
            cost = len(stored.positions) * len(game.players) * len(game.owners) * _JUDGING
            cost += reading_cost(stored.records)
            work = partial(story_of, stored)
            # A short one is not to wait behind another game's time-lapse.
            lane: WorkerLane = "long" if cost > _LONG else "usual"
            story = await run_work(work, cost, table.channel, table.game_name, lane=lane)
            async with self.database.transaction() as queries:
                await _credit(queries, table, story)
            return story

        return await self._kept(table, "", Story, make)

    async def my_game(self, table: Table, seat: Seat) -> MyGame:
        """Raises WorkFailed."""

        async def make() -> MyGame:
            since = seat.earlier[-1].until if seat.earlier else 0
            work = partial(my_game, await self._stored(table), seat.colour, since)
            return await run_work(work, inf, table.channel, table.game_name, lane="long")

        return await self._kept(table, seat.colour, MyGame, make)

    async def _kept(
        self, table: Table, seat: str, kind: type[T], make: Callable[[], Awaitable[T]]
    ) -> T:
        if not table.started().outcome:
            raise Refusal(tr("A game is reviewed only once it has been played to its end."))
        async with self._locks.setdefault((table.id, seat), asyncio.Lock()):
            if kept := await reviews.get(self.database.reads, table.id, seat):
                return msgspec.json.decode(kept, type=kind)
            made = await make()
            async with self.database.transaction() as queries:
                await reviews.put(queries, table.id, seat, to_json(made))
            return made

    async def _stored(self, table: Table) -> StoredGame:
        history, ends = self.tables.history(table), await turns_of(self.tables, table)
        positions = await history.stored_positions([end.entry for end in ends[-_MOST_TURNS:]])
        return StoredGame(table.started().ruleset, await history.stored_standing(), ends, positions)


async def _credit(queries: Queries, table: Table, story: Story) -> None:
    """To whoever held each seat at the time. Practice counts for nothing."""

    def holder(player: str, entry: int) -> int | None:
        return None if table.is_practice else table.seat(player).as_at(entry).user

    eliminations = Counter(holder(*each) for each in story.eliminations)
    honours = Counter(holder(honour.player, honour.entry + 1) for honour in story.honours)
    for user in filter(None, eliminations + honours):
        feats = eliminations[user], honours[user]
        await reviews.credit(queries, table.id, user, table.guild or 0, *feats)
