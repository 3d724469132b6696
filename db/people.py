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
    game_name: str


async def preferences(queries: Queries, user_ids: Iterable[int]) -> dict[int, bytes]:
    sql = "SELECT * FROM preferences WHERE user_id IN (SELECT value FROM json_each(?))"
    return dict(await queries.rows(sql, str(list(user_ids))))


async def set_preferences(queries: Queries, user_id: int, data: bytes) -> None:
    await queries.rows("INSERT OR REPLACE INTO preferences VALUES (?, ?)", user_id, data)


async def add_result(queries: Queries, row: ResultRow) -> None:
    await queries.rows("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", *row)


async def results(
    queries: Queries, guild_id: int, game_name: str = "", since: float = 0
) -> list[ResultRow]:
    rows = await queries.rows(
        "SELECT * FROM results WHERE guild_id = ? AND finished_at >= ? AND ? IN ('', game_name)"
        " ORDER BY finished_at, game_id",
        *(guild_id, since, game_name),
    )
    return [ResultRow(*row) for row in rows]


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
