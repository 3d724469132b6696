"""Leagues' snapshots, and finding them."""

from collections.abc import Iterable
from typing import NamedTuple

from db.database import Queries


class LeagueRow(NamedTuple):
    id: int
    channel_id: int
    is_open: bool
    snapshot: bytes


async def _found(queries: Queries, condition: str, *values: object) -> list[LeagueRow]:
    rows = await queries.rows(
        f"SELECT id, channel_id, is_open, snapshot FROM leagues WHERE {condition}", *values
    )
    return [LeagueRow(*row) for row in rows]


async def by_id(queries: Queries, league_id: int) -> LeagueRow | None:
    return next(iter(await _found(queries, "id = ?", league_id)), None)


async def in_guild(queries: Queries, guild_id: int, limit: int) -> list[LeagueRow]:
    """The open ones first, and then the newest."""
    return await _found(
        queries, "guild_id = ? ORDER BY is_open DESC, id DESC LIMIT ?", guild_id, limit
    )


async def of_member(queries: Queries, user_id: int) -> list[int]:
    return await queries.column("SELECT league_id FROM league_members WHERE user_id = ?", user_id)


async def add(queries: Queries, guild_id: int, channel_id: int, snapshot: bytes) -> int:
    sql = "INSERT INTO leagues (guild_id, channel_id, is_open, snapshot) VALUES (?, ?, 1, ?)"
    return await queries.insert(sql, guild_id, channel_id, snapshot)


async def save(queries: Queries, league_id: int, is_open: bool, snapshot: bytes) -> None:
    sql = "UPDATE leagues SET is_open = ?, snapshot = ? WHERE id = ?"
    await queries.rows(sql, is_open, snapshot, league_id)


async def change_members(
    queries: Queries, league_id: int, joined: Iterable[int], left: Iterable[int]
) -> None:
    for user_id in joined:
        sql = "INSERT OR IGNORE INTO league_members SELECT ?, id FROM leagues WHERE id = ?"
        await queries.rows(sql, user_id, league_id)
    for user_id in left:
        sql = "DELETE FROM league_members WHERE user_id = ? AND league_id = ?"
        await queries.rows(sql, user_id, league_id)
