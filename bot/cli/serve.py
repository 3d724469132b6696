"""`riskbot serve`, and the backups that it makes by itself."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NoReturn

import click

from bot.cli.logs import start_logging
from bot.settings import HOW_TO_GET_A_TOKEN, SettingError, Settings, environment, read_settings
from db.backups import BACKUP_CHECK_INTERVAL, back_up_daily, delete_backup, expired_backups
from db.errors import StoreError
from db.inspection import require_writable, version_of
from db.lock import sole_use

if sys.platform == "win32":
    from asyncio import run
else:
    # Its loop makes an order about 7% cheaper, but it has no Windows version.
    from uvloop import run

log = logging.getLogger(__name__)


@click.command()
def serve() -> None:
    """Connect to Discord."""
    settings = read_settings(environment())
    if not settings.token:
        raise SettingError(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
    start_logging(settings.log_level)
    # Before the lock's file is made, so that nothing is left beside what is not our database.
    version_of(settings.database, every_page=False)
    require_writable(settings.database)
    with sole_use(settings.database):
        run(_serve(settings, settings.token))


async def _serve(settings: Settings, token: str) -> None:
    # Imported here, so that the commands which need no Discord start quickly.
    from bot.chat.connection import Connection, UnreachableError

    connection = Connection(settings, token, partial(keep_daily_backups, settings.database))
    # The collector need not walk what lasts for good.
    gc.freeze()
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop, connection.stop)
    try:
        await connection.run()
    except UnreachableError as error:
        # Exits with 1, not 2: it is nobody's mistake, and a service manager should try again.
        raise click.ClickException(str(error)) from error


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
