"""Bringing a database up to this release's schema."""

from importlib.resources import files

import aiosqlite

# "RISK", so that another program's database is never mistaken for ours.
APPLICATION_ID = 0x5249534B


def migrations() -> list[str]:
    """The first takes an empty database to version 1."""
    scripts = sorted((files("db") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, script in list(enumerate(migrations(), start=1))[version:]:
        # executescript commits first, so each script carries its own transaction.
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script};"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT"
        )
