"""Kills `riskbot serve` with SIGKILL at random moments during play, and checks what is left.

.venv/bin/python -m scripts.crash_test [--kills 200] [--seed 1]

The bot talks to the tests' stand-in for Discord. A player starts a turn only once the DM that
announces it has come, so a lost reminder would stop that game. Every other game plays its rounds
together. In some more games, truces are offered and accepted.
"""

import argparse
import asyncio
import shutil
import signal
import sqlite3
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bot.engine import SeededDice, apply
from bot.engine.plans.handing_in import collecting, without_plans
from bot.tables.clocks.durations import HOUR
from bot.tables.history import History, without_steps
from bot.tables.outbox import ChannelPost, Delivery, TurnReminder, decode_delivery
from bot.tables.store import TableStore, parts_for
from bot.tables.table import Table
from db.database import Database
from scripts.crash_dealings import DEALS_A_GAME, Dealings
from stand_in.api import Exchange
from stand_in.bot_process import serving
from stand_in.objects import Place
from stand_in.players import (
    Move,
    asks_to_confirm,
    next_move,
    rows,
    table_in,
    type_order,
    write_plan,
)
from stand_in.seeding import place_of, run_clock_down, seed
from stand_in.server import StandIn

GAMES_AT_ONCE = 4
LONGEST_PLAY = 0.8
# About how long an offer and its acceptance take, while the other games are played.
_A_DEAL = 0.15
MOST_MOVES = 1000
CALLS = ("**It's your turn", "**It's time to plan")


class LostError(Exception):
    """Something did not survive a crash."""


def require(holds: object, table: Table, complaint: str) -> None:
    if not holds:
        raise LostError(f"Game {table.id}, at entry {table.head}: {complaint}")


