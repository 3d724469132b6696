"""What players do about the zombies."""

import pytest

from bot.engine import (
    Attack,
    AttackOffer,
    Campaign,
    Choice,
    EndTurn,
    Fortify,
    Occupy,
    OccupyOffer,
    Place,
    Placement,
    PlaceOffer,
    SetOrders,
    StandingOrders,
    TimeOut,
    Trade,
)
from bot.engine.events import Halted
from bot.engine.variants.zombies.evacuation import Evacuate, Retreat
from bot.engine.variants.zombies.hordes import Strike
from bot.engine.variants.zombies.state import BrokeOff, ZombieState, hordes
from tests.engine.positions import (
    BLUE,
    RED,
    after,
    cards,
    held,
    loses,
    offers,
    played,
    position,
    refusal,
    wins,
)

ATTACK = Attack(RED, "Alaska", "Kamchatka")
ONE_EACH = [[6, 1, 1], [5, 5]]


def facing(attackers, zombies):
    red = {"Alaska": attackers, "Alberta": 2}
    return position("zombies", red=red, zombies={"Kamchatka": zombies})


def armies(game):
    return game.armies["Alaska"], game.armies["Kamchatka"]


def engaged():
    """Nine against two, after one roll."""
    return after(facing(10, 2), ATTACK, rolls=ONE_EACH)


def test_defending_zombies_win_ties_and_those_they_kill_join_them():
    assert armies(after(facing(6, 2), ATTACK, rolls=[[4, 4, 1], [4, 4]])) == (4, 4)


def test_an_attack_on_zombies_always_rolls_the_most_dice():
    assert "always roll the most" in refusal(facing(6, 2), Attack(RED, "Alaska", "Kamchatka", 2))


@pytest.mark.parametrize("move", [EndTurn(RED), Fortify(RED, "Alaska", "Alberta", 1), TimeOut(RED)])
def test_any_other_move_or_a_timeout_first_costs_a_parting_roll(move):
    turn = played(engaged(), move, rolls=loses(3, 2))

    assert turn.of(BrokeOff) and turn.game.armies["Kamchatka"] == 4
    assert turn.game.waiting_for == (BLUE,)


def test_another_attack_costs_one_parting_roll_and_no_more():
    other = Attack(RED, "Alberta", "Ontario")

    turn = played(engaged(), other, EndTurn(RED), rolls=loses(3, 2) + loses(1, 1))

    assert len(turn.of(BrokeOff)) == 1


@pytest.mark.parametrize("action", [ATTACK, Campaign(RED, ("Alaska", "Kamchatka"))])
def test_fighting_on_costs_no_parting_roll(action):
    assert not played(engaged(), action, rolls=ONE_EACH).of(BrokeOff)


def test_what_is_no_move_and_a_refused_move_cost_no_parting_roll():
    assert not played(engaged(), SetOrders(RED, StandingOrders())).of(BrokeOff)
    assert "not yours" in refusal(engaged(), Fortify(RED, "Alaska", "Peru", 1))


def test_there_is_no_parting_roll_for_one_who_can_no_longer_attack():
    assert not played(facing(3, 2), ATTACK, EndTurn(RED), rolls=loses(2, 2)).of(BrokeOff)


def test_the_move_is_dropped_if_the_parting_roll_conquers():
    turn = played(engaged(), EndTurn(RED), rolls=wins(3, 2))

    assert "took Kamchatka" in str(turn.of(Halted)[0].reason) and offers(
        turn.game, OccupyOffer, RED
    )


def test_a_timeout_whose_parting_roll_conquers_still_moves_in_and_draws():
    game = after(engaged(), TimeOut(RED), rolls=wins(3, 2))

    assert (armies(game), len(game.hands[RED]), game.waiting_for) == ((6, 3), 1, (BLUE,))


def test_the_move_is_dropped_if_the_parting_roll_makes_it_illegal():
    turn = played(engaged(), Fortify(RED, "Alaska", "Alberta", 8), rolls=loses(3, 2))

    assert "Move 1 to 6" in str(turn.of(Halted)[0].reason) and turn.game.waiting_for == (RED,)


def test_the_player_is_warned_of_the_parting_roll():
    game = engaged()

    assert "parting roll" in game.rules.warnings(game, RED)[0]
    assert not game.rules.warnings(game, BLUE) and not game.rules.warnings(facing(9, 2), RED)


def test_a_floor_stops_a_blitz_early_enough_for_the_parting_roll():
    blitz = Attack(RED, "Alaska", "Kamchatka", blitz=True, keep=4)

    game = after(facing(10, 2), blitz, EndTurn(RED), rolls=loses(3, 2) * 3)

    assert game.armies["Alaska"] == 4
    assert "the parting roll could leave fewer" in refusal(facing(7, 2), blitz)


@pytest.mark.parametrize(("holder", "income"), [(RED, 5), ("zombies", 3), ("empty", 3)])
def test_zombie_and_empty_territories_spoil_a_continent(holder, income):
    holdings = {RED: {"Peru": 1, "Brazil": 1, "Argentina": 1}}
    holdings[holder] = holdings.get(holder, {}) | {"Venezuela": int(holder != "empty")}

    assert offers(position("zombies", starting=RED, **holdings), PlaceOffer)[0].armies == income


def entering():
    return after(position("zombies", red={"Alaska": 6}, empty={"Kamchatka": 0, "Japan": 0}), ATTACK)


def test_an_empty_territory_is_taken_without_dice():
    assert offers(entering(), OccupyOffer) == [OccupyOffer("Alaska", "Kamchatka", 1, 5)]


