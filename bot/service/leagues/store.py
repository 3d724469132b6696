"""Loading and saving leagues. Each has one change at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import msgspec

from bot.engine import Refusal
from bot.service.leagues.league import MOST_OPEN_LEAGUES, League
from bot.service.tables.options import LATER_DEFAULTS
from bot.service.tables.store import TableStore
from db import leagues

_MOST_LISTED = 25


class LeagueGone(Refusal):
    def __init__(self) -> None:
        super().__init__("That league is no longer known. `/risk league` shows this server's.")


def league_in(row: leagues.LeagueRow) -> League:
    league = msgspec.json.decode(row.snapshot, type=League)
    league.id, league.options = row.id, LATER_DEFAULTS | league.options
    return league


class LeagueStore:
    def __init__(self, tables: TableStore) -> None:
        self.tables = tables
        self._database = tables.database
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def numbered(self, league_id: int) -> League:
        if row := await leagues.by_id(self._database.reads, league_id):
            return league_in(row)
        raise LeagueGone

    async def in_server(self, guild: int | None) -> list[League]:
        """The open ones first, and then the newest."""
        rows = await leagues.in_guild(self._database.reads, guild or 0, _MOST_LISTED)
        return [league_in(row) for row in rows]

    async def add(self, league: League) -> None:
        async with self._database.transaction() as queries:
            newest = await leagues.in_guild(queries, league.guild, MOST_OPEN_LEAGUES)
            taken = [row.channel_id for row in newest if row.is_open]
            if league.channel in taken:
                raise Refusal(
                    "This channel already has a league. Use another, or `/riskmod league end`."
                )
            if len(taken) == MOST_OPEN_LEAGUES:
                raise Refusal(
                    f"A server runs {MOST_OPEN_LEAGUES} leagues at a time. "
                    "Wait for one to finish, or use `/riskmod league end`."
                )
            snapshot = msgspec.json.encode(league)
            league.id = await leagues.add(queries, league.guild, league.channel, snapshot)

    @asynccontextmanager
    async def change(self, league_id: int, *, wake: bool = False) -> AsyncIterator[League]:
        """Saved if the block ends normally. Never talk to Discord inside it."""
        async with self._locks.setdefault(league_id, asyncio.Lock()):
            league = await self.numbered(league_id)
            before, members = msgspec.json.encode(league), league.members
            yield league
            if (after := msgspec.json.encode(league)) == before:
                return
            async with self._database.transaction() as queries:
                await leagues.save(queries, league_id, league.status != "finished", after)
                joined, left = league.members - members, members - league.members
                await leagues.change_members(queries, league_id, joined, left)
                if wake:
                    await leagues.wake(queries, league_id, self.tables.now())
        if wake:
            self.tables.on_league(self.tables.now())
