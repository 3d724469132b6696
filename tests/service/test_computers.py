"""Computer players beside everything else. A computer that waits for an event is a slow one."""

import asyncio
import logging
import threading
import time

import pytest

from bot import ai
from bot.chat.delivery.scheduler import Scheduler
from bot.engine import Occupy, SeededDice, apply, view
from bot.service.clocks.wake_ups import wake
from bot.service.heavy import pool
from bot.service.lobby import Lobbies, seat_computer
from bot.service.moderation import Moderation
from bot.service.tables.store import TableStore
from bot.service.tables.table import Caller
from db.database import Database
from stand_in.seeding import place_of, seed_game

CHANNEL = place_of(0).channel
MODERATOR = Caller(1, "mod", "", CHANNEL, place_of(0).guild, manages_server=True)


@pytest.fixture
async def tables(tmp_path):
    async with Database(tmp_path / "riskbot.sqlite3") as database:
        yield TableStore(database, time.time)


async def computer_on_turn(tables, name="classic", *, everywhere=False):
    await seed_game(tables, 0, name=name)
    async with tables.change(CHANNEL) as change:
        for seat in change.table.seats if everywhere else change.table.waiting_seats[:1]:
            seat_computer(change.table, seat, "simple")
    return change.table


async def test_a_pause_does_not_wait_for_a_computer_and_its_thinking_is_dropped(
    tables, monkeypatch
):
    before = await computer_on_turn(tables)
    thinking, go_on, choose = threading.Event(), threading.Event(), ai.choose

    def slowly(*arguments):
        thinking.set()
        go_on.wait()
        return choose(*arguments)

    monkeypatch.setattr(ai, "choose", slowly)
    waking = asyncio.create_task(wake(tables, CHANNEL))
    try:
        await asyncio.to_thread(thinking.wait, 60)
        assert not tables.lock(CHANNEL).locked()
        await Moderation(tables).pause(MODERATOR)
    finally:
        go_on.set()
        await waking
    assert (await tables.at(CHANNEL)).game == before.game

    await Moderation(tables).resume(MODERATOR)
    await wake(tables, CHANNEL)
    assert (await tables.at(CHANNEL)).game.go.number > before.game.go.number


@pytest.mark.parametrize("name", ["classic", "zombies", "drunken", "middle-earth"])
async def test_computers_alone_think_in_another_process_with_the_seeds_dice(
    tables, monkeypatch, name
):
    before, choose = await computer_on_turn(tables, name, everywhere=True), ai.choose
    thought_here = []
    monkeypatch.setattr(ai, "choose", lambda *given: thought_here.append(1) or choose(*given))

    await wake(tables, CHANNEL)

    assert not thought_here
    after, game = await tables.at(CHANNEL), before.game
    entries = await tables.history(after).standing(after=before.head)
    for entry in entries:
        dice = SeededDice(after.seeds[-1].secret, entry.number)
        assert entry.actions[0] == choose(view(game, entry.seat), entry.seat, "simple")
        for action in entry.actions:
            game, _ = apply(game, action, dice)
    assert len(entries) > 1 and game == after.game


@pytest.mark.parametrize("name", ["classic", "zombies", "drunken", "middle-earth"])
@pytest.mark.parametrize(
    "broken", [lambda *given: 1 / 0, lambda seen, player, level: Occupy(player, -1)]
)
async def test_a_computer_that_fails_plays_safe_and_is_logged_once(
    tables, monkeypatch, caplog, name, broken
):
    before = await computer_on_turn(tables, name)
    monkeypatch.setattr(ai, "choose", broken)

    await wake(tables, CHANNEL)
    await wake(tables, CHANNEL)

    after = await tables.at(CHANNEL)
    assert after.waiting_seats[0].user and not after.game.missed
    assert after.game.go.number > before.game.go.number
    (error,) = [line for line in caplog.records if line.levelno >= logging.ERROR]
    assert "Traceback" in error.getMessage()


async def test_long_work_leaves_its_place_in_the_scheduler_to_others():
    due, started, second_started = [1, 2], [], asyncio.Event()

    async def upcoming(limit, but):
        return [(key, 0) for key in due if key not in but][:limit]

    async def work(key):
        started.append(key)
        if key == 1:
            scheduler.free_place(key)
            await second_started.wait()
        second_started.set()
        due.remove(key)

    scheduler = Scheduler(upcoming, work, time.time, at_once=1)
    scheduler.start()
    await asyncio.wait_for(second_started.wait(), 60)
    await scheduler.stop()

    assert started == [1, 2]


async def test_computers_have_names_of_their_own_even_after_one_has_gone(tables):
    lobbies = Lobbies(tables)
    await lobbies.open(MODERATOR, "classic", "")
    for level in "strong", "strong", "expert":
        table = await lobbies.add_computer(MODERATOR, level)
    await lobbies.remove(MODERATOR, table.seats[1].colour, None, table.id)
    for _ in range(5):
        table = await lobbies.add_computer(MODERATOR, "strong")

    names = [seat.name for seat in table.seats[1:]]
    assert names[:3] == ["Strong Cobra", "Expert Falcon", "Strong Badger"]
    assert len(set(names)) == 7


async def test_computers_alone_whose_worker_fails_cost_one_call_and_play_on(
    tables, monkeypatch, caplog
):
    before = await computer_on_turn(tables, everywhere=True)
    monkeypatch.setitem(pool.TIME_LIMITS, "usual", 0)

    await wake(tables, CHANNEL)

    assert (await tables.at(CHANNEL)).game.round > before.game.round + 10
    assert caplog.text.count("Heavy work") == 1
