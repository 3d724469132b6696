"""`riskbot map`."""

import click

from bot.cli import json_option, print_json
from maps.loading import load_map


@click.group(name="map", no_args_is_help=False)
def maps() -> None:
    """Look into a map."""


@maps.command()
@click.argument("name", metavar="MAP")
@json_option
def show(name: str, as_json: bool) -> None:
    """List a map's regions, territories and borders. MAP is a name or a file."""
    board = load_map(name).board
    if as_json:
        print_json({"territories": board.neighbours, "regions": board.regions})
        return
    for region_name, region in board.regions.items():
        click.echo(f"{region_name} (+{region.bonus}): {', '.join(region.territories)}")
    for territory, neighbours in board.neighbours.items():
        click.echo(f"t{board.numbers[territory]} {territory}: {', '.join(neighbours)}")


@maps.command()
@click.argument("file")
def check(file: str) -> None:
    """Exit with 0 if the map is playable. Otherwise say what is wrong, and where."""
    board = load_map(file).board
    click.echo(
        f"{board.title} is playable: {len(board.names)} territories, {len(board.regions)} regions."
    )
