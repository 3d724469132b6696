"""A database that the release with schema 4 left: see schema_4_fixture.py for what is in it."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from bot.archive.importing import checked_export, import_game
from bot.features.leagues.store import LeagueStore
from tests.features.leagues.test_leagues import finish
from tests.released.schema_4_fixture import add_channels
from tests.tables.test_unreadable import sql

FOLDER = Path(__file__).with_name("schema-4")


@pytest.fixture
async def channels(club, tmp_path):
    """The club's channels, once its bot runs on the saved database."""
    made = await add_channels(club)
    club.settings = {"RISKBOT_DATABASE": str(shutil.copy(FOLDER / "games.db", tmp_path))}
    await club.restart()
    return made


async def test_old_ratings_are_worked_out_once(club, channels):
    for _ in range(2):
        board = (await club.slash(club.cy, "risk leaderboard")).content
        # Worked by hand, for dee, cy, ada, bob and eve.
        ratings = [int(line.split("**")[1]) for line in board.splitlines()[1:]]
        assert ratings == [1064, 1003, 993, 972, 968]
        zombies = (await club.slash(club.cy, "risk leaderboard", game="zombies")).content
        assert "**1032**, 1 win in 1 game" in zombies and "**968**" in zombies
        await club.restart()


@pytest.mark.parametrize("source", ["database", "export"])
async def test_turns_from_before_a_substitute_came_are_not_credited_to_them(club, channels, source):
    if source == "export":
        incoming = checked_export((FOLDER / "substitute.json").read_bytes())
        with club.env.time_context():
            await import_game(club.bot.tables, club.channel.id, incoming)
    else:
        club.channel = channels["substitute"]
    earlier = (await club.slash(club.ada, "log", player="Earlier player")).content
    later = (await club.slash(club.ada, "log", player="eve")).content
    assert "**Round 2:** ⭐ **Earlier player** to play" in earlier
    assert "**eve**" in later and "**Round 2:**" not in later


def stored(path, query):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchall()


async def test_finished_games_are_packed_whole_and_can_be_stepped_through(club, channels):
    query = (
        "SELECT game_id, number, position FROM entries JOIN games ON id = game_id WHERE NOT is_open"
    )
    before = stored(FOLDER / "games.db", f"{query} AND position IS NOT NULL")
    assert len(before) == 444 and not sql(club, f"{query} AND position IS NOT NULL")
    for game_id, number, position in before:
        table = await club.bot.tables.numbered(game_id)
        now = await club.bot.tables.history(table).stored_positions([number])
        assert now == {number: zlib.decompress(position)}

    club.channel = channels["substitute"]
    past = await club.choose(club.fay, await club.slash(club.fay, "risk results"), "#4")
    for _ in range(3):
        earlier, past = past.content, await club.tap(club.fay, past, "Next")
        assert past.content != earlier and past.attachments


async def test_a_round_is_played_with_the_plan_that_was_handed_in(club, channels):
    club.channel = channels["together"]
    assert "place" in (await club.slash(club.ada, "plan", "show")).content.lower()
    assert not sql(
        club,
        "SELECT 1 FROM entries WHERE instr(record, 'HandIn') AND instr(record, '\"steps\":[{')",
    )
    for member in club.bob, club.cy:
        await club.end(member)
    assert (await club.game()).round == 3


async def test_a_plan_that_plays_itself_still_does(club, channels):
    club.channel = channels["plans"]
    third = (await club.in_turn_order())[2]
    await club.pass_turn()
    assert await club.on_turn() is third


async def test_the_league_is_played_to_its_end(club, channels):
    (match,) = (await club.bot.parts[LeagueStore].numbered(1)).unfinished
    await finish(club, await club.bot.tables.numbered(match.game))
    club.channel = channels["league"]
    assert club.said("is the champion")


async def test_a_teams_thread_is_closed_and_loses_the_player_who_had_resigned(club, tmp_path):
    channel = (await add_channels(club))["teams"]
    ((snapshot,),) = stored(
        FOLDER / "games.db", f"SELECT snapshot FROM games WHERE channel_id = {channel.id}"
    )
    backend = club.env.backend
    threads = []
    for number in json.loads(snapshot)["team_threads"].values():
        made = backend.create_thread(
            channel.id, "team", backend.bot_user.id, type=12, message_id=number, broadcast=False
        )
        threads.append(made)
    for thread in threads:
        for member in club.members[:4]:
            backend.add_thread_member(thread.id, member.id)
    club.settings = {"RISKBOT_DATABASE": str(shutil.copy(FOLDER / "games.db", tmp_path))}
    await club.restart()

    members = [user for thread in threads for user in thread.thread_members]
    assert [members.count(member.id) for member in club.members[:4]] == [1, 1, 1, 0]
    assert not any(thread.thread_metadata.invitable for thread in threads)
    club.channel = channel
    await club.play_a_move()
