"""`--json`, for the commands that have it."""

import click
import msgspec

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def print_json(document: object) -> None:
    click.echo(msgspec.json.encode(document))
