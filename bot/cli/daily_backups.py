"""The backups that `serve` makes by itself."""

import asyncio
import logging
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from db.backups import back_up_daily
from db.errors import StoreError

log = logging.getLogger(__name__)

# Hourly, so that a failure is tried again and a machine that slept catches up.
_SECONDS_BETWEEN_LOOKS = 3600


async def keep_daily_backups(database: Path) -> NoReturn:
    while True:
        try:
            if made := await asyncio.to_thread(back_up_daily, database, datetime.now(UTC).date()):
                log.info("Backed up the database to %s", made)
        except StoreError as error:
            log.error("The daily backup failed, and will be tried again in an hour: %s", error)
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
