"""Databases that already hold games. The service itself plays and saves them."""

import sqlite3
import time
from contextlib import closing
from random import Random
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from bot import ai, engine
from bot.chat.delivery.kept_message import Post
from bot.engine import Attack, Campaign, EndTurn, view
from bot.features.lobby.lobbies import Lobbies
from bot.tables.clocks.uptime import Uptime
from bot.tables.store import TableStore, parts_for
from bot.tables.table import Caller
from db.database import Database
from stand_in.objects import Place

GAMES_PER_SERVER = 5
PLAYERS = 4


def place_of(number):
    """Where the nth game is. Servers fall on the shards in turn."""
    return Place((1000 + number // GAMES_PER_SERVER) << 22, 10**15 + number)


def users_of(number):
    return [2 * 10**15 + number * 10 + seat for seat in range(PLAYERS)]


def eager(game):
    player = game.waiting_for[0]
    return ai.choose(view(game, player), player, "simple")


def cautious(game):
    """One roll a turn, and none against a player who is down: a war that never ends."""
    action = eager(game)
    if isinstance(action, Campaign):
        return EndTurn(action.player)
    if isinstance(action, Attack):
        spared = len(game.territories_of(game.owners[action.target])) <= 8
        if spared or game.go.attacked:
            return EndTurn(action.player)
        return replace(action, blitz=False)
    return action


def peaceful(game):
    """Place and end, which can be done in every turn of any game."""
    action = eager(game)
    return action if isinstance(action, engine.Trade | engine.Place) else EndTurn(action.player)


async def seed_game(parts, number, *, name="classic", rules="", rounds=1, moves=0, style=eager):
    """Start the nth game, and play it up to that round, and that many moves into it."""
    place, lobbies = place_of(number), parts[Lobbies]
    host, *guests = [
        Caller(user, f"user{user % 10**6}", "", place.channel, place.guild)
        for user in users_of(number)
    ]
    await lobbies.open(host, name, rules)
    for guest in guests:
        await lobbies.join(guest)
    await lobbies.start(host)
    async with parts[TableStore].change(place.channel) as change:
        while (game := change.table.game).round < rounds and not game.outcome:
            change.act(style(game))
        for _ in range(moves):
            if not change.table.game.outcome:
                change.act(style(change.table.game))
    return change.table


async def seed(path, *games):
    """Each game is given by its arguments for `seed_game`. Nothing is left to be sent."""
    async with Database(path) as database:
        parts, dice = parts_for(database, time.time), Random(0)
        # The same dice in every run.
        with patch("secrets.token_hex", lambda size: dice.randbytes(size).hex()):
            seeded = [await seed_game(parts, n, **each) for n, each in enumerate(games)]
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM outbox")
        for table in seeded:
            _note_map(connection, table)
    return seeded


async def run_clock_down(path, number, seconds_left):
    async with Database(path) as database:
        async with parts_for(database, time.time)[TableStore].change(
            place_of(number).channel
        ) as change:
            countdown = change.table.waiting_seats[0].countdown
            countdown.left, countdown.since = seconds_left, change.now
            countdown.reminders_sent = sum(m > seconds_left for m in countdown.reminder_marks)
        # As if the bot had stopped just now, so that its start-up is not taken off the clock.
        await parts_for(database, lambda: change.now)[Uptime].note_alive()


def multiply(path, originals, numbers):
    """Copy games into those channels, with new players, and the last round or so of the log."""
    with closing(sqlite3.connect(path)) as connection, connection:
        for number in numbers:
            original = originals[number % len(originals)]
            table, users = _moved(original, number), users_of(number)
            table.id = connection.execute(
                "INSERT INTO games SELECT NULL, ?, ?, is_open, sequence, wake_at, updated_at, ?, 0"
                " FROM games WHERE id = ?",
                (table.guild, table.channel, msgspec.json.encode(table), original.id),
            ).lastrowid
            connection.execute(
                "INSERT INTO entries SELECT ?, number, follows, by_user, about_user, record,"
                " position, by_name, about_name FROM entries WHERE game_id = ? AND number >= ?",
                (table.id, original.id, min(seat.last_entry for seat in table.seats) - 1),
            )
            connection.executemany(
                "INSERT INTO members VALUES (?, ?, 0)", [(u, table.id) for u in users]
            )
            _note_map(connection, table)


def _moved(table, number):
    place, users = place_of(number), users_of(number)
    seats = [
        replace(seat, user=user, name=f"user{user % 10**6}")
        for seat, user in zip(table.seats, users, strict=True)
    ]
    return replace(table, guild=place.guild, channel=place.channel, host=users[0], seats=seats)


def _note_map(connection, table):
    post = Post(table.channel, table.id, time.time(), table.head)
    connection.execute(
        "INSERT INTO posts VALUES (?, ?, NULL, ?)",
        (f"turn {table.id}", table.id, msgspec.json.encode(post)),
    )
