"""`riskbot serve` from login to SIGTERM, over real sockets."""

import asyncio
import re
import signal
import socket
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from io import BytesIO
from select import select

import pytest
from aiohttp import web
from PIL import Image

from stand_in.api import rate_limit, refusal
from stand_in.bot_process import ONLINE, serving, started
from stand_in.gateway import AUTHENTICATION_FAILED, HEARTBEAT, IDENTIFY, RESUME
from stand_in.launch import LOOPBACK
from stand_in.players import make, next_move, play_turn, rows, table_in, type_order
from stand_in.seeding import GAMES_PER_SERVER, place_of, run_clock_down
from stand_in.server import TOKEN

HERE = place_of(0)
ON_SECOND_SHARD = place_of(GAMES_PER_SERVER)
GUILDS_AND_DMS = 1 | 1 << 12


def once(method, route_end, response):
    """A fault that strikes the next such request only."""
    left = [response]

    def fault(request):
        fits = request.method == method and request.route.endswith(route_end)
        return left.pop() if left and fits else None

    return fault


async def test_it_logs_in_registers_once_beats_and_stops_cleanly(discord, tmp_path):
    database, gateway = tmp_path / "new.sqlite3", discord.gateway
    gateway.heartbeat_ms = 50
    async with serving(discord, database) as bot:
        (identity,) = gateway.received[IDENTIFY]
        assert (identity["intents"], identity["shard"]) == (GUILDS_AND_DMS, [0, 1])
        assert {"risk", "riskmod", "attack"} <= {c["name"] for c in discord.api.commands[None]}
        assert "https://discord.com/oauth2/authorize?client_id=" in bot.log
        last_event = len(gateway.sessions[0].events)
        await discord.changes.until(lambda: gateway.received[HEARTBEAT].count(last_event) >= 2)

        assert await bot.stop() == 0
        assert await discord.changes.until(lambda: gateway.close_codes) == [1000]
        assert all(" INFO " in line for line in bot.lines), bot.log
        assert not database.with_name(f"{database.name}-wal").exists()

    async with serving(discord, database):
        assert len(discord.api.sent("PUT", "/commands")) == 1


async def test_maps_and_the_next_players_dm_arrive_despite_rate_limits(discord, database):
    discord.api.faults += [
        once("PATCH", "@original", rate_limit(0.05)),
        once("POST", "/messages", rate_limit(0.05)),
    ]
    async with serving(discord, database) as bot:
        first = await make(discord, next_move(table_in(database, HERE)))
        assert first.seconds > 0.05
        assert Image.open(BytesIO(discord.api.last_picture)).width == 1600

        following = await play_turn(discord, database, HERE)
        dm = await discord.posted(following, "It's your turn")

        assert [picture["filename"] for picture in dm["attachments"]] == ["map.png"]
        refused, repeated = discord.api.sent("POST", "/messages")[:2]
        assert (refused.body, refused.uploads) == (repeated.body, repeated.uploads)
        assert bot.log.count("rate limited") == 2

        # A long limit is waited out in the outbox.
        discord.api.faults.append(once("POST", "/users/@me/channels", rate_limit(600)))
        following = await play_turn(discord, database, place_of(1))
        await bot.logged("will be retried")
        await bot.stop()

    ((due_at,),) = rows(database, "SELECT due_at FROM outbox WHERE lane = ?", following)
    assert due_at >= table_in(database, place_of(1)).changed_at + 600


async def test_an_order_given_while_the_gateway_is_down_arrives_on_resuming(discord, database):
    gateway = discord.gateway
    async with serving(discord, database) as bot:
        gateway.held.add(0)
        await gateway.drop()
        order = await type_order(discord, next_move(table_in(database, HERE)))
        await gateway.release(0)

        assert (await order.answered()).reply["attachments"]
        assert (len(gateway.received[IDENTIFY]), len(gateway.received[RESUME])) == (1, 1)

        await gateway.drop(code=AUTHENTICATION_FAILED)
        assert await bot.exited() == 2
        assert bot.lines[-1].startswith("riskbot: Discord refused DISCORD_TOKEN.")
        assert "Traceback" not in bot.log


