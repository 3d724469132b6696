"""Play goes on when every worker process dies of its call."""

import logging
import os
import signal
import sys
from math import inf

import pytest

from bot.features.computers.players import seat_computer
from bot.runtime.work import run_work
from stand_in.hostile import grid_map
from tests.offline import labels

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and a shell script")

NOT_DRAWN = "could not draw the picture"


@pytest.fixture
async def break_workers(club, monkeypatch, tmp_path, caplog):
    """From then on each worker dies at once. Each such failure is logged, and nothing else is."""
    dying = tmp_path / "dying"
    dying.write_text("#!/bin/sh\nexit 9\n")
    dying.chmod(0o700)

    async def start():
        for lane in "usual", "moves":
            if (worker := await run_work(os.getpid, inf, 0, lane=lane)) != os.getpid():
                os.kill(worker, signal.SIGKILL)
        monkeypatch.setattr(sys, "executable", str(dying))

    yield start
    errors = [line for line in caplog.get_records("call") if line.levelno >= logging.ERROR]
    assert {line.name for line in errors} == {"bot.runtime.pool"}
    club.expected_errors = len(errors)


async def test_an_order_changes_nothing_and_can_be_given_again(club, break_workers, monkeypatch):
    await club.start(players=2)
    first, _ = await club.arrange({"Argentina": 6000}, {"Peru": 10})
    before, python = await club.table(), sys.executable
    await break_workers()

    failed = await club.slash(first, "attack", "Argentina Peru blitz")

    assert "nothing has changed" in failed.content
    assert await club.table() == before
    monkeypatch.setattr(sys, "executable", python)
    assert "took Peru" in (await club.slash(first, "attack", "Argentina Peru blitz")).content


async def test_a_computer_plays_safe_and_the_turn_passes(club, break_workers, caplog):
    await club.start()
    await club.fast_forward(lambda game: game.round == 2)
    await break_workers()

    async with club.change() as change:
        seat_computer(change.table, change.table.waiting_seats[0], "expert")
    await club.wait(minutes=10)

    table = await club.table()
    assert table.waiting_seats[0].user and not table.game.missed
    assert caplog.text.count("Heavy work") == 1


async def test_a_timeout_passes_the_turn_and_a_dm_that_needs_odds_becomes_a_ping(
    club, break_workers
):
    await club.start(rules="clock=1h")
    _, second, _ = await club.arrange({"Argentina": 6000}, {"Peru": 6000})
    await club.slash(second, "plan", "place Peru; attack Peru Argentina")
    await break_workers()

    await club.wait(minutes=61)

    assert await club.on_turn() == second
    assert club.said(f"<@{second.id}> It's your turn")


async def test_a_game_on_a_big_map_is_told_to_its_end_without_pictures(club, break_workers, caplog):
    (file,) = grid_map(9, 8).items()
    await break_workers()
    await club.slash(club.ada, "riskmod map add", name="grid", file=file)
    await club.start(players=2, rules="map=grid")
    await club.fast_forward(lambda game: game.round == 2)
    player = await club.on_turn()

    dm, panel = club.dms(player)[-1], await club.slash(player, "turn")
    assert "your turn" in dm.content
    for message in club.public()[-1], dm, panel:
        assert NOT_DRAWN in message.content and not message.attachments and labels(message)

    await club.confirm(player, "resign")
    (finale,) = club.said("The whole war")
    assert [picture.filename for picture in finale.attachments] == ["chart.png"]
    failures = caplog.text.count("Heavy work")
    await club.wait(hours=2)
    assert caplog.text.count("Heavy work") == failures
