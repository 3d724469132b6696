"""Positions in which the best move depends on what comes after the turn."""

import pytest

from bot.engine import Campaign
from bot.engine.variants.zombies.evacuation import Evacuate
from bot.engine.variants.zombies.hordes import Strike
from bot.engine.variants.zombies.state import ZombieState
from tests.ai.test_moves import after_turn, move
from tests.engine.positions import BLUE, RED, YELLOW, cards, position


def test_it_puts_a_weak_rival_out_for_their_cards():
    game = position(
        red={"Alaska": 22},
        blue={"Siberia": 30},
        yellow={"Central America": 2, "Venezuela": 2},
        hands={YELLOW: cards("infantry", 4)},
        sets_traded=6,
    )

    assert after_turn(game, "expert").out == (YELLOW,)


def test_with_fixed_sets_the_leader_spends_its_stack_to_put_the_weakest_out():
    stacks = {"blue": {"Siam": 90}, "yellow": {"Alberta": 40}, "green": {"Congo": 90}}
    game = position(red={"Alaska": 130}, options={"sets": "fixed"}, round=15, **stacks)

    assert after_turn(game, "expert").out == (YELLOW,)


def test_it_does_not_soften_up_a_rival_with_four_cards_for_the_next_player():
    game = position(
        red={"Alaska": 8, "Japan": 15},
        blue={"Greenland": 9, "Congo": 15},
        yellow={"Alberta": 2, "Quebec": 8},
        green={"Siam": 25},
        hands={YELLOW: cards("infantry", 4)},
        sets_traded=6,
        round=6,
    )

    assert after_turn(game, "expert").owners["Alberta"] == YELLOW


def test_it_guards_a_continent_by_the_threat_and_not_by_the_bonus():
    red = {"Indonesia": 1, "New Guinea": 14, "Western Australia": 1, "Eastern Australia": 1}
    game = position(red=red, blue={"Siam": 14}, players=3)

    assert after_turn(game, "expert").armies["Indonesia"] >= 12


@pytest.mark.parametrize("leader", [BLUE, YELLOW])
def test_of_two_continents_it_breaks_that_of_the_rival_who_is_ahead(leader):
    regions = position().board.regions
    held = {
        BLUE: dict.fromkeys(regions["South America"].territories, 4),
        YELLOW: dict.fromkeys(regions["Europe"].territories, 4),
    }
    held[leader] |= dict.fromkeys(regions["Asia"].territories[:8], 6)
    game = position(red={"North Africa": 11, "Indonesia": 40}, **held)

    first = move(game, "expert")

    assert game.owners[first.path[1] if isinstance(first, Campaign) else first.target] == leader


def test_it_flees_from_a_horde():
    red = {"Alaska": 20, "Alberta": 1, "Ontario": 2}
    horde = {"zombies": {"Kamchatka": 0}, "ledgers": [ZombieState({"Kamchatka": 3})]}
    game = position("zombies", red=red, blue={"Peru": 15}, rest=None, **horde)

    assert isinstance(move(game, "expert"), Evacuate)


def test_it_strikes_at_a_horde_that_it_cannot_flee_from():
    horde = {"zombies": {"Kamchatka": 0}, "ledgers": [ZombieState({"Kamchatka": 1})]}
    red, blue = {"Japan": 20}, {"Peru": 15, "Mongolia": 60}
    game = position("zombies", red=red, blue=blue, starting=RED, rest=None, **horde)

    assert move(game, "expert") == Strike(RED, "Kamchatka")