@pytest.mark.parametrize("onward", ["Japan", "Mongolia"])
def test_no_attack_or_advance_starts_from_it_that_turn(onward):
    game = after(entering(), Occupy(RED, 5))

    assert "empty until this turn" in refusal(game, Attack(RED, "Kamchatka", onward))
    assert not offers(game, AttackOffer)
    game = after(
        game,
        EndTurn(RED),
        TimeOut(BLUE),
        Place(RED, (Placement("Alaska"),)),
        picks=[32],
        rolls=loses(1, 2),
    )
    assert AttackOffer("Kamchatka", onward) in offers(game, AttackOffer)


def test_a_fortifying_move_may_start_from_it_and_it_earns_no_card():
    game = after(entering(), Occupy(RED, 5), Fortify(RED, "Kamchatka", "Alaska", 2))

    assert armies(game) == (3, 3) and not game.hands[RED]


def test_beating_zombies_earns_a_card():
    assert after(facing(2, 1), ATTACK, EndTurn(RED), rolls=wins(1, 1)).hands[RED]


def threatened(**details):
    red = {"Alaska": 5, "Alberta": 1, "Northwest Territory": 1, "Japan": 2, "Mongolia": 3}
    return position("zombies", red=red, zombies={"Kamchatka": 9}, **details)


def evacuate(*flights, more=False):
    return Evacuate(RED, tuple(Retreat(*flight) for flight in flights), more)


def test_an_evacuation_empties_territories_and_ends_the_turn():
    order = evacuate(
        ("Alaska", "Alberta", 2), ("Alaska", "Northwest Territory"), ("Japan", "Mongolia")
    )

    game = after(threatened(), order)

    assert held(game, RED) == {"Alberta": 3, "Northwest Territory": 4, "Mongolia": 5}
    assert game.owners["Alaska"] is None and game.waiting_for == (BLUE,)


@pytest.mark.parametrize(
    ("flights", "cause"),
    [
        ([("Alberta", "Alaska")], "does not border zombies"),
        ([("Alaska", "Japan")], "Alaska does not border Japan"),
        ([("Mongolia", "China")], "China is not yours"),
        ([("Japan", "Mongolia"), ("Mongolia", "Japan")], "being emptied too"),
        ([("Alaska", "Alberta", 4)], "must add up to 5"),
        ([("Alaska", "Alberta", 5), ("Alaska", "Northwest Territory")], "must add up to 5"),
        ([("Alaska", "Alberta", 6), ("Alaska", "Northwest Territory", -1)], "must add up to 5"),
        ([], "Name a territory"),
    ],
)
def test_everyone_goes_from_beside_zombies_to_own_neighbours_that_stay(flights, cause):
    assert cause in refusal(threatened(), evacuate(*flights))


def test_it_comes_after_placing_and_instead_of_attacking():
    order = evacuate(("Japan", "Mongolia"))
    fought = after(threatened(), Attack(RED, "Mongolia", "China"), rolls=loses(2, 1))

    assert "armies to place" in refusal(threatened(starting=RED), order)
    assert "instead of attacking" in refusal(fought, order)


def test_ordered_one_territory_at_a_time_it_allows_nothing_but_more_of_itself():
    game = after(threatened(), evacuate(("Japan", "Mongolia"), more=True))

    assert "cannot attack now" in refusal(game, ATTACK)
    assert {choice.action.flights[0].origin for choice in offers(game, Choice)} == {"Alaska"}
    assert after(game, offers(game, Choice)[0].action).waiting_for == (BLUE,)


def beside_a_horde(**details):
    return position(
        "zombies",
        red={"Alaska": 9, "Alberta": 1},
        zombies={"Kamchatka": 0},
        ledgers=[ZombieState({"Kamchatka": 3})],
        **details,
    )


def test_a_horde_can_be_fled_from_too():
    assert held(after(beside_a_horde(), evacuate(("Alaska", "Alberta"))), RED) == {"Alberta": 10}


def test_a_horde_cannot_be_invaded():
    assert "cannot be invaded" in refusal(beside_a_horde(), ATTACK)
    assert AttackOffer("Alaska", "Kamchatka") not in offers(beside_a_horde(), AttackOffer)


@pytest.mark.parametrize(
    ("rolls", "left"),
    [
        ([[3, 4]], {"Kamchatka": 3}),
        ([[2, 2], [6, 5]], {"Kamchatka": 2}),
        ([[1, 1], [5, 3], [6, 6]], {}),
    ],
)
def test_a_strike_takes_a_point_for_each_even_total_and_costs_the_whole_turn(rolls, left):
    game = after(beside_a_horde(starting=RED), Strike(RED, "Kamchatka"), rolls=rolls)

    assert hordes(game) == left and (game.owners["Kamchatka"] is None) == (not left)
    assert (game.armies_of(RED), game.waiting_for) == (10, (BLUE,))


def test_a_strike_comes_before_trading_or_placing_even_when_a_trade_is_owed():
    hand, strike = cards("cavalry", 5), Strike(RED, "Kamchatka")
    owing = beside_a_horde(starting=RED, hands={RED: hand})
    placed = after(beside_a_horde(starting=RED), Place(RED, (Placement("Alaska", 1),)))

    assert [choice.action for choice in offers(owing, Choice)] == [strike]
    assert "before trading or placing" in refusal(after(owing, Trade(RED, hand[:3])), strike)
    assert "before trading or placing" in refusal(placed, strike)


def test_only_a_horde_can_be_struck():
    assert "Try Kamchatka" in refusal(beside_a_horde(starting=RED), Strike(RED, "Peru"))
    assert "no Horde" in refusal(threatened(starting=RED), Strike(RED, "Kamchatka"))
