"""A round limit, a share of the board, a last round that is called, and a draw."""

import pytest

from bot.engine import Attack, Resign, SeededDice, apply, preset_named
from bot.engine.turn.endings import AgreeDraw, CallLastRound
from tests.engine.positions import (
    BLUE,
    RED,
    YELLOW,
    after,
    position,
    ring,
    set_up,
    started,
    wins,
)

GAMES = ("classic", "zombies", "drunken", "middle-earth")


def sit_out(game, until_round=1000):
    """Everyone places and ends their turn, until the game is over or that round begins."""
    moves = 0
    while not game.outcome and game.round < until_round:
        moves += 1
        action = game.decision.fallback(game, game.waiting_for[0])
        game, _ = apply(game, action, SeededDice("seed", moves))
    return game


def test_the_round_limit_ends_a_stand_off_by_a_rule_known_from_the_start():
    game = position(
        options={"rounds": "10"},
        red={"Alaska": 500},
        blue={"Peru": 400, "Egypt": 1},
        yellow={"Japan": 600},
    )

    assert game.rules.notes(game) == (
        "Round 10 is the last. Then the winner has most territories, then most armies.",
    )
    game = sit_out(game)
    assert (game.round, game.outcome.winners) == (10, (BLUE,))


@pytest.mark.parametrize("name", GAMES)
def test_a_round_limit_works_in_every_game(name):
    game = sit_out(started(name, rounds="2"))

    assert game.round == 2 and "after round 2" in str(game.outcome.reason)


@pytest.mark.parametrize("name", GAMES)
def test_a_called_last_round_is_played_to_its_end(name):
    game = after(sit_out(started(name), until_round=3), CallLastRound(RED))

    assert not game.outcome and sit_out(game).round == 3


def test_a_last_round_called_in_set_up_is_the_first():
    game = set_up(after(started(setup="deal"), CallLastRound(RED)))

    assert not game.outcome and sit_out(game).round == 1


@pytest.mark.parametrize(("share", "won"), [("60%", True), ("61%", False)])
def test_a_share_of_the_board_wins_as_soon_as_it_is_held(share, won):
    game = position(board=ring(5), options={"goal": share}, red={"T1": 1, "T2": 2})

    assert bool(after(game, Attack(RED, "T2", "T3"), rolls=wins(1, 1)).outcome) == won


def test_walking_into_an_empty_territory_can_complete_the_share():
    game = position(
        "zombies", board=ring(5), options={"goal": "60%"}, red={"T1": 1, "T2": 2}, rest=None
    )

    assert after(game, Attack(RED, "T2", "T3")).outcome.winners == (RED,)


@pytest.mark.parametrize(("name", "needed"), [*zip(GAMES, (30, 30, 12, 45), strict=True)])
def test_the_share_is_rounded_up_and_told_from_the_start(name, needed):
    game = started(name, goal="70%")

    territories = preset_named(name).words.territory(needed)
    assert f"The first to hold {territories} wins." in game.rules.notes(game)


@pytest.mark.parametrize("name", GAMES)
def test_a_draw_is_shared_by_everyone_still_in_the_game(name):
    outcome = after(started(name), Resign(YELLOW), AgreeDraw(RED)).outcome

    assert outcome.drawn and set(outcome.winners) == {RED, BLUE}
