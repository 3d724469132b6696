"""Bringing a database up to this release's schema."""

from importlib.resources import files

import aiosqlite

from db.errors import StoreError

# "RISK", so that another program's database is never mistaken for ours.
APPLICATION_ID = 0x5249534B


def migrations() -> list[str]:
    """The first takes an empty database to version 1."""
    scripts = sorted((files("db") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def version_of(connection: aiosqlite.Connection) -> int:
    """Refuses a database that this release must leave alone."""
    ((version, application, tables),) = await connection.execute_fetchall(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if tables and application != APPLICATION_ID:
        raise StoreError("That database belongs to another program. Choose another file.")
    if version > len(migrations()):
        raise StoreError("The database was written by a newer riskbot. Upgrade to open it.")
    return int(version)


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, script in list(enumerate(migrations(), start=1))[version:]:
        # executescript commits first, so each script carries its own transaction.
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script};"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT"
        )
