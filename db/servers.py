"""Servers' settings, and the maps that they have added."""

from db.database import Queries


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
