"""Measures how long one player waits: for a reply with its picture, and for autocomplete.

.venv/bin/python -m benchmarks.replies [--orders 250]

The real process plays each game at the tests' stand-in for Discord, one order at a time. Before an
order is sent it is typed, with a request for suggestions at several points along the way.
"""

import argparse
import asyncio
import os
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.load import spread
from bot.games.registry import presets
from stand_in.bot_process import serving
from stand_in.objects import Place
from stand_in.players import make, next_move, table_in
from stand_in.seeding import place_of, seed
from stand_in.server import StandIn

# Spare tables of each game, for when one is played to its end.
_TABLES = 3


def half_typed(order: str, chance: Random) -> list[str]:
    """The empty field, three beginnings, and one more in which two letters are swapped."""
    typed = order.casefold()
    slip = chance.randrange(len(typed))
    slipped = typed[:slip] + typed[slip : slip + 2][::-1] + typed[slip + 2 :]
    beginnings = [typed[: chance.randint(1, len(typed))] for _ in range(3)]
    return ["", *beginnings, slipped[: chance.randint(slip + 1, len(typed))]]


async def _play(
    discord: StandIn, database: Path, places: list[Place], orders: int
) -> tuple[list[float], list[float]]:
    chance, replies, completions = Random(1), [], []
    for _ in range(orders):
        tables = (table_in(database, place) for place in places)
        move = next_move(next(table for table in tables if table.status == "playing"))
        for typed in half_typed(move.order.text, chance) if move.order.text else ():
            asked = await discord.autocomplete(move.user, move.place, move.order.verb, typed)
            completions.append(asked.seconds)
        replies.append((await make(discord, move)).seconds)
        # Nobody types again in the instant that the map appears. The bot's tidying goes on.
        await asyncio.sleep(0.01)
    return replies, completions


async def measure(names: list[str], orders: int, folder: Path) -> AsyncIterator[str]:
    database = folder / "riskbot.sqlite3"
    seeded = await seed(database, *({"name": name} for name in names for _ in range(_TABLES)))
    places = [place_of(number) for number in range(len(seeded))]
    replies: list[float] = []
    completions: list[float] = []
    async with StandIn(places) as discord, serving(discord, database) as bot:
        for index, name in enumerate(names):
            own = places[index * _TABLES :][:_TABLES]
            answered, completed = await _play(discord, database, own, orders)
            yield f"{name}: replies {spread(answered)}; autocomplete {spread(completed)}"
            replies += answered
            completions += completed
        assert " ERROR " not in bot.log, bot.log
    yield f"all {len(replies):,} replies, each board's first map included: {spread(replies)}"
    yield f"all {len(completions):,} autocompletes: {spread(completions)}"


async def _report(orders: int) -> None:
    print(f"Load average {os.getloadavg()[0]:.1f}")
    with TemporaryDirectory() as folder:
        async for line in measure(list(presets()), orders, Path(folder)):
            print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--orders", type=int, default=250, help="in each game")
    asyncio.run(_report(parser.parse_args().orders))


if __name__ == "__main__":
    main()
