"""The commands that need no bot and no database: `selfplay`, `odds`, `render` and `map`."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
import msgspec
from tqdm import tqdm

from bot.ai import LEVELS
from bot.ai.selfplay import Move, play_game, run
from bot.engine import Preset, Refusal, Words
from bot.engine.events import Conquered
from bot.orders.odds_query import query_of_numbers
from bot.service.table import Seat, Table
from bot.service.table_options import ends_option, engine_options, read_game, resolve_options
from bot.telling.finale import replay_scenes
from bot.telling.odds import odds_lines, odds_of
from bot.telling.scenes import scene_of
from maps.game_map import GameMap
from maps.loading import load_map
from renderer import COLOURS, draw_map, draw_timelapse

_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def _computer_game(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--option", "settings", multiple=True, metavar="NAME=VALUE", help="A game option."
        ),
        click.option("--seed", default="1", help="The same seed gives the same games."),
        click.option("--players", default=4, type=int),
        click.option(
            "--game", default="classic", help="classic, zombies, drunken or middle-earth."
        ),
    ):
        command = option(command)
    return command


def _print_json(document: Any) -> None:
    click.echo(msgspec.json.encode(document))


def _arranged(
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


@click.command()
@_computer_game
@click.option("--games", default=1, type=click.IntRange(1, 1_000_000))
@click.option("--level", default=LEVELS[0], type=click.Choice(LEVELS, case_sensitive=False))
@_json
def selfplay(
    game: str,
    players: int,
    seed: str,
    settings: Sequence[str],
    games: int,
    level: str,
    as_json: bool,
) -> None:
    """Have computer players play whole games."""
    preset, game_map, options = _arranged(game, players, settings)
    with tqdm(total=games, unit="game", disable=None, leave=False) as progress:
        summary = run(
            preset.name,
            game_map.board,
            options,
            players,
            games,
            seed,
            [level] * players,
            lambda *_: progress.update(),
        )
    if as_json:
        _print_json(summary)
        return
    mean = sum(summary.rounds) / len(summary.rounds)
    click.echo(
        f"{summary.finished} of {summary.games} games finished, in {mean:.1f} rounds on average."
    )
    click.echo(f"Wins by seat, in turn order: {', '.join(map(str, summary.wins))}.")
    click.echo(f"{summary.actions} actions in {summary.seconds:.1f} seconds.")


@click.command()
@click.argument("attackers", type=int)
@click.argument("defenders", type=int)
@_json
def odds(attackers: int, defenders: int, as_json: bool) -> None:
    """The odds of a blitz from a territory of ATTACKERS armies on one of DEFENDERS."""
    query = query_of_numbers(attackers, defenders)
    if as_json:
        _print_json(odds_of(query))
    else:
        click.echo("\n".join(odds_lines(query, Words())).replace("**", ""))


@click.command()
@_computer_game
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def render(game: str, players: int, seed: str, settings: Sequence[str], output: Path) -> None:
    """Draw the middle of a computer game to a .png, or all of it to a .gif."""
    if output.suffix.casefold() not in (".png", ".gif"):
        raise Refusal("The output file has to end in .png, or in .gif for a time-lapse.")
    preset, game_map, options = _arranged(game, players, settings)
    moves = list(play_game(preset.name, game_map.board, options, ["strong"] * players, seed))
    seats = [Seat(colour, colour.title()) for colour in COLOURS[:players]]
    table = Table(
        guild=None,
        channel=0,
        host=None,
        game_name=preset.name,
        options=options,
        map_key="",
        seats=seats,
    )
    if output.suffix.casefold() == ".gif":
        table.game = moves[-1].game
        turns = {move.game.go.number: move.game for move in moves if move.game.round}
        output.write_bytes(draw_timelapse(replay_scenes(table, game_map, [*turns.values()], None)))
        return
    index = _telling_moment(moves)
    table.game = moves[index].game
    before, happened = (
        moves[max(index - 2, 0)].game,
        [*moves[index - 1].events, *moves[index].events],
    )
    output.write_bytes(draw_map(scene_of(table, game_map, table.game.go.player, before, happened)))


def _telling_moment(moves: Sequence[Move]) -> int:
    """The move after the conquest that is nearest to the middle of the game."""
    conquests = [
        i
        for i, move in enumerate(moves[1:-1], 1)
        if any(isinstance(e, Conquered) for e in move.events)
    ]
    return min(conquests or [0], key=lambda index: abs(index - len(moves) // 2)) + 1


@click.group(name="map", no_args_is_help=False)
def maps() -> None:
    """Look into a map."""


@maps.command()
@click.argument("name", metavar="MAP")
@_json
def show(name: str, as_json: bool) -> None:
    """List a map's regions, territories and borders. MAP is a name or a file."""
    board = load_map(name).board
    if as_json:
        _print_json({"territories": board.neighbours, "regions": board.regions})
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


COMMANDS = (selfplay, odds, render, maps)
