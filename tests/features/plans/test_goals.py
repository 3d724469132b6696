import pytest

from bot.engine import SeededDice, view
from bot.engine.plans.runner import run_plan
from bot.engine.plans.steps import Advance, TradeBest
from bot.features.plans.goals import goals
from tests.engine.positions import BLUE, RED, cards, position

SOUTH = {"Venezuela": 2, "Peru": 2, "Brazil": 1, "Argentina": 2}
OCEANIA = {"Indonesia": 2, "New Guinea": 1, "Western Australia": 2, "Eastern Australia": 1}
CASES = {
    "South America": position(
        starting=RED, red={"Central America": 11}, blue=SOUTH | {"Japan": 60}
    ),
    "Australia": position(red={"Siam": 13}, blue=OCEANIA | {"Japan": 60}),
    # Japan and Alaska are dead ends beyond Kamchatka, and Madagascar takes a second stack.
    "<blue>": position(
        starting=RED,
        red={"Yakutsk": 10, "South Africa": 2},
        blue={"Kamchatka": 1, "Japan": 2, "Alaska": 2, "Madagascar": 1},
        players=3,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_goals_plan_meets_it_as_often_as_it_says(name):
    game, trials = CASES[name], 500
    goal = next(goal for goal in goals(view(game, RED), RED, most=4) if goal.name == name)
    ends = [run_plan(game, RED, goal.steps, SeededDice(name, n)).game for n in range(trials)]
    met = [BLUE in end.out if goal.rival else name in end.regions_of(RED) for end in ends]
    assert 0.4 < goal.chance < 0.97
    assert sum(met) / trials == pytest.approx(goal.chance, abs=0.06)


def test_a_goal_forks_and_shares_out_the_reinforcements():
    (goal,) = [goal for goal in goals(CASES["<blue>"], RED, most=4) if goal.rival == BLUE]
    origins = [step.path[0] for step in goal.steps if isinstance(step, Advance)]
    assert sorted(origins) == ["Kamchatka", "Kamchatka", "South Africa", "Yakutsk"]
    assert "South Africa" in [placement.territory for placement in goal.steps[0].placements]


def test_a_set_is_traded_where_the_goal_needs_it():
    layout = {"red": {"Central America": 3}, "blue": SOUTH | {"Japan": 60}, "sets_traded": 4}
    assert not goals(position(starting=RED, **layout), RED)
    game = position(starting=RED, hands={RED: cards("infantry", 3)}, **layout)
    assert goals(game, RED)[0].steps[0] == TradeBest(RED)


def test_no_goal_takes_from_an_ally_or_lies_in_the_fog():
    layout = {"red": {"Central America": 30}, "players": 4}
    teams = position(yellow={"Peru": 1}, options={"teams": "2"}, **layout)
    assert not {"South America", "<yellow>"} & {goal.name for goal in goals(teams, RED, most=9)}
    foggy = position(blue={"Venezuela": 1}, options={"fog": "on"}, **layout)
    assert not goals(view(foggy, RED), RED)
    assert {"South America", "<blue>"} <= {goal.name for goal in goals(foggy, RED, most=9)}
