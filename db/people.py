"""A person's preferences, and forgetting them."""

from collections.abc import Iterable

from db.database import Queries
from db.outbox import ADDRESSEE


async def preferences(queries: Queries, user_ids: Iterable[int]) -> dict[int, bytes]:
    sql = "SELECT * FROM preferences WHERE user_id IN (SELECT value FROM json_each(?))"
    return dict(await queries.by_key(sql, str(list(user_ids))))


async def set_preferences(queries: Queries, user_id: int, data: bytes) -> None:
    await queries.rows("INSERT OR REPLACE INTO preferences VALUES (?, ?)", user_id, data)


async def forget(queries: Queries, user_id: int) -> list[int]:
    """Remove the user from all but games, and note that those are to follow. Returns their ids."""
    for sql in (
        "DELETE FROM preferences WHERE user_id = ?",
        "DELETE FROM records WHERE user_id = ?",
        "DELETE FROM truce_records WHERE user_id = ?",
        "DELETE FROM lapses WHERE user_id = ?",
        "DELETE FROM feats WHERE user_id = ?",
        "UPDATE servers SET settings = CAST(json_remove(CAST(settings AS TEXT), '$.hub_named_by')"
        " AS BLOB) WHERE json_extract(CAST(settings AS TEXT), '$.hub_named_by') = ?",
        "UPDATE results SET user_id = NULL WHERE user_id = ?",
    ):
        await queries.rows(sql, user_id)
    rows = await queries.rows(
        "SELECT game_id FROM members WHERE user_id = ?"
        " UNION SELECT game_id FROM entries WHERE by_user = ?"
        " UNION SELECT game_id FROM entries WHERE about_user = ?",
        *(user_id, user_id, user_id),
    )
    requests = [(game_id, user_id) for (game_id,) in rows]
    await queries.for_each("INSERT OR IGNORE INTO forget_requests VALUES (?, ?)", requests)
    return [game_id for game_id, _ in requests]


async def forget_requests(queries: Queries, game_id: int) -> list[int]:
    return await queries.column("SELECT user_id FROM forget_requests WHERE game_id = ?", game_id)


async def forget_in(queries: Queries, game_id: int, user_id: int) -> None:
    """Remove the user from all of one game but its snapshot."""
    for sql in (
        f"DELETE FROM outbox WHERE game_id = ? AND {ADDRESSEE} = ?",
        "UPDATE entries SET by_user = NULL, by_name = '' WHERE game_id = ? AND by_user = ?",
        "UPDATE entries SET about_user = NULL, about_name = ''"
        " WHERE game_id = ? AND about_user = ?",
        "DELETE FROM truce_records WHERE game_id = ? AND user_id = ?",
        "DELETE FROM lapses WHERE game_id = ? AND user_id = ?",
        "DELETE FROM feats WHERE game_id = ? AND user_id = ?",
        "DELETE FROM members WHERE game_id = ? AND user_id = ?",
        "DELETE FROM forget_requests WHERE game_id = ? AND user_id = ?",
    ):
        await queries.rows(sql, game_id, user_id)


async def drop_kept_preferences(queries: Queries, user_id: int, kept: bytes) -> None:
    """Delete what was kept only for the user's running games, once no game names them."""
    await queries.rows(
        "DELETE FROM preferences WHERE user_id = ? AND preferences = ?"
        " AND NOT EXISTS (SELECT 1 FROM members WHERE user_id = ?)",
        *(user_id, kept, user_id),
    )
