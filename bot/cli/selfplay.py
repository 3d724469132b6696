"""`riskbot selfplay`."""

from collections.abc import Sequence

import click
from tqdm import tqdm

from bot.ai import LEVELS
from bot.ai.selfplay import run
from bot.cli.computer_game import arranged, computer_game_options
from bot.cli.output import json_option, print_json


@click.command()
@computer_game_options
@click.option("--games", default=1, type=click.IntRange(1, 1_000_000))
@click.option("--level", default=LEVELS[0], type=click.Choice(LEVELS, case_sensitive=False))
@json_option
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
    preset, game_map, options = arranged(game, players, settings)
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
        print_json(summary)
        return
    mean = sum(summary.rounds) / len(summary.rounds)
    click.echo(
        f"{summary.finished} of {summary.games} games finished, in {mean:.1f} rounds on average."
    )
    click.echo(f"Wins by seat, in turn order: {', '.join(map(str, summary.wins))}.")
    click.echo(f"{summary.actions} actions in {summary.seconds:.1f} seconds.")
