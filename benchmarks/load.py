"""Plays through the real commands, against the tests' stand-in for Discord. Linux only.

.venv/bin/python -m benchmarks.load [--games 1000 10000] [--seconds 60] [--rate 20] [--hostile]
    [--languages]

CPU and memory are those of the bot and its workers. An action is one order with all that follows
from it: the reply and its map, tidying the map before, and at a turn's end a DM with another map.
"""

import argparse
import asyncio
import json
import os
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from itertools import chain, cycle
from math import ceil
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.hostile import HostileMix
from bot.chat.flood_control import SLOW_DOWN
from languages import available_languages
from renderer.primitives.png import as_png_by_pillow
from stand_in.api import Exchange
from stand_in.bot_process import BotProcess, serving
from stand_in.hostile import seed_hostile
from stand_in.objects import Place
from stand_in.players import make, next_move, rows, table_in, type_order
from stand_in.seeding import cautious, multiply, peaceful, place_of, seed, users_of
from stand_in.server import StandIn

# At 20 actions a second, that is an order from each of these players every 5 seconds.
TURNS_AT_ONCE = 100


@dataclass(frozen=True)
class Plan:
    seconds: float = 60
    actions_a_second: int = 20
    # How many games are played for real, and then copied into all the channels.
    originals: int = 40
    sample: int = 300
    burst: int = 200
    late_round: int = 300
    # The hostile mix: the computers' map, each side of `/odds` and of a blitz, and their pace.
    grid: tuple[int, int] = (15, 17)
    odds: int = 2000
    blitz: int = 300_000
    rest: float = 3
    # Whether the servers and the players take every language in turn.
    languages: bool = False


def percentile(seconds: Sequence[float], share: float) -> float:
    return sorted(seconds)[ceil(len(seconds) * share) - 1]


def spread(seconds: Sequence[float]) -> str:
    shares = {"median": 0.5, "95%": 0.95, "99%": 0.99, "most": 1}
    return ", ".join(f"{name} {percentile(seconds, s) * 1000:.1f} ms" for name, s in shares.items())


def baseline_seconds(picture: bytes, snapshot: bytes, folder: Path, times: int) -> float:
    """The least that an action could cost: one durable commit, and encoding its picture."""
    image = Image.open(BytesIO(picture)).copy()
    with closing(sqlite3.connect(folder / "baseline.sqlite3", isolation_level=None)) as connection:
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS saved (snapshot)"
        )
        # CPU time, like the figure that it is set beside. The wait for the disk is in neither.
        start = time.thread_time()
        for _ in range(times):
            connection.execute("INSERT INTO saved VALUES (?)", (snapshot,))
            as_png_by_pillow(image)
        return (time.thread_time() - start) / times


