"""What the bot notes about itself and its clock: its outages, and a few named facts."""

from db.database import Queries


async def get(queries: Queries, name: str) -> str | None:
    value: str | None = await queries.value("SELECT value FROM facts WHERE name = ?", name)
    return value


async def put(queries: Queries, name: str, value: str) -> None:
    await queries.rows("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


async def starting_with(queries: Queries, prefix: str) -> list[str]:
    return await queries.column("SELECT name FROM facts WHERE instr(name, ?) = 1", prefix)


async def remove(queries: Queries, name: str) -> None:
    await queries.rows("DELETE FROM facts WHERE name = ?", name)


async def outages(queries: Queries) -> list[tuple[float, float]]:
    return await queries.rows("SELECT * FROM outages ORDER BY began")


async def add_outage(queries: Queries, began: float, ended: float, forget_before: float) -> None:
    await queries.rows("DELETE FROM outages WHERE ended < ?", forget_before)
    await queries.rows("INSERT INTO outages VALUES (?, ?)", began, ended)


async def forget_outages(queries: Queries) -> None:
    await queries.rows("DELETE FROM outages")


async def pull_back(queries: Queries, now: float) -> None:
    """Nothing has happened after now, and whatever was put off is looked at again."""
    for sql in (
        "UPDATE games SET updated_at = ? WHERE updated_at > ?",
        "UPDATE games SET wake_at = ? WHERE wake_at > ? AND set_aside",
        "UPDATE results SET finished_at = ? WHERE finished_at > ?",
        "UPDATE lapses SET at = ? WHERE at > ?",
        "UPDATE outbox SET due_at = ? WHERE due_at > ?",
    ):
        await queries.rows(sql, now, now)


async def follow_step(queries: Queries, seconds: float) -> None:
    """A step of the system clock brings no server's deletion nearer, nor puts it off."""
    await queries.rows("UPDATE removals SET delete_at = delete_at + ?", seconds)
