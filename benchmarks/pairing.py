"""Seating a league's rounds: `python -m benchmarks.pairing`. Fails if a round takes a second."""

import time
from collections import Counter
from itertools import combinations
from random import Random

import click

from bot.features.leagues.league import MOST_ENTRANTS, MOST_ROUNDS, Match
from bot.features.leagues.pairing import pair
from bot.features.leagues.scoring import points_in


def league(players: int, table: int, rounds: int) -> tuple[float, int]:
    """The seconds of its slowest round, and how often two players met again."""
    random, slowest = Random(players), 0.0
    points, earlier = dict.fromkeys(range(players), 0.0), list[list[int]]()
    for _ in range(rounds):
        began = time.process_time()
        tables = pair(points, earlier, table, random)
        slowest = max(slowest, time.process_time() - began)
        for seated in tables:
            match = Match(seated, places=random.sample(range(len(seated)), len(seated)))
            for player, won in points_in(match).items():
                points[player] += float(won)
        earlier += tables
    met = Counter(two for seated in earlier for two in combinations(sorted(seated), 2))
    return slowest, met.total() - len(met)


@click.command()
def main() -> None:
    usual = {players: league(players, 4, 3) for players in range(4, MOST_ENTRANTS + 1)}
    repeating = [players for players, (_, repeats) in usual.items() if repeats]
    slowest = max(seconds for seconds, _ in usual.values())
    click.echo(
        f"3 rounds at tables of 4: slowest {slowest:.2f} s; repeats with {repeating} players"
    )
    largest, _ = league(MOST_ENTRANTS, 8, MOST_ROUNDS)
    click.echo(
        f"{MOST_ENTRANTS} players, {MOST_ROUNDS} rounds, tables of 8: slowest {largest:.2f} s"
    )
    if max(slowest, largest) >= 1:
        raise click.ClickException("A round took a second to seat.")


if __name__ == "__main__":
    main()
