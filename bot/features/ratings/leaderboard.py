"""A server's best players, and one player's figures."""

from statistics import median
from typing import Literal

import msgspec

from bot.features.ratings.results import Result
from db import results
from db.database import Queries
from db.results import Record

Period = Literal["week", "month", "year", "all"]
DAYS_IN: dict[Period, int] = {"week": 7, "month": 30, "year": 365}
_GAMES_TIMED = 50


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
