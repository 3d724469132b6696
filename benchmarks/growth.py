"""Measures what grows with use: the room that a turn takes, `/turn`, and a league's rounds.

.venv/bin/python -m benchmarks.growth

The real bot runs on the tests' stand-ins. Times are the processor's, so that waiting for the disk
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

import msgspec
from discord import Permissions

from bot.features.leagues.league import League
from stand_in.bot_process import serving
from stand_in.objects import BOT_PERMISSIONS
from stand_in.players import rows, table_in
from stand_in.seeding import cautious, place_of
from stand_in.server import StandIn
from stand_in.threads import Bucket
from tests.offline import open_club

_GAMES = 5
_ENTRIES = 400, 4000
_PLAYERS = 20, 200
_REPEATS = 15
_ROUNDS = 4
_NO_PICTURES = BOT_PERMISSIONS & ~Permissions(attach_files=True).value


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


async def _resign(discord, database, channel, seats):
    place = discord.api.threads.place_of(channel)
    for seat in table_in(database, place).seats[seats]:
        question = await discord.slash(seat.user, place, "resign")
        await discord.tap(seat.user, place, question.reply, "Confirm")


async def _seated(database, number):
    """The channels of that round's games, once they have begun and everything has been sent."""
    while True:
        ((snapshot,),) = rows(database, "SELECT snapshot FROM leagues")
        league = msgspec.json.decode(snapshot, type=League)
        is_seated = len(league.rounds) == number and all(match.game for match in league.current)
        due = rows(database, "SELECT 1 FROM outbox WHERE due_at < ?", time.time() + 5)
        if is_seated and not league.announcements and not due:
            return [match.channel for match in league.current]
        await asyncio.sleep(0.05)


async def changing_round(players):
    """From the end of a round's last game until the next round's games have all begun.

    The bot is a process of its own here, because the offline Discord itself slows with its size.
    It draws no pictures and sends no DMs, which would hide the rest.
    """
    here, seconds = place_of(0), []
    with TemporaryDirectory() as folder, patch("stand_in.objects.BOT_PERMISSIONS", _NO_PICTURES):
        database = Path(folder, "riskbot.sqlite3")
        async with StandIn([here]) as discord, serving(discord, database) as bot:
            discord.api.threads.buckets[here.channel] = Bucket(left=players * _ROUNDS, seconds=3600)
            opened = await discord.slash(1, here, "riskmod league new", name="Cup", rounds=_ROUNDS)
            for user in range(1, players + 1):
                await discord.slash(user, here, "risk settings", reminders="neither")
                await discord.tap(user, here, opened.reply, "Join")
            await discord.slash(1, here, "riskmod league start")
            for number in range(1, _ROUNDS):
                *others, last = await _seated(database, number)
                for channel in others:
                    await _resign(discord, database, channel, slice(1, None))
                await _resign(discord, database, last, slice(2, None))
                await _seated(database, number)
                before = bot.cpu_seconds()
                await _resign(discord, database, last, slice(1, 2))
                await _seated(database, number + 1)
                seconds.append(bot.cpu_seconds() - before)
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
