"""Games' logs, with the position after each entry, and named checkpoints in them.

A finished game's log is packed. Every read finds that out for itself, from rows that are missing
or empty, so it does not matter when that happens.
"""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from db import packed_entries
from db.database import Queries
from db.packed_entries import Block, Whole

_COLUMNS = "number, follows, record, by_user, about_user, by_name, about_name"
_NAMES_PEOPLE = "(by_user IS NOT NULL OR about_user IS NOT NULL)"
# About a turn's entries.
_FEW = 30


class EntryRow(NamedTuple):
    number: int
    follows: int
    record: bytes
    by_user: int | None = None
    about_user: int | None = None
    by_name: str = ""
    about_name: str = ""


async def add(queries: Queries, game_id: int, row: EntryRow, position: bytes | None) -> None:
    sql = f"INSERT INTO entries (game_id, {_COLUMNS}, position) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    await queries.change(sql, game_id, *row, _compressed(position))


def _compressed(position: bytes | None) -> bytes | None:
    return zlib.compress(position, 1) if position else None


async def between(queries: Queries, game_id: int, first: int, last: int) -> list[EntryRow]:
    sql = f"SELECT {_COLUMNS} FROM entries WHERE game_id = ? AND number BETWEEN ? AND ?"
    rows = [
        EntryRow(*r) for r in await queries.rows(f"{sql} ORDER BY number", game_id, first, last)
    ]
    if rows and rows[0].record:
        return rows
    named = {row.number: row for row in rows}
    return [
        named.get(number, EntryRow(number, follows, record))._replace(record=record)
        for number, follows, record in await packed_entries.records(queries, game_id, first, last)
    ]


async def line(queries: Queries, game_id: int, head: int, after: int, limit: int) -> list[EntryRow]:
    """The entries that led to the head, oldest first: what was rolled back is left out."""
    if head <= after:
        return []
    read = queries.by_key if head - after <= _FEW else queries.rows
    found = await read(
        "WITH RECURSIVE line (step) AS (VALUES (?) UNION ALL SELECT follows FROM entries, line"
        "  WHERE game_id = ? AND number = step AND follows > ? LIMIT ?)"
        f" SELECT {_COLUMNS} FROM line CROSS JOIN entries WHERE game_id = ? AND number = step",
        *(head, game_id, after, limit, game_id),
    )
    rows = [EntryRow(*row) for row in found]
    if not rows or not rows[0].record:
        rows = []
        for row in reversed(await between(queries, game_id, after + 1, head)):
            if row.number == (rows[-1].follows if rows else head) and len(rows) != limit:
                rows.append(row)
    return sorted(rows, key=lambda row: row.number)


async def positions(queries: Queries, game_id: int, numbers: Sequence[int]) -> dict[int, bytes]:
    """By entry. One from before the game started has none."""
    read = queries.by_key if len(numbers) <= _FEW else queries.rows
    rows = await read(
        "SELECT number, position FROM entries WHERE game_id = ? AND position IS NOT NULL"
        " AND number IN (SELECT value FROM json_each(?))",
        *(game_id, str(list(numbers))),
    )
    found = {number: zlib.decompress(position) for number, position in rows}
    return found or await packed_entries.positions(queries, game_id, numbers)


async def unpacked(queries: Queries, game_id: int) -> list[Whole]:
    """The whole log, unless it is packed."""
    sql = "SELECT number, follows, record, position FROM entries WHERE game_id = ?"
    rows = await queries.rows(f"{sql} AND length(record) ORDER BY number", game_id)
    return [
        Whole(n, follows, record, at and zlib.decompress(at)) for n, follows, record, at in rows
    ]


async def rewrite(queries: Queries, game_id: int, log: Iterable[Whole]) -> None:
    """Store these records and positions as rows. The people in the entries stay as they are."""
    await queries.for_each(
        "INSERT INTO entries (game_id, number, follows, record, position) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (game_id, number)"
        " DO UPDATE SET record = excluded.record, position = excluded.position",
        [(game_id, *each[:3], _compressed(each.position)) for each in log],
    )


async def pack(queries: Queries, game_id: int, blocks: Sequence[Block]) -> None:
    """Store the whole log as these blocks, unless it has just been."""
    if await queries.value("SELECT 1 FROM packed_entries WHERE game_id = ?", game_id):
        return
    await packed_entries.add(queries, game_id, blocks)
    await queries.rows(f"DELETE FROM entries WHERE game_id = ? AND NOT {_NAMES_PEOPLE}", game_id)
    # Added afresh, because a row that is made smaller in place keeps its page to itself.
    stubs = await queries.rows(f"SELECT {_COLUMNS} FROM entries WHERE game_id = ?", game_id)
    await queries.rows("DELETE FROM entries WHERE game_id = ?", game_id)
    for stub in stubs:
        await add(queries, game_id, EntryRow(*stub)._replace(record=b""), None)


async def unpack(queries: Queries, game_id: int) -> None:
    """For a finished game whose log is about to grow again."""
    await rewrite(queries, game_id, await packed_entries.take(queries, game_id))


async def checkpoints(queries: Queries, game_id: int) -> dict[str, int]:
    sql = "SELECT name, entry FROM checkpoints WHERE game_id = ? ORDER BY entry DESC"
    return dict(await queries.rows(sql, game_id))


async def add_checkpoint(queries: Queries, game_id: int, name: str, entry: int) -> None:
    await queries.rows("INSERT INTO checkpoints VALUES (?, ?, ?)", game_id, name, entry)


async def games_with_notes_on(queries: Queries, word: str) -> list[int]:
    """The games in which somebody is named in a note that has this word in it."""
    sql = "SELECT DISTINCT game_id FROM entries INDEXED BY entries_by_user"
    return await queries.column(
        f"{sql} WHERE by_user IS NOT NULL AND instr(record, CAST(? AS BLOB))", word
    )
