"""`riskbot backup` and `restore`."""

import asyncio
import time
from pathlib import Path

import click

from bot.settings import environment, read_settings
from db.backups import back_up


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write a consistent copy of the database. Works while the bot runs."""
    database = read_settings(environment()).database
    back_up(database, file)
    click.echo(f"Copied {database} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup back. Stop the bot first."""
    # Imported here, so that `backup` does not load the whole service.
    from bot.archive.restoring import restore_backup

    database = read_settings(environment()).database
    restored = asyncio.run(restore_backup(file, database, time.time))
    click.echo(f"Restored {database} from {file}.")
    click.echo(f"Running games, each with new dice and fresh clocks: {restored.running_games}.")
    if restored.replaced:
        click.echo(f"The database that it replaced is kept for four weeks, as {restored.replaced}.")
