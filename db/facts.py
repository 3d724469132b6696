"""What the bot notes about itself: when it was down, and a few named facts."""

from db.database import Queries


async def get(queries: Queries, name: str) -> str | None:
    value: str | None = await queries.value("SELECT value FROM facts WHERE name = ?", name)
    return value


async def put(queries: Queries, name: str, value: str) -> None:
    await queries.rows("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


async def starting_with(queries: Queries, prefix: str) -> list[str]:
    rows = await queries.rows("SELECT name FROM facts WHERE instr(name, ?) = 1", prefix)
    return [name for (name,) in rows]


async def remove(queries: Queries, name: str) -> None:
    await queries.rows("DELETE FROM facts WHERE name = ?", name)


async def outages(queries: Queries) -> list[tuple[float, float]]:
    return [tuple(row) for row in await queries.rows("SELECT * FROM outages ORDER BY began")]


async def add_outage(queries: Queries, began: float, ended: float, forget_before: float) -> None:
    await queries.rows("DELETE FROM outages WHERE ended < ?", forget_before)
    await queries.rows("INSERT INTO outages VALUES (?, ?)", began, ended)


async def forget_outages(queries: Queries) -> None:
    await queries.rows("DELETE FROM outages")
