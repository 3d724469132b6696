"""Where the zombies are said to be going, against where they then go."""

from random import Random

import pytest

from benchmarks.longest_zombie_turn import longest_chain, longest_zombie_turn, most_hordes
from benchmarks.zombie_forecast import foretold, overrun
from bot.engine import SetOrders, StandingOrders, view
from tests.engine.positions import BLUE, RED, after, board_named, position


def night(**holdings):
    return position("zombies", rest=None, blue={"Argentina": 1}, **holdings)


def routes(game):
    return {
        march.name: [sorted({move.target for move in step}) for step in march.steps]
        for march in game.rules.forecast(view(game, None))
    }


def test_a_stack_whose_target_is_taken_first_goes_for_the_next_best():
    game = night(
        zombies={"Indonesia": 9, "Ural": 2}, red={"Siam": 2, "China": 5, "Ukraine": 3, "Peru": 1}
    )

    assert routes(game) == {
        "9 zombies in Indonesia": [["Siam"], ["China"]],
        "2 zombies in Ural": [["Ukraine"]],
    }


def test_stacks_with_one_target_go_together_and_spare_the_next_best():
    game = night(zombies={"Siam": 9, "Ural": 2}, red={"China": 5, "Ukraine": 3, "Mongolia": 6})

    assert list(routes(game).values()) == [[["China"], ["Mongolia"]]] * 2


def test_a_horde_moves_on_the_board_that_the_stacks_leave():
    game = night(zombies={"Siam": 2, "Ural": 20}, red={"China": 5, "Ukraine": 3, "Scandinavia": 1})

    assert routes(game)["the Horde in Ural"] == [["Ukraine"], ["Scandinavia"]]


def test_either_of_two_equal_stacks_may_go_first():
    game = night(zombies={"Indonesia": 4, "Ural": 4}, red={"Siam": 2, "China": 5, "Ukraine": 3})

    assert routes(game)["4 zombies in Ural"] == [["China", "Ukraine"]]


def test_no_order_to_protect_a_territory_shows_in_the_forecast():
    game = night(zombies={"Siam": 9, "Ural": 2}, red={"China": 5, "India": 5, "Ukraine": 3})
    protected = after(game, SetOrders(RED, StandingOrders(protect=("China",))))

    assert game.rules.forecast(protected) == game.rules.forecast(game)


def test_the_size_of_the_garrisons_does_not_matter_but_only_their_order():
    def with_garrisons(unit):
        red = {"Siam": 2 * unit, "China": 5 * unit, "Ukraine": 3 * unit}
        return night(zombies={"Indonesia": 9, "Ural": 2}, red=red)

    assert routes(with_garrisons(10**9)) == routes(with_garrisons(1))


def crowded(seed, forces, most):
    """Few different garrisons make many ties."""
    random = Random(seed)
    names = random.sample(board_named("classic").names, 42)
    zombies = {name: random.choice([1, 3, 3, 7, 25]) for name in names[:forces]}
    red, blue = ({n: random.randint(1, most) for n in names[forces + i :: 2]} for i in (0, 1))
    game = position("zombies", zombies=zombies, red=red, blue=blue)
    return after(game, SetOrders(BLUE, StandingOrders(protect=tuple(blue)[::2])))


@pytest.mark.parametrize("forces", [2, 3, 5, 12])
@pytest.mark.parametrize("most", [2, 5, 40])
def test_zombies_who_win_each_fight_take_only_land_that_the_forecast_names(forces, most):
    for seed in range(25):
        game = crowded(seed, forces, most)
        named = foretold(game)

        assert all(overrun(game, f"{seed}:{n}", winning=True) <= named for n in range(4))


@pytest.mark.parametrize("build", [longest_zombie_turn, longest_chain, most_hordes])
def test_nothing_is_left_out_even_among_countless_ties(build):
    game = build()

    assert overrun(game, "night", winning=True) <= foretold(game)


def test_without_ties_all_that_the_forecast_names_is_taken():
    for seed in range(100):
        random = Random(seed)
        names = random.sample(board_named("classic").names, 42)
        zombies = dict(zip(names[:6], [1, 2, 3, 4, 5, 25], strict=True))
        red, blue = ({name: names.index(name) for name in names[6 + i :: 2]} for i in (0, 1))
        game = position("zombies", zombies=zombies, red=red, blue=blue)

        assert overrun(game, "night", winning=True) == foretold(game)
