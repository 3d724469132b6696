"""`riskbot export`, `import`, `verify` and `forget-server`."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

import click

from bot.archive.document import export_game
from bot.archive.errors import ExportError
from bot.archive.importing import checked_export, import_game
from bot.archive.verifying import verify_export
from bot.runtime.parts import Parts
from bot.settings import environment, read_settings
from bot.tables.store import TableStore, parts_for
from db import leagues, schema, servers
from db.database import Database
from db.errors import StoreError
from db.inspection import version_of
from db.lock import is_in_use

T = TypeVar("T")
_LARGEST_EXPORT = 256 * 2**20
_COPIES_IN_BACKUPS = (
    "The bot deletes its own backups of them within four weeks, or at its first start after that. "
    "Any backups and exports that you made are yours to delete."
)
_DISCORD_ID = click.IntRange(1, 2**63 - 1)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


async def _with_parts(path: Path, work: Callable[[Parts], Awaitable[T]]) -> T:
    # Opening it would migrate it, under the feet of a bot that knows only the old schema.
    if 0 < version_of(path, every_page=False) < len(schema.migrations()) and is_in_use(path):
        raise StoreError(f"An older riskbot is running on {path}. Restart it first.")
    async with Database(path) as database:
        return await work(parts_for(database, time.time))


def _existing_database() -> Path:
    path = read_settings(environment()).database
    if not version_of(path, every_page=False):
        raise StoreError(f"There is no database at {path}. Set RISKBOT_DATABASE to the bot's.")
    return path


def _read(file: Path) -> bytes:
    with file.open("rb") as opened:
        data = opened.read(_LARGEST_EXPORT + 1)
    if len(data) > _LARGEST_EXPORT:
        raise ExportError(f"{file} is over {_LARGEST_EXPORT >> 20} MB, which no export is.")
    return data


@click.command()
@click.argument("channel_id", type=_DISCORD_ID)
def export(channel_id: int) -> None:
    """Print a channel's current or last game as JSON. Works while the bot runs."""
    path = _existing_database()
    click.echo(asyncio.run(_with_parts(path, lambda parts: export_game(parts, channel_id))))


@click.command(name="import")
@click.argument("channel_id", type=_DISCORD_ID)
@click.argument("file", type=_FILE)
def import_(channel_id: int, file: Path) -> None:
    """Load an export into a channel that has no game."""
    path, incoming = read_settings(environment()).database, checked_export(_read(file))
    table = asyncio.run(
        _with_parts(path, lambda parts: import_game(parts[TableStore], channel_id, incoming))
    )
    click.echo(f"Loaded a game of {table.preset.title} into channel {channel_id}.")


@click.command()
@click.argument("file", type=_FILE)
def verify(file: Path) -> None:
    """Check every die of a finished game's export."""
    verified = verify_export(_read(file))
    click.echo(f"All {verified.dice} dice follow from the game's seeds.")
    for fingerprint in verified.fingerprints:
        click.echo(f"The channel should have been shown the fingerprint {fingerprint}")


@click.command(name="forget-server")
@click.argument("server_id", type=_DISCORD_ID)
@click.option("--yes", is_flag=True, help="Do it. Without this, only say what would go.")
def forget_server(server_id: int, yes: bool) -> None:
    """Delete one server's games, leagues, ratings, settings and maps. Works while the bot runs."""
    path = _existing_database()

    async def forget(parts: Parts) -> str:
        async with parts[Database].transaction() as queries:
            count = await servers.count_games(queries, server_id)
            has_leagues = await leagues.in_guild(queries, server_id, 1)
            if not count and not has_leagues and not await servers.settings(queries, server_id):
                raise StoreError(f"{path} holds nothing of server {server_id}. Check the id.")
            what = f"the games ({count}), leagues, ratings, settings and maps of server {server_id}"
            if not yes:
                raise StoreError(f"That would delete {what}, for good. Add --yes to do it.")
            await servers.delete(queries, server_id)
            return f"Deleted {what}. {_COPIES_IN_BACKUPS}"

    click.echo(asyncio.run(_with_parts(path, forget)))
