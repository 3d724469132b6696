"""Makes a database with ratings, substitutes, a league, plans and team threads.

It was run on the release with database schema 4, and uses only what that had:

.venv/bin/python -m tests.released.schema_4_fixture tests/released/schema-4
"""

import asyncio
import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot import ai
from bot.archive.document import export_game
from bot.engine import view
from bot.features.leagues.store import LeagueStore
from tests.offline import open_club

CHANNELS = ("draws", "substitute", "teams", "together", "plans", "league")


async def add_channels(club):
    """Made first of all, they get the same ids on every offline Discord."""
    channels = {name: club.guild.create_text_channel(name) for name in CHANNELS}
    await club.env.settle()
    return channels


async def _draws(club):
    """ada and bob agree two draws, and then play a game of zombies out."""
    for _ in range(2):
        await club.start(2)
        await club.fast_forward(lambda game: game.round == 3)
        for member in club.ada, club.bob:
            await club.slash(member, "draw")
    await club.start(2, "zombies", "rounds=4")
    await club.fast_forward(lambda game: game.outcome, "strong")


async def _substitute(club):
    """eve takes cy's seat in round 3, and the game is played out, with a rollback on the way."""
    await club.start(3, rules="rounds=6")
    await club.fast_forward(lambda game: game.round == 3)
    await club.confirm(club.ada, "riskmod replace", player=club.cy, substitute=club.eve)
    await club.fast_forward(lambda game: game.round == 4)
    await club.confirm(club.ada, "riskmod rollback", moves=2)
    await club.fast_forward(lambda game: game.outcome, "strong")


async def _teams(club):
    """dee has resigned, and is still in the team's thread."""
    await club.start(4, rules="teams=2 fog=on")
    await club.fast_forward(lambda game: game.round == 2)
    await club.confirm(club.dee, "resign")


async def _together(club):
    """In round 2 ada is ready, bob has been ready and has a draft, and cy has nothing."""
    await club.start(3, rules="turns=together")
    await club.fast_forward(lambda game: game.round == 2)
    for member in club.ada, club.bob:
        table = await club.table()
        own = table.game.territories_of(table.colour_of(member.id))
        await club.slash(member, "plan", f"place {own[0]}")
        await club.slash(member, "end")
    await club.slash(club.bob, "undo")


async def _plans(club):
    """The second player's plan plays itself, and the third's waits for them."""
    await club.start(3)
    _, second, third = await club.in_turn_order()
    await club.tap(second, await club.slash(second, "plan", "place spread; end"), "Play it for me")
    await club.slash(third, "plan", "place spread")


async def _league(club):
    """Its first round is over, and one table of its second."""
    sign_up = await club.slash(
        club.ada, "riskmod league new", name="Cup", rules="rounds=3", table=2, rounds=2
    )
    for member in club.members[:4]:
        await club.tap(member, sign_up, "Join")
    await club.slash(club.ada, "riskmod league start")
    for _ in range(3):
        match = (await club.bot.parts[LeagueStore].numbered(1)).unfinished[0]
        async with club.change(match.channel) as change:
            while not (game := change.table.game).outcome:
                colour = game.waiting_for[0]
                change.act(ai.choose(view(game, colour), colour, "simple"))


async def save(folder: Path) -> None:
    seeds = random.Random(0)
    with (
        TemporaryDirectory() as scratch,
        patch("secrets.token_hex", lambda size: seeds.randbytes(size).hex()),
    ):
        async with open_club(Path(scratch, "games")) as club:
            channels = await add_channels(club)
            plays = _draws, _substitute, _teams, _together, _plans, _league
            for name, play in zip(CHANNELS, plays, strict=True):
                club.channel = channels[name]
                await play(club)
            for name in "substitute", "together":
                export = await export_game(club.bot.parts, channels[name].id)
                (folder / f"{name}.json").write_bytes(export)
            with club.env.time_context():
                await club.bot.close()
        with closing(sqlite3.connect(club.bot.database.path)) as connection:
            connection.execute("VACUUM INTO ?", [str(folder / "games.db")])


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True)
    asyncio.run(save(target))
