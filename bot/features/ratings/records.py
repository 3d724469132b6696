"""Players' records: adding results to them, and ranking them. A rating is worked out once."""

from collections import defaultdict
from collections.abc import Awaitable, Iterable, Sequence
from itertools import groupby
from statistics import median
from typing import Literal

import msgspec

from bot.engine.core.codec import to_json
from bot.features.ratings.elo import FIRST_RATING, rating_changes
from bot.features.ratings.results import Result
from bot.runtime.hooks import Hook
from bot.tables import Table
from db import people, results
from db.database import Queries
from db.results import Record, ResultRow

# By server and game's name, and then by user. The name is empty for all games together.
_Records = defaultdict[tuple[int, str], dict[int, Record]]
# What else `/risk stats` says of a user on a server.
record_lines = Hook[[Queries, int, int], Awaitable[Sequence[str]]]()

Period = Literal["week", "month", "year", "all"]
DAYS_IN: dict[Period, int] = {"week": 7, "month": 30, "year": 365}
_GAMES_TIMED = 50


async def add_results(
    queries: Queries, table: Table, by_user: dict[int, Result], now: float
) -> None:
    """Whoever has asked to be forgotten counts as a newcomer, and gets no record."""
    guild, records = table.guild or 0, _Records(dict)
    unwilling = await people.forget_requests(queries, table.id)
    for game_name in ("", table.game_name):
        found = await results.records_of(queries, guild, game_name, by_user)
        records[guild, game_name] = {record.user: record for record in found}
    rows = [
        ResultRow(table.id, guild, user, now, to_json(r), table.game_name, 0, 0, False)
        for user, r in by_user.items()
    ]
    rows = [row._replace(user_id=None) if row.user_id in unwilling else row for row in rows]
    await _rate_and_store(queries, rows, records)
    for user in by_user:
        await name_record(queries, table, user)


async def name_record(queries: Queries, table: Table, user: int) -> None:
    if name := table.name_of(user):
        await results.set_name(queries, table.guild or 0, user, name)


async def rate_afresh(queries: Queries) -> None:
    """Work every rating out from the stored results, for those from before ratings were kept."""
    await _rate_and_store(queries, await results.take_all(queries), _Records(dict))


async def _rate_and_store(queries: Queries, rows: Iterable[ResultRow], records: _Records) -> None:
    rated: list[ResultRow] = []
    for _, of_one_game in groupby(rows, key=lambda row: row.game_id):
        game = list(of_one_game)
        guild, game_name = game[0].guild_id, game[0].game_name
        if game_name:
            _rate(game, records[guild, game_name])
        rated += _rate(game, records[guild, ""])
    await results.add(queries, rated)
    for (guild, game_name), changed in records.items():
        await results.set_records(queries, guild, game_name, changed.values())


def _rate(game: Sequence[ResultRow], records: dict[int, Record]) -> list[ResultRow]:
    """Add one game to the records. Somebody who has been forgotten counts as a newcomer."""
    found = [msgspec.json.decode(row.result, type=Result) for row in game]
    users = [row.user_id or 0 for row in game]
    before = [records.get(user) or Record(user, FIRST_RATING) for user in users]
    changes = rating_changes(
        [record.rating for record in before], [r.place for r in found], [r.side for r in found]
    )
    rows = []
    for row, result, old, change in zip(game, found, before, changes, strict=True):
        rows.append(row._replace(rating=old.rating + change, change=change, won=result.won))
        if old.user:
            records[old.user] = Record(
                old.user,
                old.rating + change,
                old.games + 1,
                old.wins + result.won,
                old.missed + result.missed,
                old.luck + result.luck,
                old.name,
            )
    return rows


async def leaderboard(reads: Queries, guild: int, game: str = "", since: float = 0) -> list[Record]:
    """Everyone with a result, the best first. With `since`, a rating is what it has gained."""
    if since:
        return await results.gains(reads, guild, game, since)
    return await results.records(reads, guild, game)


async def usual_turn(reads: Queries, guild: int, user: int) -> float | None:
    """The median seconds that a turn took in the player's latest games."""
    stored = await results.latest_of(reads, guild, user, _GAMES_TIMED)
    turns = [s for data in stored for s in msgspec.json.decode(data, type=Result).turn_seconds]
    return median(turns) if turns else None


async def head_to_head(reads: Queries, guild: int, user: int, rival: int) -> tuple[int, int, int]:
    """In how many games the user finished ahead of the rival, behind, and level. Not as allies."""
    pairs = [
        [msgspec.json.decode(result, type=Result) for result in pair]
        for pair in await results.of_both(reads, guild, user, rival)
    ]
    leads = [other.place - own.place for own, other in pairs if own.side != other.side]
    return sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads), leads.count(0)
