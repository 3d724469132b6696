"""The `riskbot` command. A mistake prints one line on stderr and exits with 2."""

import io
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import NoReturn

import click

from bot.archive.errors import ExportError
from bot.engine import Refusal
from bot.engine.core.codec import to_json
from bot.settings import SettingError, environment, read_settings
from db.errors import StoreError
from maps.errors import MapError

# Each command's module and function.
_COMMANDS = {
    "setup": ("setup", "setup"),
    "serve": ("serve", "serve"),
    "playground": ("playground", "playground"),
    "doctor": ("doctor", "doctor"),
    "backup": ("backups", "backup"),
    "restore": ("backups", "restore"),
    "export": ("archive", "export"),
    "import": ("archive", "import_"),
    "verify": ("archive", "verify"),
    "forget-server": ("archive", "forget_server"),
    "selfplay": ("computer_games", "selfplay"),
    "odds": ("odds", "odds"),
    "render": ("computer_games", "render"),
    "map": ("maps", "maps"),
}
_LONGEST_CAUSE = 600
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def _command(name: str) -> click.Command:
    module, function = _COMMANDS[name]
    command: click.Command = getattr(import_module(f"bot.cli.{module}"), function)
    return command


class _LazyGroup(click.Group):
    """Imports only the command that is run, so that `odds` does not wait for the renderer."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _COMMANDS else None


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="riskbot")
@click.pass_context
def riskbot(context: click.Context) -> None:
    """Play-by-chat Risk for Discord. With no command: serve if a token is set, else playground."""
    if context.invoked_subcommand is None:
        context.invoke(_command("serve" if read_settings(environment()).token else "playground"))


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A map's names may be in a script that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = riskbot.main(arguments, prog_name="riskbot", standalone_mode=False)
    except click.UsageError as mistake:
        command = mistake.ctx.command_path if mistake.ctx else "riskbot"
        _fail(f"{mistake.format_message()} See `{command} --help`.")
    except click.ClickException as failure:
        _fail(failure.format_message(), failure.exit_code)
    except (Refusal, SettingError, StoreError, MapError, ExportError) as mistake:
        _fail(str(mistake))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)
    sys.exit(status if isinstance(status, int) else 0)


def _fail(cause: str, status: int = 2) -> NoReturn:
    line = " ".join(cause.split())
    if len(line) > _LONGEST_CAUSE:
        # What was typed is in the middle: the place comes before it, and the advice after.
        line = f"{line[: _LONGEST_CAUSE // 2]}…{line[-_LONGEST_CAUSE // 2 :]}"
    click.echo(f"riskbot: {line}", err=True)
    sys.exit(status)


def read_option_flags(settings: Iterable[str]) -> dict[str, str]:
    """What `--option` was given."""
    chosen = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise click.UsageError(f"Write an option as NAME=VALUE, not {setting[:40]!r}.")
        chosen[name.strip().casefold()] = value.strip()
    return chosen


def print_json(document: object) -> None:
    click.echo(to_json(document))
