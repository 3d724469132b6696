"""Putting a backup back."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from bot.archive.importing import take_in
from bot.tables.notes import BackupRestored
from bot.tables.store import TableStore, parts_for
from db import games
from db.backups import RESTORING, back_up, swap_in
from db.database import Database
from db.errors import NotOursError, StoreError
from db.inspection import require_writable, version_of
from db.lock import sole_use


class RestoreResult(Struct, frozen=True):
    running_games: int
    # Where the database that was there before is kept.
    replaced: Path | None


async def restore_backup(backup: Path, database: Path, clock: Callable[[], float]) -> RestoreResult:
    """The copy is made ready on the side, so a failure leaves the present database in place."""
    _check_paths(backup, database)
    with sole_use(database), TemporaryDirectory(RESTORING, dir=database.parent) as folder:
        staged = Path(folder, database.name)
        back_up(backup, staged)
        async with Database(staged) as store:
            running = await _start_games_afresh(store, parts_for(store, clock)[TableStore])
        return RestoreResult(
            running, swap_in(staged, database, datetime.fromtimestamp(clock(), UTC))
        )


def _check_paths(backup: Path, database: Path) -> None:
    require_writable(database)
    if database.exists() and backup.samefile(database):
        raise StoreError(f"{backup} is the live database. Name a backup of it.")
    try:
        version_of(database, every_page=False)
    except NotOursError as error:
        raise StoreError(f"{error} To restore in its place, move it away first.") from error
    except StoreError:
        pass  # Damage is what a restore is for.


async def _start_games_afresh(database: Database, tables: TableStore) -> int:
    running = 0
    for channel in await games.open_channels(database.reads):
        if await tables.unreadable_in(channel):
            continue
        async with tables.change(channel) as change:
            if change.table.status == "playing":
                running += 1
                change.note(BackupRestored())
            take_in(change)
    return running
