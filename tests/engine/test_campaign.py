import pytest

from bot.engine import Campaign, pending
from bot.engine.events import Halted
from tests.engine.positions import (
    BLUE,
    RED,
    after,
    cards,
    held,
    loses,
    played,
    position,
    refusal,
    wins,
)

PATH = ("Alaska", "Kamchatka", "Japan", "Mongolia")


def test_everything_moves_forward_along_the_path():
    game = after(position(red={"Alaska": 9}), Campaign(RED, PATH, blitz=True), rolls=wins(3, 1) * 3)

    assert held(game, RED) == {"Alaska": 1, "Kamchatka": 1, "Japan": 1, "Mongolia": 6}


@pytest.mark.parametrize(("move", "moved"), [("all", 9), ("half", 5), ("min", 3), (4, 4), (1, 3)])
def test_the_last_move_in_is_as_ordered_or_the_nearest_that_the_rules_allow(move, moved):
    game = after(position(red={"Alaska": 10}), Campaign(RED, PATH[:2], move), rolls=wins(3, 1))

    assert game.armies["Kamchatka"] == moved


def test_the_first_failure_stops_it():
    rolls = wins(3, 1) + loses(3, 1)

    game = after(position(red={"Alaska": 9}), Campaign(RED, PATH), rolls=rolls)

    assert held(game, RED) == {"Alaska": 1, "Kamchatka": 7}


def test_it_says_why_when_it_runs_out_of_armies():
    game = position(red={"Alaska": 2})

    march = played(game, Campaign(RED, PATH, blitz=True), rolls=wins(1, 1))

    assert "Kamchatka has only 1 army" in str(march.of(Halted)[0].reason)


def test_it_stops_for_a_forced_trade():
    hands = {RED: cards("infantry", 3), BLUE: cards("cavalry", 3)}
    game = position(red={"Alaska": 9}, blue={"Kamchatka": 1}, players=3, hands=hands)

    march = played(game, Campaign(RED, PATH, blitz=True), rolls=wins(3, 1))

    assert "must trade" in str(march.of(Halted)[0].reason)
    assert pending(march.game, RED).phase == "reinforce"


def test_it_stops_when_the_game_is_won():
    game = position(red={"Alaska": 9}, blue={"Kamchatka": 1})

    assert after(game, Campaign(RED, PATH), rolls=wins(3, 1)).outcome.winners == (RED,)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Campaign(RED, PATH[:1]), "then where to"),
        (Campaign(RED, (*PATH, "Peru")), "Mongolia does not border Peru"),
        (Campaign(RED, (*PATH, "Kamchatka")), "crosses itself"),
        (Campaign(RED, (*PATH, "China")), "China is already yours"),
        (Campaign(RED, PATH, move=7), "From 1 to 6"),
        (Campaign(RED, PATH, move=0), "From 1 to 6"),
    ],
)
def test_a_path_that_cannot_work_is_refused_before_any_dice(order, cause):
    assert cause in refusal(position(red={"Alaska": 9, "China": 1}), order)
