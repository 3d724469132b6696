"""Why `/odds` cannot answer is always true of the board."""

import pytest

from bot.engine import Attack, Refusal
from bot.orders.odds_query import read_odds
from tests.engine.positions import RED, after, position, wins


def refused(game, order):
    with pytest.raises(Refusal) as refusal:
        read_odds(order, game, RED)
    return str(refusal.value)


@pytest.mark.parametrize("armies", [2, 9])
def test_no_path_goes_on_from_empty_land(armies):
    game = position("zombies", red={"Siam": armies}, empty={"India": 0})

    assert refused(game, "Siam India Middle East").startswith("India was empty until this turn")


def test_a_territory_further_down_a_path_is_told_as_it_would_be_by_then():
    game = position(red={"Siam": 2}, blue={"India": 5})

    assert refused(game, "Siam India Middle East").startswith("India would have only 1 army by")


def test_a_floor_that_is_too_high_further_down_a_path_is_told_as_it_would_be_by_then():
    game = position(red={"Siam": 6}, blue={"India": 1})

    assert refused(game, "Siam India Middle East keep 5") == (
        "India would have at most 5 armies by then, which is too few to attack and keep 5."
    )


@pytest.mark.parametrize(("attackers", "defenders"), [(200, 200), (5, 140)])
def test_a_path_has_odds_however_big_or_hopeless_its_first_battle(attackers, defenders):
    game = position(red={"Siam": attackers}, blue={"India": defenders})

    assert read_odds("Siam India Middle East Egypt", game, RED).onward


def test_a_conquest_has_no_armies_until_they_move_in():
    game = position(red={"Siam": 9}, blue={"India": 1, "Peru": 1})
    game = after(game, Attack(RED, "Siam", "India"), rolls=wins(3, 1))

    assert refused(game, "India Middle East") == "No armies have moved into India yet."
