"""Time that nobody could use never counts: clock steps, failing writes and downtime."""

import logging
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.archive.document import export_game
from bot.archive.importing import checked_export
from bot.engine.turn.endings import last_round_is_called
from bot.tables.clocks.durations import DAY, HOUR, MINUTE
from bot.tables.options import end_date_of

YEAR = 365 * DAY
STEPS = pytest.mark.parametrize("seconds", [20 * MINUTE, 30 * DAY, -20 * MINUTE, -YEAR])


@pytest.fixture(params=["while running", "between runs", "just before stopping"])
def step(request, club):
    async def step(seconds):
        if request.param == "between runs":
            await club.restart(clock_step=seconds)
        else:
            club.step_clock(seconds=seconds)
        if request.param == "just before stopping":
            await club.restart()

    return step


async def check_time_runs_out_in(club, minutes):
    await club.slash(club.ada, "status")
    assert await club.deadline() - club.now() == pytest.approx(minutes * MINUTE, abs=1)
    go = (await club.game()).go.number
    await club.wait(minutes=minutes - 1)
    assert (await club.game()).go.number == go
    await club.wait(minutes=1)
    assert (await club.game()).go.number > go


@STEPS
async def test_a_clock_step_neither_takes_nor_gives_time(club, step, seconds):
    await club.start(2, rules="clock=15m")
    await club.wait(minutes=5)
    await step(seconds)
    # Nobody gives a command, so the bot has to notice by itself.
    await club.wait(minutes=9)
    assert not club.said("Time ran out")
    await club.wait(minutes=1)
    assert len(club.said("Time ran out")) == 1
    await check_time_runs_out_in(club, 15)


@pytest.mark.parametrize("game", ["classic", "zombies", "drunken", "middle-earth"])
@pytest.mark.slow_after_first_case
async def test_deadlines_are_normal_after_a_year_ahead_and_back(club, game):
    await club.start(2, game, "clock=4h")
    club.step_clock(days=365)
    await club.wait(minutes=31)
    club.step_clock(days=-365)
    await check_time_runs_out_in(club, 4 * 60 - 31)
    await check_time_runs_out_in(club, 4 * 60)
    checked_export(await export_game(club.bot.parts, club.channel.id))


async def test_a_game_begun_while_the_clock_was_wrong_keeps_its_times(club, step):
    await step(YEAR)
    await club.start(2, rules="clock=4h ends=in 3 days")
    first = await club.on_turn()
    await club.wait(hours=1)
    await step(-YEAR)
    await check_time_runs_out_in(club, 3 * 60)
    assert len(club.dms(first)) >= 3
    assert end_date_of((await club.table()).options) == club.now() + 3 * DAY - 4 * HOUR


@pytest.mark.parametrize("steps", [[30 * DAY], [-30 * DAY], [YEAR, -YEAR]])
@pytest.mark.slow_after_first_case
async def test_a_holiday_and_an_end_date_keep_their_length(club, step, steps):
    await club.start(2, rules="clock=4h ends=in 10 hours")
    await club.slash(await club.on_turn(), "risk holiday", length="3h")
    for seconds in steps:
        await step(seconds)
        await club.wait(minutes=60 / len(steps))
    await check_time_runs_out_in(club, 6 * 60)
    await club.wait(hours=2, minutes=59)
    assert not last_round_is_called(await club.game())
    await club.wait(minutes=1)
    assert last_round_is_called(await club.game())


async def test_a_step_back_does_not_charge_for_quiet_hours_that_have_passed(club):
    for member in (club.ada, club.bob):
        await club.slash(member, "risk settings", timezone="UTC", quiet="00:00-08:00")
    await club.start(2, rules="clock=4h")
    first = await club.on_turn()
    await club.wait(hours=7)
    club.step_clock(hours=-20)
    await club.slash(club.ada, "status")
    assert "your turn" in club.dms(first)[0].content
    await check_time_runs_out_in(club, 4 * 60)


@pytest.mark.parametrize("seconds", [30 * DAY, -30 * DAY])
@pytest.mark.slow
async def test_a_lobby_closes_after_seven_days_that_could_be_used(club, step, seconds):
    await club.slash(club.ada, "risk new", game="classic")
    await club.wait(days=1)
    await step(seconds)
    await club.wait(days=5, hours=23)
    assert (await club.table()).status == "lobby"
    await club.wait(hours=1)
    assert (await club.table()).closed == "idle"


async def test_a_lobby_outlasts_eight_days_of_downtime(club):
    await club.slash(club.ada, "risk new", game="classic")
    await club.restart(down_for=8 * DAY)
    assert (await club.table()).status == "lobby"


