"""Fortifying, the card for a conquest, and winning."""

import pytest

from bot.engine import (
    NEUTRAL,
    Attack,
    AttackOffer,
    EndTurn,
    Fortify,
    MoveOffer,
    Occupy,
    Resign,
    SetOrders,
    StandingOrders,
    TimeOut,
    pending,
    reachable,
    view,
)
from bot.engine.events import CardDrawn, CardSeen, GameOver, TurnStarted
from tests.engine.positions import (
    BLUE,
    RED,
    YELLOW,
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

CHAIN = {"Alaska": 5, "Alberta": 1, "Ontario": 1, "Peru": 1}
TAKE_KAMCHATKA = Attack(RED, "Alaska", "Kamchatka")


def chain(fortify="connected"):
    return position(red=CHAIN, options={"fortify": fortify})


def test_one_fortifying_move_ends_the_turn():
    game = after(chain(), Fortify(RED, "Alaska", "Ontario", 4))

    assert (game.armies["Alaska"], game.armies["Ontario"], game.waiting_for) == (1, 5, (BLUE,))


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (("Alaska", "Alberta", 5), "must stay in Alaska"),
        (("Alaska", "Alberta", 0), "Move 1 to 4"),
        (("Alberta", "Alaska", 1), "which must stay"),
        (("Alaska", "Kamchatka", 1), "Kamchatka is not yours"),
        (("Alaska", "Alaska", 1), "in Alaska already"),
        (("Alaska", "Peru", 1), "No chain of your territories"),
    ],
)
def test_a_move_goes_between_own_territories_and_leaves_one_behind(move, cause):
    assert cause in refusal(chain(), Fortify(RED, *move))


@pytest.mark.parametrize(
    ("fortify", "targets"),
    [
        ("connected", ("Alberta", "Ontario")),
        ("adjacent", ("Alberta",)),
        ("anywhere", ("Alberta", "Ontario", "Peru")),
        ("unlimited", ("Alberta", "Ontario")),
    ],
)
def test_the_option_says_how_far_a_move_reaches(fortify, targets):
    game = chain(fortify)

    assert reachable(game, "Alaska") == targets
    for target in ("Alberta", "Ontario", "Peru"):
        move = Fortify(RED, "Alaska", target, 1)
        assert after(game, move).armies[target] == 2 if target in targets else refusal(game, move)


def test_an_earned_move_needs_a_conquest_this_turn():
    game, move = chain("earned"), Fortify(RED, "Alaska", "Ontario", 1)

    assert "only after a conquest" in refusal(game, move) and not offers(game, MoveOffer)
    assert pending(game, RED).prompt == "You may attack or end your turn."
    game = after(game, TAKE_KAMCHATKA, Occupy(RED, 3), move, rolls=wins(3, 1))
    assert game.armies["Ontario"] == 2


def test_unlimited_moves_leave_the_turn_open_but_end_the_attacks():
    moves = Fortify(RED, "Alaska", "Ontario", 2), Fortify(RED, "Ontario", "Alberta", 1)

    game = after(chain("unlimited"), *moves)

    assert game.waiting_for == (RED,) and not offers(game, AttackOffer)
    assert "Fortifying ended your attacks" in refusal(game, TAKE_KAMCHATKA)


@pytest.mark.parametrize("ending", [EndTurn(RED), Fortify(RED, "Japan", "Alaska", 1), TimeOut(RED)])
def test_conquests_earn_exactly_one_card_however_the_turn_ends(ending):
    game = position(red={"Alaska": 4})
    onward = Attack(RED, "Kamchatka", "Japan")

    turn = played(game, TAKE_KAMCHATKA, onward, ending, rolls=wins(3, 1) + wins(2, 1), picks=[2])

    assert turn.game.hands[RED] == ("Greenland",) and "Greenland" not in turn.game.deck


def test_no_conquest_earns_no_card():
    turn = played(chain(), TAKE_KAMCHATKA, EndTurn(RED), rolls=loses(3, 1))

    assert not turn.of(CardDrawn) and not turn.game.hands[RED]


def test_only_its_owner_learns_which_card_was_drawn():
    turn = played(position(red={"Alaska": 2}), TAKE_KAMCHATKA, EndTurn(RED), rolls=wins(1, 1))

    assert turn.of(CardSeen) == [CardSeen(RED, "Alaska", audience=(RED,))]
    assert [view(turn.game, viewer).hands[RED] for viewer in (RED, BLUE, None)] == [
        ("Alaska",),
        ("?",),
        ("?",),
    ]


def test_the_last_player_left_wins_whatever_the_neutral_holds():
    game = position(red={"Alaska": 9}, blue={"Kamchatka": 1})

    end = played(game, TAKE_KAMCHATKA, rolls=wins(3, 1))

    assert end.game.outcome.winners == (RED,) and isinstance(end.events[-1], GameOver)
    assert held(end.game, RED) == {"Alaska": 6, "Kamchatka": 3}
    assert refusal(end.game, EndTurn(RED)) == "The game is over."


def test_the_neutral_takes_no_turn_and_defends_with_the_most_dice():
    game = position(red={"Alaska": 4}, neutral={"Kamchatka": 5})

    turns = played(game, TAKE_KAMCHATKA, EndTurn(RED), TimeOut(BLUE), rolls=wins(3, 2))

    assert [event.player for event in turns.of(TurnStarted)] == [BLUE, RED]
    assert turns.game.armies_of(NEUTRAL) == game.armies_of(NEUTRAL) - 2


def test_a_resigned_players_armies_stay_as_neutrals_and_their_cards_are_discarded():
    hand = cards("cavalry", 2)
    game = position(red={"Alaska": 4}, blue={"Kamchatka": 5}, players=3, hands={BLUE: hand})

    game = after(game, SetOrders(BLUE, StandingOrders(defence_dice=1)), Resign(BLUE))

    assert (game.owners["Kamchatka"], game.armies["Kamchatka"]) == (NEUTRAL, 5)
    assert (game.hands[BLUE], game.discards) == ((), hand)
    assert after(game, TAKE_KAMCHATKA, rolls=wins(3, 2)).armies["Kamchatka"] == 3


def test_resigning_off_turn_does_not_disturb_the_turn():
    game = after(position(players=3), Resign(BLUE))

    assert game.waiting_for == (RED,)
    assert after(game, EndTurn(RED)).waiting_for == (YELLOW,)


def test_resigning_in_mid_attack_moves_the_fewest_in_and_draws_no_card():
    game = position(red={"Alaska": 9}, players=3)

    turn = played(game, TAKE_KAMCHATKA, Resign(RED), rolls=wins(3, 1))

    assert (turn.game.armies["Alaska"], turn.game.armies["Kamchatka"]) == (6, 3)
    assert turn.game.waiting_for == (BLUE,) and not turn.of(CardDrawn)


def test_resigning_while_owing_a_trade_discards_the_cards_and_unplaced_armies():
    hand = cards("cavalry", 5)
    game = position(red={"Alaska": 2}, players=3, hands={RED: hand}, starting=RED)

    game = after(game, Resign(RED))

    assert (game.armies["Alaska"], game.discards, game.waiting_for) == (2, hand, (BLUE,))


def test_the_last_rivals_resignation_ends_the_game_even_during_a_move_in():
    game = after(position(red={"Alaska": 9}), TAKE_KAMCHATKA, Resign(BLUE), rolls=wins(3, 1))

    assert game.outcome.winners == (RED,) and held(game, RED) == {"Alaska": 6, "Kamchatka": 3}
