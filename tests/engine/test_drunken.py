"""The rules of Drunken Risk."""

import pytest

from bot.engine import (
    NEUTRAL,
    Attack,
    AttackOffer,
    EndTurn,
    Fortify,
    Occupy,
    OccupyOffer,
    Place,
    Placement,
    PlaceOffer,
    Refusal,
    Resign,
    pending,
    view,
)
from tests.engine.positions import (
    BLUE,
    RED,
    YELLOW,
    after,
    board_named,
    held,
    loses,
    offers,
    position,
    refusal,
    set_up,
    started,
    wins,
)

BARS = board_named("pub-crawl").names
LOUNGE = "The Capt's Lounge"
BRAWL = Attack(RED, "Toucans", LOUNGE)


def crawl(attackers=4, defenders=3, **details):
    return position("drunken", red={"Toucans": attackers}, blue={LOUNGE: defenders}, **details)


@pytest.mark.parametrize(("players", "each", "closed"), [(2, 8, 0), (3, 5, 1), (4, 4, 0)])
def test_sixteen_bars_are_dealt_equally_and_one_left_over_is_closed(players, each, closed):
    game = started("drunken", players)

    assert len(BARS) == 16 and {"Toucans", LOUNGE} <= set(BARS)
    assert {len(game.territories_of(player)) for player in game.players} == {each}
    assert len(game.territories_of(None)) == closed and not game.territories_of(NEUTRAL)


def test_a_closed_bar_cannot_be_entered():
    game = crawl(empty={"Gin Palace": 0})

    assert "closed tonight" in refusal(game, Attack(RED, "Toucans", "Gin Palace"))


def test_it_is_for_two_to_four():
    with pytest.raises(Refusal, match="2 to 4 players"):
        started("drunken", 5)


@pytest.mark.parametrize("setup", ["auto", "deal"])
def test_each_player_spreads_three_drunks_per_bar_with_at_least_one_in_each(setup):
    game = set_up(started("drunken", 3, setup=setup))

    for player in game.players:
        assert game.armies_of(player) == 15 and min(held(game, player).values()) >= 1


def test_there_are_no_new_drunks_in_round_one():
    assert pending(crawl(starting=RED), RED).phase == "attack"


@pytest.mark.parametrize(
    ("round", "bars", "drunks"),
    [(2, 5, 5), (4, 5, 5), (5, 5, 10), (8, 5, 10), (9, 5, 15), (13, 5, 20), (2, 1, 3), (5, 1, 3)],
)
def test_new_drunks_per_bar_rise_every_four_rounds_and_are_at_least_three(round, bars, drunks):
    game = position("drunken", red=dict.fromkeys(BARS[:bars], 1), round=round, starting=RED)

    assert offers(game, PlaceOffer) == [PlaceOffer(BARS[:bars], drunks)]


def test_drunks_move_freely_before_and_between_brawls_leaving_one():
    game = position("drunken", red={"Toucans": 2, "Gin Palace": 6}, blue={LOUNGE: 3})
    move = Fortify(RED, "Gin Palace", "Toucans", 2)

    game = after(game, move, BRAWL, move, BRAWL, rolls=loses(1, 1) * 2)

    assert held(game, RED) == {"Toucans": 4, "Gin Palace": 2}
    assert "One drunk must stay in Gin Palace" in refusal(game, move)


def test_any_own_bar_of_two_drunks_may_attack_any_rival_bar():
    assert {offer.target for offer in offers(crawl(), AttackOffer)} == set(BARS) - {"Toucans"}
    assert "only 1 drunk" in refusal(crawl(attackers=1), BRAWL)


@pytest.mark.parametrize(("rolls", "left"), [([[5], [4]], (4, 2)), ([[4], [4]], (3, 3))])
def test_each_side_rolls_one_die_and_the_defender_wins_ties(rolls, left):
    game = after(crawl(), BRAWL, rolls=rolls)

    assert (game.armies["Toucans"], game.armies[LOUNGE]) == left
    assert "rolls 1 die" in refusal(game, Attack(RED, "Toucans", LOUNGE, dice=2))


def test_a_blitz_works_as_in_classic():
    blitz = Attack(RED, "Toucans", LOUNGE, blitz=True, keep=2)

    game = after(crawl(), blitz, rolls=loses(1, 1) + wins(1, 1) + loses(1, 1))

    assert (game.armies["Toucans"], game.armies[LOUNGE]) == (2, 2)


def test_a_bar_with_no_drunks_changes_hands_and_earns_no_card():
    game = after(crawl(defenders=1, players=3), BRAWL, rolls=wins(1, 1))

    assert offers(game, OccupyOffer) == [OccupyOffer("Toucans", LOUNGE, 1, 3)]
    game = after(game, Occupy(RED, 1), EndTurn(RED))
    assert (game.owners[LOUNGE], game.hands[RED], game.waiting_for) == (RED, (), (YELLOW,))


def test_the_last_one_with_drunks_wins():
    assert after(crawl(defenders=1), BRAWL, rolls=wins(1, 1)).outcome.winners == (RED,)


@pytest.mark.parametrize(
    ("red", "winners"),
    [
        ({"Toucans": 1, "Gin Palace": 1}, (RED,)),
        ({"Toucans": 4}, (BLUE,)),
        ({"Toucans": 5}, (RED, BLUE)),
    ],
)
def test_at_closing_time_most_bars_wins_then_most_drunks_and_otherwise_both(red, winners):
    game = position("drunken", red=red, blue={LOUNGE: 5}, round=15, attacking=BLUE)

    assert after(game, EndTurn(BLUE)).outcome.winners == winners


def test_closing_time_is_not_before_the_end_of_round_fifteen():
    assert not after(crawl(round=14, attacking=BLUE), EndTurn(BLUE)).outcome
    assert not after(crawl(round=15), EndTurn(RED)).outcome


def test_everyone_sees_every_bar_and_the_game_speaks_of_bars_and_drunks():
    game = crawl(round=2, starting=RED)

    assert view(game, BLUE).owners == game.owners
    assert pending(game, RED).prompt == "You have 3 drunks to place."
    assert "your own bars" in refusal(game, Place(RED, (Placement(LOUNGE),)))


def test_a_resigned_players_drunks_stay_as_neutrals():
    assert after(crawl(players=3), Resign(BLUE)).owners[LOUNGE] == NEUTRAL
