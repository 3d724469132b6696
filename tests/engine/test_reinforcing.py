"""Income, placing, and sets of cards."""

import pytest
from msgspec.structs import replace

from bot.engine import (
    Attack,
    EndTurn,
    Place,
    Placement,
    PlaceOffer,
    Trade,
    TradeOffer,
    pending,
    view,
)
from bot.engine.cards.sets import WILD
from bot.engine.events import CardDrawn, Traded
from tests.engine.positions import (
    BLUE,
    RED,
    after,
    board_named,
    cards,
    held,
    offers,
    played,
    position,
    refusal,
    wins,
)

WORLD = board_named("classic")
INFANTRY, CAVALRY, ARTILLERY = cards("infantry", 3), cards("cavalry", 3), cards("artillery", 3)
ONE_OF_EACH = (INFANTRY[0], CAVALRY[0], ARTILLERY[0])
NO_SET = (*INFANTRY[:2], CAVALRY[0])


def place(territory, armies=None):
    return Place(RED, (Placement(territory, armies),))


def holding(*hand, **details):
    return position(**{"red": {"Alaska": 3}} | details, hands={RED: hand}, starting=RED)


def to_place(game):
    return offers(game, PlaceOffer)[0].armies


def pays(hand, **details):
    return played(holding(*hand, **details), Trade(RED, hand)).of(Traded)[0].armies


@pytest.mark.parametrize(("territories", "armies"), [(1, 3), (11, 3), (12, 4), (14, 4), (17, 5)])
def test_reinforcements_are_a_third_of_the_territories_and_at_least_three(territories, armies):
    scattered = WORLD.names[::2][:territories]

    assert to_place(position(red=dict.fromkeys(scattered, 1), starting=RED)) == armies


@pytest.mark.parametrize(
    ("continent", "armies"),
    [
        ("Asia", 4 + 7),
        ("North America", 3 + 5),
        ("Europe", 3 + 5),
        ("Africa", 3 + 3),
        ("South America", 3 + 2),
        ("Australia", 3 + 2),
    ],
)
def test_a_whole_continent_adds_its_bonus(continent, armies):
    whole = dict.fromkeys(WORLD.regions[continent].territories, 1)

    assert to_place(position(red=whole, starting=RED)) == armies


def test_everything_is_placed_before_any_attack():
    game = after(holding(), place("Alaska", 2))

    assert "You have 1 army to place" in refusal(game, Attack(RED, "Alaska", "Alberta"))
    assert "You have 1 army to place" in refusal(game, EndTurn(RED))
    assert pending(after(game, place("Alaska")), RED).phase == "attack"


def test_armies_go_only_on_ones_own_territories():
    assert "Peru is not yours" in refusal(holding(), place("Peru"))


def test_one_order_may_place_on_several_territories_and_leave_the_last_number_out():
    game = holding(red={"Alaska": 1, "Peru": 1})

    game = after(game, Place(RED, (Placement("Alaska"), Placement("Peru", 1))))

    assert held(game, RED) == {"Alaska": 3, "Peru": 2}


@pytest.mark.parametrize(
    ("armies", "cause"), [(0, "at least 1"), (-1, "at least 1"), (4, "too many"), (10**30, "many")]
)
def test_an_absurd_number_of_armies_is_refused_with_the_cause(armies, cause):
    assert cause in refusal(holding(), place("Alaska", armies))


@pytest.mark.parametrize(
    "hand", [INFANTRY, ONE_OF_EACH, (*INFANTRY[:2], WILD), (*ONE_OF_EACH[:2], WILD)]
)
def test_a_set_is_three_of_a_kind_one_of_each_or_two_with_a_wild(hand):
    game = after(holding(*hand), Trade(RED, hand))

    assert (to_place(game), game.hands[RED], game.discards) == (3 + 4, (), hand)


def test_anything_else_is_no_set():
    assert "not a set" in refusal(holding(*NO_SET), Trade(RED, NO_SET))
    assert "three cards" in refusal(holding(*INFANTRY), Trade(RED, INFANTRY[:2]))


def test_only_cards_in_hand_can_be_traded_and_each_once():
    game = holding(INFANTRY[0], WILD)

    assert f"no {INFANTRY[1]} card" in refusal(game, Trade(RED, INFANTRY))
    assert "no more wild card" in refusal(game, Trade(RED, (INFANTRY[0], WILD, WILD)))


