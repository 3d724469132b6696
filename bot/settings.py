"""The settings of whoever hosts the bot. `.env.example` explains each."""

import io
import json
import logging
import os
import re
import stat
from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_config_path, user_data_path

NAMES = ("DISCORD_TOKEN", "RISKBOT_DATABASE", "RISKBOT_LOG_LEVEL", "RISKBOT_SYNC_GUILD")
HOW_TO_GET_A_TOKEN = (
    "At https://discord.com/developers/applications make an application, open Bot, choose "
    "Reset Token, and paste the token into `riskbot setup`."
)
# `docker run --env-file` hands quotes on, and a word processor curls them.
_QUOTES = "\"'`“”„‘’«»"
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


def usual_env_file() -> Path:
    """The `.env` that is found from any folder: the clone's, or with no clone, the user's."""
    return (_clone() or user_config_path("riskbot", False)) / ".env"


def _clone() -> Path | None:
    folder = Path(__file__).absolute().parent.parent
    return folder if (folder / "pyproject.toml").exists() else None


def env_files() -> list[Path]:
    """Those that are read, each winning over the next: the `.env` here, and the usual one."""
    found = []
    for file in (Path(".env"), usual_env_file()):
        # Under `sudo -u`, the working directory is often somebody else's.
        with suppress(OSError):
            if file.is_file() and file.absolute() not in found:
                found.append(file.absolute())
    # The one here takes the place of a clone's, so that a trial never picks up the real token.
    return found[:1] if _clone() else found


def environment() -> dict[str, str]:
    """The environment, then `.env`."""
    return dict(ChainMap(dict(os.environ), *map(_saved_in, env_files())))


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


def bare_token(pasted: str) -> str:
    """The token without the quotes and spaces round it, or the `Bot ` before it."""
    return _tidy(re.sub(r"(?i)^Bot\s+", "", _tidy(pasted)))


def _token(typed: str) -> str | None:
    token = bare_token(typed)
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
