"""Times what reads or changes the ratings, on a server with few results and on one with many.

.venv/bin/python -m benchmarks.ratings [--games 52 52000]

The real bot runs on the offline Discord. The results are spread over ten years and 300 members,
and are stored as they were before ratings were, so starting the bot also times that migration.
"""

import argparse
import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import msgspec

from bot.features.ratings.results import Result
from tests.offline import open_club

_TEN_YEARS = 10 * 365 * 24 * 3600
_REPEATS = 5


def add_results(club, games):
    chance, members = Random(0), [*(member.id for member in club.members), *range(1, 295)]
    rows = []
    for number in range(games):
        finished_at = club.now() - _TEN_YEARS * (1 - number / games)
        for place, user in enumerate(chance.sample(members, 4)):
            result = msgspec.json.encode(Result(place, str(place), not place, (600,) * 12, 0, 0))
            rows.append((1 + number % 2, club.guild.id, user, finished_at, result))
    with closing(sqlite3.connect(club.bot.database.path)) as connection, connection:
        connection.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, 'classic', NULL, NULL, NULL)", rows
        )
        connection.execute("INSERT INTO facts VALUES ('upgrade: ratings', '')")


async def timed(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def measure(games, folder):
    async with open_club(folder / f"{games}.sqlite3") as club:
        await club.grant_as_invited(attach_files=False)
        # Every result needs a game, and takes one of these two by turns.
        for _ in range(2):
            await club.slash(club.ada, "risk new")
            await club.slash(club.ada, "risk leave")
        add_results(club, games)
        seconds = {"the first start": [await timed(club.restart())]}
        for _ in range(_REPEATS):
            await club.start(2)
            await club.fast_forward(lambda game: game.round == 3)
            for name, work in {
                "an ending": club.confirm(club.bob, "resign"),
                "/risk stats": club.slash(club.bob, "risk stats"),
                "/risk leaderboard": club.slash(club.bob, "risk leaderboard"),
                "a year's leaderboard": club.slash(club.bob, "risk leaderboard", period="year"),
            }.items():
                seconds.setdefault(name, []).append(await timed(work))
        assert len(club.said("· rating")) == _REPEATS
    return {name: median(each) for name, each in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, nargs=2, default=[52, 52_000])
    sizes = parser.parse_args().games
    with TemporaryDirectory() as folder:
        few, many = [asyncio.run(measure(games, Path(folder))) for games in sizes]
    for name, baseline in few.items():
        ratio = many[name] / baseline
        print(f"{name}: {baseline * 1000:.0f} ms, then {many[name] * 1000:.0f} ms ({ratio:.1f} ×)")


if __name__ == "__main__":
    main()