@pytest.mark.slow
async def test_a_drop_then_a_503_then_a_close_before_hello_is_outlasted(discord, database):
    async with serving(discord, database) as bot:
        discord.gateway.mishaps = ["503", "close"]
        discord.api.faults.append(once("GET", "/gateway/bot", refusal(503, 0, "Unavailable")))
        await discord.gateway.drop()
        await bot.logged(ONLINE, times=2)
        await make(discord, next_move(table_in(database, HERE)))
        assert re.findall(r"Trying again in (\d+) s", bot.log) == ["1", "2"]
        assert await bot.stop() == 0
        assert "Traceback" not in bot.log


async def test_a_server_that_is_down_at_start_up_has_its_clocks_stopped(discord, database):
    discord.gateway.unavailable = {HERE.guild}
    async with serving(discord, database):
        assert table_in(database, HERE).waiting_seats[0].countdown.since is None


async def test_clocks_stop_while_any_shard_is_down(discord, database):
    gateway = discord.gateway
    gateway.shards = 2
    await run_clock_down(database, 0, seconds_left=1)
    go = table_in(database, HERE).game.go.number
    async with serving(discord, database) as bot:
        assert [identity["shard"] for identity in gateway.received[IDENTIFY]] == [[0, 2], [1, 2]]
        gateway.held.add(0)
        await gateway.drop(0)
        await gateway.drop(1)
        lobby = await discord.slash(7, ON_SECOND_SHARD, "risk new")
        assert "Classic" in lobby.text
        await asyncio.sleep(1.1)
        assert table_in(database, HERE).game.go.number == go
        assert bot.log.count(ONLINE) == 1

        await gateway.release(0)
        await discord.posted(HERE.channel)
        assert table_in(database, HERE).game.go.number == go + 1


async def test_sigterm_lets_a_command_in_hand_finish_even_while_reconnecting(discord, database):
    discord.api.faults.append(once("POST", "/callback", rate_limit(0.5)))
    async with serving(discord, database) as bot:
        order = await type_order(discord, next_move(table_in(database, HERE)))
        discord.gateway.hangs = True
        await discord.gateway.drop()
        await discord.changes.until(lambda: discord.gateway.connections == 2)

        assert await bot.stop() == 0
        assert order.reply["attachments"]
        assert "Traceback" not in bot.log


async def test_a_bad_token_is_one_line_and_is_tried_once(discord, tmp_path):
    async with started(discord.port, tmp_path / "new.sqlite3", DISCORD_TOKEN="wrong") as bot:
        assert await bot.exited() == 2
    (line,) = bot.lines
    assert line.startswith("riskbot: Discord refused DISCORD_TOKEN.")
    assert len(discord.api.requests) == 1
    # A backup would log a line of its own, if it finished before the refusal came.
    assert not (tmp_path / "backups").exists()


async def test_a_bot_that_was_off_keeps_only_the_last_weeks_daily_backups(discord, database):
    folder, today = database.with_name("backups"), datetime.now(UTC).date()
    folder.mkdir()
    # The last is from a clock that was a year fast.
    dated = {ago: folder / f"riskbot-{today - timedelta(ago)}.sqlite3" for ago in (3, 8, 35, -365)}
    for backup in dated.values():
        backup.touch()

    async with serving(discord, database) as bot:
        await bot.logged("Deleted the old backup", times=3)

    assert [ago for ago, backup in dated.items() if backup.exists()] == [3]
    assert len(list(folder.iterdir())) == 2


