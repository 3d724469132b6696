import re
from itertools import pairwise

import pytest

from tests.offline import labels, menus

HAND = [["Peru", "Japan", "India"]]
HOME = {"Alaska": 20, "Alberta": 1, "Northwest Territory": 6}
STRONG = {"Ontario": 30, "Greenland": 30, "Western United States": 30}


def newest_map(club):
    return club.pictures_of_play()[-1]


async def test_a_usual_turn_takes_seven_taps_and_is_one_public_message(club):
    await club.start(2)
    first, second = await club.arrange(HOME, STRONG, to_place=3, hands=HAND)
    told, taps = len(club.public()), 0

    async def tap(message, label):
        nonlocal taps
        taps += 1
        return await club.tap(first, message, label)

    panel = await tap(newest_map(club), "Take my turn")
    assert panel.ephemeral
    for label in (
        "Trade a set",
        "+7 on Alaska",
        "Blitz Alaska → Kamchatka",
        "Blitz Kamchatka →",
        "More",
        "Move",
    ):
        panel = await tap(panel, label)
        assert panel.attachments

    assert taps == 7
    assert await club.on_turn() is second
    (turn,) = club.public()[told:]
    for step in ("traded a set", "took Kamchatka and", "moved", f"**{second.name}** is next"):
        assert step in turn.content
    assert turn.attachments
    assert not turn.mentions


def attacks_on(panel):
    return [label for label in labels(panel) if label.startswith("Blitz")]


async def test_a_sweep_goes_on_from_each_conquest(club):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 60, "Brazil": 90, "Siam": 90}, to_place=3)
    path = ("Alaska", "Kamchatka", "Irkutsk", "Siberia", "Ural", "Ukraine", "Middle East", "Egypt")
    panel = await club.tap(first, newest_map(club), "Take my turn")
    panel = await club.tap_more(first, panel, "+3 on Alaska")
    for origin, target in pairwise(path):
        assert attacks_on(panel)[0].startswith(f"Blitz {origin} →")
        panel = await club.tap_more(first, panel, f"Blitz {origin} → {target} >99%")
    game = await club.game()
    assert [game.armies[name] for name in path[:-1]] == [1] * 7
    assert game.armies["Egypt"] > 30


async def test_a_blitz_into_a_dead_end_leaves_the_stack_behind(club):
    await club.start(2)
    first, _ = await club.arrange({"Kamchatka": 40, "Mongolia": 1})
    await club.tap_more(
        first, await club.slash(first, "turn"), "Blitz Kamchatka → Japan >99%, min in"
    )
    assert (await club.game()).armies["Japan"] == 3


async def test_a_path_is_one_button_without_a_fork_and_a_menu_entry_with_one(club):
    await club.start(2)
    first, _ = await club.arrange({"Argentina": 60, "Brazil": 1}, to_place=3)
    panel = await club.tap(first, await club.slash(first, "turn"), "+3 on Argentina")
    panel = await club.tap(first, panel, "Blitz Argentina → Peru → Venezuela → Central America")
    assert (await club.game()).armies["Central America"] > 40
    await club.choose(first, panel, "→ Eastern United States → Quebec")
    assert (await club.game()).armies["Quebec"] > 30


async def test_a_blitz_can_leave_the_move_in_to_be_chosen(club):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 24})
    panel = await club.choose_more(first, await club.slash(first, "turn"), "Alaska (24) → Kam")
    panel = await club.choose(first, await club.tap(first, panel, "Blitz, then choose"), "7")
    assert (await club.game()).armies["Kamchatka"] == 7
    assert attacks_on(panel)[0].startswith("Blitz Kamchatka →")


async def test_reinforcements_are_split_with_one_five_and_the_rest(club):
    await club.start(2)
    big = dict.fromkeys(("Alaska", "Ukraine", "China", "Egypt"), 20)
    first, _ = await club.arrange(big | {"Peru": 1}, to_place=12)
    panel = await club.tap(first, await club.slash(first, "turn"), "+1 on")
    panel = await club.choose(first, panel, "Peru")
    assert labels(panel)[:3] == ["+1", "+5", "The rest (11)"]
    for label in ("+1", "+5 on Peru", "+1 on Peru", "The rest on Peru"):
        panel = await club.tap_more(first, panel, label)
    assert (await club.game()).armies["Peru"] == 12


