"""The commands that need no database, and what all commands have in common."""

import os
import re
import signal
import socket
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import Image

from tests.cli.games import GAMES, RING


@pytest.mark.parametrize("game", GAMES)
def test_selfplay_reports_each_game_and_each_seat(riskbot, game):
    options = "--players", 3, "--games", 2, "--seed", 5, "--option", "rounds=3"

    summary = riskbot.json("selfplay", "--game", game, *options, "--json")

    assert " ".join(summary) == "games finished actions seconds rounds wins wins_by_level"
    assert summary["games"] == summary["finished"] == len(summary["rounds"]) == 2
    assert len(summary["wins"]) == 3


def test_selfplay_takes_a_level_for_each_player(riskbot):
    options = "--game", "drunken", "--players", 3, "--games", 3, "--level", "Strong, simple,simple"

    summary = riskbot.json("selfplay", *options, "--json")

    wins = summary["wins_by_level"]
    assert list(wins) == ["strong", "simple"]
    assert sum(wins.values()) == 3
    assert f"by level: strong {wins['strong']}, simple" in riskbot.ok("selfplay", *options)


def test_the_same_seed_plays_the_same_game(riskbot):
    def played(seed):
        return riskbot.json("selfplay", "--seed", seed, "--option", "rounds=3", "--json")["actions"]

    assert played("\udcff") == played("\udcff") != played(-1)


def test_selfplay_takes_a_map_from_a_file(riskbot):
    Path("ring.json").write_bytes(RING)

    assert "1 of 1 games finished" in riskbot.ok("selfplay", "--option", "map=ring.json")


def test_odds_count_the_army_that_stays_behind(riskbot):
    assert riskbot.json("odds", 2, 1, "--json")["win"] == pytest.approx(15 / 36)
    assert riskbot.json("odds", 1, 1, "--json")["win"] == 0
    assert "41.7% to win" in riskbot.ok("odds", 2, 1)


def test_a_map_is_shown_by_name_or_from_a_file(riskbot):
    Path("ring.json").write_bytes(RING)

    shown = riskbot.json("map", "show", "classic", "--json")

    assert sum(map(len, shown["territories"].values())) == 2 * 83
    assert shown["regions"]["Australia"]["bonus"] == 2
    assert len(shown["regions"]["Australia"]["territories"]) == 4
    assert "t1 Höhe A: Höhe L, Höhe B" in riskbot.ok("map", "show", "ring.json")


def test_a_map_check_says_what_is_wrong(riskbot):
    Path("ring.json").write_bytes(RING)
    assert "playable" in riskbot.ok("map", "check", "ring.json")

    Path("ring.json").write_bytes(RING.replace(b'he B"]', b'he Z"]', 1))
    assert re.search("ring.json.*Höhe Z", riskbot.refusal("map", "check", "ring.json"))


@pytest.mark.parametrize("game", GAMES)
def test_render_draws_each_game(riskbot, game):
    riskbot.ok("render", "--game", game, "--seed", 1, "--option", "rounds=3", "-o", "map.png")

    with Image.open("map.png") as picture:
        assert (picture.format, picture.width >= 1000) == ("PNG", True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("conquer", "No such command"),
        ("--fast", "No such option"),
        ("map", "Missing command"),
        ("map show atlantis", "built-in map"),
        ("map check .", "directory"),
        ("odds 3", "DEFENDERS"),
        ("odds three 2", "not a valid integer"),
        ("odds 0 1", "at least 1"),
        ("odds -1 1", "at least 1"),
        (f"odds {10**30} 1", "up to"),
        (f"odds {'9' * 6000} 1", "not a valid integer"),
        ("selfplay --game chess", "no game called"),
        ("selfplay --players 1", "2 to 8 players"),
        (f"selfplay --players {10**30}", "2 to 8 players"),
        ("selfplay --level expert,genius", "'genius' is not one of"),
        ("selfplay --level ,", "--level"),
        ("selfplay --level expert,strong", "4 players take 4 levels, not 2"),
        ("selfplay --games 0", "--games"),
        (f"selfplay --games {10**30}", "--games"),
        ("selfplay --option fog", "NAME=VALUE"),
        ("selfplay --option weather=rain", "no option called"),
        ("selfplay --option fog=thick", "fog"),
        ("selfplay --option rounds=-1", "rounds"),
        ("selfplay --option ends=Sunday", "rounds"),
        ("selfplay --game drunken --option map=classic", "its own map"),
        ("render", "--output"),
        ("render -o map.jpg", ".png"),
        ("render -o nowhere/map.png", "nowhere"),
        ("export general", "CHANNEL_ID"),
        (f"export {10**30}", "CHANNEL_ID"),
        ("import 1 missing.json", "does not exist"),
        ("verify .", "directory"),
        ("restore missing", "does not exist"),
        ("playground --no-browser --game chess", "no game called"),
        ("playground --no-browser --rules weather=rain", "no option called"),
        ("playground --no-browser --rules teams=2 --computers 2", "team"),
        ("playground --no-browser --game drunken --people 5", "4"),
        ("playground --no-browser --computers 0", "two to play"),
        ("playground --port 70000", "--port"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_is_one_line_that_names_its_cause(riskbot, line, cause):
    assert cause in riskbot.refusal(*line.split())


def test_help_lists_every_command(riskbot):
    listed = re.findall(
        r"^  ([\w-]+) ", riskbot.ok("--help").partition("Commands:")[2], re.MULTILINE
    )

    assert " ".join(sorted(listed)) == (
        "backup doctor export forget-server import map odds playground render restore"
        " selfplay serve setup verify"
    )


def test_a_quick_command_loads_nothing_heavy_and_bears_a_closed_pipe(spawn):
    reading, writing = os.pipe()
    os.close(reading)
    block = "import sys; sys.modules.update(discord=None, PIL=None, aiosqlite=None)"

    odds = spawn("odds", 3, 2, before=block, stdout=writing)
    os.close(writing)

    assert odds.communicate() == (None, "")


def test_the_playground_names_the_extra_that_it_needs(riskbot, monkeypatch):
    monkeypatch.setattr("bot.cli.playground.find_spec", lambda name: None)

    assert "riskbot[playground]" in riskbot.refusal()


def test_the_playground_says_when_its_port_is_taken(riskbot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        assert str(port) in riskbot.refusal("playground", "--no-browser", "--port", port)


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 130)])
@pytest.mark.slow
def test_the_playground_serves_on_loopback_and_keeps_nothing(spawn, database, stop, status):
    # A shell's background jobs start with Ctrl-C ignored.
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    playground = spawn("playground", "--no-browser", before=heed)
    address = playground.stdout.readline().split()[-1]
    assert address.startswith("http://127.0.0.1:")

    with build_opener(ProxyHandler({})).open(address) as page:
        assert b"<html" in page.read()
    playground.send_signal(stop)

    assert playground.communicate()[1].strip() == ""
    assert playground.returncode == status
    assert not database.exists()
