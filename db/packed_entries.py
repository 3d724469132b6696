"""A finished game's log, compressed a block of entries at a time.

One position differs little from the one before, so together they take a small part of the room.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from db.database import Queries

# Stored blocks depend on this: the first starts at entry 1, the next at 101, and so on.
_BLOCK = 100


class Whole(NamedTuple):
    """An entry with the position after it, and without the people in it."""

    number: int
    follows: int
    record: bytes
    position: bytes | None


class Block(NamedTuple):
    first: int
    records: bytes
    positions: bytes


def blocks_of(log: Sequence[Whole]) -> list[Block]:
    """`log` is every entry from the first. This takes a while, and touches no database."""
    parts = (log[start : start + _BLOCK] for start in range(0, len(log), _BLOCK))
    return [
        Block(
            part[0].number,
            _compress(b"%d %b" % (each.follows, each.record) for each in part),
            _compress(each.position or b"" for each in part),
        )
        for part in parts
    ]


def _compress(lines: Iterable[bytes]) -> bytes:
    # JSON as it is stored has no line break in it.
    return zlib.compress(b"\n".join(lines), 9)


def _lines(first: int, blob: bytes) -> Iterator[tuple[int, bytes]]:
    return enumerate(zlib.decompress(blob).split(b"\n"), start=first)


async def add(queries: Queries, game_id: int, blocks: Sequence[Block]) -> None:
    rows = [(game_id, *block) for block in blocks]
    await queries.for_each("INSERT INTO packed_entries VALUES (?, ?, ?, ?)", rows)


async def records(
    queries: Queries, game_id: int, first: int, last: int
) -> list[tuple[int, int, bytes]]:
    """Those entries' numbers, the entries that they follow, and their records."""
    sql = "SELECT first, records FROM packed_entries WHERE game_id = ? AND first BETWEEN ? AND ?"
    blocks = await queries.rows(f"{sql} ORDER BY first", game_id, first - _BLOCK + 1, last)
    lines = ((number, line.split(b" ", 1)) for block in blocks for number, line in _lines(*block))
    return [(n, int(follows), record) for n, (follows, record) in lines if first <= n <= last]


async def positions(queries: Queries, game_id: int, numbers: Iterable[int]) -> dict[int, bytes]:
    wanted = set(numbers)
    blocks = await queries.rows(
        "SELECT first, positions FROM packed_entries WHERE game_id = ?"
        " AND first IN (SELECT value FROM json_each(?))",
        *(game_id, str(list({number - (number - 1) % _BLOCK for number in wanted}))),
    )
    return {n: line for block in blocks for n, line in _lines(*block) if line and n in wanted}


async def take(queries: Queries, game_id: int) -> list[Whole]:
    """Remove the game's blocks, and return what they held."""
    found = await records(queries, game_id, 1, 2**62)
    after = await positions(queries, game_id, (number for number, _, _ in found))
    await queries.rows("DELETE FROM packed_entries WHERE game_id = ?", game_id)
    return [Whole(*each, after.get(each[0])) for each in found]
