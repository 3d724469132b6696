"""Measures what grows with use: the room that a turn takes, `/turn`, and a league's rounds.

.venv/bin/python -m benchmarks.growth

The real bot runs on the offline Discord. Times are the processor's, so that waiting for the disk
or for another program does not count, and each is compared with the same at a tenth of the size.
"""

import asyncio
import logging
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.engine import Resign
from stand_in.seeding import cautious
from tests.offline import open_club

_GAMES = 5
_ENTRIES = 400, 4000
_PLAYERS = 20, 200
_REPEATS = 15
_ROUNDS = 4


@asynccontextmanager
async def new_club():
    dice = Random(0)
    with (
        TemporaryDirectory() as folder,
        patch("secrets.token_hex", lambda size: dice.randbytes(size).hex()),
    ):
        async with open_club(Path(folder, "riskbot.sqlite3")) as club:
            await club.grant_as_invited(attach_files=False)
            yield club


async def timed(work):
    start = time.process_time()
    await work
    return time.process_time() - start


def size_of(club):
    """Of a backup, which has no free pages."""
    with TemporaryDirectory() as folder, closing(sqlite3.connect(club.bot.database.path)) as db:
        db.execute("VACUUM INTO ?", [f"{folder}/copy"])
        return Path(folder, "copy").stat().st_size


async def bytes_a_turn():
    """While a game of four runs, and once it is over."""
    running = finished = turns = 0
    async with new_club() as club:
        for _ in range(_GAMES):
            before = size_of(club)
            await club.start(4)
            await club.fast_forward_to_the_last_moves(1)
            running += size_of(club) - before
            await club.fast_forward(lambda game: game.outcome)
            finished += size_of(club) - before
            turns += (await club.game()).go.number
    return running / turns, finished / turns


async def opening_the_panel(entries):
    """For a player who has made no move in person since the second round."""
    async with new_club() as club:
        await club.start(4)
        await club.fast_forward(lambda game: game.round == 2)
        async with club.change() as change:
            left_at = change.table.head
            while change.table.head < left_at + entries or change.table.game.go.attacked:
                change.act(cautious(change.table.game))
            for seat in change.table.seats:
                seat.last_entry = left_at
        member = await club.on_turn()
        return median([await timed(club.slash(member, "turn")) for _ in range(_REPEATS)])


async def _end_games(club, matches):
    for match in matches:
        async with club.change(match.channel) as change:
            for seat in change.table.seats[1:]:
                change.act(Resign(seat.colour))


async def changing_round(players):
    """From the end of a round's last game until the next round's games have all begun."""
    async with new_club() as club:
        sign_up = await club.slash(club.ada, "riskmod league new", name="Cup", rounds=_ROUNDS)
        for number in range(players):
            member = club.guild.add_member(club.env.create_user(f"player{number}"))
            await club.bot.people.amend(member.id, reminders="neither")
            await club.tap(member, sign_up, "Join")
        await club.slash(club.ada, "riskmod league start")
        seconds = []
        for number in range(2, _ROUNDS + 1):
            *others, last = (await club.bot.league_store.numbered(1)).unfinished
            await _end_games(club, others)
            seconds.append(await timed(_end_games(club, [last])))
            league = await club.bot.league_store.numbered(1)
            assert len(league.rounds) == number and all(match.game for match in league.current)
        return median(seconds)


def compare(what, measure, sizes, unit):
    small, large = [asyncio.run(measure(size)) for size in sizes]
    print(
        f"{what}: {small * 1000:,.0f} ms with {sizes[0]:,} {unit}, "
        f"and {large * 1000:,.0f} ms with {sizes[1]:,} ({large / small:.1f} ×)"
    )


def main():
    # The offline Discord's clock jumps as it starts, which is no news here.
    logging.getLogger().addHandler(logging.NullHandler())
    running, finished = asyncio.run(bytes_a_turn())
    print(
        f"A turn: {running:,.0f} bytes, and {finished:,.0f} once over ({finished / running:.2f} ×)"
    )
    compare("/turn", opening_the_panel, _ENTRIES, "log entries")
    compare("A league's change of round", changing_round, _PLAYERS, "players")


if __name__ == "__main__":
    main()
