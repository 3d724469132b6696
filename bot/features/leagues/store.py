"""Loading and saving leagues. Each has one change at a time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import msgspec

from bot.engine import Refusal
from bot.engine.core.codec import to_json
from bot.features.leagues.league import MOST_OPEN_LEAGUES, League
from bot.features.leagues.notices import LeagueNews, RunLeague
from bot.runtime.clock import Clock
from bot.runtime.hooks import Hook
from bot.runtime.scheduler import Schedulers
from bot.tables.outbox import Delivery
from db import leagues, outbox
from db.database import Database, Queries
from languages import tr

_MOST_LISTED = 25

# A league of that server is being saved, at that time.
on_league_saved = Hook[[Queries, int, float], Awaitable[None]]()


class LeagueGone(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("That league is no longer known. `/risk league` shows this server's."))


async def league_numbered(reads: Queries, league_id: int) -> League:
    if row := await leagues.by_id(reads, league_id):
        return league_in(row)
    raise LeagueGone


def league_in(row: leagues.LeagueRow) -> League:
    league = msgspec.json.decode(row.snapshot, type=League)
    league.id = row.id
    return league


class LeagueStore:
    def __init__(self, database: Database, clock: Clock, schedulers: Schedulers) -> None:
        self._database, self._clock, self._schedulers = database, clock, schedulers
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def numbered(self, league_id: int) -> League:
        return await league_numbered(self._database.reads, league_id)

    async def in_server(self, guild: int | None) -> list[League]:
        """The server's leagues: the open ones first, and then the newest."""
        rows = await leagues.in_guild(self._database.reads, guild or 0, _MOST_LISTED)
        return [league_in(row) for row in rows]

    async def add(self, league: League) -> None:
        async with self._database.transaction() as queries:
            newest = await leagues.in_guild(queries, league.guild, MOST_OPEN_LEAGUES)
            taken = [row.channel_id for row in newest if row.is_open]
            if league.channel in taken:
                raise Refusal(
                    tr("This channel already has a league. Use another, or `/riskmod league end`.")
                )
            if len(taken) == MOST_OPEN_LEAGUES:
                raise Refusal(
                    tr(
                        "A server runs {most_open_leagues} leagues at a time. Wait for one to "
                        "finish, or use `/riskmod league end`.",
                        most_open_leagues=MOST_OPEN_LEAGUES,
                    )
                )
            snapshot = to_json(league)
            league.id = await leagues.add(queries, league.guild, league.channel, snapshot)
            await self._tell_of_saving(queries, league)
        self._schedulers.expect("outbox", 0)

    async def _tell_of_saving(self, queries: Queries, league: League) -> None:
        for follow in on_league_saved:
            await follow(queries, league.guild, self._clock.now())

    @asynccontextmanager
    async def change(self, league_id: int, *, wake: bool = False) -> AsyncIterator[League]:
        """Change a league, and save it if the block ends normally. Never call Discord in it."""
        async with self._locks.setdefault(league_id, asyncio.Lock()):
            league = await self.numbered(league_id)
            before, members = to_json(league), league.members
            yield league
            news, league.announcements = league.announcements, []
            if (after := to_json(league)) == before and not news:
                return
            async with self._database.transaction() as queries:
                await leagues.save(queries, league_id, league.status != "finished", after)
                joined, left = league.members - members, members - league.members
                await leagues.change_members(queries, league_id, joined, left)
                for announcement in news:
                    await self._enqueue(queries, league, LeagueNews(league_id, announcement))
                if wake:
                    await self._enqueue(queries, league, RunLeague(league_id))
                await self._tell_of_saving(queries, league)
        self._schedulers.expect("outbox", 0)

    async def run_again(self, league: League, after: float) -> None:
        async with self._database.transaction() as queries:
            await self._enqueue(queries, league, RunLeague(league.id), after)

    async def _enqueue(
        self, queries: Queries, league: League, delivery: Delivery, after: float = 0
    ) -> None:
        lane, letter = delivery.lane(0, league.channel), to_json(delivery)
        await outbox.add(queries, None, lane, self._clock.now() + after, letter, league.guild)

    async def of_member(self, user: int) -> list[int]:
        return await leagues.of_member(self._database.reads, user)
