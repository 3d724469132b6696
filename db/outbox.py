"""Deliveries that have still to be sent. Those of one lane go in order."""

from typing import NamedTuple

from db.database import Queries

# While a delivery is being retried, later ones to the same lane wait behind it.
_NOT_HELD_UP = (
    "NOT EXISTS (SELECT 1 FROM outbox AS earlier"
    " WHERE earlier.lane = outbox.lane AND earlier.id < outbox.id AND earlier.attempts > 0)"
)
# The user whom a delivery is for, whatever its lane.
_TEXT = "CAST(letter AS TEXT)"
ADDRESSEE = f"CASE WHEN json_valid({_TEXT}) THEN json_extract({_TEXT}, '$.user') END"


class DeliveryRow(NamedTuple):
    id: int
    game_id: int | None
    lane: int
    due_at: float
    attempts: int
    delivery: bytes
    # Of a delivery that is about no game.
    guild_id: int | None


async def add(
    queries: Queries, game_id: int | None, lane: int, due: float, letter: bytes, guild_id: int = 0
) -> int:
    sql = "INSERT INTO outbox (game_id, lane, due_at, letter, guild_id) VALUES (?, ?, ?, ?, ?)"
    return await queries.insert(sql, game_id, lane, due, letter, guild_id or None)


async def next_lanes(queries: Queries, limit: int, but: list[int]) -> list[tuple[int, float]]:
    """The lane of each of the earliest deliveries, and when it is due."""
    return await queries.rows(
        "SELECT lane, due_at FROM outbox WHERE lane NOT IN (SELECT value FROM json_each(?))"
        f" AND {_NOT_HELD_UP} ORDER BY due_at LIMIT ?",
        *(str(but), limit),
    )


async def first_due(queries: Queries, lane: int, now: float) -> DeliveryRow | None:
    sql = f"SELECT * FROM outbox WHERE lane = ? AND due_at <= ? AND {_NOT_HELD_UP} ORDER BY id"
    rows = await queries.rows(f"{sql} LIMIT 1", lane, now)
    return DeliveryRow(*rows[0]) if rows else None


async def postpone(queries: Queries, delivery_id: int, due_at: float, attempts: int) -> None:
    sql = "UPDATE outbox SET due_at = ?, attempts = ? WHERE id = ?"
    await queries.rows(sql, due_at, attempts, delivery_id)


async def hasten(queries: Queries, user_id: int, now: float) -> None:
    """Make a user's DMs due, and the pings for them that are held in a channel's name."""
    await queries.rows(
        "UPDATE outbox SET due_at = ?"
        f" WHERE due_at > ? AND (lane = ? OR (attempts = 0 AND {ADDRESSEE} = ?))",
        *(now, now, user_id, user_id),
    )


async def remove(queries: Queries, delivery_id: int) -> None:
    await queries.change("DELETE FROM outbox WHERE id = ?", delivery_id)


async def remove_others_like(queries: Queries, delivery_id: int) -> None:
    """Remove the deliveries that say the same in the same lane, of the same game or of none."""
    await queries.rows(
        "DELETE FROM outbox WHERE id IN (SELECT other.id FROM outbox AS own JOIN outbox AS other"
        " USING (lane, letter) WHERE own.id = ? AND other.id != own.id"
        " AND (other.game_id IS NULL OR other.game_id = own.game_id))",
        delivery_id,
    )
