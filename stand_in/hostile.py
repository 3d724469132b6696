"""Games that cost the bot as much as their players can make them."""

import sqlite3
import time
from contextlib import closing

from msgspec.structs import replace

from bot.engine import Attack
from bot.engine.turn.manoeuvres import Manoeuvring
from bot.features.computers.players import seat_computer
from bot.features.lobby.lobbies import Lobbies
from bot.tables.servers import Servers
from bot.tables.store import TableStore, parts_for
from bot.tables.table import Caller
from db.database import Database
from maps.board import Board, Region, Territory
from maps.game_map import GameMap
from maps.loading import encode_map
from stand_in.seeding import peaceful, place_of, seed_game, users_of

SYMBOLS = ("artillery", "infantry", "cavalry")


def grid_map(across=15, down=17):
    """The files of a map on which each territory borders four others, and a column is a region."""

    def name(x, y):
        return f"Plot {chr(ord('A') + x)}{chr(ord('a') + y)}"

    def territory(x, y):
        beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        borders = tuple(name(a, b) for a, b in beside if 0 <= a < across and 0 <= b < down)
        return Territory(borders, SYMBOLS[(x + y) % 3])

    lands = {name(x, y): territory(x, y) for x in range(across) for y in range(down)}
    regions = {
        f"Column {x + 1}": Region(8, tuple(name(x, y) for y in range(down))) for x in range(across)
    }
    return {"grid.json": encode_map(GameMap(1, Board("Grid", lands, regions)))}


async def seed_computers(parts, number, size):
    """Six expert computers on a grid, paused."""
    place, lobbies = place_of(number), parts[Lobbies]
    host = Caller(users_of(number)[0], "host", "", place.channel, place.guild)
    await parts[Servers].add_map(place.guild, f"grid-{number}", grid_map(*size))
    await lobbies.open(host, "classic", f"map=grid-{number}")
    for _ in range(5):
        await lobbies.add_computer(host, "expert")
    await lobbies.start(host)
    async with parts[TableStore].change(place.channel) as change:
        seat_computer(change.table, change.table.seat_of(host.user), "expert")
        change.table.paused = "moderator"


async def seed_huge_stacks(parts, number, armies):
    """Every territory holds that many, and the player on turn is ready to attack."""
    await seed_game(parts, number)
    async with parts[TableStore].change(place_of(number).channel) as change:
        while not isinstance((game := change.table.game).decision, Manoeuvring):
            change.act(peaceful(game))
        change.log("start", replace(game, armies=dict.fromkeys(game.armies, armies)))


def biggest_blitz(game):
    player = game.waiting_for[0]
    if not isinstance(game.decision, Manoeuvring):
        return game.decision.fallback(game, player)
    borders = [
        (origin, target)
        for origin in game.territories_of(player)
        for target in game.board.neighbours[origin]
        if game.owners[target] != player
    ]
    ends = max(borders, key=lambda ends: min(game.armies[name] for name in ends))
    return Attack(player, *ends, blitz=True)


async def seed_hostile(path, computers, size, blitzes, armies):
    """Add those two games, each in the place of that number. Nothing is left to be sent."""
    async with Database(path) as database:
        parts = parts_for(database, time.time)
        await seed_computers(parts, computers, size)
        await seed_huge_stacks(parts, blitzes, armies)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM outbox")
