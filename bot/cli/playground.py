"""`riskbot playground`: the real bot on an offline Discord, in the browser."""

import asyncio
import logging
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.cli.logs import start_logging
from bot.settings import SettingError


@click.command()
@click.option("--game", default="classic", help="The game that is ready to play.")
@click.option("--rules", default="", help="Its options, such as 'setup=deal fog=on'.")
@click.option("--people", type=click.IntRange(1, 6), default=1, help="Seats that you play.")
@click.option(
    "--computers",
    type=click.IntRange(0, 5),
    help="By default two against one person, and any more that the rules need.",
)
@click.option("--language", default="en", help="What everybody reads, such as de or pt-BR.")
@click.option("--empty", is_flag=True, help="Start with no game, at the bot's hello.")
@click.option("--port", type=click.IntRange(1, 65535), help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def playground(
    game: str,
    rules: str,
    people: int,
    computers: int | None,
    language: str,
    empty: bool,
    port: int | None,
    no_browser: bool,
) -> None:
    """The real bot on an offline Discord, in the browser. Nothing is kept."""
    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise SettingError("The playground needs its extra: pip install 'riskbot[playground]'.")
    start_logging(logging.WARNING)
    # simcord makes a client with no intents, to look inside it, and discord.py warns of that.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    # Imported here, so that `riskbot --help` works without the extra.
    from aiohttp import web

    from bot.chat.languages import read_language
    from bot.playground.first_game import open_game
    from bot.playground.offline_server import open_server
    from bot.playground.web import application

    code = read_language(language)

    async def play(folder: Path, listener: socket.socket) -> None:
        stopped = asyncio.Event()
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
        async with open_server(folder, people) as server:
            await server.speak(code)
            await (server.invite_bot() if empty else open_game(server, game, rules, computers))
            runner = web.AppRunner(application(server), access_log=None)
            await runner.setup()
            try:
                await web.SockSite(runner, listener).start()
                _announce(f"http://127.0.0.1:{listener.getsockname()[1]}/", no_browser)
                await stopped.wait()
            finally:
                await runner.cleanup()

    with _listen(port or 0) as listener, TemporaryDirectory() as folder:
        asyncio.run(play(Path(folder), listener))


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise SettingError(f"Port {port} is taken, or not allowed. Choose another.") from error


def _announce(address: str, no_browser: bool) -> None:
    click.echo(f"The playground is at {address}")
    click.echo("Tap Take my turn, or type / for commands. Ctrl-C stops it.")
    if not no_browser:
        # With some browsers this returns only when they close.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
