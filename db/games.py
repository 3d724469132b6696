"""Games' snapshots, and finding them."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from db.database import Queries
from db.errors import ConflictError

_CHANGED = "This channel's game changed at the same moment. Try again."


class GameRow(NamedTuple):
    id: int
    guild_id: int | None
    channel_id: int
    is_open: bool
    sequence: int
    wake_at: float | None
    updated_at: float
    snapshot: bytes
    set_aside: bool = False


async def _found(queries: Queries, condition: str, *values: object) -> list[GameRow]:
    rows = await queries.rows(f"SELECT * FROM games WHERE {condition}", *values)
    return [GameRow(*row) for row in rows]


async def by_id(queries: Queries, game_id: int) -> GameRow | None:
    rows = await queries.by_key("SELECT * FROM games WHERE id = ?", game_id)
    return GameRow(*rows[0]) if rows else None


async def latest_in(queries: Queries, channel_id: int, limit: int = 1) -> list[GameRow]:
    """The open game first, if there is one, then those that ended last."""
    order = "ORDER BY is_open DESC, updated_at DESC, id DESC"
    sql = f"SELECT * FROM games WHERE channel_id = ? {order} LIMIT ?"
    return [GameRow(*row) for row in await queries.by_key(sql, channel_id, limit)]


async def open_in_guild(queries: Queries, guild_id: int) -> list[GameRow]:
    return await _found(queries, "guild_id = ? AND is_open ORDER BY updated_at", guild_id)


async def finished_in_guild(
    queries: Queries, guild_id: int, user_id: int, start: int, limit: int
) -> list[GameRow]:
    """Those that had started, the latest first. With a user id of 0, everybody's."""
    return await _found(
        queries,
        "guild_id = ? AND NOT is_open"
        " AND (EXISTS (SELECT 1 FROM packed_entries WHERE game_id = id)"
        "  OR EXISTS (SELECT 1 FROM entries WHERE game_id = id AND position IS NOT NULL))"
        " AND (? = 0 OR id IN (SELECT game_id FROM members WHERE user_id = ?))"
        " ORDER BY updated_at DESC, id DESC LIMIT ? OFFSET ?",
        *(guild_id, user_id, user_id, limit, start),
    )


async def paused_in_guild(queries: Queries, guild_id: int) -> list[GameRow]:
    """The open games in which nothing is due."""
    return await _found(queries, "guild_id = ? AND is_open AND +wake_at IS NULL", guild_id)


async def open_channels(queries: Queries) -> list[int]:
    return await queries.column("SELECT channel_id FROM games WHERE is_open")


async def of_member(queries: Queries, user_id: int, *, is_open: bool) -> list[GameRow]:
    joined = "id IN (SELECT game_id FROM members WHERE user_id = ?)"
    return await _found(queries, f"{joined} AND +is_open = ? ORDER BY id", user_id, is_open)


async def place_of(queries: Queries, game_id: int) -> tuple[int | None, int] | None:
    """A game's server and channel."""
    rows = await queries.rows("SELECT guild_id, channel_id FROM games WHERE id = ?", game_id)
    return rows[0] if rows else None


async def save(queries: Queries, row: GameRow) -> int:
    """Write a game, new if its id is 0, unless it has changed since it was read. Returns its id."""
    try:
        if not row.id:
            sql = "INSERT INTO games VALUES (NULL, ?, ?, ?, ? + 1, ?, ?, ?, ?)"
            return await queries.insert(sql, *row[1:])
        written = await queries.change(
            "UPDATE games SET guild_id = ?, channel_id = ?, is_open = ?, sequence = ? + 1,"
            " wake_at = ?, updated_at = ?, snapshot = ?, set_aside = ?"
            " WHERE id = ? AND sequence = ?",
            *(*row[1:], row.id, row.sequence),
        )
    except sqlite3.IntegrityError as error:
        raise ConflictError(_CHANGED) from error
    if not written:
        raise ConflictError(_CHANGED)
    return row.id


async def rewrite(queries: Queries, game_id: int, snapshot: bytes) -> None:
    """Replace a snapshot, for a change that makes nothing due and is no news."""
    sql = "UPDATE games SET snapshot = ?, sequence = sequence + 1 WHERE id = ?"
    await queries.rows(sql, snapshot, game_id)


async def without_guild(queries: Queries) -> list[tuple[int, int]]:
    """The games that were imported into a channel of an unknown server, each with that channel."""
    return await queries.rows("SELECT id, channel_id FROM games WHERE guild_id IS NULL")


async def set_guild(queries: Queries, game_id: int, guild_id: int) -> None:
    await queries.rows("UPDATE games SET guild_id = ? WHERE id = ?", guild_id, game_id)


async def set_aside(queries: Queries, game_id: int, retry_at: float) -> None:
    sql = "UPDATE games SET set_aside = 1, wake_at = CASE WHEN is_open THEN ? END WHERE id = ?"
    await queries.rows(sql, retry_at, game_id)


async def close(queries: Queries, game_id: int) -> None:
    """Free a game's channel and drop its deliveries, without writing its snapshot."""
    await queries.rows("UPDATE games SET is_open = 0, wake_at = NULL WHERE id = ?", game_id)
    await queries.rows("DELETE FROM outbox WHERE game_id = ?", game_id)


async def change_members(
    queries: Queries, game_id: int, joined: Iterable[int], left: Iterable[int]
) -> None:
    sql = "INSERT OR IGNORE INTO members (user_id, game_id) VALUES (?, ?)"
    for user_id in joined:
        await queries.rows(sql, user_id, game_id)
    sql = "DELETE FROM members WHERE user_id = ? AND game_id = ?"
    for user_id in left:
        await queries.rows(sql, user_id, game_id)


async def told_to(queries: Queries, game_id: int, user_id: int) -> int:
    """The last log entry that the member's DMs have told them of."""
    sql = "SELECT told_to FROM members WHERE user_id = ? AND game_id = ?"
    rows = await queries.by_key(sql, user_id, game_id)
    return int(rows[0][0] or 0) if rows else 0


async def set_told_to(queries: Queries, game_id: int, user_id: int, entry: int) -> None:
    sql = "UPDATE members SET told_to = ? WHERE user_id = ? AND game_id = ?"
    await queries.change(sql, entry, user_id, game_id)


async def next_wakes(queries: Queries, limit: int, but: list[int]) -> list[tuple[int, float]]:
    """The channels whose games need attention soonest, and when."""
    return await queries.rows(
        "SELECT channel_id, wake_at FROM games WHERE wake_at IS NOT NULL"
        " AND channel_id NOT IN (SELECT value FROM json_each(?)) ORDER BY wake_at LIMIT ?",
        *(str(but), limit),
    )