class Crowd:
    """The players of all the games. Each plays a turn through, among many others doing so."""

    def __init__(
        self, discord: StandIn, bot: BotProcess, database: Path, free: list[Place]
    ) -> None:
        self.discord, self.bot, self.database = discord, bot, database
        self._free = free
        self._chance = Random(1)
        self._mid_turn = deque(self._any_free() for _ in range(min(TURNS_AT_ONCE, len(free) // 4)))

    def _any_free(self) -> Place:
        return self._free.pop(self._chance.randrange(len(self._free)))

    async def act(self) -> Exchange:
        place = self._mid_turn.popleft() if self._mid_turn else self._any_free()
        move = next_move(table_in(self.database, place))
        exchange: Exchange = await make(self.discord, move)
        after = table_in(self.database, place).started()
        if not after.outcome and after.go.number == move.table.game.go.number:
            self._mid_turn.append(place)
        else:
            self._free += [place] * (not after.outcome)
            self._mid_turn.append(self._any_free())
        return exchange

    async def settle(self) -> None:
        """Wait until the outbox is empty, so that its work is counted where it belongs."""
        async with asyncio.timeout(120):
            while rows(self.database, "SELECT 1 FROM outbox LIMIT 1"):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def steadily(self, count: int, a_second: float) -> list[Exchange]:
        """Orders keep coming at that rate, however slow the answers are."""
        start, acting = time.perf_counter(), []
        for number in range(count):
            await asyncio.sleep(start + number / a_second - time.perf_counter())
            acting.append(asyncio.create_task(self.act()))
        return await asyncio.gather(*acting)

    async def flat_out(self, count: int, at_once: int = 8) -> float:
        """Actions a second."""

        async def keep_acting() -> None:
            for _ in range(ceil(count / at_once)):
                await self.act()

        start = time.perf_counter()
        await asyncio.gather(*(keep_acting() for _ in range(at_once)))
        await self.settle()
        return at_once * ceil(count / at_once) / (time.perf_counter() - start)

    async def burst(self, count: int) -> list[Exchange]:
        places = self._chance.sample(self._free, count)
        moves = [next_move(table_in(self.database, place)) for place in places]
        sent = [await type_order(self.discord, move) for move in moves]
        return [await exchange.answered() for exchange in sent]

    async def flood(self, count: int) -> list[Exchange]:
        """One user asks for the map 100 times a second."""
        place, sent = self._any_free(), []
        user = table_in(self.database, place).host
        for _ in range(count):
            sent.append(await self.discord.send(user, place, "map"))
            await asyncio.sleep(0.01)
        return [await exchange.answered() for exchange in sent]

    async def cpu_per_action(self, place: Place, count: int) -> float:
        before = self.bot.cpu_seconds()
        for _ in range(count):
            await make(self.discord, next_move(table_in(self.database, place), peaceful))
            await self.settle()
        return float(self.bot.cpu_seconds() - before) / count


async def _under_steady_load(crowd: Crowd, plan: Plan) -> AsyncIterator[str]:
    def baseline() -> float:
        ((snapshot,),) = rows(crowd.database, "SELECT snapshot FROM games LIMIT 1")
        picture, folder = crowd.discord.api.last_picture, crowd.database.parent
        return baseline_seconds(picture, snapshot, folder, ceil(plan.sample / 12))

    # The machine's speed drifts by a sixth within a minute, so the baseline is taken all along.
    baselines, cpu_before, played = [baseline()], crowd.bot.cpu_seconds(), list[Exchange]()
    stretches = ceil(plan.seconds / 4)
    for _ in range(stretches):
        count = ceil(plan.seconds * plan.actions_a_second / stretches)
        played += await crowd.steadily(count, plan.actions_a_second)
        await crowd.settle()
        baselines.append(baseline())
    cpu, least = (crowd.bot.cpu_seconds() - cpu_before) / len(played), mean(baselines)
    yield f"baseline, one commit and one PNG: {least * 1000:.1f} ms"
    yield f"CPU per action: {cpu * 1000:.1f} ms, {cpu / least:.2f} times the baseline"
    times = spread([exchange.seconds for exchange in played])
    yield f"replies to {len(played):,} actions, {plan.actions_a_second} a second: {times}"
    yield f"flat out: {await crowd.flat_out(plan.sample):.0f} actions a second"


async def _under_abuse(crowd: Crowd, plan: Plan) -> AsyncIterator[str]:
    burst = await crowd.burst(plan.burst)
    start = burst[0].sent_at
    yield (
        f"a burst of {len(burst)}: all acknowledged in"
        f" {max(each.acknowledged_at for each in burst) - start:.2f} s,"
        f" all answered in {max(each.answered_at for each in burst) - start:.2f} s"
    )
    await crowd.settle()
    flood, others = await asyncio.gather(
        crowd.flood(plan.sample * 2), crowd.steadily(ceil(plan.sample / 5), a_second=10)
    )
    slow_down = {
        each.translated(SLOW_DOWN.message, [""]) for each in available_languages().values()
    }
    slowed = sum(exchange.text in slow_down for exchange in flood)
    yield f"one user's flood of {len(flood)} /map: {slowed} told to slow down"
    yield f"  the others' {len(others)} actions, all served: {spread([e.seconds for e in others])}"


async def _early_and_late(crowd: Crowd, plan: Plan) -> str:
    """In alternating stretches, so that a busy machine slows both alike."""
    costs: dict[int, list[float]] = {0: [], 1: []}
    for _ in range(3):
        for number, stretches in costs.items():
            count = ceil(plan.sample / 10)
            stretches.append(await crowd.cpu_per_action(place_of(number), count))
    early, late = (mean(stretches) * 1000 for stretches in costs.values())
    return (
        f"CPU per action from round 3: {early:.1f} ms; from round {plan.late_round}: {late:.1f} ms"
    )


def _spread_languages(database: Path, games: int) -> None:
    codes = cycle(json.dumps({"language": code}).encode() for code in available_languages())
    servers = dict.fromkeys(place_of(number).guild for number in range(games))
    users = (user for number in range(games) for user in users_of(number))
    with closing(sqlite3.connect(database)) as connection, connection:
        for table, ids in (("servers", servers), ("preferences", users)):
            sql = f"INSERT OR REPLACE INTO {table} VALUES (?, ?)"
            connection.executemany(sql, zip(ids, codes, strict=False))


async def measure(games: int, plan: Plan, folder: Path) -> AsyncIterator[str]:
    database = folder / f"{games}.sqlite3"
    long_wars = [{"rounds": rounds, "style": cautious} for rounds in (3, plan.late_round)]
    usual = [{"rounds": 1 + n % 6, "moves": n * 7 % 23} for n in range(plan.originals)]
    seeded = await seed(database, *long_wars, *usual)
    originals = [table for table in seeded[2:] if table.status == "playing"]
    multiply(database, originals, range(len(seeded), games))
    places = [place_of(number) for number in range(games)]
    if plan.languages:
        _spread_languages(database, games)
    copies = places[len(seeded) :]
    async with StandIn(places) as discord, serving(discord, database) as bot:
        # The day's backup is made at start-up, and is no part of an action's cost.
        await bot.logged("Backed up")
        crowd = Crowd(discord, bot, database, copies)
        await crowd.flat_out(ceil(plan.sample / 3))
        for part in (_under_steady_load, _under_abuse):
            async for line in part(crowd, plan):
                yield line
        await crowd.settle()
        yield await _early_and_late(crowd, plan)
        yield f"peak memory: {bot.peak_megabytes():.0f} MB"
        assert " ERROR " not in bot.log, bot.log


async def measure_hostile(games: int, plan: Plan, folder: Path) -> AsyncIterator[str]:
    database = folder / f"{games}.sqlite3"
    usual = [{"rounds": 1 + n % 6, "moves": n * 7 % 23} for n in range(plan.originals)]
    seeded = await seed(database, {"rounds": plan.late_round, "style": cautious}, *usual)
    originals = [table for table in seeded[1:] if table.status == "playing"]
    multiply(database, originals, range(len(seeded), games))
    await seed_hostile(database, games, plan.grid, games + 1, plan.blitz)
    places = [place_of(number) for number in range(games + 2)]
    async with StandIn(places) as discord, serving(discord, database) as bot:
        await bot.logged("Backed up")
        crowd = Crowd(discord, bot, database, places[len(seeded) : games])
        await crowd.flat_out(ceil(plan.sample / 3))
        mix = HostileMix(discord, database, plan.rest)
        running = asyncio.create_task(mix.run(*places[games:], places[0], plan.odds))
        watching = asyncio.create_task(bot.watch_workers())
        others = await crowd.steadily(
            ceil(plan.seconds * plan.actions_a_second), plan.actions_a_second
        )
        mix.stop()
        await running
        watching.cancel()
        yield f"the other games' {len(others):,} replies: {spread([e.seconds for e in others])}"
        everything = [*others, *chain(*mix.exchanges.values())]
        slowest = max(each.acknowledged_at - each.sent_at for each in everything)
        yield f"the slowest acknowledgement of all {len(everything):,}: {slowest:.2f} s"
        for command, exchanges in sorted(mix.exchanges.items()):
            yield f"  {len(exchanges)} {command}: {spread([e.seconds for e in exchanges])}"
        yield f"the computers reached round {table_in(database, places[games]).started().round}"
        yield f"peak memory: {bot.peak_megabytes():.0f} MB"
        assert " ERROR " not in bot.log, bot.log


async def _report(sizes: list[int], plan: Plan, hostile: bool) -> None:
    for games in sizes:
        print(f"{games:,} open games (load average {os.getloadavg()[0]:.1f})")
        with TemporaryDirectory() as folder:
            async for line in (measure_hostile if hostile else measure)(games, plan, Path(folder)):
                print(f"  {line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--seconds", type=float, default=Plan.seconds, help="of steady play")
    parser.add_argument("--hostile", action="store_true", help="beside the hostile mix")
    parser.add_argument("--rate", type=int, default=Plan.actions_a_second, help="actions a second")
    parser.add_argument("--languages", action="store_true", help="with all of them in use")
    arguments = parser.parse_args()
    plan = Plan(
        seconds=arguments.seconds, actions_a_second=arguments.rate, languages=arguments.languages
    )
    asyncio.run(_report(arguments.games, plan, arguments.hostile))


if __name__ == "__main__":
    main()
