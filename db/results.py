"""Finished games' results, and the records that they add up to."""

from collections.abc import Iterable
from typing import NamedTuple

from db.database import Queries

_RECORD = "user_id, rating, games, wins, missed, luck, name"


class ResultRow(NamedTuple):
    game_id: int
    guild_id: int
    user_id: int | None
    finished_at: float
    result: bytes
    game_name: str
    rating: int
    change: int
    won: bool


class Record(NamedTuple):
    user: int
    rating: int
    games: int = 0
    wins: int = 0
    missed: int = 0
    luck: float = 0
    name: str = ""


async def add(queries: Queries, rows: Iterable[ResultRow]) -> None:
    await queries.for_each("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


async def take_all(queries: Queries) -> list[ResultRow]:
    """Remove every result, so that it can be added again. They come in the order of finishing."""
    rows = await queries.rows("SELECT * FROM results ORDER BY finished_at, game_id")
    for table in ("results", "records"):
        await queries.rows(f"DELETE FROM {table}")
    return [ResultRow(*row) for row in rows]


async def of_game(queries: Queries, game_id: int) -> list[ResultRow]:
    rows = await queries.rows("SELECT * FROM results WHERE game_id = ?", game_id)
    return [ResultRow(*row) for row in rows]


async def latest_of(queries: Queries, guild_id: int, user_id: int, limit: int) -> list[bytes]:
    return await queries.column(
        "SELECT result FROM results WHERE user_id = ? AND guild_id = ?"
        " ORDER BY finished_at DESC LIMIT ?",
        *(user_id, guild_id, limit),
    )


async def of_both(
    queries: Queries, guild_id: int, one: int, other: int
) -> list[tuple[bytes, bytes]]:
    """The two users' results in each game that both finished."""
    return await queries.rows(
        "SELECT one.result, other.result FROM results one JOIN results other USING (game_id)"
        " WHERE one.user_id = ? AND one.guild_id = ? AND +other.user_id = ?",
        *(one, guild_id, other),
    )


async def records(queries: Queries, guild_id: int, game_name: str = "") -> list[Record]:
    """Everybody's, the best first."""
    sql = f"SELECT {_RECORD} FROM records WHERE guild_id = ? AND game_name = ?"
    rows = await queries.rows(f"{sql} ORDER BY rating DESC, wins DESC", guild_id, game_name)
    return [Record(*row) for row in rows]


async def records_of(
    queries: Queries, guild_id: int, game_name: str, user_ids: Iterable[int]
) -> list[Record]:
    rows = await queries.rows(
        f"SELECT {_RECORD} FROM records WHERE guild_id = ? AND game_name = ?"
        " AND user_id IN (SELECT value FROM json_each(?))",
        *(guild_id, game_name, str(list(user_ids))),
    )
    return [Record(*row) for row in rows]


async def set_records(
    queries: Queries, guild_id: int, game_name: str, changed: Iterable[Record]
) -> None:
    rows = ((guild_id, game_name, *record) for record in changed)
    await queries.for_each(
        "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows
    )


async def unnamed(queries: Queries) -> list[tuple[int, int]]:
    """The user and the latest game of each record that has no name."""
    return await queries.rows(
        "SELECT user_id, max(game_id) FROM records JOIN results USING (guild_id, user_id)"
        " WHERE records.game_name = '' AND name = '' GROUP BY guild_id, user_id"
    )


async def set_name(queries: Queries, guild_id: int, user_id: int, name: str) -> None:
    sql = "UPDATE records SET name = ? WHERE user_id = ? AND +guild_id = ?"
    await queries.rows(sql, name, user_id, guild_id)


async def gains(queries: Queries, guild_id: int, game_name: str, since: float) -> list[Record]:
    """As `rating`, what each player has gained since then. The best come first."""
    rows = await queries.rows(
        "SELECT user_id, sum(change), count(*), sum(won) FROM results"
        " WHERE guild_id = ? AND finished_at >= ? AND ? IN ('', game_name) AND +user_id IS NOT NULL"
        " GROUP BY +user_id ORDER BY 2 DESC, 4 DESC",
        *(guild_id, since, game_name),
    )
    names = {record.user: record.name for record in await records(queries, guild_id)}
    return [Record(*row)._replace(name=names.get(row[0], "")) for row in rows]
