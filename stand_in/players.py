"""People who play at the stand-in. They look at the position in the database, and only read it."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

from bot.engine import Action, Trade, view
from bot.engine import Place as Placing
from bot.engine.plans.handing_in import HandIn, planned
from bot.engine.plans.steps import Advance
from bot.games.registry import written
from bot.orders.verb import Order
from bot.tables.table import Table
from bot.tables.unreadable import table_in_row
from db.games import GameRow
from languages import available_languages
from stand_in.api import controls
from stand_in.objects import Place
from stand_in.seeding import eager


def rows(database, sql, *values):
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as connection:
        return connection.execute(sql, values).fetchall()


def table_in(database, place):
    (row,) = rows(database, "SELECT * FROM games WHERE channel_id = ?", place.channel)
    return table_in_row(GameRow(*row))


class Move(NamedTuple):
    # As it stood before the move.
    table: Table
    action: Action
    user: int
    order: Order

    @property
    def place(self):
        return Place(self.table.guild, self.table.channel)


def next_move(table, style=eager):
    action = style(table.game)
    order = written(action, view(table.game, action.player))
    return Move(table, action, table.seat(action.player).user, order)


def typed_steps(steps, seen):
    """The trades, the placings and the first path of a plan, as they are typed."""
    paths = [Order("attack", " > ".join(step.path)) for step in steps if isinstance(step, Advance)]
    return [written(step, seen) for step in steps if isinstance(step, Placing | Trade)] + paths[:1]


async def write_plan(discord, database, table):
    """In a round played together: type a plan, and return the move that hands it in."""
    wanted, place = eager(table.game), Place(table.guild, table.channel)
    seat, seen = table.seat(wanted.player), view(table.game, wanted.player)
    text = "; ".join(str(order).lstrip("/") for order in typed_steps(wanted.steps, seen))
    exchange = await (await discord.send(seat.user, place, "plan", order=text)).answered()
    steps = planned(table_in(database, place).seat(seat.colour).plan)
    assert steps, f"{text} is not stored. The answer was: {exchange.text}"
    return Move(table, HandIn(seat.colour, steps), seat.user, Order("end", ""))


async def type_order(discord, move):
    """Returns at once, with the exchange."""
    options = {"order": move.order.text} if move.order.text else {}
    return await discord.send(move.user, move.place, move.order.verb, **options)


def asks_to_confirm(exchange):
    """The label of the button that confirms, in whatever language, if the reply has one."""
    known = {each.translated("Confirm", [""]) for each in available_languages().values()}
    return next((c["label"] for c in controls(exchange.reply) if c.get("label") in known), None)


async def make(discord, move):
    """Returns the exchange in which the move was made."""
    exchange = await (await type_order(discord, move)).answered()
    if label := asks_to_confirm(exchange):
        exchange = await discord.tap(move.user, move.place, exchange.reply, label)
    assert exchange.reply["attachments"], f"{move.order} got no map: {exchange.text}"
    return exchange


async def play_turn(discord, database, place):
    """Returns the user whose turn it is then."""
    go = table_in(database, place).game.go.number
    while (table := table_in(database, place)).game.go.number == go:
        await make(discord, next_move(table))
    return table.waiting_seats[0].user
