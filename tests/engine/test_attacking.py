"""Battles, and moving in."""

import pytest

from bot.engine import (
    Attack,
    AttackOffer,
    EndTurn,
    Occupy,
    OccupyOffer,
    Place,
    Placement,
    SeededDice,
    SetOrders,
    StandingOrders,
    Trade,
    TradeOffer,
    apply,
    pending,
)
from bot.engine.events import Eliminated, Fought, TurnStarted
from tests.engine.positions import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    after,
    board_named,
    cards,
    held,
    loses,
    offers,
    played,
    position,
    refusal,
    ring,
    wins,
)

INFANTRY, CAVALRY, ARTILLERY = cards("infantry", 3), cards("cavalry", 3), cards("artillery", 3)


def facing(attackers, defenders, **details):
    return position(red={"Alaska": attackers}, blue={"Kamchatka": defenders, "Peru": 1}, **details)


def attack(**details):
    return Attack(RED, "Alaska", "Kamchatka", **details)


def armies(game):
    return game.armies["Alaska"], game.armies["Kamchatka"]


@pytest.mark.parametrize(
    ("attacker", "defender", "losses"),
    [
        ([4], [4, 1], (1, 0)),
        ([6, 4, 4], [5, 3], (0, 2)),
        ([5, 3], [4, 3], (1, 1)),
        ([5, 5, 2], [6, 5], (2, 0)),
        ([2, 2, 1], [1], (0, 1)),
    ],
)
def test_highest_dice_are_paired_and_the_defender_wins_ties(attacker, defender, losses):
    defenders = 9 if len(defender) == 2 else 1

    game = after(facing(9, defenders), attack(dice=len(attacker)), rolls=[attacker, defender])

    assert armies(game) == (9 - losses[0], defenders - losses[1])


@pytest.mark.parametrize(("attackers", "dice"), [(2, 1), (3, 2), (4, 3), (9, 3)])
def test_the_attacker_rolls_up_to_three_dice_and_fewer_than_their_armies(attackers, dice):
    game = facing(attackers, 5)

    assert played(game, attack(), rolls=loses(dice, 2)).of(Fought)[0].attacker_lost == min(dice, 2)
    assert "roll" in refusal(game, attack(dice=dice + 1))


@pytest.mark.parametrize("dice", [0, -1, 4, 10**30])
def test_other_numbers_of_dice_are_refused(dice):
    assert refusal(facing(9, 5), attack(dice=dice)) == "An attack here rolls 1 to 3 dice."


@pytest.mark.parametrize(
    ("origin", "target", "cause"),
    [
        ("Alberta", "Ontario", "it takes 2 to attack"),
        ("Alaska", "Peru", "Alaska does not border Peru"),
        ("Alaska", "Alberta", "Alberta is already yours"),
        ("Kamchatka", "Japan", "Kamchatka is not yours"),
        ("Alaska", "Alaska", "cannot attack itself"),
        ("Alaska", "Atlantis", "no such territory"),
    ],
)
def test_an_attack_goes_from_two_own_armies_to_a_bordering_enemy(origin, target, cause):
    game = position(red={"Alaska": 4, "Alberta": 1}, blue={"Kamchatka": 3})

    assert cause in refusal(game, Attack(RED, origin, target))


def test_an_order_out_of_turn_is_refused():
    game = facing(4, 4)

    assert "waiting for <red>" in refusal(game, Attack(BLUE, "Kamchatka", "Alaska"))
    assert "not playing" in refusal(game, EndTurn(GREEN))


def test_every_border_works_from_both_ends():
    neighbours = board_named("classic").neighbours
    borders = {frozenset((one, other)) for one in neighbours for other in neighbours[one]}
    assert len(borders) == 83 and {"Alaska", "Kamchatka"} in borders

    for one, other in borders:
        for origin, target in ((one, other), (other, one)):
            game = position(red={origin: 2}, blue={target: 2})
            assert AttackOffer(origin, target) in offers(game, AttackOffer)
            assert after(game, Attack(RED, origin, target), rolls=wins(1, 2)).armies[target] == 1


def test_a_one_way_border_cannot_be_crossed_backwards():
    game = position(board=ring(6, one_way=True), red={"T2": 3})

    assert offers(game, AttackOffer) == [AttackOffer("T2", "T3")]
    assert "one-way" in refusal(game, Attack(RED, "T2", "T1"))


def test_a_standing_order_set_off_turn_defends_with_one_die():
    game = after(facing(4, 5), SetOrders(BLUE, StandingOrders(defence_dice=1)))

    assert armies(after(game, attack(), rolls=wins(3, 1))) == (4, 4)


@pytest.mark.parametrize("dice", [0, 3, -1, 10**30])
def test_a_defender_cannot_order_any_other_number_of_dice(dice):
    assert "1 die or 2" in refusal(facing(4, 5), SetOrders(BLUE, StandingOrders(dice)))


def test_a_blitz_goes_on_until_the_territory_falls():
    game = after(facing(4, 3), attack(blitz=True), rolls=wins(3, 2) + wins(3, 1))

    assert held(game, RED) == {"Alaska": 1, "Kamchatka": 3}


def test_a_blitz_goes_on_until_the_attacker_cannot():
    rolls = loses(3, 2) + loses(1, 2)

    assert armies(after(facing(4, 3), attack(blitz=True), rolls=rolls)) == (1, 3)


def test_a_blitz_may_roll_a_chosen_number_of_dice():
    rolls = loses(2, 2) + loses(2, 2) + loses(1, 2)

    assert armies(after(facing(6, 3), attack(blitz=True, dice=2), rolls=rolls)) == (1, 3)


