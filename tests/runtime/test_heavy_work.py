"""Which work leaves the bot's own process, and that the answers are the same."""

import json
import re
import threading

import pytest

from bot.archive.document import export_game
from bot.archive.errors import ExportError
from bot.archive.verifying import verify_export
from bot.engine import Terms, blitz_odds
from bot.engine.combat import odds, rolls
from renderer.pictures import timelapse, whole_map
from tests.offline import labels, menus, picture_of


def watch(monkeypatch, module, name):
    """The threads of this process in which that function is called from now on."""
    threads, function = [], getattr(module, name)

    def watched(*arguments, **options):
        threads.append(threading.current_thread())
        return function(*arguments, **options)

    monkeypatch.setattr(module, name, watched)
    return threads


@pytest.fixture
def odds_here(monkeypatch):
    blitz_odds.cache_clear()
    return watch(monkeypatch, odds, "_fight_out")


async def test_big_odds_are_worked_out_elsewhere_and_small_ones_here(club, odds_here):
    big = await club.slash(club.ada, "odds", "300 340")
    assert not odds_here

    await club.slash(club.ada, "odds", "10 6")
    assert odds_here
    assert f"{blitz_odds(Terms(), 300, 340).win:.1%}" in big.content


async def test_a_panels_big_odds_are_worked_out_elsewhere(club, odds_here):
    await club.start()
    first, *_ = await club.arrange({"Argentina": 300}, {"Peru": 340, "Brazil": 340})

    panel = await club.slash(first, "turn")

    assert not odds_here
    assert "to win" in menus(panel)[0]["options"][0]["description"]


async def test_many_buttons_odds_are_worked_out_elsewhere(club, odds_here):
    await club.start()
    first, *_ = await club.arrange({"Argentina": 900}, {"Peru": 150, "Brazil": 149}, to_place=1)

    placed = await club.slash(first, "place", "Argentina 1")

    assert not odds_here
    assert "Blitz Argentina → Peru >99%" in labels(placed)


async def test_a_time_lapse_is_drawn_elsewhere(club, monkeypatch):
    await club.start()
    await club.fast_forward(lambda game: game.round == 4)
    drawn_here = watch(monkeypatch, timelapse, "compose")

    replay = await club.slash(club.ada, "replay")

    assert not drawn_here
    assert (await picture_of(replay)).n_frames == 10


async def test_a_huge_blitz_is_fought_in_another_process_and_can_be_verified(club, monkeypatch):
    await club.start(players=2)
    first, second = await club.arrange({"Argentina": 30_000}, {"Peru": 30_000})
    fought_in = watch(monkeypatch, rolls, "survivors")

    reply = await club.slash(first, "attack", "Argentina Peru blitz")

    assert not fought_in and not reply.ephemeral
    rolled = int(re.search(r"([\d,]+) rolls", reply.content)[1].replace(",", ""))
    assert rolled > 25_000
    await club.confirm(second, "resign")
    data = await export_game(club.bot.parts, club.channel.id)
    assert verify_export(data).dice > 4.9 * rolled

    # Each of a run's two losses, and its length.
    for key, field, change in [
        ("rolls", 2, 1),
        ("rolls", 3, -1),
        *(("runs", 1, n) for n in (1, -(10**6), 10**15)),
    ]:
        export = json.loads(data)
        events = [event for each in export["log"] for event in each["entry"].get("events", ())]
        next(e for e in events if e["type"] == "Fought")[key][0][field] += change
        with pytest.raises(ExportError, match=r"Entry \d+, in round 1"):
            verify_export(json.dumps(export).encode())


async def test_a_servers_big_map_is_drawn_elsewhere(club, monkeypatch):
    names = [f"Field {number}" for number in range(70)]
    territories = {
        name: {"neighbours": [names[at - 1], names[(at + 1) % len(names)]], "card": "infantry"}
        for at, name in enumerate(names)
    }
    regions = {"North": {"bonus": 2, "territories": names[:3]}}
    ring = {"format": 1, "board": {"title": "Ring", "territories": territories, "regions": regions}}
    file = "ring.json", json.dumps(ring).encode()
    await club.slash(club.ada, "riskmod map add", name="ring", file=file)
    drawn_here = watch(monkeypatch, whole_map, "compose")
    await club.start(rules="map=ring")

    assert max((await picture_of(await club.slash(club.ada, "map"))).size) == 1600
    assert not drawn_here


async def test_a_plan_with_big_stacks_is_priced_and_played_elsewhere(club, monkeypatch, odds_here):
    await club.start()
    first, *_ = await club.arrange({"Argentina": 300}, {"Peru": 100, "Brazil": 100})
    fought_in = watch(monkeypatch, rolls, "survivors")

    planner = await club.slash(first, "plan", "attack Argentina Peru")
    assert ">99%" in planner.content and not odds_here

    assert "took Peru" in (await club.tap(first, planner, "Go")).content
    assert not fought_in
