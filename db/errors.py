"""What can go wrong with the database, in words for whoever hosts the bot."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DAMAGED = "The database is damaged. Put a sound backup back with `riskbot restore`."
NOT_A_DATABASE = (
    "That file is damaged, or is not a database. "
    "Check the path, or put a sound backup back with `riskbot restore`."
)
READ_ONLY = "The database is read-only. Allow writing to it and to its folder."

_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk that holds the database is full. Free some space.",
    sqlite3.SQLITE_IOERR: "The database cannot be written: its disk may be full or failing.",
    sqlite3.SQLITE_BUSY: "Another program has locked the database. Close that program.",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Check its path and permissions.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: NOT_A_DATABASE,
}


class StoreError(Exception):
    """The database cannot do its job. The text says why, and what to do."""


class ConflictError(StoreError):
    """Somebody else wrote first."""


class NotOursError(StoreError):
    """The database is another program's, or a newer release's."""


def explained(error: sqlite3.Error) -> Exception:
    """A StoreError where the cause is outside the program. Anything else is a bug, and stays."""
    cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return StoreError(cause) if cause else error


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Whatever goes wrong with this file becomes a StoreError that starts with its path."""
    try:
        yield
    except StoreError as error:
        raise type(error)(f"{path}: {error}") from error
    except sqlite3.Error as error:
        raise StoreError(f"{path}: {explained(error)}") from error
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror or error}.") from error
    except UnicodeError as error:
        # SQLite's complaint about a damaged schema quotes the damage.
        raise StoreError(f"{path}: {DAMAGED}") from error
