"""Changing a plan: as text, by mending it, and by letting it go on after a lost battle."""

import pytest

from bot import ai
from bot.engine import view
from bot.engine.plans.preview import preview
from bot.engine.plans.rehearsal import rehearse
from bot.features.plans.as_text import plan_as_text
from bot.features.plans.reading import read_plan
from tests.engine.random_play import random_game
from tests.features.plans.test_plans import FAR, plan_of, tap_through
from tests.features.plans.test_sentences import POSITIONS, SENTENCES, effects, meant
from tests.offline import labels, menus


def assert_reads_back(seen, player, steps):
    text = plan_as_text(seen, steps)
    assert effects(seen, read_plan(text, seen, player).steps, player) == effects(
        seen, steps, player
    )


def test_every_plan_that_was_meant_is_read_back_from_its_text():
    for sentence in (each for each in SENTENCES if each["means"]):
        seen = view(POSITIONS[sentence["position"]](), "red")
        assert_reads_back(seen, "red", meant(seen, sentence["means"]))


@pytest.mark.parametrize("name", ["classic", "zombies", "drunken", "middle-earth"])
@pytest.mark.slow_after_first_case
def test_a_computer_players_plan_is_read_back_from_its_text(name):
    checked = 0
    for move in list(random_game(name, 3, {}, seed=5, moves=200))[::8]:
        player = move.before.waiting_for[0]
        seen = view(move.before, player)
        steps, _ = rehearse(seen, player, lambda game, p=player: ai.choose(game, p, "simple"))
        if steps and preview(seen, player, steps).sound == len(steps):
            assert_reads_back(seen, player, steps)
            checked += 1
    assert checked > 10


async def test_edit_opens_the_whole_plan_as_text(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 40}, FAR, to_place=3)
    planner = await club.slash(first, "plan", "all on Siam, take India if 70%, done")
    form = await first.click(planner, label="Edit…")
    text = form.modal["components"][0]["component"]["value"]
    assert text == "place all on Siam\nattack Siam to India if 70%\nend"
    await first.submit_modal(form, {"order": text.replace("India", "China")})
    assert [getattr(step, "path", None) for step in await plan_of(club, first)] == [
        *(None, ("Siam", "China"), None)
    ]


async def test_a_plan_that_cannot_start_is_mended_in_one_tap(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9, "Egypt": 9}, FAR)
    await club.slash(first, "plan", "take India from Siam, take East Africa, done")
    await club.arrange({"Egypt": 9}, FAR, to_place=3)

    panel = await club.slash(first, "turn")
    assert {"Mend", "Clear"} <= set(labels(panel)) and "Go" not in labels(panel)
    mended = await club.tap(first, panel, "Mend")
    assert "`1` Place all (3) on Egypt\n`2` Blitz Egypt → East Africa" in mended.content
    assert "Go" in labels(mended)


@pytest.mark.parametrize("marked", ["typed", "tapped", None])
async def test_a_path_marked_or_go_on_does_not_stop_the_plan(club, marked):
    await club.start(3)
    first, second, _ = await club.arrange({"Siam": 2, "Egypt": 40}, {"India": 90})
    mark = " or go on" if marked == "typed" else ""
    planner = await club.slash(first, "plan", f"attack Siam India{mark}; take East Africa; end")
    if marked == "tapped":
        planner = await tap_through(club, first, planner, "Steps", "Go on if step 1")
    panel = await club.tap(first, planner, "Go")
    assert "India held out" in panel.content
    assert await club.on_turn() is (second if marked else first)
    assert ("took East Africa" in panel.content) == bool(marked)


async def test_type_an_order_reads_plain_words_into_a_plan(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 9}, FAR, to_place=3)
    more = await club.tap(first, await club.slash(first, "turn"), "More")
    form = await first.click(more, label="Type an order")
    await first.submit_modal(form, {"order": "reinforce Siam then blitz India"})
    assert len(await plan_of(club, first)) == 2
    assert (await club.game()).armies["Siam"] == 9


async def test_paths_are_offered_from_every_strong_stack(club):
    await club.start(3)
    first, *_ = await club.arrange({"Siam": 30, "Egypt": 25, "Alaska": 20}, FAR, to_place=3)
    panel = await club.tap_more(first, await club.slash(first, "turn"), "+3 on Siam")
    paths = [entry["description"] for entry in menus(panel)[0]["options"]]
    for origin in ("Siam", "Egypt", "Alaska"):
        assert sum(each.startswith(f"From {origin}") for each in paths) >= 3


async def test_the_set_up_tells_of_lists_and_its_menu_reaches_every_territory(club):
    await club.start(3, "classic", "Tabletop goal=capitals")
    first, *_ = await club.in_turn_order()
    assert "One list can replace" in (await club.slash(first, "turn")).content
    planner, offered = await club.slash(first, "plan", "show"), set()
    for turn in ("More…", None):
        offered |= {entry["label"] for entry in menus(planner)[0]["options"]}
        planner = turn and await club.choose(first, planner, turn)
    assert offered >= set((await club.game()).board.names)

    for member in await club.in_turn_order():
        text = "claim Peru, any; spread; capital Peru" if member is first else "claim any; spread"
        planner = await club.slash(member, "plan", text)
        await club.tap(member, planner, "Go" if "Go" in labels(planner) else "Play it")
    game = await club.game()
    assert game.players[0] not in game.waiting_for
    await club.fast_forward(lambda game: game.round)
    game = await club.game()
    assert "Peru" in [marker.territory for marker in game.rules.markers(game)]
