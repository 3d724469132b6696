"""What is no longer needed, or that somebody wants gone, leaves the database."""

import sqlite3
from contextlib import closing

import pytest

from bot.archive.document import export_game
from bot.archive.importing import checked_export, import_game
from bot.tables.clocks.durations import DAY
from tests.tables.test_unreadable import put_snapshot, spoil, sql


def knows_of(club, member):
    with closing(sqlite3.connect(club.bot.database.path)) as connection:
        dump = "\n".join(connection.iterdump())
    number = str(member.id)
    return number in dump or number.encode().hex().upper() in dump


async def finish(club):
    await club.fast_forward(lambda game: game.round == 3)
    await club.confirm(club.ada, "resign")


@pytest.mark.parametrize("ending", ["is played out", "is reset", "never starts"])
async def test_a_request_to_be_forgotten_is_remembered_until_the_game_ends(club, ending):
    if ending == "never starts":
        await club.slash(club.ada, "risk new")
        await club.slash(club.bob, "risk join")
    else:
        await club.start(2)
    await club.slash(club.bob, "risk settings", reminders="neither")
    assert "by itself when it ends" in (await club.confirm(club.bob, "risk forget")).content
    await club.restart()
    assert knows_of(club, club.bob)

    await (finish(club) if ending == "is played out" else club.confirm(club.ada, "riskmod reset"))
    assert not knows_of(club, club.bob) and knows_of(club, club.ada)
    assert "bob" not in (await club.slash(club.cy, "risk leaderboard")).content


async def test_a_game_that_is_set_aside_forgets_once_it_can_be_read(club):
    await club.start(2)
    await finish(club)
    sound = spoil(club)
    await club.confirm(club.bob, "risk forget")
    put_snapshot(club, sound)
    await club.wait(hours=2)
    assert not knows_of(club, club.bob)


def games(club):
    return sql(club, "SELECT count(*) FROM games")[0][0]


@pytest.fixture
def shorter_wait(monkeypatch):
    """Four days, since every half hour of the 90 would take a heartbeat."""
    monkeypatch.setattr("bot.chat.server_data.KEPT_AFTER_REMOVAL", 4 * DAY)


async def test_a_servers_data_goes_90_days_after_the_bot_was_removed(club, shorter_wait):
    await club.start(2)
    await finish(club)
    await club.start(2)
    await club.quirks.lose_server(club.guild, outage=False)
    assert "90 days" in club.dms(club.ada)[-1].content
    await club.wait(days=1)
    club.step_clock(days=365)
    await club.wait(days=1)
    club.step_clock(days=-365)
    await club.wait(days=1)
    assert games(club) == 2
    await club.wait(days=1, hours=1)
    assert games(club) == 0 and not knows_of(club, club.bob)


@pytest.mark.parametrize("absence", ["an outage", "invited back"])
async def test_a_server_that_still_has_the_bot_keeps_its_data(club, shorter_wait, absence):
    await club.start(2)
    await finish(club)
    if absence == "an outage":
        await club.quirks.lose_server(club.guild, outage=True)
    else:
        await club.quirks.invite_bot(club.guild)
    await club.wait(days=5)
    assert games(club) == 1


async def test_an_imported_game_goes_with_the_server_that_it_was_imported_to(club):
    await club.start(2)
    await finish(club)
    other = club.env.create_guild()
    channel = other.create_text_channel("risk")
    incoming = checked_export(await export_game(club.bot.parts, club.channel.id))
    # As the bot, so that the delivery which finds its server is waited for.
    with club.env._bot_scope():
        await import_game(club.bot.tables, channel.id, incoming)
    await club.wait(minutes=30)
    assert sql(club, "SELECT guild_id FROM games ORDER BY id") == [(club.guild.id,), (other.id,)]
