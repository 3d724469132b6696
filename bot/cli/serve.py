"""`riskbot serve`."""

import asyncio
import signal
from contextlib import suppress
from functools import partial

import click

from bot.cli.daily_backups import keep_daily_backups
from bot.cli.logs import start_logging
from bot.settings import HOW_TO_GET_A_TOKEN, SettingError, Settings, environment, read_settings
from db.inspection import require_writable, version_of
from db.lock import sole_use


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
        asyncio.run(_serve(settings, settings.token))


async def _serve(settings: Settings, token: str) -> None:
    # Imported here, so that the commands which need no Discord start quickly.
    from bot.chat.connection import Connection, UnreachableError

    connection = Connection(settings, token, partial(keep_daily_backups, settings.database))
    for stop in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop, connection.stop)
    try:
        await connection.run()
    except UnreachableError as error:
        # Exits with 1, not 2: it is nobody's mistake, and a service manager should try again.
        raise click.ClickException(str(error)) from error
