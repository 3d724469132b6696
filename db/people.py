"""What is kept about a person: their preferences and their results."""

from collections.abc import Iterable
from typing import NamedTuple

from db.database import Queries


class ResultRow(NamedTuple):
    game_id: int
    guild_id: int
    user_id: int | None
    finished_at: float
    result: bytes


async def preferences(queries: Queries, user_ids: Iterable[int]) -> dict[int, bytes]:
    sql = "SELECT * FROM preferences WHERE user_id IN (SELECT value FROM json_each(?))"
    return dict(await queries.rows(sql, str(list(user_ids))))


async def set_preferences(queries: Queries, user_id: int, data: bytes) -> None:
    await queries.rows("INSERT OR REPLACE INTO preferences VALUES (?, ?)", user_id, data)


async def add_result(queries: Queries, row: ResultRow) -> None:
    await queries.rows("INSERT INTO results VALUES (?, ?, ?, ?, ?)", *row)


async def results(queries: Queries, guild_id: int) -> list[ResultRow]:
    sql = "SELECT * FROM results WHERE guild_id = ? ORDER BY finished_at, game_id"
    return [ResultRow(*row) for row in await queries.rows(sql, guild_id)]


async def forget(queries: Queries, user_id: int) -> None:
    """Remove the user from everything but games' snapshots and the logs of running games."""
    ended = "game_id IN (SELECT id FROM games WHERE NOT is_open)"
    for sql in (
        "DELETE FROM preferences WHERE user_id = ?",
        "UPDATE results SET user_id = NULL WHERE user_id = ?",
        f"DELETE FROM outbox WHERE lane = ? AND {ended}",
        f"UPDATE entries SET by_user = NULL WHERE by_user = ? AND {ended}",
        f"UPDATE entries SET about_user = NULL WHERE about_user = ? AND {ended}",
    ):
        await queries.rows(sql, user_id)
