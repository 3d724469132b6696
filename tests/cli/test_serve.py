"""`serve`, as far as its login, which goes to a loopback server."""

import asyncio
import os
from pathlib import Path

import pytest

from bot.cli.serve import keep_daily_backups
from db.backups import daily_backups, folder_of
from db.lock import is_in_use
from tests.cli.games import CHANNEL, export_of, play_into, saved


def test_without_a_token_it_says_how_to_get_one(riskbot, database):
    assert "Reset Token" in riskbot.refusal("serve")
    assert not database.exists()


@pytest.mark.parametrize("command", [["serve"], []])
def test_a_refused_token_is_tried_once_and_never_shown(riskbot, login, caplog, command):
    said = riskbot.refusal(*command)

    assert "refused DISCORD_TOKEN" in said
    assert "secret" not in said + caplog.text
    assert login.requests == ["/users/@me"]


def test_trouble_at_discord_exits_with_1_so_that_the_bot_is_restarted(riskbot, login):
    login.status = 503

    status, _, said = riskbot.run("serve")

    assert status == 1
    assert said.startswith("riskbot: Discord cannot be reached")


def test_a_read_only_database_is_refused_before_the_login(riskbot, database, login, monkeypatch):
    play_into(database, stage="lobby")
    # File modes would not stop root.
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path) != database)

    assert "read-only" in riskbot.refusal("serve")
    assert not login.requests


def test_a_running_bot_keeps_out_a_second_one_and_a_restore_until_it_dies(
    riskbot, database, login, spawn
):
    play_into(database, stage="lobby")
    riskbot.ok("backup", "before")
    login.status = None
    bot = spawn("serve", before=f"import discord; discord.http.Route.BASE = {login.url!r}")
    assert login.asked.wait(60)

    assert "already running" in riskbot.refusal("serve")
    assert "already running" in riskbot.refusal("restore", "before")
    assert "A bot is running" in riskbot.ok("doctor")
    riskbot.ok("import", 80, saved(export_of(stage="lobby")))
    riskbot.ok("backup", "copy")
    assert riskbot.json("export", CHANNEL)["status"] == "lobby"
    assert len(login.requests) == 1

    bot.kill()
    bot.wait()

    assert not is_in_use(database)
    riskbot.ok("restore", "before")
    # The import was still in the killed bot's write-ahead log.
    assert "no game" in riskbot.refusal("export", 80)
    riskbot.ok("restore", next(database.parent.glob("*-replaced-*.sqlite3")))
    assert riskbot.json("export", 80)["status"] == "lobby"


def test_a_daily_backup_that_fails_is_logged_and_tried_again(database, monkeypatch, caplog):
    play_into(database, stage="lobby")
    folder_of(database).write_text("in the way")

    async def an_hour_later(seconds):
        if daily_backups(database):
            raise asyncio.CancelledError
        folder_of(database).unlink()

    logged_in = asyncio.Event()
    logged_in.set()
    monkeypatch.setattr(asyncio, "sleep", an_hour_later)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(keep_daily_backups(database, logged_in))

    assert caplog.text.count("The daily backup failed") == 1
    assert len(daily_backups(database)) == 1
