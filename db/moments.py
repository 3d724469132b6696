"""The times that are kept outside games' snapshots, for when the system clock has stepped."""

from db.database import Queries


async def pull_back(queries: Queries, now: float) -> None:
    """Nothing has happened after now, and whatever was put off is looked at again."""
    for sql in (
        "UPDATE games SET updated_at = ? WHERE updated_at > ?",
        "UPDATE games SET wake_at = ? WHERE wake_at > ? AND set_aside",
        "UPDATE results SET finished_at = ? WHERE finished_at > ?",
        "UPDATE outbox SET due_at = ? WHERE due_at > ?",
    ):
        await queries.rows(sql, now, now)


async def follow_step(queries: Queries, seconds: float) -> None:
    """A step of the system clock brings no server's deletion nearer, nor puts it off."""
    await queries.rows("UPDATE removals SET delete_at = delete_at + ?", seconds)
