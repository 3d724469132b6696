"""A game that cannot be read is set aside untouched, and everything else keeps working."""

import json
import sqlite3
from contextlib import closing

import pytest

SPOILT = {
    "is damaged": lambda snapshot: snapshot[:-9],
    "newer riskbot": lambda snapshot: snapshot.replace(b'"format":1', b'"format":2'),
    "`chess` is not installed": lambda snapshot: json.dumps(
        json.loads(snapshot) | {"game_name": "chess", "game": {"agenda": [{"type": "Castle"}]}}
    ).encode(),
}


def sql(club, statement, *values):
    with closing(sqlite3.connect(club.bot.database.path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def snapshot(club):
    return sql(club, "SELECT snapshot FROM games WHERE id = 1")[0][0]


def put_snapshot(club, data):
    sql(club, "UPDATE games SET snapshot = ? WHERE id = 1", data)


def spoil(club, why="is damaged"):
    """Returns the sound snapshot."""
    sound = snapshot(club)
    put_snapshot(club, SPOILT[why](sound))
    return sound


@pytest.mark.parametrize("why", SPOILT)
async def test_whoever_asks_is_told_why_and_the_log_is_told_once(club, caplog, why):
    await club.start(2)
    spoil(club, why)
    spoilt = snapshot(club)

    for command in "status", "end", "risk join", "risk games", "riskmod games", "riskmod restore":
        reply = await club.slash(club.ada, command)
        assert reply.ephemeral
        assert why in reply.content
    await club.wait(hours=2)

    assert snapshot(club) == spoilt
    assert sum(why in line.getMessage() for line in caplog.records) == 1


async def test_other_games_and_commands_go_on(club):
    await club.start(2)
    spoil(club)
    await club.slash(club.bob, "risk settings", timezone="Tokyo", quiet="13:00-14:00")
    assert (await club.bot.people.preferences(club.bob.id)).zone == "Asia/Tokyo"
    club.channel = club.guild.create_text_channel("other")
    await club.restart()
    await club.start(2)

    with club.env.time_context():
        await club.bot.access.begin_server_outage(club.guild.id)
        assert (await club.table()).paused == "outage"
        await club.bot.access.end_server_outage(club.guild.id)

    assert not (await club.table()).paused
    for command in "risk games", "riskmod games":
        listing = (await club.slash(club.ada, command)).content
        assert "set aside" in listing
        assert "round 1" in listing
    await club.play_a_move()


async def test_it_goes_on_once_readable_with_its_deliveries_and_nobody_timed_out(club):
    await club.start(2, rules="clock=1h")
    member = await club.on_turn()
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503)
    async with club.change() as change:
        change.reseed()
    sound, told = spoil(club), len(club.dms(member))

    await club.wait(hours=3)
    ((wake_at, due_at),) = sql(club, "SELECT wake_at, due_at FROM games, outbox")
    assert min(wake_at, due_at) > club.now()
    put_snapshot(club, sound)
    await club.wait(minutes=31)

    assert await club.on_turn() is member
    assert not (await club.game()).missed
    assert len(club.dms(member)) > told
    assert len(club.said("The dice are sealed as")) == 2
    await club.wait(hours=1)
    assert (await club.game()).missed


async def test_a_lobby_is_not_idle_while_it_is_set_aside(club):
    await club.slash(club.ada, "risk new")
    sound = spoil(club)
    await club.slash(club.bob, "risk join")
    await club.restart(down_for=8 * 24 * 3600)
    put_snapshot(club, sound)

    await club.wait(hours=1)

    assert (await club.table()).status == "lobby"


async def test_a_reset_frees_the_channel_and_can_be_taken_back_once_the_game_reads(club):
    await club.start(2)
    sound, spoilt = spoil(club), snapshot(club)
    assert "moderators" in (await club.slash(club.bob, "riskmod reset")).content

    assert "is free" in (await club.confirm(club.ada, "riskmod reset")).content

    assert "no game" in (await club.slash(club.ada, "risk games")).content
    assert "set aside" in (await club.slash(club.ada, "riskmod restore")).content
    assert snapshot(club) == spoilt
    put_snapshot(club, sound)
    assert (await club.table()).status == "finished"
    await club.slash(club.ada, "riskmod restore")
    await club.play_a_move()


async def test_a_new_game_takes_the_channel_and_keeps_it(club):
    await club.start(2)
    sound, spoilt = spoil(club), snapshot(club)
    old_question = await club.slash(club.ada, "riskmod reset")

    await club.start(3)

    assert snapshot(club) == spoilt
    assert "earlier game" in (await club.tap(club.ada, old_question, "Confirm")).content
    put_snapshot(club, sound)
    await club.wait(hours=1)
    assert (await club.table()).id == 2
    await club.play_a_move()


async def test_forgetting_says_what_it_could_not_reach_and_can_be_repeated(club):
    for _ in range(2):
        await club.start(2)
        await club.confirm(club.ada, "riskmod reset")
    sound, spoilt = spoil(club), snapshot(club)

    assert "set aside" in (await club.confirm(club.bob, "risk forget")).content

    assert not (await club.table()).seat_of(club.bob.id)
    assert snapshot(club) == spoilt
    put_snapshot(club, sound)
    assert "set aside" not in (await club.confirm(club.bob, "risk forget")).content
    assert str(club.bob.id).encode() not in snapshot(club)
