"""Real games, played through the service into a real database, and their exports."""

import asyncio
import json
import random
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot import ai
from bot.archive.document import export_game
from bot.engine import view
from bot.features.lobby.lobbies import Lobbies
from bot.features.moderation.tools import Moderation
from bot.tables.servers import Servers
from bot.tables.store import TableStore, parts_for
from bot.tables.table import Caller
from db.database import Database

GAMES = ("classic", "zombies", "drunken", "middle-earth")
STAGES = ("lobby", "set-up", "middle", "finished")
GUILD, CHANNEL = 7, 70
PLAYERS = [Caller(n, f"Player {n}", f"p{n}", CHANNEL, GUILD, None, True) for n in (101, 102, 103)]
HOST = PLAYERS[0]


def _ring():
    lands = [f"Höhe {letter}" for letter in "ABCDEFGHIJKL"]
    territories = {
        name: {"neighbours": [lands[at - 1], lands[(at + 1) % 12]], "card": "infantry"}
        for at, name in enumerate(lands)
    }
    return json.dumps({"format": 1, "board": {"title": "Ring", "territories": territories}})


RING = _ring().encode()


async def _play(parts, until):
    async with parts[TableStore].change(CHANNEL) as change:
        while not (game := change.table.game).outcome and not until(game):
            colour = game.waiting_for[0]
            change.act(ai.choose(view(game, colour), colour, "simple"))


async def _play_to(parts, game, stage, rules):
    lobbies, moderation = parts[Lobbies], parts[Moderation]
    if "map=ring" in rules:
        await parts[Servers].add_map(GUILD, "ring", {"ring.json": RING})
    await lobbies.open(HOST, game, rules)
    for player in PLAYERS[1:]:
        await lobbies.join(player)
    if stage == "lobby":
        return
    await lobbies.start(HOST)
    if stage == "set-up":
        return
    await _play(parts, lambda game: game.go.attacked)
    await moderation.save(HOST, "first blood")
    table = await parts[TableStore].at(CHANNEL)
    await moderation.roll_back(HOST, table.head, 1)
    await _play(parts, lambda game: stage == "middle" and game.round > 1)


def play_into(path, game="classic", stage="middle", rules=""):
    """Games beyond their set-up have a checkpoint and a rollback in them. Returns the export."""

    async def played():
        async with Database(path) as database:
            parts = parts_for(database, time.time)
            await _play_to(parts, game, stage, rules)
            return await export_game(parts, CHANNEL)

    seeds = random.Random(1)
    with patch("secrets.token_hex", lambda size: seeds.randbytes(size).hex()):
        return asyncio.run(played())


@cache
def _export(game, stage, rules):
    with TemporaryDirectory() as folder:
        return play_into(Path(folder, "games.sqlite3"), game, stage, rules)


def export_of(game="classic", stage="middle", rules=""):
    """A fresh copy, for a test to change."""
    if stage == "set-up":
        rules += " placement=in-turn" * (game == "classic")
    if stage == "finished":
        rules += " rounds=3"
    return json.loads(_export(game, stage, rules.strip()))


def saved(export, name="game.json"):
    Path(name).write_text(json.dumps(export))
    return name


def fields_of(value, path=()):
    """The path to every value in a document."""
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from fields_of(part, (*path, key))


def at(document, path):
    for key in path:
        document = document[key]
    return document


def put(document, path, value):
    at(document, path[:-1])[path[-1]] = value
