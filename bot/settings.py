"""The settings of whoever hosts the bot. `.env.example` explains each."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path


class SettingError(ValueError):
    pass


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Path
    log_level: int
    sync_guild: int | None


def environment() -> dict[str, str]:
    """The environment, then `.env`: the one here, or else the one in the clone being run."""
    clone = Path(__file__).parent.parent
    folders = [Path.cwd(), *[clone] * (clone / "pyproject.toml").exists()]
    file = next((folder / ".env" for folder in folders if (folder / ".env").is_file()), None)
    try:
        saved = dotenv_values(file, encoding=_encoding_of(file)) if file else {}
    except (OSError, UnicodeError) as error:
        raise SettingError(f"{file} cannot be read: {error}") from error
    return {name: value for name, value in saved.items() if value} | dict(os.environ)


def _encoding_of(file: Path) -> str:
    # PowerShell saves UTF-16, and Notepad puts a byte-order mark before UTF-8.
    return "utf-16" if file.read_bytes()[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"


def read_settings(env: Mapping[str, str]) -> Settings:
    def value(name: str) -> str:
        return str(env.get(name) or "").strip()

    database = value("RISKBOT_DATABASE") or user_data_path("riskbot", False) / "riskbot.sqlite3"
    path = Path(database).expanduser().resolve()
    if path.is_dir() or database == ":memory:":
        raise SettingError(f"RISKBOT_DATABASE has to name a file, and {database} is not one.")
    level = value("RISKBOT_LOG_LEVEL").upper() or "INFO"
    levels = logging.getLevelNamesMapping()
    levels |= {str(number): number for number in levels.values()}
    if level not in levels:
        raise SettingError("RISKBOT_LOG_LEVEL has to be DEBUG, INFO, WARNING, ERROR or CRITICAL.")
    guild = value("RISKBOT_SYNC_GUILD")
    if guild and not (guild.isascii() and guild.isdigit() and len(guild) <= 20):
        raise SettingError("RISKBOT_SYNC_GUILD has to be a server's id, which is all digits.")
    token = value("DISCORD_TOKEN").removeprefix("Bot ")
    return Settings(token or None, path, levels[level], int(guild) if guild else None)