async def test_no_network_at_start_up_is_one_line(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind((LOOPBACK, 0))
        async with started(not_listening.getsockname()[1], tmp_path / "new.sqlite3") as bot:
            assert await bot.exited() == 1
    (line,) = bot.lines
    assert line.startswith("riskbot: Discord cannot be reached")


async def test_an_outage_at_discord_during_start_up_is_one_line(discord, tmp_path):
    discord.api.faults.append(once("GET", "/gateway/bot", refusal(503, 0, "Unavailable")))
    async with started(discord.port, tmp_path / "new.sqlite3", RISKBOT_LOG_LEVEL="WARNING") as bot:
        assert await bot.exited() == 1
    (line,) = bot.lines
    assert line.startswith("riskbot: Discord cannot be reached")


def garbled():
    """aiohttp's error for this answer quotes the request, with its URL and its headers."""
    return web.Response(headers={"Bad Header": "1"})


async def test_even_debug_logs_hold_no_token_and_no_hidden_card(discord, database):
    discord.api.faults += [once("POST", route, garbled()) for route in ("/callback", "/channels")]
    # That is logged only when debugging.
    discord.api.faults.append(once("DELETE", "", refusal(404, 10008, "Unknown Message")))
    table = table_in(database, HERE)
    holder = max(table.seats, key=lambda seat: len(table.game.hands[seat.colour]))
    async with serving(discord, database, RISKBOT_LOG_LEVEL="DEBUG") as bot:
        await discord.send(holder.user, HERE, "status")
        await bot.logged("Could not answer")
        await discord.changes.until(lambda: len(discord.api.sent("POST", "/callback")) == 2)
        discord.api.faults.append(once("POST", "/callback", garbled()))
        await discord.half_type(holder.user, HERE, "place", "")
        await bot.logged("autocomplete")
        hand = await discord.slash(holder.user, HERE, "cards")
        assert table.game.hands[holder.colour][0] in hand.text
        await play_turn(discord, database, HERE)
        await bot.logged("will be retried")
        await bot.stop()

    assert " DEBUG " in bot.log
    secrets = [TOKEN, "interaction-secret", table.seeds[0].secret, *table.game.board.names]
    assert re.findall("|".join(secrets), bot.log) == []


async def test_a_flood_is_slowed_and_a_failed_upload_is_explained(discord, database):
    async with serving(discord, database):
        flood = [await discord.send(7, HERE, "map") for _ in range(12)]
        await make(discord, next_move(table_in(database, HERE)))
        slowed = [(await each.answered()).text.startswith("Slow down") for each in flood]
        assert slowed == [False] * 4 + [True] * 8

        discord.api.faults.append(once("PATCH", "@original", refusal(400, 50035, "Invalid")))
        order = await type_order(discord, next_move(table_in(database, HERE)))
        assert "done and saved" in (await order.answered()).text


REACH = """
import asyncio, sys, aiohttp
from bot.cli.serve import run
from stand_in.launch import stay_on_this_machine

async def reach(host, port):
    for way in (
        aiohttp.request("GET", f"http://{host}:{port}").__aenter__(),
        asyncio.open_connection(host, port),
    ):
        try:
            await asyncio.wait_for(way, 1)
        except RuntimeError as refusal:
            print(refusal)

stay_on_this_machine()
run(reach(*sys.argv[1:]))
"""


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
@pytest.mark.parametrize(("host", "address"), [("localhost", LOOPBACK), ("127.0.0.2", "127.0.0.2")])
def test_the_launcher_refuses_every_name_and_address_but_the_stand_ins(host, address):
    # Should the guard fail, only this test's own socket is reached.
    with socket.create_server((address, 0)) as own:
        command = [sys.executable, "-c", REACH, host, str(own.getsockname()[1])]
        said = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
        assert said == [f"Tests connect to {LOOPBACK} only, not to {host}."] * 2
        assert select([own], [], [], 0)[0] == []


async def test_orders_that_were_answered_are_no_flood_while_their_tidying_waits(discord, database):
    discord.api.faults.append(once("DELETE", "", rate_limit(25)))
    async with serving(discord, database) as bot:
        orders = Counter()
        while max(orders.values(), default=0) < 7:
            move = next_move(table_in(database, HERE))
            assert "Slow down" not in (await make(discord, move)).text
            orders[move.user] += 1
        await bot.stop(signal.SIGKILL)