async def test_a_usual_turn_takes_four_typed_commands_and_leaves_one_map(club):
    await club.start(2)
    first, second = await club.arrange(HOME, STRONG, to_place=3, hands=HAND)
    told = len(club.public())
    await club.slash(first, "trade", "best")
    await club.slash(first, "place", "Alaska")
    await club.slash(first, "attack", "Alaska Kamchatka Japan blitz")
    await club.slash(first, "fortify", "NWT Alaska all")

    game = await club.game()
    assert await club.on_turn() is second
    assert game.armies["Japan"] > 10
    assert game.armies["Kamchatka"] == 1
    (turn,) = club.public()[told:]
    assert turn.attachments


async def test_a_turns_message_is_posted_afresh_once_it_is_too_old_to_edit(club):
    await club.start(2)
    first, _ = await club.arrange(HOME, STRONG, to_place=3)
    panel = await club.tap(first, await club.slash(first, "turn"), "+3 on Alaska")
    old = newest_map(club)
    await club.wait(hours=2)
    await club.tap(first, panel, "Blitz")
    assert old.id not in [message.id for message in club.public()]
    assert "placed 3 on Alaska" in newest_map(club).content


async def test_a_turn_can_be_played_from_the_dm(club):
    await club.start(2)
    first = await club.on_turn()
    panel = (await first.user.click(club.dms(first)[0], label="Take my turn")).response
    await first.user.click(panel, label=next(each for each in labels(panel) if "+" in each))
    assert club.said(f"**{first.name}** placed")


async def test_undo_is_offered_only_when_it_would_work(club):
    await club.start(2)
    first, _ = await club.arrange(HOME, to_place=3)
    panel = await club.slash(first, "turn")
    assert "Undo" not in labels(panel)
    panel = await club.tap(first, await club.tap(first, panel, "+3"), "Undo")
    panel = await club.tap(first, await club.tap(first, panel, "+3"), "Blitz")
    assert "Undo" not in labels(panel)


async def test_any_order_can_be_typed_into_the_panel(club):
    await club.start(2)
    first, _ = await club.arrange(HOME, to_place=3)
    form = await first.click(
        await club.tap(first, await club.slash(first, "turn"), "More"), label="Type an order"
    )
    await first.submit_modal(form, {"order": "/place Alaska 1, Alberta 2"})
    assert club.said("placed 1 on Alaska and 2 on Alberta")


def next_tap(panel):
    """A greedy player who reads nothing but the panel."""
    for label in labels(panel):
        odds = re.search(r"(\d+)%", label)
        if label.endswith("…") or (label.startswith("Blitz") and (not odds or int(odds[1]) < 50)):
            continue
        if not label.startswith(("What", "Undo")) and ("Move " not in label or "and end" in label):
            return label
    raise AssertionError(labels(panel))


@pytest.mark.parametrize("game", ["classic", "zombies", "drunken", "middle-earth"])
@pytest.mark.slow
async def test_each_game_is_played_to_its_end_by_buttons_alone(club, game):
    await club.start(2, game)
    await club.fast_forward_to_the_last_moves(8)
    member = None
    for _ in range(300):
        if (await club.game()).outcome:
            break
        if member is not await club.on_turn():
            member = await club.on_turn()
            panel = await club.tap(member, newest_map(club), "Take my turn")
        panel = await club.tap(member, panel, next_tap(panel))
    assert (await club.game()).outcome.winners


