"""Starting armies, claiming and dealing, and the neutral side."""

from collections import Counter

import pytest

from bot.engine import (
    NEUTRAL,
    Claim,
    ClaimOffer,
    Place,
    Placement,
    PlaceOffer,
    Refusal,
    Resign,
    SeededDice,
    new_game,
    view,
)
from bot.engine.api import moves_are_secret
from bot.engine.cards.sets import WILD, symbol_of
from bot.engine.events import Deployed, DeploymentRevealed, Placed
from bot.engine.setup.together import TakeBack
from tests.engine.positions import (
    BLUE,
    RED,
    after,
    board_named,
    fallen_back,
    offers,
    played,
    refusal,
    ring,
    set_up,
    started,
)

EVERY_SETUP = [
    {"setup": setup, "placement": placement}
    for setup in ("auto", "deal", "claim")
    for placement in ("together", "in-turn")
]


def place(game, player, armies=None, *, side=None):
    """On the first territory of the player's, or of the neutral side's."""
    territory = game.territories_of(side or player)[0]
    return Place(player, (Placement(territory, armies, neutral=side == NEUTRAL),))


def test_the_deck_has_fourteen_of_each_symbol_and_two_wild_cards():
    game = started()

    symbols = Counter(symbol_of(game, card) for card in game.deck)

    assert symbols == {"infantry": 14, "cavalry": 14, "artillery": 14, None: 2}
    assert set(game.deck) == {*game.board.names, WILD}


