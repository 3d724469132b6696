"""Computer players beside everything else. A computer that waits for an event is a slow one."""

import asyncio
import logging
import threading
import time

import pytest

from bot import ai
from bot.engine import Occupy, SeededDice, apply, view
from bot.features.computers.players import seat_computer
from bot.features.lobby.lobbies import Lobbies
from bot.features.moderation.tools import Moderation
from bot.runtime import pool
from bot.runtime.clock import Clock
from bot.runtime.scheduler import Scheduler
from bot.tables.clocks.wake_ups import TableWaker
from bot.tables.store import TableStore, parts_for
from bot.tables.table import Caller
from db.database import Database
from stand_in.seeding import place_of, seed_game

CHANNEL = place_of(0).channel
MODERATOR = Caller(1, "mod", "", CHANNEL, place_of(0).guild, manages_server=True)


@pytest.fixture
async def parts(tmp_path):
    async with Database(tmp_path / "riskbot.sqlite3") as database:
        yield parts_for(database, time.time)


async def computer_on_turn(parts, name="classic", *, everywhere=False):
    await seed_game(parts, 0, name=name)
    async with parts[TableStore].change(CHANNEL) as change:
        for seat in change.table.seats if everywhere else change.table.waiting_seats[:1]:
            seat_computer(change.table, seat, "simple")
    return change.table


async def test_a_pause_does_not_wait_for_a_computer_and_its_thinking_is_dropped(parts, monkeypatch):
    before = await computer_on_turn(parts)
    thinking, go_on, choose = threading.Event(), threading.Event(), ai.choose

    def slowly(*arguments):
        thinking.set()
        go_on.wait()
        return choose(*arguments)

    monkeypatch.setattr(ai, "choose", slowly)
    waking = asyncio.create_task(parts[TableWaker].wake(CHANNEL))
    try:
        await asyncio.to_thread(thinking.wait, 60)
        assert not parts[TableStore].lock(CHANNEL).locked()
        await parts[Moderation].pause(MODERATOR)
    finally:
        go_on.set()
        await waking
    assert (await parts[TableStore].at(CHANNEL)).game == before.game

    await parts[Moderation].resume(MODERATOR)
    await parts[TableWaker].wake(CHANNEL)
    assert (await parts[TableStore].at(CHANNEL)).game.go.number > before.game.go.number


@pytest.mark.parametrize("name", ["classic", "zombies", "drunken", "middle-earth"])
async def test_computers_alone_think_in_another_process_with_the_seeds_dice(
    parts, monkeypatch, name
):
    before, choose = await computer_on_turn(parts, name, everywhere=True), ai.choose
    thought_here = []
    monkeypatch.setattr(ai, "choose", lambda *given: thought_here.append(1) or choose(*given))

    await parts[TableWaker].wake(CHANNEL)

    assert not thought_here
    after, game = await parts[TableStore].at(CHANNEL), before.game
    entries = await parts[TableStore].history(after).standing(after=before.head)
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
    parts, monkeypatch, caplog, name, broken
):
    before = await computer_on_turn(parts, name)
    monkeypatch.setattr(ai, "choose", broken)

    await parts[TableWaker].wake(CHANNEL)
    await parts[TableWaker].wake(CHANNEL)

    after = await parts[TableStore].at(CHANNEL)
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

    scheduler = Scheduler(upcoming, work, Clock(), at_once=1)
    scheduler.start()
    await asyncio.wait_for(second_started.wait(), 60)
    await scheduler.stop()

    assert started == [1, 2]


async def test_computers_have_names_of_their_own_even_after_one_has_gone(parts):
    lobbies = parts[Lobbies]
    await lobbies.open(MODERATOR, "classic", "")
    for level in "strong", "strong", "expert":
        table = await lobbies.add_computer(MODERATOR, level)
    await lobbies.remove(MODERATOR, table.seats[1].colour, None)
    for _ in range(5):
        table = await lobbies.add_computer(MODERATOR, "strong")

    names = [seat.name for seat in table.seats[1:]]
    assert names[:3] == ["Strong Cobra", "Expert Falcon", "Strong Badger"]
    assert len(set(names)) == 7


async def test_computers_alone_whose_worker_fails_cost_one_call_and_play_on(
    parts, monkeypatch, caplog
):
    before = await computer_on_turn(parts, everywhere=True)
    monkeypatch.setitem(pool.TIME_LIMITS, "usual", 0)

    await parts[TableWaker].wake(CHANNEL)

    assert (await parts[TableStore].at(CHANNEL)).game.round > before.game.round + 10
    assert caplog.text.count("Heavy work") == 1
