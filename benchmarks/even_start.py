"""What the first seat wins with `start=even`: `python -m benchmarks.even_start [--games 500]`."""

from concurrent.futures import ProcessPoolExecutor
from statistics import fmean

import click

from bot.ai.selfplay import run
from maps.catalogue import built_in

_LEVELS = "strong", "expert"
# A game, its board, its options and how many play.
_ROWS = [
    *(
        ("classic", board, {"neutral": neutral}, 2)
        for board in ("classic", "europe", "africa")
        for neutral in ("on", "off")
    ),
    ("drunken", "pub-crawl", {}, 2),
    ("zombies", "classic", {}, 2),
    ("middle-earth", "middle-earth", {}, 2),
    ("middle-earth", "middle-earth", {}, 3),
]


def measured(number: int, games: int, seed: str) -> str:
    name, board, options, players = _ROWS[number]
    shares = []
    for level in _LEVELS:
        each = games // len(_LEVELS)
        wins = run(
            name, built_in(board).board, options, players, each, seed, [level] * players
        ).wins
        shares.append(wins[0] * players / sum(wins))
    cells = " | ".join(f"{share:.2f}" for share in (*shares, fmean(shares)))
    return f"| {name}, {board}, {options}, {players} | {cells} |"


@click.command()
@click.argument("rows", type=int, nargs=-1)
@click.option("--games", default=500, help="In a row, half at each level.")
@click.option("--seed", default="even")
@click.option("--processes", default=2)
def main(rows: tuple[int, ...], games: int, seed: str, processes: int) -> None:
    with ProcessPoolExecutor(processes) as pool:
        lines = [pool.submit(measured, row, games, seed) for row in rows or range(len(_ROWS))]
        for line in lines:
            click.echo(line.result())


if __name__ == "__main__":
    main()
