"""The settings of whoever hosts the bot. `.env.example` explains each."""

import io
import json
import logging
import os
import re
import stat
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

NAMES = ("DISCORD_TOKEN", "RISKBOT_DATABASE", "RISKBOT_LOG_LEVEL", "RISKBOT_SYNC_GUILD")
HOW_TO_GET_A_TOKEN = (
    "At https://discord.com/developers/applications make an application, open Bot, choose "
    "Reset Token, and put DISCORD_TOKEN=the-token in the environment or in .env."
)
# `docker run --env-file` hands quotes on, and a word processor curls them.
_QUOTES = "\"'“”‘’"
_UNREADABLE = "\N{REPLACEMENT CHARACTER}"
# Its warning about a bad line would only repeat our refusal.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class SettingError(ValueError):
    pass


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Path
    log_level: int
    sync_guild: int | None


def env_file() -> Path | None:
    """The `.env` here, or else the one in the clone being run."""
    clone = Path(__file__).parent.parent
    for folder in (Path(), clone) if (clone / "pyproject.toml").exists() else (Path(),):
        # Under `sudo -u`, the working directory is often somebody else's.
        with suppress(OSError):
            if (folder / ".env").is_file():
                return folder.absolute() / ".env"
    return None


def environment() -> dict[str, str]:
    """The environment, then `.env`."""
    file = env_file()
    return (_saved_in(file) if file else {}) | dict(os.environ)


def _saved_in(file: Path) -> dict[str, str]:
    lines = _lines_of(file)
    _check_lines(file, lines)
    saved = {name: value for name, value in _values(lines).items() if value}
    database = _tidy(saved.get("RISKBOT_DATABASE"))
    if database and not re.search("^[~:]|://", database):
        # A clone's `.env` is read from any folder, and has to mean the same file from each.
        saved["RISKBOT_DATABASE"] = os.path.join(file.parent, database)  # noqa: PTH118 (keeps a final /)
    return saved


def _values(lines: list[str]) -> dict[str, str | None]:
    return dotenv_values(stream=io.StringIO("\n".join(lines)))


def _check_lines(file: Path, lines: list[str]) -> None:
    """python-dotenv skips what it cannot read. No line is quoted here: it may hold the token."""
    start = 0
    # A quoted value may run over several lines, so take more until the first one's name is set.
    for end in range(1, len(lines) + 1):
        first = lines[start].strip()
        name = first.partition("=")[0].removeprefix("export ").strip(" \t'")
        value = _values(lines[start:end]).get(name)
        if name in NAMES and _UNREADABLE in (value or ""):
            raise SettingError(
                f"{file}, line {start + 1}: that is not UTF-8. Save the file as UTF-8."
            )
        if first[:1] in ("", "#") or (name.isidentifier() and value is not None):
            start = end
    if start < len(lines):
        raise SettingError(f"{file}, line {start + 1}: write it as NAME=value, or start it with #.")


def _lines_of(file: Path) -> list[str]:
    try:
        data = file.read_bytes()
    except OSError as error:
        raise SettingError(f"{file} cannot be read: {error.strerror}.") from error
    # PowerShell saves UTF-16, and Notepad puts a byte-order mark before UTF-8.
    return data.decode(json.detect_encoding(data), "replace").splitlines()


def _tidy(value: str | None) -> str:
    return str(value or "").strip().strip(_QUOTES).strip()


def read_settings(env: Mapping[str, str]) -> Settings:
    token, database, level, guild = (_tidy(env.get(name)) for name in NAMES)
    return Settings(_token(token), _database(database), _log_level(level), _sync_guild(guild))


def _token(typed: str) -> str | None:
    token = typed.removeprefix("Bot ")
    if not re.fullmatch("[!-~]*", token):
        raise SettingError("DISCORD_TOKEN has a space or a stray character in it. Copy it again.")
    return token or None


def _database(typed: str) -> Path:
    try:
        path = Path(typed or user_data_path("riskbot", False) / "riskbot.sqlite3")
        path = path.expanduser().resolve()
        is_folder = _is_folder(path) or typed.endswith(("/", os.sep))
    except (OSError, RuntimeError, ValueError) as error:
        raise SettingError(f"RISKBOT_DATABASE is not a usable path: {error}") from error
    if is_folder or typed == ":memory:" or "://" in typed:
        raise SettingError(f"RISKBOT_DATABASE has to name a file, and {typed} is not one.")
    return path


def _is_folder(path: Path) -> bool:
    """From Python 3.14, `Path.is_dir` hides that a path is too long, or is out of our reach."""
    try:
        return stat.S_ISDIR(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return False


def _log_level(typed: str) -> int:
    levels = logging.getLevelNamesMapping()
    levels |= {str(number): number for number in levels.values()}
    level = levels.get(typed.upper() or "INFO")
    if level is None:
        raise SettingError("RISKBOT_LOG_LEVEL has to be DEBUG, INFO, WARNING, ERROR or CRITICAL.")
    return level


def _sync_guild(typed: str) -> int | None:
    if typed and not (re.fullmatch("[0-9]{1,19}", typed) and int(typed)):
        raise SettingError("RISKBOT_SYNC_GUILD has to be a server's id, which is all digits.")
    return int(typed) if typed else None
