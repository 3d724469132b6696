"""A server's ratings, worked out afresh from its results, so that there is nothing to drift."""

import asyncio
from collections.abc import Sequence
from itertools import groupby
from statistics import median
from typing import Literal

import msgspec
from msgspec import Struct
from openskill.models import PlackettLuce, PlackettLuceRating

from bot.service.ratings.results import Result
from db import people
from db.database import Queries

# OpenSkill's cautious estimate starts at 0 and moves by single digits. People like bigger numbers.
_FIRST_RATING = 1000
_RATING_SCALE = 40

Period = Literal["week", "month", "year", "all"]
DAYS_IN: dict[Period, int] = {"week": 7, "month": 30, "year": 365}


class Record(Struct, frozen=True):
    user: int
    rating: int
    games: int
    wins: int
    usual_turn: float | None
    missed: int
    luck: float


async def leaderboard(reads: Queries, guild: int, game: str = "", since: float = 0) -> list[Record]:
    """Everyone with a result, the best first. Only the results that are asked for are rated."""
    return await asyncio.to_thread(_records, await people.results(reads, guild, game, since))


async def rating_changes(reads: Queries, guild: int, game_id: int) -> dict[int, tuple[int, int]]:
    """For everyone whom that game rated: their rating before it, and after it."""
    rows = await people.results(reads, guild)
    own = [index for index, row in enumerate(rows) if row.game_id == game_id]
    if not own:
        return {}

    def ratings_after(count: int) -> dict[int, int]:
        return {record.user: record.rating for record in _records(rows[:count])}

    before, after = [await asyncio.to_thread(ratings_after, n) for n in (own[0], own[-1] + 1)]
    users = filter(None, (rows[index].user_id for index in own))
    return {user: (before.get(user, _FIRST_RATING), after[user]) for user in users}


def _records(rows: Sequence[people.ResultRow]) -> list[Record]:
    model = PlackettLuce()
    skills: dict[int | None, PlackettLuceRating] = {}
    results: dict[int | None, list[Result]] = {}
    for _, game in groupby(rows, key=lambda row: row.game_id):
        sides: dict[tuple[str, int], list[int | None]] = {}
        for row in game:
            result = msgspec.json.decode(row.result, type=Result)
            results.setdefault(row.user_id, []).append(result)
            sides.setdefault((result.side, result.place), []).append(row.user_id)
        # Somebody who has been forgotten counts as a newcomer in each of their games.
        skills.pop(None, None)
        teams = [[skills.get(user) or model.rating() for user in side] for side in sides.values()]
        rated = model.rate(teams, ranks=[place for _, place in sides])
        for side, team in zip(sides.values(), rated, strict=True):
            skills.update(zip(side, team, strict=True))
    records = [_record(user, skills[user], own) for user, own in results.items() if user]
    return sorted(records, key=lambda record: -record.rating)


def _record(user: int, skill: PlackettLuceRating, results: list[Result]) -> Record:
    turns = [seconds for result in results for seconds in result.turn_seconds]
    return Record(
        user,
        rating=round(_FIRST_RATING + _RATING_SCALE * skill.ordinal()),
        games=len(results),
        wins=sum(result.won for result in results),
        usual_turn=median(turns) if turns else None,
        missed=sum(result.missed for result in results),
        luck=sum(result.luck for result in results),
    )
