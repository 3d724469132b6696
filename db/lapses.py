"""Whose seats have lapsed."""

from typing import NamedTuple

from db.database import Queries


class Lapse(NamedTuple):
    game_id: int
    user_id: int
    guild_id: int
    at: float


async def add(queries: Queries, lapse: Lapse) -> None:
    await queries.rows("INSERT OR REPLACE INTO lapses VALUES (?, ?, ?, ?)", *lapse)


async def remove(queries: Queries, lapse: Lapse) -> None:
    await queries.rows("DELETE FROM lapses WHERE game_id = ? AND user_id = ?", *lapse[:2])


async def latest(queries: Queries, guild_id: int, user_id: int) -> float | None:
    sql = "SELECT max(at) FROM lapses WHERE user_id = ? AND guild_id = ?"
    moment: float | None = await queries.value(sql, user_id, guild_id)
    return moment
