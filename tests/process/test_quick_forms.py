"""The crash test and the benchmarks, in forms small enough for every run. Nothing is timed."""

import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest

from benchmarks import load, replies, scheduler
from bot.tables.table import encode_table
from scripts.crash_test import LostError, Trial, crash_test
from stand_in.api import Exchange
from stand_in.players import next_move, table_in
from stand_in.seeding import place_of


async def test_kills_during_play_lose_nothing(tmp_path):
    tally = await crash_test(2, Random(3), tmp_path)

    assert tally["kills"] == 2
    assert tally["acknowledged orders, all found again"] >= 2


async def test_the_crash_test_notices_an_acknowledged_order_that_is_gone(discord, database):
    trial = Trial(discord, database, [place_of(0)])
    move = next_move(table_in(database, place_of(0)))
    trial.orders.append((move, Exchange({}, acknowledged_at=1)))

    with pytest.raises(LostError, match="was acknowledged, and is gone"):
        await trial.check()


async def test_the_crash_test_notices_a_snapshot_without_its_log(discord, database):
    trial = Trial(discord, database, [place_of(0)])
    table = table_in(database, place_of(0))
    table.game.armies["Peru"] += 1
    with closing(sqlite3.connect(database)) as connection, connection:
        sql = "UPDATE games SET snapshot = ? WHERE id = ?"
        connection.execute(sql, (encode_table(table), table.id))

    with pytest.raises(LostError, match="does not lead to the snapshot"):
        await trial.check()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_the_load_benchmark_runs(tmp_path):
    plan = load.Plan(seconds=0.1, originals=1, sample=6, burst=3, late_round=4)

    lines = [line async for line in load.measure(20, plan, tmp_path)]

    assert lines[-1].startswith("peak memory")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.slow
async def test_the_hostile_mix_runs(tmp_path):
    small = {"grid": (9, 8), "odds": 250, "blitz": 6000, "rest": 0.1}
    plan = load.Plan(seconds=0.1, originals=1, sample=3, late_round=2, **small)

    report = "\n".join([line async for line in load.measure_hostile(20, plan, tmp_path)])

    for command in ("/attack", "/log", "/odds", "/replay", "/riskmod pause"):
        assert f" {command}: median" in report


async def test_the_replies_benchmark_runs(tmp_path):
    lines = [line async for line in replies.measure(["classic"], 2, tmp_path)]

    assert lines[-1].startswith("all 10 autocompletes")


async def test_the_scheduler_benchmark_runs(tmp_path):
    assert list(await scheduler.measure([2, 20], 3, tmp_path)) == [2, 20]
