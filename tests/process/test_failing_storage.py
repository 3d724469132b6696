"""A full disk, a locked database and a read-only one: a clear message, and nothing lost."""

import asyncio
import resource
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from stand_in.bot_process import serving, started
from stand_in.objects import EPHEMERAL
from stand_in.players import make, next_move, table_in, type_order
from stand_in.seeding import place_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process limits")

PLACES = [place_of(number) for number in range(3)]


@contextmanager
def full_disk(bot):
    """No file of the bot's can take another byte."""
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


async def check_orders_are_refused(discord, database, cause):
    before = [table_in(database, place) for place in PLACES]
    orders = [await type_order(discord, next_move(table)) for table in before]
    for order in orders:
        assert "nothing has changed" in (await order.answered()).text
        assert cause in order.text
        assert order.reply["flags"] & EPHEMERAL
    assert [table_in(database, place) for place in PLACES] == before
    looked = await discord.slash(before[0].host, PLACES[0], "map")
    assert looked.reply["attachments"]
    return orders


async def test_a_full_disk_or_a_lock_refuses_orders_until_it_is_gone(discord, database):
    async with serving(discord, database) as bot:
        with full_disk(bot):
            await check_orders_are_refused(discord, database, "disk may be full")
        await make(discord, next_move(table_in(database, PLACES[0])))
        with locked(database):
            orders = await check_orders_are_refused(discord, database, "has locked the database")
        await make(discord, next_move(table_in(database, PLACES[0])))

    assert "disk may be full" in bot.log
    assert "Traceback" not in bot.log
    # Had each waited its own 1.5 seconds, the last would have missed Discord's three.
    assert orders[-1].answered_at - orders[0].answered_at < 2.9


async def test_a_dm_that_cannot_be_ticked_off_is_not_sent_again_every_minute(club):
    # On the offline Discord, where minutes can be skipped.
    club.env.inject_error("POST", "/users/@me/channels", status=503, times=1)
    await club.start(2)
    assert not club.dms(player := await club.on_turn())
    await club.bot.database._writer.rows("PRAGMA query_only = ON")

    await club.env.advance_time(150)

    assert len(club.dms(player)) == 1
    # Three tries at the DM, and two at ending the outage.
    club.expected_errors = 5


async def test_a_read_only_database_is_refused_at_start_up_untouched(discord, database):
    database.chmod(0o444)
    before = await asyncio.to_thread(database.read_bytes)
    async with started(discord.port, database, RISKBOT_LOG_LEVEL="WARNING") as bot:
        assert await bot.exited() == 2

    (line,) = bot.lines
    assert "read-only" in line
    assert await asyncio.to_thread(database.read_bytes) == before