async def test_a_step_during_a_disconnection_does_not_hide_it(club):
    await club.start(2, rules="clock=15m")
    with club.env.time_context():
        await club.bot.on_disconnect()
    await club.wait(minutes=20)
    club.step_clock(hours=-1)
    await club.table()
    await club.wait(minutes=20)
    with club.env._bot_scope():
        await club.bot.on_resumed()
    await check_time_runs_out_in(club, 15)


async def test_a_long_outage_does_not_wipe_out_the_ones_before_it(club):
    await club.start(2, rules="clock=4h")
    for down_for in (3 * HOUR, YEAR, HOUR):
        await club.restart(down_for)
    await check_time_runs_out_in(club, 4 * 60)


async def test_an_outage_stored_in_the_future_is_dropped(club):
    await club.start(2, rules="clock=4h")
    with closing(sqlite3.connect(club.bot.database.path)) as database, database:
        database.execute("INSERT INTO outages VALUES (?, ?)", (club.now(), club.now() + YEAR))
        database.execute("UPDATE games SET wake_at = wake_at + ?", (YEAR,))
    await club.restart()
    await check_time_runs_out_in(club, 4 * 60)


@pytest.mark.parametrize("paused", [False, True])
async def test_a_last_sign_of_life_in_the_future_is_not_time_played(club, paused):
    await club.start(2, rules="clock=4h ends=in 3 days")
    if paused:
        await club.slash(club.ada, "riskmod pause")
    with club.env.time_context():
        await club.bot.close()
    with closing(sqlite3.connect(club.bot.database.path)) as database, database:
        database.execute("UPDATE facts SET value = value + ? WHERE name = 'alive at'", (YEAR,))
    await club.restart()
    assert end_date_of((await club.table()).options) == club.now() + 3 * DAY
    if paused:
        await club.slash(club.ada, "riskmod resume")
    await check_time_runs_out_in(club, 4 * 60)


async def test_a_retry_is_not_put_off_by_a_step_back(club, step):
    for member in (club.ada, club.bob):
        path = f"/channels/{member.user.dm_channel.id}/messages"
        club.env.inject_error("POST", path, status=503, code=0, times=1)
    await club.start(2)
    first = await club.on_turn()
    assert not club.dms(first)
    await step(-YEAR)
    await club.wait(minutes=1)
    assert len(club.dms(first)) == 1


@asynccontextmanager
async def failing_writes(club, caplog):
    await club.bot.database._writer.rows("PRAGMA query_only = ON")
    yield
    await club.bot.database._writer.rows("PRAGMA query_only = OFF")
    errors = [line for line in caplog.records if line.levelno >= logging.ERROR]
    assert all("read-only" in line.getMessage() for line in errors)
    club.expected_errors = len(errors)


@pytest.mark.parametrize(("minutes", "seconds"), [(8, 0), (20, 0), (20, YEAR), (20, -YEAR)])
async def test_the_clock_stands_still_while_writes_fail(club, caplog, minutes, seconds):
    await club.start(2, rules="clock=15m")
    first = await club.on_turn()
    order = (await club.suggestions(first, "place"))[0]
    async with failing_writes(club, caplog):
        await club.wait(minutes=2)
        club.step_clock(seconds=seconds)
        assert "could not save" in (await club.slash(first, "place", order)).content
        await club.wait(minutes=minutes - 2)
        assert "round 1" in (await club.slash(first, "status")).content
    await club.wait(minutes=1)
    assert not club.said("Time ran out")
    await club.wait(minutes=13)
    assert not club.said("Time ran out")
    await club.wait(minutes=2)
    assert club.said("Time ran out")


@pytest.mark.parametrize("change", [{"quiet": "off"}, {"timezone": "Tokyo"}, None])
async def test_a_held_ping_is_sent_when_the_quiet_hours_are_gone(club, change):
    for member in (club.ada, club.bob):
        await club.slash(
            member, "risk settings", reminders="ping", timezone="UTC", quiet="23:00-07:00"
        )
    await club.start(2)
    first = await club.on_turn()
    assert not club.said("It's your turn")
    if change:
        await club.slash(first, "risk settings", **change)
    else:
        await club.confirm(first, "risk forget")
    (ping,) = club.said("It's your turn")
    assert first.mention in ping.content


async def test_being_forgotten_does_not_make_an_old_game_the_channels_latest(club):
    club.step_clock(days=30)
    await club.slash(club.cy, "risk new")
    await club.slash(club.cy, "risk join")
    await club.confirm(club.ada, "riskmod reset")
    club.step_clock(days=-30)
    await club.start(2)
    await club.wait(minutes=1)
    await club.confirm(club.bob, "resign")
    await club.confirm(club.cy, "risk forget")
    assert (await club.game()).outcome
