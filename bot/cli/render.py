"""`riskbot render`."""

from collections.abc import Sequence
from pathlib import Path

import click

from bot.ai.selfplay import Move, play_game
from bot.cli.computer_game import arranged, computer_game_options
from bot.engine import Refusal
from bot.engine.events import Conquered
from bot.features.history.pictures import replay_scenes
from bot.tables import Seat, Table
from bot.ui.scenes import scene_of
from renderer import COLOURS, draw_map, draw_timelapse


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
