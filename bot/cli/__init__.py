"""The `riskbot` command. A mistake prints one line on stderr and exits with 2."""

import sys
from typing import NoReturn

import click

from bot.archive.document import ExportError
from bot.cli import archive, playground, serve, study
from bot.engine import Refusal
from bot.settings import SettingError, environment, read_settings
from db.errors import StoreError
from maps.errors import MapError


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="riskbot")
@click.pass_context
def riskbot(context: click.Context) -> None:
    """Play-by-chat Risk for Discord. With no command: serve if a token is set, else playground."""
    if context.invoked_subcommand is None:
        has_token = read_settings(environment()).token
        context.invoke(serve.serve if has_token else playground.playground)


for _command in (serve.serve, playground.playground, *study.COMMANDS, *archive.COMMANDS):
    riskbot.add_command(_command)


def main() -> None:
    try:
        status = riskbot.main(prog_name="riskbot", standalone_mode=False)
    except click.ClickException as mistake:
        _fail(mistake.format_message())
    except (Refusal, SettingError, StoreError, MapError, ExportError, OSError) as mistake:
        _fail(str(mistake))
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)
    sys.exit(status if isinstance(status, int) else 0)


def _fail(cause: str) -> NoReturn:
    click.echo(f"riskbot: {' '.join(cause.split())}", err=True)
    sys.exit(2)
