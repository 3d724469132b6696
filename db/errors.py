"""What can go wrong with the database, in words for whoever hosts the bot."""

import sqlite3

_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk that holds the database is full. Free some space.",
    sqlite3.SQLITE_IOERR: "The database cannot be written: its disk may be full or failing.",
    sqlite3.SQLITE_BUSY: "Another program has locked the database. Close that program.",
    sqlite3.SQLITE_READONLY: "The database is read-only. Allow writing to it and to its folder.",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check its path and permissions.",
    sqlite3.SQLITE_CORRUPT: "The database is damaged. Put a backup back with `riskbot restore`.",
    sqlite3.SQLITE_NOTADB: "That file is damaged, or is not a database.",
}


class StoreError(Exception):
    """The database cannot do its job. The text says why, and what to do."""


class ConflictError(StoreError):
    """Somebody else wrote first."""


def explained(error: sqlite3.Error) -> Exception:
    """A StoreError where the cause is outside the program. Anything else is a bug, and stays."""
    cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return StoreError(cause) if cause else error
