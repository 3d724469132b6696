"""A person's preferences, and forgetting them."""

from collections.abc import Iterable

from db.database import Queries


async def preferences(queries: Queries, user_ids: Iterable[int]) -> dict[int, bytes]:
    sql = "SELECT * FROM preferences WHERE user_id IN (SELECT value FROM json_each(?))"
    return dict(await queries.rows(sql, str(list(user_ids))))


async def set_preferences(queries: Queries, user_id: int, data: bytes) -> None:
    await queries.rows("INSERT OR REPLACE INTO preferences VALUES (?, ?)", user_id, data)


async def forget(queries: Queries, user_id: int) -> None:
    """Remove the user from everything but games' snapshots and the logs of running games."""
    ended = "game_id IN (SELECT id FROM games WHERE NOT is_open)"
    for sql in (
        "DELETE FROM preferences WHERE user_id = ?",
        "DELETE FROM records WHERE user_id = ?",
        "UPDATE results SET user_id = NULL WHERE user_id = ?",
        f"DELETE FROM outbox WHERE lane = ? AND {ended}",
        f"UPDATE entries SET by_user = NULL WHERE by_user = ? AND {ended}",
        f"UPDATE entries SET about_user = NULL WHERE about_user = ? AND {ended}",
    ):
        await queries.rows(sql, user_id)