def test_escalating_sets_rise_without_end():
    values = [pays(INFANTRY, sets_traded=before) for before in (*range(9), 99)]

    assert values == [4, 6, 8, 10, 12, 15, 20, 25, 30, 485]


def test_capped_sets_never_pay_more_than_95():
    capped = {"sets": "capped"}

    values = [pays(INFANTRY, sets_traded=n, options=capped) for n in (0, 20, 21, 22, 99)]

    assert values == [4, 90, 95, 95, 95]


@pytest.mark.parametrize(
    ("hand", "armies"),
    [
        (ARTILLERY, 4),
        (INFANTRY, 6),
        (CAVALRY, 8),
        (ONE_OF_EACH, 10),
        ((*ARTILLERY[:2], WILD), 4),
        ((*CAVALRY[:2], WILD), 8),
        ((*ONE_OF_EACH[:2], WILD), 10),
        ((ARTILLERY[0], WILD, WILD), 10),
    ],
)
def test_fixed_sets_pay_by_kind_and_a_wild_counts_as_what_pays_most(hand, armies):
    assert pays(hand, sets_traded=7, options={"sets": "fixed"}) == armies


def test_an_own_territory_on_a_traded_card_gets_two_armies():
    game = after(holding(*INFANTRY, red={INFANTRY[1]: 1}), Trade(RED, INFANTRY))

    assert (game.armies[INFANTRY[1]], to_place(game)) == (3, 3 + 4)


def test_of_several_the_player_picks_one_and_it_is_paid_once():
    first, second, _ = INFANTRY
    game = holding(*INFANTRY, red={first: 1, second: 1, "Alaska": 1})

    asked = after(game, Trade(RED, INFANTRY))
    picked = after(asked, place(second))

    assert f"go on {first} or {second}" in refusal(asked, place("Alaska"))
    assert "not split" in refusal(asked, place(first, 1))
    assert held(picked, RED) == {first: 1, second: 3, "Alaska": 1}
    assert picked == after(game, Trade(RED, INFANTRY, bonus=second))
    assert "that the set shows" in refusal(game, Trade(RED, INFANTRY, bonus="Alaska"))


def test_sets_may_be_traded_until_the_last_reinforcement_is_placed():
    game = after(holding(*INFANTRY), place("Alaska", 2))

    assert to_place(after(game, Trade(RED, INFANTRY))) == 1 + 4
    assert "cannot trade cards now" in refusal(after(game, place("Alaska")), Trade(RED, INFANTRY))


def test_any_number_of_sets_may_be_traded():
    game = after(holding(*INFANTRY, *CAVALRY), Trade(RED, INFANTRY), Trade(RED, CAVALRY))

    assert to_place(game) == 3 + 4 + 6


def test_a_player_who_holds_a_set_is_offered_it_and_nobody_else_can_tell():
    game = holding(*INFANTRY)

    assert offers(game, TradeOffer) == [TradeOffer(tuple(sorted(INFANTRY)), 4)]
    assert pending(view(game, BLUE), RED) == pending(holding(*NO_SET), RED)


def test_with_five_cards_a_player_trades_until_fewer_than_five_are_left():
    game = holding(*INFANTRY, *CAVALRY, *ARTILLERY[:2])

    once = after(game, Trade(RED, INFANTRY))

    assert "must trade" in refusal(game, place("Alaska"))
    assert "must trade" in refusal(once, place("Alaska"))
    assert offers(after(once, Trade(RED, CAVALRY)), PlaceOffer)


def test_with_four_cards_a_player_need_not_trade():
    assert offers(holding(*INFANTRY, WILD), PlaceOffer)


def ending_a_conquering_turn(**piles):
    game = replace(position(red={"Alaska": 2}), **piles)
    return played(game, Attack(RED, "Alaska", "Alberta"), EndTurn(RED), rolls=wins(1, 1))


def test_traded_cards_are_shuffled_back_in_when_the_deck_runs_out():
    game = ending_a_conquering_turn(deck=(), discards=INFANTRY).game

    assert (game.hands[RED], game.deck, game.discards) == (INFANTRY[:1], INFANTRY[1:], ())


def test_if_every_card_is_in_a_hand_none_is_drawn():
    turn = ending_a_conquering_turn(deck=(), discards=())

    assert not turn.of(CardDrawn) and turn.game.waiting_for == (BLUE,)
