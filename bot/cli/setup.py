"""`riskbot setup`, and telling a token from what else the developer portal lets one copy."""

import base64
import io
import json
import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from dotenv.parser import parse_stream

from bot.settings import SettingError, bare_token, env_files, environment, usual_env_file

# The bot's id in base64, a time and a signature. Whoever sees nothing appear often pastes again.
_TOKEN = re.compile(r"(?P<token>(?P<id>[\w-]+)\.[\w-]+\.[\w-]{20,}?)(?P=token)*", re.ASCII)
_LOOKALIKES = {
    r"\d+": "the Application ID",
    r"[0-9a-fA-F]{64}": "the application's Public Key",
    r"[\w-]{32}": "the application's Client Secret",
    r"https?://.*": "a link",
}
_NAME = "DISCORD_TOKEN"
_WHERE_IT_IS = (
    "For the token, open your application at https://discord.com/developers/applications, "
    "choose Bot, then Reset Token, then Copy."
)
_LONGEST_LINE = 1000


def mistaken_for_a_token(text: str) -> str | None:
    """What the text looks like, if that is one of the usual mistakes."""
    return next((what for shape, what in _LOOKALIKES.items() if re.fullmatch(shape, text)), None)


def read_token(text: str) -> tuple[str, int] | None:
    """The token and its application's id. None if the text is not a whole token."""
    if not (found := _TOKEN.fullmatch(text)):
        return None
    try:
        digits = base64.urlsafe_b64decode(f"{found['id']}==")
    except ValueError:
        return None
    return (found["token"], int(digits)) if digits.isdigit() else None


@click.command()
def setup() -> None:
    """Ask for the bot's token, save it, and print the invite link. Does not go online."""
    # A `.env` that `serve` would refuse is refused here too, before anything is pasted.
    environment()
    token, application_id = _checked(_ask() if sys.stdin.isatty() else _piped_line())
    # Imported here, so that the question does not wait for discord.py.
    from bot.chat.permissions import invite_link

    file = next(iter(env_files()), usual_env_file())
    try:
        _save(token, file.resolve())
    except OSError as error:
        raise SettingError(f"The token cannot be saved in {file}: {error.strerror}.") from error
    click.echo(f"Saved the token in {file}, which only its owner can read.")
    if file.resolve() != usual_env_file().resolve():
        click.echo("riskbot reads that file when it is run from that folder.")
    if bare_token(os.environ.get(_NAME, token)) != token:
        click.echo(f"{_NAME} is also set in the environment, which wins. Remove it there.")
    click.echo("Start the bot, or restart it. Open this link to add it to your server:")
    click.echo(invite_link(application_id))


def _ask() -> str:
    click.echo(_WHERE_IT_IS)
    return str(click.prompt("Paste it and press Enter. It will not be shown", hide_input=True))


def _piped_line() -> str:
    """The first line with anything on it. A token is ASCII, so its encoding does not matter."""
    while line := sys.stdin.buffer.readline(_LONGEST_LINE):
        if text := line.decode(errors="ignore").replace("\0", "").strip():
            return text
    return ""


def _checked(pasted: str) -> tuple[str, int]:
    """The token and its application's id. No refusal repeats the text, which may be a secret."""
    visible = "".join(char for char in " ".join(pasted.split()) if char.isprintable())
    text = bare_token(re.sub(f"^.*{_NAME} ?=", "", visible)).replace(" ", "")
    if found := read_token(text):
        return found
    if not text:
        problem = "No token was given."
    elif what := mistaken_for_a_token(text):
        problem = f"That looks like {what}, not the bot's token."
    else:
        problem = "That is not a whole token, which has three parts with dots between them."
    raise SettingError(f"{problem} Nothing was changed. {_WHERE_IT_IS}")


def _save(token: str, file: Path) -> None:
    """Replace the file in one step, so that a failure leaves it as it was."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    old = file.read_bytes() if file.exists() else b""
    encoding = json.detect_encoding(old)
    new = _with_token(old.decode(encoding, "surrogateescape"), token)
    with TemporaryDirectory(dir=file.parent) as folder:
        staged = Path(folder, file.name)
        staged.write_bytes(new.encode(encoding, "surrogateescape"))
        staged.chmod(0o600)
        if sys.platform != "win32" and os.geteuid() == 0 and file.exists():
            # Under sudo, the bot's own user has to go on reading it.
            os.chown(staged, file.stat().st_uid, file.stat().st_gid)
        staged.replace(file)


def _with_token(text: str, token: str) -> str:
    """The text of a `.env` with that token in it, and everything else as it was."""
    line = f"{_NAME}={token}" + ("\r\n" if "\r\n" in text else "\n")
    parts, is_set = [], False
    for binding in parse_stream(io.StringIO(text, newline="")):
        written = binding.original.string
        if binding.key == _NAME:
            written, is_set = written[: written.index(_NAME)].removesuffix("'") + line, True
        parts.append(written)
    if is_set:
        return "".join(parts)
    return text + line if text[-1:] in ("", "\n") else f"{text}\n{line}"
