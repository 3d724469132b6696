"""The style Tournament: low luck, and no aids."""

import json

import pytest

from bot.archive.document import export_game
from bot.archive.errors import ExportError
from bot.archive.verifying import verify_export
from tests.offline import labels


async def test_without_aids_nobody_gets_goals_or_plans_but_odds_stay(club):
    await club.start(2, rules="Tournament unrated")
    first, _ = await club.arrange({"Argentina": 20, "Peru": 1, "Brazil": 1}, to_place=3)

    panel, planner = await club.slash(first, "turn"), await club.slash(first, "plan", "show")
    assert not {"Take", "Suggest"} & {x.split()[0] for x in labels(panel) + labels(planner)}
    for answer in (
        await club.slash(first, "plan", "take South America"),
        await club.write(first, "take South America"),
    ):
        assert "no aids" in answer.content
    assert "%" in (await club.write(first, "all on Peru, take Venezuela")).content
    assert "98.0%" in (await club.slash(first, "odds", "10 6")).content


async def test_a_battle_with_low_luck_shows_no_faces_and_can_be_verified(club):
    await club.start(2, rules="luck=low")
    first, second = await club.arrange({"Argentina": 600}, {"Peru": 700})

    told = (await club.slash(first, "attack", "Argentina Peru 3")).content
    assert "1 roll with low luck. Lost" in told and "`0" not in told
    await club.slash(first, "attack", "Argentina Peru blitz keep 5")
    await club.confirm(second, "resign")
    data = await export_game(club.bot.parts, club.channel.id)
    assert verify_export(data).dice > 2500

    export = json.loads(data)
    events = [event for each in export["log"] for event in each["entry"].get("events", ())]
    next(event for event in events if event["type"] == "Fought")["rolls"][0][2:] = 2, 0
    with pytest.raises(ExportError, match="do not follow"):
        verify_export(json.dumps(export).encode())


async def test_both_players_are_told_of_the_even_start(club):
    await club.start(2)
    first, second = await club.in_turn_order()
    assert "gets 3 armies more for playing later" in club.dms(first)[-1].content

    await club.pass_turn()
    assert "3 for playing later" in club.dms(second)[-1].content
