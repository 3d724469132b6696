"""Looking a database over without writing to it, or beside it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from db import schema
from db.errors import DAMAGED, NOT_A_DATABASE, READ_ONLY, NotOursError, StoreError, naming

_SMALLEST_DATABASE = 512


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def version_of(path: Path, *, every_page: bool = True) -> int:
    """0 if there is no database yet. Refuses one that is damaged, foreign or newer."""
    _require_capable_sqlite()
    with naming(path):
        if not path.exists():
            return 0
        # SQLite takes a file of one byte for an empty database, and would write over it.
        if not path.is_file() or 0 < path.stat().st_size < _SMALLEST_DATABASE:
            raise StoreError(NOT_A_DATABASE)
        with closing(_reader(path)) as reader:
            version = _own_version(reader)
            if every_page and reader.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise StoreError(DAMAGED)
        return version


def _require_capable_sqlite() -> None:
    try:
        with closing(sqlite3.connect(":memory:")) as trial:
            trial.execute("SELECT * FROM json_each('[]'), pragma_user_version")
    except sqlite3.OperationalError as error:
        raise StoreError(
            f"This Python's SQLite, {sqlite3.sqlite_version}, lacks the JSON functions. "
            "Install a Python whose SQLite has them, as every one from 3.38 does."
        ) from error


def _reader(path: Path) -> sqlite3.Connection:
    # Without a write-ahead log nobody has it open, and a mere `mode=ro` would leave a log behind.
    mode = "mode=ro" if beside(path, "-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)


def _own_version(reader: sqlite3.Connection) -> int:
    version, application, tables = reader.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if (version or application or tables) and application != schema.APPLICATION_ID:
        raise NotOursError("That database belongs to another program. Choose another file.")
    if version > len(schema.migrations()):
        raise NotOursError("The database was written by a newer riskbot. Upgrade to open it.")
    return int(version)


def require_writable(path: Path) -> None:
    """SQLite opens a read-only database without a word, and fails only at the first write."""
    with naming(path):
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if not folder.is_dir():
            raise StoreError(f"{folder} is not a folder. Choose another place.")
        files = [beside(path, ending) for ending in ("", "-wal", "-shm", ".lock")]
        if not all(os.access(each, os.W_OK) for each in (folder, *files) if each.exists()):
            raise StoreError(READ_ONLY)
