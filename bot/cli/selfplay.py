"""`riskbot selfplay`."""

from collections.abc import Sequence

import click
from tqdm import tqdm

from bot.ai import LEVELS
from bot.ai.selfplay import run
from bot.cli.computer_game import arranged, computer_game_options
from bot.cli.output import json_option, print_json
from bot.engine import listed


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
