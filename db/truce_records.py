"""How many truces each player has kept and broken."""

from typing import NamedTuple

from db.database import Queries


class Row(NamedTuple):
    game_id: int
    seat: str
    holder: int
    guild_id: int
    user_id: int
    kept: int
    broken: int


async def put(queries: Queries, row: Row) -> None:
    await queries.rows("INSERT OR REPLACE INTO truce_records VALUES (?, ?, ?, ?, ?, ?, ?)", *row)


async def totals(
    queries: Queries, guild_id: int, user_id: int, but_game: int = 0
) -> tuple[int, int]:
    ((kept, broken),) = await queries.rows(
        "SELECT total(kept), total(broken) FROM truce_records"
        " WHERE user_id = ? AND guild_id = ? AND game_id != ?",
        *(user_id, guild_id, but_game),
    )
    return int(kept), int(broken)