class Trial:
    def __init__(
        self,
        discord: StandIn,
        database: Path,
        places: list[Place],
        for_truces: Sequence[Place] = (),
    ) -> None:
        self._dealings = Dealings(discord, database, for_truces)
        self.discord, self.database, self.places = discord, database, places
        self.tally: Counter[str] = Counter()
        self.orders: list[tuple[Move, Exchange]] = []
        self._checked = {place: table_in(database, place) for place in places}
        self._seeded = {place: table.head for place, table in self._checked.items()}
        self._played = asyncio.Event()

    async def play_and_kill(self, seconds: float, deal_after: float) -> None:
        async with serving(self.discord, self.database) as bot:
            running = [p for p in self.places if table_in(self.database, p).status == "playing"]
            self._played.clear()
            players = [asyncio.create_task(self._play(p)) for p in running[:GAMES_AT_ONCE]]
            # From the first map on, because it is slow and would otherwise take most of the kills.
            await asyncio.wait_for(self._played.wait(), 30)
            players.append(asyncio.create_task(self._dealings.deal(deal_after)))
            await asyncio.sleep(seconds)
            await bot.stop(signal.SIGKILL)
        for player in players:
            if player.done():
                player.result()
            player.cancel()
        if faults := [line for line in bot.lines if " ERROR " in line] + self.discord.api.mistakes:
            raise LostError(f"{faults[0]}\n{bot.log}")
        self.tally["kills"] += 1

    async def _play(self, place: Place) -> None:
        for _ in range(MOST_MOVES):
            table = table_in(self.database, place)
            if table.status != "playing":
                return
            await self.discord.changes.until(lambda table=table: self._was_called(table))
            if collecting(table.game):
                move = await write_plan(self.discord, self.database, table)
            else:
                move = next_move(table)
            exchange = await type_order(self.discord, move)
            self.orders.append((move, exchange))
            if asks_to_confirm(await exchange.answered()):
                exchange = await self.discord.press(move.user, place, exchange.reply, "Confirm")
                self.orders.append((move, exchange))
            require((await exchange.answered()).reply["attachments"], table, exchange.text)
            self._played.set()

    def _was_called(self, table: Table) -> bool:
        seat = table.waiting_seats[0]
        assert seat.countdown
        return seat.countdown.entry <= self._seeded[Place(table.guild, table.channel)] or any(
            sent_at > seat.countdown.started and dm["content"].startswith(CALLS)
            for sent_at, dm in self.discord.api.posts[seat.user]
        )

    async def check(self) -> None:
        """On a copy, so that the bot itself is the first to open the files as they were left."""
        with TemporaryDirectory() as folder:
            for file in self.database.parent.glob(f"{self.database.name}*"):
                shutil.copy(file, folder)
            copy = Path(folder, self.database.name)
            async with Database(copy) as database:
                tables = parts_for(database, time.time)[TableStore]
                for place in self.places:
                    table = await tables.at(place.channel)
                    await self._check_orders(table, tables.history(table))
                    await self._check_log(table, tables.history(table), self._checked[place])
                    self._check_outbox(table, copy)
                    self._checked[place] = table
                async for fault in self._dealings.faults(tables, copy, self.tally):
                    raise LostError(fault)
        self.orders.clear()

    async def _check_orders(self, table: Table, history: History) -> None:
        expected = self._checked[Place(table.guild, table.channel)].head
        for move, exchange in self.orders:
            if move.table.id != table.id or (exchange.reply and asks_to_confirm(exchange)):
                continue
            saved = await history.between(move.table.head + 1, move.table.head + 1)
            # A plan is acknowledged before its round is played, so its answer is the promise.
            promised = (
                exchange.answered_at if collecting(move.table.game) else exchange.acknowledged_at
            )
            if saved or promised:
                require(saved, table, f"{move.order} was acknowledged, and is gone")
                logged = without_steps(replace(saved[0], actions=(move.action,)))
                require(saved[0] == logged, table, f"{move.order} was changed")
                expected += 1
            if not promised:
                self.tally[f"orders cut off {'after' if saved else 'before'} their commit"] += 1
                continue
            self.tally["acknowledged orders, all found again"] += 1
            self.tally["of them, plans for a round played together"] += bool(
                collecting(move.table.game)
            )
            self.tally["of them, cut off before their map"] += not exchange.answered_at
        require(table.head == expected, table, f"the orders given lead to entry {expected}")

    async def _check_log(self, table: Table, history: History, before: Table) -> None:
        """Each new order leads to its entry's events and position, and the last to the snapshot."""
        game = before.game
        # From the orders, because a log leaves out what a plan said.
        given = {m.table.head + 1: m.action for m, _ in self.orders if m.table.id == table.id}
        for entry in await history.between(before.head + 1, table.head + 1):
            dice = SeededDice(table.seeds[-1].secret, entry.number)
            game, events = apply(game, given[entry.number], dice)
            require(tuple(events) == entry.events, table, "the log's events are not its actions'")
            stored = await history.position(entry.number)
            require(without_plans(game) == stored, table, "a position is wrong")
        require(game == table.game, table, "the log does not lead to the snapshot")

    def _check_outbox(self, table: Table, database: Path) -> None:
        """Whatever has not yet been told is waiting to be."""
        deliveries: list[Delivery] = [
            decode_delivery(delivery)
            for (delivery,) in rows(
                database, "SELECT letter FROM outbox WHERE game_id = ?", table.id
            )
        ]
        sql = (
            "SELECT json_extract(CAST(post AS TEXT), '$.entry') FROM posts"
            " WHERE name = 'turn ' || ?"
        )
        ((shown,),) = rows(database, sql, table.id)
        to_show = any(
            isinstance(each, ChannelPost) and each.last == table.head for each in deliveries
        )
        require(shown == table.head or to_show, table, "the channel would never see the last move")
        if table.status == "playing" and not self._was_called(table):
            user = table.waiting_seats[0].user
            to_call = any(
                isinstance(each, TurnReminder) and each.user == user for each in deliveries
            )
            require(to_call, table, "the next player would never be told")
            self.tally["turn DMs that were still in the outbox at a kill"] += 1

    async def recover(self, idler: int) -> None:
        """Left in peace, the bot has to send all that it owes."""
        with closing(sqlite3.connect(self.database)) as connection, connection:
            # A move whose reply was cut off is posted a minute later. Skip that minute.
            connection.execute("UPDATE outbox SET due_at = due_at - 60")
        async with serving(self.discord, self.database), asyncio.timeout(120):
            await self.discord.posted(idler, "Half of your time is gone")
            while rows(self.database, "SELECT 1 FROM outbox"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        for place in self.places:
            self._check_outbox(table_in(self.database, place), self.database)


async def crash_test(kills: int, chance: Random, folder: Path) -> Counter[str]:
    database, count = folder / "riskbot.sqlite3", GAMES_AT_ONCE + kills // 10
    played = islice(cycle([{}, {"rules": "turns=together"}]), count)
    seeded = await seed(database, *played, *[{}] * (2 + kills // DEALS_A_GAME))
    idle = seeded[count]
    # Nobody plays in that game. Its reminder falls due during the crashes, or just after.
    await run_clock_down(database, count, seconds_left=12 * HOUR + LONGEST_PLAY)
    places = [place_of(number) for number in range(len(seeded))]
    async with StandIn(places) as discord:
        trial = Trial(discord, database, places[:count], places[count + 1 :])
        for _ in range(kills):
            seconds = chance.uniform(0, LONGEST_PLAY)
            await trial.play_and_kill(seconds, max(seconds - chance.uniform(0, _A_DEAL), 0))
            await trial.check()
        await trial.recover(idle.waiting_seats[0].user)
    return trial.tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="chooses the moments")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        tally = asyncio.run(crash_test(arguments.kills, Random(arguments.seed), Path(folder)))
    for what, count in tally.items():
        print(f"{count:6,} {what}")
    print("Nothing was lost or half applied, and every reminder went out.")


if __name__ == "__main__":
    main()
