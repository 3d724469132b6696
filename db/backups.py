"""Copies of the database. These block, so a running bot calls them in a thread."""

import glob
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import mkstemp

from db.errors import StoreError, naming
from db.inspection import beside, version_of

# The bot looks for backups to make and to delete this often.
BACKUP_CHECK_INTERVAL = timedelta(hours=1)
# docs/privacy.md promises these times: what was deleted from the database lives on in its copies.
_DAILY_LIFETIME = timedelta(weeks=1)
_LONGEST_LIFETIME = timedelta(weeks=4) - BACKUP_CHECK_INTERVAL
# How the name ends of the folder in which a restore makes its copy ready.
RESTORING = ".restoring"
# What SQLite keeps beside a database. Left beside another one, they would corrupt it.
_COMPANIONS = ("-wal", "-shm", "-journal")
_PARTIAL = ".partial"
_REPLACED = "replaced-%Y%m%d-%H%M%S-%f"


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


def _has_daily_backup(database: Path, day: date) -> bool:
    return (folder_of(database) / _labelled(database, str(day))).exists()


def back_up_daily(database: Path, today: date) -> Path | None:
    """Make today's backup. None if today already has one."""
    folder = folder_of(database)
    with naming(folder):
        if _has_daily_backup(database, today):
            return None
        # Left by a bot that was killed in the middle of a backup.
        for litter in folder.glob(f"{glob.escape(database.stem)}-????-??-??*{_PARTIAL}"):
            litter.unlink()
    return _keep(database, str(today))


def expired_backups(database: Path, now: datetime) -> list[Path]:
    """The copies that riskbot made by itself, and that have had their time.

    Until today's backup is made, only the four weeks count: the old ones may be all there is.
    """
    with naming(database.parent):
        has_todays = _has_daily_backup(database, now.date())
        return sorted(
            path
            for path, made, lifetime in _automatic_copies(database)
            # A date far in the future was read from a wrong clock.
            if now - made >= _LONGEST_LIFETIME or (has_todays and abs(now - made) >= lifetime)
        )


def _automatic_copies(database: Path) -> Iterator[tuple[Path, datetime, timedelta]]:
    """Each with the time when it was made, and how long it is kept."""
    backups = folder_of(database)
    for path, day in _with_label(database, backups, r"\d{4}-\d\d-\d\d"):
        with suppress(ValueError):
            yield path, datetime.fromisoformat(day).replace(tzinfo=UTC), _DAILY_LIFETIME
    for path, _ in _with_label(database, backups, r"schema-\d+"):
        yield path, _modified_at(path), _LONGEST_LIFETIME
    # By its name, because the file's own time is that of the last move in it.
    for path, label in _with_label(database, database.parent, r"replaced-\d{8}-\d{6}-\d{6}"):
        with suppress(ValueError):
            yield path, datetime.strptime(label, _REPLACED).replace(tzinfo=UTC), _LONGEST_LIFETIME
    # Left by a restore that was killed.
    for folder in database.parent.glob(f"tmp*{RESTORING}"):
        if any(folder.glob(f"{glob.escape(database.name)}*")):
            yield folder, _modified_at(folder), _LONGEST_LIFETIME


def _with_label(database: Path, folder: Path, label: str) -> Iterator[tuple[Path, str]]:
    """The copies whose label fits that pattern, with their companions and unfinished tries."""
    stem, suffix = re.escape(database.stem), re.escape(database.suffix)
    endings = "|".join([*_COMPANIONS, rf"\.\w+{re.escape(_PARTIAL)}"])
    for path in folder.glob("*"):
        if named := re.fullmatch(f"{stem}-({label}){suffix}(?:{endings})?", path.name):
            yield path, named[1]


def _modified_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.lstat().st_mtime, UTC)


def delete_backup(path: Path) -> None:
    with naming(path):
        if path.name.endswith(RESTORING):
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def swap_in(replacement: Path, database: Path, now: datetime) -> Path | None:
    """Nobody may have either open. Returns where the replaced database is kept, if any."""
    with naming(database):
        kept = database.with_name(_labelled(database, now.strftime(_REPLACED)))
        for ending in (*_COMPANIONS, ""):
            if beside(database, ending).exists():
                beside(database, ending).rename(beside(kept, ending))
        replacement.rename(database)
        return kept if kept.exists() else None
