"""Copies of the database. These block, so a running bot calls them in a thread."""

import glob
import os
import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from tempfile import mkstemp

from db.errors import StoreError, naming
from db.inspection import beside, version_of

DAILY_BACKUPS = 7
# What SQLite keeps beside a database. Left beside another one, they would corrupt it.
_COMPANIONS = ("-wal", "-shm", "-journal")
_PARTIAL = ".partial"


def back_up(database: Path, target: Path) -> None:
    """A consistent copy, even while the bot writes. The target appears whole or not at all."""
    if not version_of(database):
        raise StoreError(f"There is no riskbot database at {database}.")
    with naming(target):
        target = Path(os.path.realpath(target))
        _require_replaceable(target, database)
        # Readable by its owner alone, because it holds the seeds of running games.
        handle, name = mkstemp(_PARTIAL, f"{target.name}.", target.parent)
        os.close(handle)
        partial = Path(name)
        try:
            _copy(database, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _require_replaceable(target: Path, database: Path) -> None:
    own = [beside(database.resolve(), ending) for ending in ("", ".lock", *_COMPANIONS)]
    if target in own or (target.exists() and target.samefile(database)):
        raise StoreError("That is the live database, or part of it. Choose another file.")
    if target.exists() and not target.is_file():
        raise StoreError("That is not an ordinary file. Choose another.")
    if any(beside(target, ending).exists() for ending in _COMPANIONS):
        raise StoreError("That is a database in use. Choose another file.")


def _copy(database: Path, target: Path) -> None:
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(target)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        # In one step, which is one read transaction: in several, each write would restart it.
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
    with target.open("rb+") as file:
        os.fsync(file.fileno())


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def _labelled(database: Path, label: str) -> str:
    return f"{database.stem}-{label}{database.suffix}"


def _keep(database: Path, label: str) -> Path:
    folder = folder_of(database)
    with naming(folder):
        folder.mkdir(exist_ok=True)
    back_up(database, target := folder / _labelled(database, label))
    return target


def back_up_before_migration(database: Path, version: int) -> Path:
    return _keep(database, f"schema-{version}")


def daily_backups(database: Path) -> list[Path]:
    """Oldest first."""
    day = "????-??-??".replace("?", "[0-9]")
    pattern = f"{glob.escape(database.stem)}-{day}{glob.escape(database.suffix)}"
    return sorted(folder_of(database).glob(pattern))


def back_up_daily(database: Path, today: date) -> Path | None:
    """None if today already has its backup. Old ones go only once the new one is safe."""
    folder = folder_of(database)
    with naming(folder):
        if (folder / _labelled(database, str(today))).exists():
            return None
        earlier = daily_backups(database)
        # Left by a bot that was killed in the middle of a backup.
        for litter in folder.glob(f"{glob.escape(database.stem)}-????-??-??*{_PARTIAL}"):
            litter.unlink()
    made = _keep(database, str(today))
    with naming(folder):
        for old in earlier[: 1 - DAILY_BACKUPS]:
            old.unlink()
    return made


def swap_in(replacement: Path, database: Path, now: datetime) -> Path | None:
    """Nobody may have either open. Returns where the replaced database is kept, if any."""
    with naming(database):
        kept = database.with_name(_labelled(database, f"replaced-{now:%Y%m%d-%H%M%S-%f}"))
        for ending in (*_COMPANIONS, ""):
            if beside(database, ending).exists():
                beside(database, ending).rename(beside(kept, ending))
        replacement.rename(database)
        return kept if kept.exists() else None
