"""`riskbot doctor`: what would stop the bot from running, and how to mend it."""

import asyncio
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import click

from bot.cli.setup import mistaken_for_a_token
from bot.settings import (
    HOW_TO_GET_A_TOKEN,
    NAMES,
    SettingError,
    Settings,
    env_files,
    environment,
    read_settings,
)
from db import schema
from db.backups import daily_backups, folder_of
from db.errors import StoreError
from db.inspection import require_writable, version_of
from db.lock import is_in_use
from maps.catalogue import BUILT_IN, built_in
from maps.errors import MapError

_REINSTALL = "Install riskbot again, with `pip install --force-reinstall`."
_SPARE_BYTES = 50 * 2**20
_SECONDS_TO_ANSWER = 20


@click.command()
@click.option("--online", is_flag=True, help="Also ask Discord whether it takes the token.")
def doctor(online: bool) -> None:
    """Check the settings, database, games, maps and font. Changes nothing."""
    checks: dict[str, Callable[[], str]] = {
        "settings": _check_settings,
        "database": _check_database,
        "games": _check_games,
        "maps": _check_maps,
        "font": _check_font,
    }
    if online:
        checks["discord"] = _check_discord
    faults = []
    for name, check in checks.items():
        try:
            click.echo(f"ok    {name}: {check()}")
        except (SettingError, StoreError) as fault:
            click.echo(f"FIX   {name}: {fault}")
            faults.append(str(fault))
    if faults:
        raise SettingError(faults[0])


def _only(*names: str) -> Settings:
    """These settings alone, so that a mistake in another does not hide what they lead to."""
    return read_settings({name: value for name, value in environment().items() if name in names})


def _check_settings() -> str:
    env = environment()
    for name in env:
        if name.upper().startswith("RISKBOT_") and name not in NAMES:
            advice = f"Remove it, or use one of {', '.join(NAMES)}."
            raise SettingError(f"{name} is not a setting. {advice}")
    _check_token(read_settings(env).token)
    source = " and ".join(["the environment", *map(str, env_files())])
    return f"Read from {source}. A token is set, and `--online` asks whether Discord takes it."


def _check_token(token: str | None) -> None:
    if not token:
        raise SettingError(
            f"There is no DISCORD_TOKEN, and `serve` needs one. {HOW_TO_GET_A_TOKEN}"
        )
    if what := mistaken_for_a_token(token):
        raise SettingError(f"DISCORD_TOKEN looks like {what}, not a token. {HOW_TO_GET_A_TOKEN}")
    if not re.fullmatch(r"[^.]+\.[^.]+\.[^.]+", token):
        raise SettingError(f"DISCORD_TOKEN is not a whole token. {HOW_TO_GET_A_TOKEN}")


def _check_database() -> str:
    path = _only("RISKBOT_DATABASE").database
    version = version_of(path)
    require_writable(path)
    if not version:
        return f"{path} will be created when the bot starts."
    _check_room(path)
    _check_backup_folder(folder_of(path))
    facts = [f"{path} is sound."]
    if is_in_use(path):
        facts.append("A bot is running on it.")
    if version < len(schema.migrations()):
        facts.append("It will be backed up and migrated at the next start.")
    daily = daily_backups(path)
    facts.append(f"The newest daily backup is {daily[-1]}." if daily else "No daily backup yet.")
    return " ".join(facts)


def _check_room(path: Path) -> None:
    free, needed = shutil.disk_usage(path).free, path.stat().st_size + _SPARE_BYTES
    if free < needed:
        raise SettingError(
            f"The disk of {path} has {free >> 20} MB free. "
            f"Free at least {needed >> 20} MB, for the next backup and the moves to come."
        )


def _check_backup_folder(folder: Path) -> None:
    if folder.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise SettingError(
            f"No backup can be made in {folder}, and an upgrade does not start without one. "
            "Make it a folder that the bot's user can write to."
        )


def _check_games() -> str:
    # Imported here, because it needs Pillow, whose faults are for the font's check to report.
    from bot.games.registry import load_installed_games, presets

    for fault in load_installed_games():
        raise SettingError(f"{fault} Mend or uninstall its package.")
    return f"{', '.join(presets())}."


def _check_maps() -> str:
    try:
        titles = [built_in(name).board.title for name in BUILT_IN]
    except (MapError, OSError) as error:
        raise SettingError(f"{error}. {_REINSTALL}") from error
    return f"{', '.join(titles)}."


def _check_font() -> str:
    try:
        # Imported here, because a Pillow without FreeType is one of the things to report.
        from renderer.primitives.fonts import font

        return f"{font(20).getname()[0]}."
    except (ImportError, OSError) as error:
        raise SettingError(f"The bundled font cannot be loaded ({error}). {_REINSTALL}") from error


def _check_discord() -> str:
    token = _only("DISCORD_TOKEN").token
    if not token:
        raise SettingError(f"There is no DISCORD_TOKEN to try. {HOW_TO_GET_A_TOKEN}")
    return f"The token is that of {asyncio.run(_name_behind(token))}."


async def _name_behind(token: str) -> str:
    """One HTTP request, which does not count against Discord's daily limit on logins."""
    import aiohttp
    import discord

    from bot.chat.discord_errors import TRANSIENT

    http = discord.http.HTTPClient(asyncio.get_running_loop())
    try:
        return (await asyncio.wait_for(http.static_login(token), _SECONDS_TO_ANSWER))["username"]
    except discord.LoginFailure:
        raise SettingError(f"Discord refused DISCORD_TOKEN. {HOW_TO_GET_A_TOKEN}") from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", "it is not trusted")
        raise SettingError(
            f"Discord's certificate cannot be verified ({cause}). The network works. Check this "
            "machine's date and its root certificates: install ca-certificates on Linux, run "
            "Install Certificates.command on macOS, or set SSL_CERT_FILE behind a proxy."
        ) from error
    except (discord.HTTPException, *TRANSIENT) as error:
        raise SettingError(
            f"Discord cannot be reached ({type(error).__name__}). Check the network, and try again."
        ) from error
    finally:
        await http.close()