@pytest.mark.parametrize("options", EVERY_SETUP, ids=str)
@pytest.mark.parametrize(("players", "armies"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
def test_starting_armies_depend_on_the_number_of_players(players, armies, options):
    game = set_up(started(players=players, **options))

    assert [game.armies_of(player) for player in game.players] == [armies] * players
    assert not game.territories_of(None)


def test_on_another_board_armies_are_in_proportion_rounded_up():
    game = started(players=3, board=ring(13))

    assert {game.armies_of(player) for player in game.players} == {11}


def test_the_turn_order_is_drawn_at_random():
    assert len({started(seed=str(seed)).players for seed in range(40)}) == 6


@pytest.mark.parametrize(
    ("players", "cause"), [("a", "2 to 8 players"), ("abcdefghi", "2 to 8"), ("aa", "of their own")]
)
def test_classic_is_for_two_to_eight_different_players(players, cause):
    with pytest.raises(Refusal, match=cause):
        new_game("classic", players, board_named("classic"), {}, SeededDice("seed", 0))


@pytest.mark.parametrize(("players", "size"), [(2, 3), (5, 4)])
def test_a_board_on_which_someone_might_get_no_territory_is_refused(players, size):
    with pytest.raises(Refusal, match="too small"):
        started(players=players, board=ring(size), setup="claim")


@pytest.mark.parametrize("options", EVERY_SETUP, ids=str)
@pytest.mark.parametrize(("players", "size"), [(2, 4), (2, 5), (6, 6), (8, 8)])
def test_on_the_smallest_boards_everyone_gets_a_territory(players, size, options):
    game = set_up(started(players=players, board=ring(size), **options))

    assert all(game.territories_of(player) for player in game.players)


def test_claiming_goes_round_the_table_one_empty_territory_at_a_time():
    game = started(setup="claim")
    first, second, _ = game.players

    game = after(game, Claim(first, "Peru"))

    assert (game.owners["Peru"], game.armies["Peru"], game.waiting_for) == (first, 1, (second,))
    assert "Peru is taken" in refusal(game, Claim(second, "Peru"))
    assert "Peru" not in offers(game, ClaimOffer)[0].territories


def test_nothing_is_placed_while_a_territory_is_unclaimed():
    game = started(setup="claim", placement="in-turn")
    for _ in range(3):
        game = fallen_back(game)

    assert "Claim an empty territory" in refusal(game, place(game, game.players[0], 1))


def test_each_claim_uses_one_army_of_the_allowance():
    game = started(players=4, setup="claim")
    while game.territories_of(None):
        game = fallen_back(game)

    left = [offers(game, PlaceOffer, player)[0].armies for player in game.players]

    assert left == [30 - 11, 30 - 11, 30 - 10, 30 - 10]


def test_a_deal_puts_one_army_on_each_territory_and_leaves_the_rest_to_place():
    game = started(setup="deal")

    assert set(game.armies.values()) == {1}
    assert [offers(game, PlaceOffer, player)[0].armies for player in game.players] == [21] * 3


def test_by_default_set_up_needs_no_player():
    game = started()

    assert (game.round, game.waiting_for) == (1, game.players[:1])
    assert game.armies != started(seed="another").armies


@pytest.mark.parametrize("setup", ["auto", "deal"])
@pytest.mark.parametrize(("players", "shares"), [(4, [10, 10, 11, 11]), (5, [8, 8, 8, 9, 9])])
def test_the_last_in_turn_order_get_the_extra_territories(players, shares, setup):
    game = started(players=players, setup=setup)

    assert [len(game.territories_of(player)) for player in game.players] == shares


def test_placing_together_is_in_any_order_and_hidden_until_the_last_has_finished():
    game = started(setup="deal")
    first, second, third = game.players
    home = game.territories_of(third)[0]

    step = played(game, place(game, third), place(game, first))

    assert step.game.waiting_for == (second,) and moves_are_secret(step.game)
    assert view(step.game, third).armies[home] == 22
    assert view(step.game, second).armies[home] == view(step.game, None).armies[home] == 1
    assert [event.audience for event in step.of(Placed)] == [(third,), (first,)]
    assert step.of(Deployed) == [Deployed(third), Deployed(first)]

    last = played(step.game, place(game, second))

    assert last.of(DeploymentRevealed) and view(last.game, None).armies[home] == 22


def test_others_cannot_tell_how_far_a_hidden_placing_has_got():
    game = started(setup="deal")

    assert view(after(game, place(game, RED, 5)), BLUE) == view(game, BLUE)


def test_placing_in_turn_is_one_army_at_a_time_in_the_open():
    game = started(setup="deal", placement="in-turn")
    first, second, _ = game.players

    assert "you have 1 army" in refusal(game, place(game, first, 2))
    assert "not your turn" in refusal(game, place(game, second, 1))
    step = played(game, place(game, first, 1))
    assert step.game.waiting_for == (second,) and step.of(Placed)[0].audience is None


def test_a_hidden_placement_is_taken_back_whatever_others_have_placed_since():
    game = started(setup="deal")
    kept = after(game, place(game, RED, 2), place(game, BLUE, 3))

    undone = after(game, place(game, RED, 2), place(game, RED), place(game, BLUE, 3), TakeBack(RED))

    assert undone == kept


def test_only_a_hidden_placement_of_ones_own_can_be_taken_back():
    game = started(setup="deal")
    game = after(game, place(game, BLUE, 3))

    assert "no hidden placement" in refusal(game, TakeBack(RED))
    assert "no hidden placement" in refusal(set_up(game), TakeBack(BLUE))


@pytest.mark.parametrize("options", EVERY_SETUP, ids=str)
def test_with_two_players_the_neutral_has_a_third_of_the_board_and_a_players_armies(options):
    game = set_up(started(players=2, **options))

    assert (len(game.territories_of(NEUTRAL)), game.armies_of(NEUTRAL)) == (14, 40)


@pytest.mark.parametrize("setup", ["auto", "claim"])
def test_the_neutrals_third_is_rounded_down(setup):
    game = set_up(started(players=2, board=ring(11), setup=setup))

    assert len(game.territories_of(NEUTRAL)) == 3


def test_a_go_is_two_of_ones_own_and_then_one_of_the_neutrals():
    game = started(players=2, setup="claim")
    first, second = game.players

    game = after(game, *(Claim(first, name) for name in ("Peru", "Brazil", "Japan")))

    assert [game.owners[name] for name in ("Peru", "Brazil", "Japan")] == [first, first, NEUTRAL]
    assert game.waiting_for == (second,)


def test_placing_in_turn_ones_own_armies_come_before_the_neutrals():
    game = started(players=2, setup="deal", placement="in-turn")
    first, second = game.players
    neutral = place(game, first, side=NEUTRAL)

    assert "Your own come first" in refusal(game, neutral)
    assert after(game, place(game, first, 2), neutral).waiting_for == (second,)


def test_placing_together_each_player_places_half_of_the_neutrals_spare_armies():
    game = started(players=2, setup="deal")

    for player in game.players:
        in_hand = [(offer.armies, offer.neutral) for offer in offers(game, PlaceOffer, player)]
        assert in_hand == [(26, False), (13, True)]


def test_with_the_neutral_off_two_players_share_the_board():
    game = started(players=2, neutral="off")

    assert [len(game.territories_of(player)) for player in game.players] == [21, 21]


@pytest.mark.parametrize("options", EVERY_SETUP[2:], ids=str)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_game_goes_on_when_a_player_resigns_in_set_up(seat, options):
    game = started(**options)
    for _ in range(3 * (options != EVERY_SETUP[2])):
        game = fallen_back(game)
    leaver = game.players[seat]

    game = set_up(after(game, Resign(leaver)))

    assert [game.armies_of(player) for player in game.living] == [35, 35]
    assert not game.territories_of(leaver) and not game.territories_of(None)


def test_what_is_left_unclaimed_after_many_resignations_is_neutral():
    game = started(players=6, setup="claim")

    game = set_up(after(game, *map(Resign, game.players[2:])))

    assert len(game.territories_of(NEUTRAL)) == 42 - 2 * 20


def test_resigning_in_a_set_up_for_two_ends_the_game():
    game = after(started(players=2, setup="deal"), Resign(RED))

    assert game.outcome.winners == (BLUE,)
