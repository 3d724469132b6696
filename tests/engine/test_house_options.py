from itertools import product

import pytest

from bot.engine import Attack, EndTurn, Fortify, Occupy, Refusal, Trade, blitz_odds
from bot.engine.cards.sets import WILD
from bot.orders.odds_query import read_odds
from bot.orders.parsing.reading import read_order
from bot.orders.verbs.trade import TRADE
from tests.engine.positions import RED, after, position, refusal, ring, started, wins
from tests.engine.random_play import random_game


@pytest.mark.parametrize(("name", "players"), list(product(("classic", "zombies"), (2, 3, 4))))
def test_no_deal_gives_a_player_a_whole_continent(name, players):
    for seed in range(60):
        game = started(name, players, seed=str(seed), setup="deal", neutral="off")
        assert not any(game.regions_of(player) for player in game.players)
        counts = [len(game.territories_of(player)) for player in game.players]
        assert counts == sorted(counts) and counts[-1] - counts[0] <= 1


def test_no_deal_gives_a_whole_region_where_nearly_every_deal_would():
    for seed in range(10):
        game = started(players=2, board=ring(60), seed=str(seed), neutral="off")
        assert not any(game.regions_of(player) for player in game.players)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_middle_earth_only_home_lands_can_make_up_a_region(players):
    for seed in range(40):
        game = started("middle-earth", players, seed=str(seed))
        for region in (r for player in game.players for r in game.regions_of(player)):
            lands = [game.board.territories[t] for t in game.board.regions[region].territories]
            assert players < 4 and all("side" in land.features for land in lands)


@pytest.mark.parametrize("name", ["classic", "zombies"])
def test_with_sets_off_no_card_is_ever_drawn(name):
    moves = list(random_game(name, 3, {"sets": "off"}, seed=1, moves=150))
    assert any(move.before.go.conquered for move in moves)
    assert not any(any(move.before.hands.values()) for move in moves)
    game = position(name, starting=RED, options={"sets": "off"})
    assert "without cards" in refusal(game, Trade(RED, ()))


def test_wilds_off_leaves_the_two_wild_cards_out():
    assert [started(wilds=wilds).deck.count(WILD) for wilds in ("on", "off")] == [2, 0]
    assert len(started(wilds="off").deck) == 42


def test_earned_anywhere_is_one_move_between_any_two_after_a_conquest():
    red, options = {"Alaska": 5, "Peru": 4}, {"fortify": "earned anywhere"}
    game = position(red=red, blue={"Kamchatka": 1, "Siam": 1}, options=options)
    move = Fortify(RED, "Peru", "Alaska", 3)
    assert "only after a conquest" in refusal(game, move)
    game = after(game, Attack(RED, "Alaska", "Kamchatka"), Occupy(RED, 4), move, rolls=wins(3, 1))
    assert game.armies["Alaska"] == 4
    assert "not your turn" in refusal(game, EndTurn(RED))


@pytest.mark.parametrize("typed", ["1 2 4", "1,2,4", "1, 2 and 4", "cards 1 2 4"])
def test_a_trade_picks_cards_by_their_numbers(typed):
    game = position(starting=RED, hands={RED: ["Peru", "Japan", "Egypt", WILD]})
    assert read_order(TRADE, typed, game, RED) == Trade(RED, ("Peru", "Japan", WILD))
    for wrong in ("1 2 5", "0 1 2", "1 1 4"):
        with pytest.raises(Refusal, match="numbered 1 to 4"):
            read_order(TRADE, wrong, game, RED)


@pytest.mark.parametrize(
    ("name", "chance"),
    [("drunken", 0.565), ("classic", 0.808), ("zombies", 0.808), ("middle-earth", 0.808)],
)
def test_odds_of_two_numbers_go_by_the_games_own_dice(name, chance):
    query = read_odds("10 6", started(name), RED)
    assert blitz_odds(query.terms, 10, 6).win == pytest.approx(chance, abs=0.0005)
