"""`riskbot selfplay` and `render`, which have computer players play games."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click
from tqdm import tqdm

from bot.ai import LEVELS
from bot.ai.selfplay import Move, play_game, run
from bot.cli import json_option, print_json, read_option_flags
from bot.engine import Preset, Refusal
from bot.engine.events import Conquered
from bot.features.history.pictures import replay_scenes
from bot.games.registry import presets
from bot.tables import Seat, Table
from bot.tables.dates.date_grammar import ends_option
from bot.tables.options import engine_options, read_game, resolve_options
from bot.ui.scenes import scene_of
from languages import listed
from maps.game_map import GameMap
from maps.loading import load_map
from renderer import COLOURS, draw_map, draw_timelapse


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
    preset, chosen = read_game(game), read_option_flags(settings)
    preset.check_players(players)
    if chosen.get("ends", "off") != "off":
        raise Refusal("Computer games take no time, so `ends` would never come. Use `rounds`.")
    where = chosen.pop("map", preset.map)
    if where.casefold() != preset.map and not preset.any_map:
        raise Refusal(f"{preset.title} is only played on its own map.")
    options = resolve_options(preset, chosen, [preset.map], ends_option(time.time(), None))
    return preset, load_map(where), engine_options(options)


def _levels(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    choice = click.Choice(LEVELS, case_sensitive=False)
    words = typed.replace(",", " ").split() or [typed]
    return [choice.convert(word, parameter, context) for word in words]


@click.command()
@computer_game_options
@click.option("--games", default=1, type=click.IntRange(1, 1_000_000))
@click.option(
    "--level",
    "levels",
    default=LEVELS[0],
    callback=_levels,
    help=f"{listed(LEVELS, 'or')}. Or one for each player, with commas, rotated through the seats.",
)
@json_option
def selfplay(
    game: str,
    players: int,
    seed: str,
    settings: Sequence[str],
    games: int,
    levels: list[str],
    as_json: bool,
) -> None:
    """Have computer players play whole games."""
    preset, game_map, options = arranged(game, players, settings)
    with tqdm(total=games, unit="game", disable=None, leave=False) as progress:
        summary = run(
            preset.name,
            game_map.board,
            options,
            players,
            games,
            seed,
            levels * players if len(levels) == 1 else levels,
            lambda *_: progress.update(),
        )
    if as_json:
        print_json(summary)
        return
    mean = sum(summary.rounds) / len(summary.rounds)
    click.echo(
        f"{summary.finished} of {summary.games} games finished, in {mean:.1f} rounds on average."
    )
    click.echo(f"Wins by seat, in turn order: {', '.join(map(str, summary.wins))}.")
    if len(summary.wins_by_level) > 1:
        each = ", ".join(f"{level} {wins}" for level, wins in summary.wins_by_level.items())
        click.echo(f"Wins by level: {each}.")
    click.echo(f"{summary.actions} actions in {summary.seconds:.1f} seconds.")


@click.command()
@computer_game_options
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def render(game: str, players: int, seed: str, settings: Sequence[str], output: Path) -> None:
    """Draw the middle of a computer game to a .png, or all of it to a .gif."""
    if output.suffix.casefold() not in (".png", ".gif"):
        raise Refusal("The output file has to end in .png, or in .gif for a time-lapse.")
    if not output.parent.is_dir():
        raise Refusal(f"There is no folder {output.parent} to draw into.")
    preset, game_map, options = arranged(game, players, settings)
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
        output.write_bytes(draw_timelapse(replay_scenes(table, game_map, turns, None)))
        return
    index = _after_middle_conquest(moves)
    table.game, before = moves[index].game, moves[max(index - 2, 0)].game
    happened = [*moves[index - 1].events, *moves[index].events]
    output.write_bytes(draw_map(scene_of(table, game_map, table.game.go.player, before, happened)))


def _after_middle_conquest(moves: Sequence[Move]) -> int:
    """The move after the conquest that is nearest to the middle of the game."""
    conquests = [i for i in range(1, len(moves) - 1) if Conquered in map(type, moves[i].events)]
    return min(conquests or [0], key=lambda index: abs(index - len(moves) // 2)) + 1
