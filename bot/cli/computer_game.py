"""The options that `selfplay` and `render` share."""

import time
from collections.abc import Callable, Sequence

import click

from bot.engine import Preset, Refusal, listed
from bot.games.registry import presets
from bot.tables.dates.end_dates import ends_option
from bot.tables.options import engine_options, read_game, resolve_options
from maps.game_map import GameMap
from maps.loading import load_map


def _seed(context: click.Context, parameter: click.Parameter, typed: str) -> str:
    # Bytes that are not text reach Python as surrogates, which cannot be hashed.
    return typed.encode(errors="backslashreplace").decode()


def computer_game_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--option", "settings", multiple=True, metavar="NAME=VALUE", help="A game option."
        ),
        click.option(
            "--seed", default="1", callback=_seed, help="The same seed gives the same games."
        ),
        click.option("--players", default=4, type=int),
        click.option("--game", default="classic", help=f"{listed(presets(), 'or')}."),
    ):
        command = option(command)
    return command


def arranged(
    game: str, players: int, settings: Sequence[str]
) -> tuple[Preset, GameMap, dict[str, str]]:
    preset, chosen = read_game(game), {}
    preset.check_players(players)
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise Refusal(f"Write an option as NAME=VALUE, not {setting[:40]!r}.")
        chosen[name.strip().casefold()] = value.strip()
    if chosen.get("ends", "off") != "off":
        raise Refusal("Computer games take no time, so `ends` would never come. Use `rounds`.")
    where = chosen.pop("map", preset.map)
    if where.casefold() != preset.map and not preset.any_map:
        raise Refusal(f"{preset.title} is only played on its own map.")
    options = resolve_options(preset, chosen, [preset.map], ends_option(time.time(), None))
    return preset, load_map(where), engine_options(options)
