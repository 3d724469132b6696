"""Servers' settings, and the maps that they have added."""

from db.database import Queries

_BY_GAME = (
    *("members", "entries", "packed_entries", "checkpoints", "posts"),
    *("outbox", "results", "truce_records", "lapses", "reviews", "feats", "forget_requests"),
)
# Until the bot has found its server, an imported game that is over belongs to its old one.
_ITS_GAMES = (
    "SELECT id FROM games WHERE guild_id = ? UNION SELECT id FROM games WHERE guild_id IS NULL"
    " AND NOT is_open AND CASE WHEN json_valid(CAST(snapshot AS TEXT))"
    " THEN json_extract(CAST(snapshot AS TEXT), '$.imported_from') END = ?"
)


async def settings(queries: Queries, guild_id: int) -> bytes | None:
    rows = await queries.by_key("SELECT settings FROM servers WHERE guild_id = ?", guild_id)
    return rows[0][0] if rows else None


async def set_settings(queries: Queries, guild_id: int, data: bytes) -> None:
    await queries.rows("INSERT OR REPLACE INTO servers VALUES (?, ?)", guild_id, data)


async def map_data(queries: Queries, digest: str) -> bytes | None:
    data: bytes | None = await queries.value("SELECT data FROM maps WHERE digest = ?", digest)
    return data


async def add_map(queries: Queries, digest: str, data: bytes) -> None:
    await queries.rows("INSERT OR IGNORE INTO maps VALUES (?, ?)", digest, data)


async def count_games(queries: Queries, guild_id: int) -> int:
    return len(await queries.rows(_ITS_GAMES, guild_id, guild_id))


async def with_data(queries: Queries) -> set[int]:
    rows = await queries.rows(
        "SELECT DISTINCT guild_id FROM games WHERE guild_id IS NOT NULL"
        " UNION SELECT guild_id FROM leagues UNION SELECT guild_id FROM servers"
    )
    return {guild_id for (guild_id,) in rows}


async def removals(queries: Queries, limit: int, but: list[int]) -> list[tuple[int, float]]:
    """The servers whose data is deleted soonest, and when."""
    return await queries.rows(
        "SELECT * FROM removals WHERE guild_id NOT IN (SELECT value FROM json_each(?))"
        " ORDER BY delete_at LIMIT ?",
        *(str(but), limit),
    )


async def add_removal(queries: Queries, guild_id: int, delete_at: float) -> None:
    await queries.rows("INSERT OR IGNORE INTO removals VALUES (?, ?)", guild_id, delete_at)


async def cancel_removal(queries: Queries, guild_id: int) -> None:
    await queries.rows("DELETE FROM removals WHERE guild_id = ?", guild_id)


async def delete(queries: Queries, guild_id: int) -> None:
    """The server's games, results, leagues and settings, and every map that nothing else names."""
    for table in _BY_GAME:
        sql = f"DELETE FROM {table} WHERE game_id IN ({_ITS_GAMES})"
        await queries.rows(sql, guild_id, guild_id)
    await queries.rows(f"DELETE FROM games WHERE id IN ({_ITS_GAMES})", guild_id, guild_id)
    its_leagues = "SELECT id FROM leagues WHERE guild_id = ?"
    await queries.rows(f"DELETE FROM league_members WHERE league_id IN ({its_leagues})", guild_id)
    for table in ("leagues", "outbox", "posts", "records", "removals", "servers"):
        await queries.rows(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
    await queries.rows(
        "DELETE FROM maps"
        " WHERE NOT EXISTS (SELECT 1 FROM servers WHERE instr(settings, CAST(digest AS BLOB)))"
        " AND NOT EXISTS (SELECT 1 FROM leagues WHERE instr(snapshot, CAST(digest AS BLOB)))"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE instr(snapshot, CAST(digest AS BLOB)))"
    )
