"""A database that the first release left in mid-flight: see full_fixture.py for what is in it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.archive.document import export_game
from bot.archive.errors import ExportError
from bot.archive.importing import checked_export, import_game
from bot.archive.verifying import verify_export
from bot.ui.formatting import credited, holders_at
from bot.ui.narration import narrate
from db.database import Database
from tests.released.full_fixture import CHANNELS, add_channels

FOLDER = Path(__file__).with_name("format-1-full")
EXPORT = (FOLDER / "finished.json").read_bytes()


def column(database, sql):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return [value for (value,) in connection.execute(sql)]


@pytest.fixture
def saved(tmp_path):
    return Path(shutil.copy(FOLDER / "games.db", tmp_path))


async def reopen(club, saved):
    """Restart the bot on the saved database, an hour after that was closed."""
    channels = await add_channels(club)
    (closed_at,) = column(saved, "SELECT value FROM facts WHERE name = 'alive at'")
    club.settings = {"RISKBOT_DATABASE": str(saved)}
    await club.restart(down_for=float(closed_at) + 3600 - club.now())
    return channels


async def test_facts_are_kept_under_the_same_names(club, saved):
    names = "SELECT name FROM facts"
    assert column(club.bot.database.path, names) == column(saved, names)


async def test_waiting_deliveries_of_every_kind_are_sent(club, saved):
    waiting = column(saved, "SELECT letter FROM outbox")
    kinds = {json.loads(delivery)["type"] for delivery in waiting}
    assert kinds == {"Post", "Finale", "TurnCall", "Notice", "RollCall"}

    channels = await reopen(club, saved)

    assert column(saved, "SELECT letter FROM outbox") == []
    club.channel = channels["finished"]
    assert club.said("wins")
    assert club.said("The whole war")
    assert club.said(club.ada.mention)
    assert any("your turn" in dm.content for dm in club.dms(club.bob))


async def test_results_preferences_and_settings_are_shown(club, saved):
    club.channel = (await reopen(club, saved))["finished"]

    board = (await club.slash(club.cy, "risk leaderboard")).content.splitlines()[1:]
    assert [line.split()[1] for line in board] == [club.bob.name, club.ada.name]
    bob = await club.bot.people.preferences(club.bob.id)
    assert (bob.reminders, bob.zone, bob.quiet) == ("both", "Asia/Tokyo", (180, 240))
    assert "Asia/Tokyo" in (await club.slash(club.bob, "risk settings")).content
    server = await club.bot.servers.settings(club.guild.id)
    assert server.moderator_role
    assert (server.rules, len(server.channels)) == ("map=ring clock=3d", len(CHANNELS))
    assert "ring" in (await club.slash(club.ada, "riskmod map list")).content


async def test_every_note_is_shown_as_it_was_written(club, saved):
    await reopen(club, saved)
    notes = set()

    for game_id in column(saved, "SELECT id FROM games"):
        table = await club.bot.tables.numbered(game_id)
        for entry in await club.bot.tables.history(table).between(1, table.head):
            if entry.note:
                expected = entry.note.format(by=f"<@{entry.by}>", about=f"<@{entry.about}>")
                holders = holders_at(table, entry.number)
                assert narrate(table, [entry], None) == [credited(expected, holders)]
                notes.add(entry.note)

    assert "{by} gave the yellow seat to {about}." in notes
    assert len(notes) > 25


async def test_the_lobby_starts_and_each_game_on_the_servers_own_map_plays_on(club, saved):
    channels = await reopen(club, saved)
    club.channel = channels["lobby"]
    await club.slash(club.dee, "risk join")
    await club.slash(club.cy, "risk start")

    for name in "lobby", "running", "lapsed", "imported", "shut", "untimed":
        club.channel = channels[name]
        assert "Höhe A" in (await club.game()).owners
        assert (await club.slash(club.ada, "map")).attachments
        await club.play_a_move()
        checked_export(await export_game(club.bot.parts, club.channel.id))


async def test_the_finished_game_exports_as_it_did_and_verifies(club, saved):
    channels = await reopen(club, saved)
    with club.env.time_context():
        await import_game(club.bot.tables, club.channel.id, checked_export(EXPORT))

    again = await export_game(club.bot.parts, channels["finished"].id)

    assert json.loads(again)["log"] == json.loads(EXPORT)["log"]
    verified = verify_export(EXPORT)
    assert verified.dice > 0
    assert len(verified.fingerprints) == 2
    assert verify_export(again) == verified
    assert verify_export(await export_game(club.bot.parts, club.channel.id)) == verified


def test_a_seed_is_checked_against_a_note_that_is_a_sentence():
    export = json.loads(EXPORT)
    export["table"]["seeds"][1]["secret"] = "another"

    with pytest.raises(ExportError, match="not the one that was sealed"):
        verify_export(json.dumps(export).encode())


async def test_old_results_learn_which_game_they_are_from(saved):
    async with Database(saved):
        names = column(saved, "SELECT game_name FROM results")
    games = column(saved, "SELECT snapshot FROM games JOIN results ON id = game_id")
    assert names and names == [json.loads(snapshot)["game_name"] for snapshot in games]
