"""Threads, whose rate limit resets later than the bot is willing to wait."""

import asyncio
import re
import time
from unittest.mock import AsyncMock

import pytest
from discord import RateLimited
from discord.http import HTTPClient, Route

from bot.chat.rate_limits import LONGEST_WAIT, wait_only_when_empty
from stand_in.api import refusal
from stand_in.bot_process import serving
from stand_in.launch import LOOPBACK
from stand_in.players import make, next_move, table_in
from stand_in.seeding import place_of
from stand_in.server import TOKEN
from stand_in.threads import Bucket

HERE = place_of(4)
PLAYERS = range(1, 7)


async def start_teams(discord):
    lobby = (await discord.slash(1, HERE, "risk new", rules="teams=2")).reply
    for user in PLAYERS[1:4]:
        await discord.tap(user, HERE, lobby, "Join")
    await discord.tap(1, HERE, lobby, "Start")


async def start_league(discord):
    sign_up = (await discord.slash(1, HERE, "riskmod league new", name="Cup", table=2)).reply
    for user in PLAYERS:
        await discord.tap(user, HERE, sign_up, "Join")
    await discord.slash(1, HERE, "riskmod league start")


async def gathered(discord, name, count):
    """Wait until so many threads of that name have two members each, and return those."""
    threads = discord.api.threads

    def full():
        found = [threads.members[each] for each in threads.named(name)]
        return found if list(map(len, found)) == [2] * count else None

    return await discord.changes.until(full)


async def test_practice_teams_and_a_league_all_get_their_threads_in_one_channel(discord, database):
    threads = discord.api.threads
    async with serving(discord, database) as bot:
        for user in 1, 2:
            assert "has started" in (await discord.slash(user, HERE, "risk practise")).text
        await start_league(discord)
        assert set().union(*await gathered(discord, "Cup", 3)) == set(PLAYERS)
        await start_teams(discord)
        teams = await gathered(discord, "team", 2)

        table = table_in(database, HERE)
        assert teams == [{table.seat(colour).user for colour in team} for team in table.teams]
        closed = [threads.by_id[each]["thread_metadata"] for each in threads.named("team")]
        await discord.changes.until(lambda: not any(each["invitable"] for each in closed))
        assert len(threads.by_id) == 7 and " WARNING " not in bot.log, bot.log


async def test_an_empty_bucket_holds_up_nothing_but_new_threads(discord, database):
    discord.api.threads.buckets[HERE.channel] = Bucket(left=1)
    async with serving(discord, database):
        assert "has started" in (await discord.slash(1, HERE, "risk practise")).text
        refused = await discord.slash(2, HERE, "risk practise")
        again = int(re.search(r"only so many threads.*<t:(\d+):R>", refused.text)[1])
        assert 200 < again - time.time() <= 301

        await start_teams(discord)
        move = next_move(table_in(database, HERE))
        await discord.posted(move.user, "It's your turn")
        await discord.tap(
            move.user, HERE, (await discord.slash(move.user, HERE, "turn")).reply, "+"
        )
        await discord.posted(HERE.channel, "placed")
        assert "has started" in (await discord.slash(2, place_of(3), "risk practise")).text
        await make(discord, next_move(table_in(database, place_of(1))))
    assert len(discord.api.sent("POST", "/threads")) == 2


@pytest.mark.slow
async def test_a_league_seats_its_other_tables_once_the_bucket_has_filled(discord, database):
    async with serving(discord, database):
        discord.api.threads.buckets[HERE.channel] = Bucket(left=1, seconds=3)
        await start_league(discord)
        await gathered(discord, "Cup", 3)


async def test_two_taps_at_once_make_one_practice(discord, database):
    async with serving(discord, database):
        helps = [(await discord.slash(1, HERE, "risk help")).reply for _ in range(2)]
        taps = await asyncio.gather(*(discord.tap(1, HERE, each, "Practise") for each in helps))
    assert sorted("has started" in tap.text for tap in taps) == [False, True]
    assert len(discord.api.threads.by_id) == 1


@pytest.mark.slow
async def test_a_team_thread_that_is_tried_again_is_not_made_twice(discord, database):
    threads, outage = discord.api.threads, [refusal(503, 0, "Service Unavailable")]

    def first_greeting_fails(request):
        is_in_thread = int(request.ids.get("channel_id", 0)) in threads.by_id
        return outage.pop() if outage and is_in_thread else None

    discord.api.faults.append(first_greeting_fails)
    async with serving(discord, database) as bot:
        await start_teams(discord)
        await bot.logged("will be retried")
        await gathered(discord, "team", 2)
    assert [len(discord.api.posts[each]) for each in threads.by_id] == [1, 1]


async def test_requests_that_wait_for_a_bucket_are_told_when_it_has_run_out(discord, monkeypatch):
    monkeypatch.setattr(Route, "BASE", f"http://{LOOPBACK}:{discord.port}/api/v10")
    discord.api.threads.buckets[HERE.channel] = Bucket(left=1)
    http = HTTPClient(asyncio.get_running_loop(), max_ratelimit_timeout=LONGEST_WAIT)
    wait_only_when_empty(http)
    await http.static_login(TOKEN)
    discord.gateway.dispatch = AsyncMock()
    wish = {"name": "x", "auto_archive_duration": 60, "type": 11}
    both = [http.start_thread_without_message(HERE.channel, **wish) for _ in range(2)]
    made, refused = await asyncio.wait_for(asyncio.gather(*both, return_exceptions=True), 10)
    await http.close()
    assert made["name"] == "x" and isinstance(refused, RateLimited)