def test_a_floor_rolls_fewer_dice_where_that_keeps_it_safe():
    rolls = loses(3, 2) + loses(1, 2)

    assert armies(after(facing(7, 5), attack(blitz=True, keep=4), rolls=rolls)) == (4, 5)


def test_keeping_four_of_five_rolls_one_die_at_a_time():
    rolls = wins(1, 2) + wins(1, 2) + loses(1, 2)

    assert armies(after(facing(5, 6), attack(blitz=True, keep=4), rolls=rolls)) == (4, 4)


def test_the_move_after_a_conquest_may_go_below_the_floor():
    game = after(facing(5, 1), attack(blitz=True, keep=4), Occupy(RED, 4), rolls=wins(3, 1))

    assert armies(game) == (1, 4)


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"blitz": True, "keep": 5}, "Keep fewer"),
        ({"blitz": True, "keep": 10**30}, "Alaska has 5 armies, so it cannot keep more"),
        ({"blitz": True, "keep": 0}, "at least 1"),
        ({"keep": 2}, "goes with a blitz"),
    ],
)
def test_a_floor_that_allows_no_roll_or_means_nothing_is_refused(details, cause):
    assert cause in refusal(facing(5, 3), attack(**details))


@pytest.mark.parametrize("seed", range(10))
def test_a_blitz_comes_to_the_same_as_rolling_one_by_one(seed):
    game = facing(12, 9)
    blitzed, _ = apply(game, attack(blitz=True), SeededDice(str(seed), 1))

    dice = SeededDice(str(seed), 1)
    while game.owners["Kamchatka"] == BLUE and game.armies["Alaska"] > 1:
        game, _ = apply(game, attack(), dice)

    assert game == blitzed


def test_at_least_as_many_move_in_as_dice_were_last_rolled_and_one_stays():
    game = after(facing(6, 1), attack(dice=2), rolls=wins(2, 1))

    assert offers(game, OccupyOffer) == [OccupyOffer("Alaska", "Kamchatka", 2, 5)]
    assert "follow each die" in refusal(game, Occupy(RED, 1))
    assert "must stay in Alaska" in refusal(game, Occupy(RED, 6))
    assert "Move 2 to 5" in refusal(game, EndTurn(RED))
    assert armies(after(game, Occupy(RED, 5))) == (1, 5)


def test_if_only_one_number_can_move_in_it_happens_at_once():
    game = after(facing(3, 1), attack(), rolls=wins(2, 1))

    assert (armies(game), pending(game, RED).phase) == ((1, 2), "attack")


def eliminating(own, taken):
    game = position(
        red={"Alaska": 9}, blue={"Kamchatka": 1}, players=3, hands={RED: own, BLUE: taken}
    )
    return played(game, attack(), rolls=wins(3, 1))


def test_a_player_who_loses_their_last_territory_is_out_and_their_cards_are_taken():
    step = eliminating(INFANTRY[:1], CAVALRY[:2])

    assert step.of(Eliminated) == [Eliminated(BLUE, RED, 2)]
    assert step.game.living == (RED, YELLOW)
    assert (step.game.hands[RED], step.game.hands[BLUE]) == (INFANTRY[:1] + CAVALRY[:2], ())
    assert "You are out" in refusal(step.game, EndTurn(BLUE))


def test_five_cards_allow_no_trade_in_mid_turn():
    game = after(eliminating(INFANTRY, CAVALRY[:2]).game, Occupy(RED, 3))

    assert "cannot trade cards now" in refusal(game, Trade(RED, INFANTRY))


def test_six_cards_force_one_trade_and_allow_no_second():
    game = after(eliminating(INFANTRY, CAVALRY).game, Occupy(RED, 3), Trade(RED, INFANTRY))

    assert not offers(game, TradeOffer)
    assert "only forced trades" in refusal(game, Trade(RED, CAVALRY))


def test_the_forced_trade_goes_on_until_fewer_than_five_are_left():
    game = eliminating((*INFANTRY, ARTILLERY[0]), (*CAVALRY, ARTILLERY[1])).game

    game = after(game, Occupy(RED, 3), Trade(RED, INFANTRY))

    assert "must trade" in refusal(game, Place(RED, (Placement("Alaska"),)))


def test_three_cards_and_four_taken_mean_move_in_trade_place_and_attack_again():
    game = eliminating(INFANTRY, (*CAVALRY[:2], *ARTILLERY[:2])).game
    onward = Attack(RED, "Kamchatka", "Japan")

    assert "Move 3 to 8" in refusal(game, Trade(RED, INFANTRY))
    game = after(game, Occupy(RED, 3))
    assert "must trade" in refusal(game, onward)
    game = after(game, Trade(RED, INFANTRY))
    assert "4 armies to place" in refusal(game, onward)
    game = after(game, Place(RED, (Placement("Kamchatka"),)), onward, rolls=wins(3, 1))
    assert game.owners["Japan"] == RED


@pytest.mark.parametrize(
    ("victim", "order"), [(RED, [YELLOW, GREEN, BLUE]), (YELLOW, [GREEN, RED, BLUE])]
)
def test_after_an_elimination_nobody_is_skipped_or_moves_twice(victim, order):
    game = position(blue={"Alaska": 2}, **{victim: {"Kamchatka": 1}}, players=4, attacking=BLUE)
    game = after(game, Attack(BLUE, "Alaska", "Kamchatka"), rolls=wins(1, 1))

    turns = []
    for _ in order:
        step = played(game, EndTurn(game.go.player))
        turns += [event.player for event in step.of(TurnStarted)]
        game = after(step.game, step.game.decision.fallback(step.game, turns[-1]))

    assert turns == order
