"""The backups that `serve` makes by itself, and deletes when they have had their time."""

import asyncio
import logging
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from db.backups import BACKUP_CHECK_INTERVAL, back_up_daily, delete_backup, expired_backups
from db.errors import StoreError

log = logging.getLogger(__name__)


async def keep_daily_backups(database: Path, logged_in: asyncio.Event) -> NoReturn:
    """Delete old backups at once, and from the login on make new ones and delete old ones."""
    _delete_expired(database)
    # A start that fails makes no backup, so its cause is all that it prints.
    await logged_in.wait()
    while True:
        await asyncio.to_thread(_back_up, database)
        await asyncio.to_thread(_delete_expired, database)
        await asyncio.sleep(BACKUP_CHECK_INTERVAL.total_seconds())


def _back_up(database: Path) -> None:
    try:
        if made := back_up_daily(database, datetime.now(UTC).date()):
            log.info("Backed up the database to %s", made)
    except StoreError as error:
        log.error("The daily backup failed, and will be tried again in an hour: %s", error)


def _delete_expired(database: Path) -> None:
    try:
        expired = expired_backups(database, datetime.now(UTC))
    except StoreError as error:
        log.error("Could not look for old backups to delete: %s", error)
        return
    for path in expired:
        try:
            delete_backup(path)
            log.info("Deleted the old backup %s", path)
        except StoreError as error:
            log.error("Could not delete an old backup: %s", error)
