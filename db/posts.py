"""The messages that the bot keeps current, each by a name."""

from db.database import Queries


async def get(queries: Queries, name: str) -> bytes | None:
    rows = await queries.by_key("SELECT post FROM posts WHERE name = ?", name)
    return rows[0][0] if rows else None


async def put(
    queries: Queries, name: str, game_id: int | None, guild_id: int | None, post: bytes
) -> None:
    """Store the post, unless its game has been deleted meanwhile."""
    await queries.change(
        "INSERT OR REPLACE INTO posts SELECT ?, ?, ?, ?"
        " WHERE ? IS NULL OR EXISTS (SELECT 1 FROM games WHERE id = ?)",
        *(name, game_id, guild_id, post, game_id, game_id),
    )


async def remove(queries: Queries, name: str) -> None:
    await queries.change("DELETE FROM posts WHERE name = ?", name)
