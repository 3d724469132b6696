"""Finished games' reviews, and the feats that they credit to people."""

from db.database import Queries


async def get(queries: Queries, game_id: int, seat: str) -> bytes | None:
    sql = "SELECT review FROM reviews WHERE game_id = ? AND seat = ?"
    review: bytes | None = await queries.value(sql, game_id, seat)
    return review


async def put(queries: Queries, game_id: int, seat: str, review: bytes) -> None:
    """Nothing is stored for a game that has been deleted meanwhile."""
    sql = "INSERT OR REPLACE INTO reviews SELECT id, ?, ? FROM games WHERE id = ?"
    await queries.rows(sql, seat, review, game_id)


async def credit(
    queries: Queries, game_id: int, user_id: int, guild_id: int, eliminations: int, honours: int
) -> None:
    """Nothing is stored for a user who has been forgotten in that game meanwhile."""
    await queries.rows(
        "INSERT OR REPLACE INTO feats SELECT game_id, user_id, ?, ?, ? FROM members"
        " WHERE game_id = ? AND user_id = ?",
        *(guild_id, eliminations, honours, game_id, user_id),
    )


async def feats_of(queries: Queries, guild_id: int, user_id: int) -> tuple[int, int]:
    """The user's eliminations and honours on that server."""
    sql = "SELECT total(eliminations), total(honours) FROM feats WHERE user_id = ? AND guild_id = ?"
    ((eliminations, honours),) = await queries.rows(sql, user_id, guild_id)
    return int(eliminations), int(honours)
