"""Games' logs, with the position after each entry, and named checkpoints in them."""

import zlib
from typing import NamedTuple

from db.database import Queries

_COLUMNS = "number, follows, by_user, about_user, record"


class EntryRow(NamedTuple):
    number: int
    follows: int
    by_user: int | None
    about_user: int | None
    record: bytes


async def add(queries: Queries, game_id: int, row: EntryRow, position: bytes | None) -> None:
    packed = zlib.compress(position, 1) if position else None
    await queries.rows("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", game_id, *row, packed)


async def between(queries: Queries, game_id: int, first: int, last: int) -> list[EntryRow]:
    sql = f"SELECT {_COLUMNS} FROM entries WHERE game_id = ? AND number BETWEEN ? AND ?"
    rows = await queries.rows(f"{sql} ORDER BY number", game_id, first, last)
    return [EntryRow(*row) for row in rows]


async def line(queries: Queries, game_id: int, head: int, after: int, limit: int) -> list[EntryRow]:
    """The entries that led to the head, oldest first: what was rolled back is left out."""
    rows = await queries.rows(
        "WITH RECURSIVE line (step) AS (VALUES (?) UNION ALL SELECT follows FROM entries, line"
        "  WHERE game_id = ? AND number = step AND follows > ? LIMIT ?)"
        f" SELECT {_COLUMNS} FROM line CROSS JOIN entries"
        " WHERE game_id = ? AND number = step AND number > ? ORDER BY number",
        *(head, game_id, after, limit, game_id, after),
    )
    return [EntryRow(*row) for row in rows]


async def position(queries: Queries, game_id: int, number: int) -> bytes | None:
    sql = "SELECT position FROM entries WHERE game_id = ? AND number = ?"
    packed = await queries.value(sql, game_id, number)
    return zlib.decompress(packed) if packed else None


async def positions(queries: Queries, game_id: int, numbers: list[int]) -> dict[int, bytes]:
    rows = await queries.rows(
        "SELECT number, position FROM entries WHERE game_id = ? AND position IS NOT NULL"
        " AND number IN (SELECT value FROM json_each(?))",
        *(game_id, str(numbers)),
    )
    return {number: zlib.decompress(packed) for number, packed in rows}


async def checkpoints(queries: Queries, game_id: int) -> dict[str, int]:
    sql = "SELECT name, entry FROM checkpoints WHERE game_id = ? ORDER BY entry DESC"
    return dict(await queries.rows(sql, game_id))


async def add_checkpoint(queries: Queries, game_id: int, name: str, entry: int) -> None:
    await queries.rows("INSERT INTO checkpoints VALUES (?, ?, ?)", game_id, name, entry)


async def games_with_notes_on(queries: Queries, word: str) -> list[int]:
    """The games in which somebody is named in a note that has this word in it."""
    sql = "SELECT DISTINCT game_id FROM entries INDEXED BY entries_by_user"
    rows = await queries.rows(
        f"{sql} WHERE by_user IS NOT NULL AND instr(record, CAST(? AS BLOB))", word
    )
    return [game_id for (game_id,) in rows]
