"""`riskbot playground`: the real bot on an offline Discord, in the browser."""

import asyncio
import logging
import signal
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.cli.logs import start_logging
from bot.service.table_options import read_game
from bot.settings import SettingError, read_settings

_SEATS = ("North", "East", "South")


@click.command()
@click.option("--game", default="classic", help="The game that is ready to play.")
@click.option("--rules", default="", help="Its options, such as 'setup=deal fog=on'.")
@click.option("--port", type=click.IntRange(1, 65535), help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def playground(game: str, rules: str, port: int | None, no_browser: bool) -> None:
    """The real bot on an offline Discord, in the browser. Nothing is kept."""
    if not find_spec("simcord"):
        raise SettingError("The playground needs its extra: pip install 'riskbot[playground]'.")
    start_logging(logging.WARNING)
    # simcord makes a client of its own with no intents, and discord.py warns of that.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    # simcord makes a client with no intents, to look inside it, and discord.py warns of that.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    with TemporaryDirectory() as folder:
        asyncio.run(_play(Path(folder), read_game(game).name, rules, port, no_browser))


async def _play(folder: Path, game: str, rules: str, port: int | None, no_browser: bool) -> None:
    import discord
    import simcord

    from bot.chat.assembly import assemble

    bot = assemble(read_settings({"RISKBOT_DATABASE": str(folder / "playground.sqlite3")}))
    try:
        async with simcord.run(bot, settle_timeout=60, check_errors=False) as env:
            guild = env.create_guild("Playground")
            channel = guild.create_text_channel("risk")
            role = guild.create_role(
                "Moderator", permissions=discord.Permissions(manage_guild=True)
            )
            players = [guild.add_member(env.create_user(name), roles=[role]) for name in _SEATS]
            lobby = (await players[0].slash(channel, "risk new", game=game, rules=rules)).response
            assert lobby
            if lobby.ephemeral:
                raise SettingError(lobby.content)
            for player in players[1:]:
                await player.click(lobby, label="Join")
            started = (await players[0].click(lobby, label="Start")).response
            if started and started.ephemeral:
                raise SettingError(started.content)
            on_turn = [seat.user for seat in (await bot.tables.at(channel.id)).waiting_seats]
            players.sort(key=lambda player: player.id not in on_turn)
            async with env.preview(
                channel, viewers=players, layout="channel", port=port
            ) as preview:
                click.echo(f"The playground is at {preview.url}")
                click.echo("Tap Take my turn, or type / for commands. Ctrl-C stops it.")
                if not no_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                closed = asyncio.ensure_future(preview.wait_closed())
                with suppress(NotImplementedError):
                    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
                with suppress(asyncio.CancelledError):
                    await closed
    except simcord.SetupError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        raise SettingError(f"Port {port} is taken, or not allowed. Choose another.") from error
    finally:
        await bot.close()
