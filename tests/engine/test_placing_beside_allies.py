"""Armies that a player does not place in person go to an ally only by their standing order."""

import pytest

from bot.engine import SeededDice, SetOrders, StandingOrders, TimeOut, apply
from bot.engine.plans.handing_in import HandIn
from bot.engine.plans.runner import run_plan
from bot.engine.plans.steps import PlaceSafely
from tests.engine.positions import RED, YELLOW, after, held, position, scripted, started

# Red's ally is yellow, who is in far more danger.
TEAMS = position(
    starting=RED,
    players=4,
    options={"teams": "2"},
    red={"Argentina": 1},
    yellow={"Peru": 1, "Brazil": 1},
    blue={"Venezuela": 30},
)
WAYS = [
    pytest.param(lambda game: after(game, TimeOut(RED)), id="timeout"),
    pytest.param(lambda g: run_plan(g, RED, (PlaceSafely(RED),), scripted()).game, id="spread"),
]


@pytest.mark.parametrize("play", WAYS)
def test_they_go_on_the_players_own_land_even_far_from_the_front(play):
    assert held(play(TEAMS), RED) == {"Argentina": 4}


@pytest.mark.parametrize("play", WAYS)
def test_a_standing_order_can_send_them_to_an_ally(play):
    game = after(TEAMS, SetOrders(RED, StandingOrders(reinforce=("Peru",))))

    assert held(play(game), YELLOW) == {"Peru": 4, "Brazil": 1}


@pytest.mark.parametrize("seed", "abc")
def test_in_a_round_played_together_each_keeps_what_their_plan_leaves(seed):
    game = before = started(players=4, seed=seed, teams="2", turns="together")
    for player in game.players:
        game, _ = apply(game, HandIn(player), SeededDice(seed, 1))

    for player in game.players:
        income = sum(part.armies for part in before.rules.income(before, player))
        assert game.armies_of(player) == before.armies_of(player) + income
