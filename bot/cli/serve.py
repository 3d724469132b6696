"""`riskbot serve`."""

import asyncio
import logging
import signal
from contextlib import suppress

import click

from bot.cli.daily_backups import keep_daily_backups
from bot.cli.logs import start_logging
from bot.settings import HOW_TO_GET_A_TOKEN, SettingError, Settings, environment, read_settings
from db.inspection import require_writable, version_of
from db.lock import sole_use

_BAD_TOKEN = f"Discord refused DISCORD_TOKEN. {HOW_TO_GET_A_TOKEN}"
_AUTHENTICATION_FAILED = 4004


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
    import discord

    from bot.chat.assembly import assemble
    from bot.chat.failures import TRANSIENT, cause_of

    async with assemble(settings, sharded=True) as bot:
        # Before logging in, because Discord rations logins.
        await bot.database.open()
        backups = asyncio.create_task(keep_daily_backups(settings.database))
        connection = asyncio.ensure_future(bot.start(token))
        # A signal cancels only the wait: discord.py swallows a cancellation while it reconnects.
        running = asyncio.shield(connection)
        for stop in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
        try:
            await running
        except discord.LoginFailure:
            raise SettingError(_BAD_TOKEN) from None
        except discord.ConnectionClosed as closed:
            if closed.code == _AUTHENTICATION_FAILED:
                raise SettingError(_BAD_TOKEN) from None
            # Such as 4011, for more shards: starting again asks Discord how many.
            raise click.ClickException(f"Discord hung up, with code {closed.code}.") from closed
        except (discord.HTTPException, discord.GatewayNotFound, *TRANSIENT) as error:
            # Exits with 1, not 2: it is nobody's mistake, and a service manager should try again.
            raise click.ClickException(f"Discord cannot be reached: {cause_of(error)}") from error
        except asyncio.CancelledError:
            logging.getLogger(__name__).info("Stopping")
        finally:
            connection.cancel()
            backups.cancel()