async def test_menus_lead_to_a_partial_placement_and_a_single_roll(club):
    await club.start(2)
    first, _ = await club.arrange(HOME, STRONG, to_place=40)
    panel = await club.choose(first, await club.slash(first, "turn"), "Alberta")
    panel = await club.tap(first, panel, "26 to 40")
    panel = await club.choose(first, panel, "37")
    assert panel.attachments
    panel = await club.tap(first, panel, "+3 on Alberta")
    panel = await club.tap(first, panel, "More")
    assert "to win, about" in menus(panel)[0]["options"][0]["description"]
    panel = await club.choose(first, panel, "Alberta (41) → Ontario")
    panel = await club.tap(first, panel, "Roll 2 dice")
    assert re.search(r"Alberta → Ontario: `\d \d` against", panel.content)


async def test_a_returning_player_is_told_what_they_lost_and_to_whom(club):
    await club.start(3)
    south = dict.fromkeys(("Venezuela", "Peru", "Brazil", "Argentina"), 1)
    first, second, third = await club.arrange(
        {"Central America": 40}, south | {"Japan": 1}, to_place=3, hands=[*HAND, ["Siam"]]
    )
    await club.slash(first, "trade", "best")
    await club.slash(first, "place", "Central America")
    await club.slash(first, "attack", "Mexico Venezuela Brazil NAF blitz")
    await club.slash(first, "end")

    dm, panel = club.dms(second)[-1], await club.slash(second, "turn")
    whole = (await club.tap(second, await club.slash(second, "turn"), "What happened")).content
    for told in ("South America is broken", "took North Africa", "for 4 armies", "3 armies for 3"):
        assert told in whole
        assert told not in panel.content
    for briefing in (dm.content, panel.content):
        assert re.search(rf"You lost Venezuela and Brazil to . \*\*{first.name}\*\*", briefing)
        assert "Siam (cavalry)" in briefing
        assert f"<t:{int(await club.deadline())}:R>" in briefing
    assert "Changed hands: Venezuela, Brazil and North Africa" in dm.attachments[0].description
    assert third.name in dm.attachments[0].description


async def test_buttons_work_after_a_restart_or_say_that_they_are_out_of_date(club):
    await club.start(2)
    first, _ = await club.arrange(HOME, to_place=3)
    panel, yesterdays = await club.slash(first, "turn"), await club.slash(first, "turn")
    await club.restart()
    await club.tap(first, panel, "+3 on Alaska")
    assert (await club.game()).armies["Alaska"] == 23

    await club.confirm(club.ada, "riskmod reset")
    await club.start(2)
    before = await club.table()
    assert "earlier game" in (await club.tap(first, yesterdays, "+3")).content
    assert await club.table() == before


async def test_a_button_tapped_on_two_devices_acts_once(club):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 200}, {"Kamchatka": 200})
    phone, laptop = [
        await club.choose_more(first, await club.slash(first, "turn"), "Alaska (200) → Kam")
        for _ in "ab"
    ]
    await club.tap(first, phone, "Roll 3")
    before = await club.table()

    fresh = await club.tap(first, laptop, "Roll 3")

    assert "out of date" in fresh.content
    assert "End turn" in labels(fresh)
    assert await club.table() == before


async def test_somebody_elses_button_changes_nothing_and_says_why(club):
    await club.start(2)
    first, second = await club.arrange(HOME, to_place=3)
    started = await club.slash(first, "place", "Alaska 1")
    before = await club.table()
    assert f"is for 🔺 **{first.name}**" in (await club.tap(second, started, "+")).content.replace(
        "🔷", "🔺"
    )
    assert "not playing" in (await club.tap(club.fay, started, "+")).content
    assert await club.table() == before


async def test_players_who_place_together_do_not_spoil_each_others_buttons(club):
    await club.start(3, rules="setup=deal")
    panels = {member: await club.slash(member, "turn") for member in club.members[:3]}
    for member, panel in panels.items():
        await club.tap(member, panel, "+")
    assert (await club.game()).round == 1


async def test_a_tap_that_would_end_a_turn_without_an_attack_asks_once(club):
    await club.start(2)
    first, second = await club.arrange(HOME)
    question = await club.tap_more(first, await club.slash(first, "turn"), "Move")
    assert await club.on_turn() is first
    await club.tap(first, question, "Confirm")
    assert await club.on_turn() is second
    assert club.said("moved")
