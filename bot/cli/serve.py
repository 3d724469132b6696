"""`riskbot serve`."""

import asyncio
import logging
import signal
from contextlib import suppress

import click

from bot.settings import SettingError, Settings, environment, read_settings

_HOW_TO_GET_A_TOKEN = (
    "At https://discord.com/developers/applications make an application, open Bot, choose "
    "Reset Token, and put DISCORD_TOKEN=the-token in the environment or in .env."
)


def start_logging(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Below INFO these libraries log whole messages and rows, with hidden cards and tokens in them.
    for library in ("discord", "aiosqlite", "PIL"):
        logging.getLogger(library).setLevel(max(level, logging.INFO))
    # It warns that voice cannot work, which this bot never uses.
    logging.getLogger("discord.client").addFilter(lambda line: "voice" not in line.getMessage())


@click.command()
def serve() -> None:
    """Connect to Discord."""
    settings = read_settings(environment())
    if not settings.token:
        raise SettingError(f"DISCORD_TOKEN is not set. {_HOW_TO_GET_A_TOKEN}")
    start_logging(settings.log_level)
    asyncio.run(_serve(settings, settings.token))


async def _serve(settings: Settings, token: str) -> None:
    # Imported here, so that the commands which need no Discord start quickly.
    import discord

    from bot.chat.assembly import assemble

    async with assemble(settings, sharded=True) as bot:
        running = asyncio.ensure_future(bot.start(token))
        for stop in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
        try:
            await running
        except discord.LoginFailure:
            raise SettingError(f"Discord refused DISCORD_TOKEN. {_HOW_TO_GET_A_TOKEN}") from None
        except asyncio.CancelledError:
            logging.getLogger(__name__).info("Stopping")
