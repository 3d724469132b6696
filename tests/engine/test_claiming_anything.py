"""`claim any`, which is also what a timeout claims."""

import pytest

from bot.engine import Claim, SeededDice, apply
from bot.engine.plans.runner import run_plan
from bot.engine.plans.steps import ClaimList
from tests.engine.positions import after, board_named, started


def claimed(game, seed):
    while game.decision.phase == "claim":
        player, dice = game.waiting_for[0], SeededDice(seed, game.go.number)
        game = run_plan(game, player, (ClaimList(player, (), then_any=True),), dice).game
    return game


def incomes(game):
    return [sum(part.armies for part in game.rules.income(game, p)) for p in game.players]


@pytest.mark.parametrize("board", ["classic", "africa", "europe", "usa", "middle-earth"])
def test_if_everyone_claims_anything_nobody_starts_with_a_region_or_a_better_income(board):
    for players in range(2, 9):
        for seed in "abc":
            game = claimed(started(players=players, board=board_named(board), setup="claim"), seed)

            assert not any(map(game.regions_of, game.players))
            # One territory more can be worth one army.
            assert max(incomes(game)) - min(incomes(game)) <= 1


def test_no_seat_gets_the_same_land_in_every_game():
    game = started(setup="claim")

    assert len({claimed(game, seed).territories_of(game.players[0]) for seed in "abcde"}) == 5


def test_it_stops_a_rival_from_having_a_region_to_themselves():
    game = started(setup="claim")
    first, second, _ = game.players
    game = after(game, Claim(first, "Peru"))

    game, _ = apply(game, game.decision.fallback(game, second), SeededDice("any", 1))

    assert game.board.region_of[game.territories_of(second)[0]] == "South America"
