"""Servers' settings, and the maps that they have added."""

from db.database import Queries

_BY_GAME = ("members", "entries", "checkpoints", "map_posts", "lobby_posts", "outbox", "results")


async def settings(queries: Queries, guild_id: int) -> bytes | None:
    sql = "SELECT settings FROM servers WHERE guild_id = ?"
    data: bytes | None = await queries.value(sql, guild_id)
    return data


async def set_settings(queries: Queries, guild_id: int, data: bytes) -> None:
    await queries.rows("INSERT OR REPLACE INTO servers VALUES (?, ?)", guild_id, data)


async def map_data(queries: Queries, digest: str) -> bytes | None:
    data: bytes | None = await queries.value("SELECT data FROM maps WHERE digest = ?", digest)
    return data


async def add_map(queries: Queries, digest: str, data: bytes) -> None:
    await queries.rows("INSERT OR IGNORE INTO maps VALUES (?, ?)", digest, data)


async def count_games(queries: Queries, guild_id: int) -> int:
    return int(await queries.value("SELECT count(*) FROM games WHERE guild_id = ?", guild_id))


async def delete(queries: Queries, guild_id: int) -> None:
    """The server's games, results, leagues and settings, and every map that nothing else names."""
    # Otherwise the deleted text stays in the file's free pages.
    await queries.rows("PRAGMA secure_delete = ON")
    for table in _BY_GAME:
        its_games = "SELECT id FROM games WHERE guild_id = ?"
        await queries.rows(f"DELETE FROM {table} WHERE game_id IN ({its_games})", guild_id)
    its_leagues = "SELECT id FROM leagues WHERE guild_id = ?"
    await queries.rows(f"DELETE FROM league_members WHERE league_id IN ({its_leagues})", guild_id)
    for table in ("games", "leagues", "records", "servers"):
        await queries.rows(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
    await queries.rows(
        "DELETE FROM maps"
        " WHERE NOT EXISTS (SELECT 1 FROM servers WHERE instr(settings, CAST(digest AS BLOB)))"
        " AND NOT EXISTS (SELECT 1 FROM leagues WHERE instr(snapshot, CAST(digest AS BLOB)))"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE instr(snapshot, CAST(digest AS BLOB)))"
    )
