"""Wins by seat, in turn and together: `python -m benchmarks.seats GAME PLAYERS... [OPTIONS]`."""

from math import sqrt
from statistics import median

import click

from bot.ai.selfplay import run
from bot.engine import preset_named
from maps.catalogue import built_in


@click.command()
@click.argument("name")
@click.argument("counts", type=int, nargs=-1)
@click.option("--games", default=1000)
@click.option("--level", default="strong", help="Of the first player.")
@click.option("--against", help="The level of the others, if it differs.")
@click.option("--option", "settings", multiple=True, help="NAME=VALUE")
def main(
    name: str,
    counts: tuple[int, ...],
    games: int,
    level: str,
    against: str | None,
    settings: tuple[str, ...],
) -> None:
    options = dict(setting.split("=") for setting in settings)
    board = built_in(preset_named(name).map).board
    for players in counts:
        levels = [level, *[against or level] * (players - 1)]
        result = run(name, board, options, players, games, "seats", levels)
        shares = " ".join(f"{wins * players / sum(result.wins):.2f}" for wins in result.wins)
        first = result.wins_by_level[level]
        click.echo(
            f"{name} {options} {players} players, {level}: {result.finished} of {games} finish, "
            f"in {median(result.rounds):.0f} rounds; shares by seat {shares} "
            f"(±{1.96 * sqrt((players - 1) / games):.2f})"
            + (f"; it wins {first / games:.1%} against {against}" if against else "")
        )


if __name__ == "__main__":
    main()
