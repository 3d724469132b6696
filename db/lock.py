"""One bot to a database.

The lock is a transaction on an empty SQLite file beside it. SQLite takes that from the operating
system, on every platform, so it ends with the process however that ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from db.errors import StoreError, naming
from db.inspection import beside

# Long enough to outlast `is_in_use`, which holds the lock for an instant.
_PATIENCE_SECONDS = 0.2


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Keeps out only those who ask for the same. The file stays: removing it would be a race."""
    with naming(database):
        database.parent.mkdir(parents=True, exist_ok=True)
        connection = _take(beside(database, ".lock"))
    if connection is None:
        raise StoreError(f"Another riskbot is already running on {database}. Stop it first.")
    with closing(connection):
        yield


def is_in_use(database: Path) -> bool:
    lock = beside(database, ".lock")
    with naming(database):
        if not lock.exists():
            return False
        if connection := _take(lock):
            connection.close()
    return connection is None


def _take(lock: Path) -> sqlite3.Connection | None:
    connection = sqlite3.connect(lock, timeout=_PATIENCE_SECONDS, isolation_level=None)
    try:
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise
    return connection
