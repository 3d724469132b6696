"""Suggested plans, in positions from real games."""

import pytest
from msgspec.structs import replace

from bot.ai.selfplay import play_game
from bot.engine import Place, SeededDice, preset_named, view
from bot.engine.plans.preview import preview
from bot.engine.plans.runner import run_plan
from bot.features.plans.suggestions import suggest
from bot.features.plans.words import format_step
from tests.engine.positions import BLUE, RED, YELLOW, board_named, cards, position


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("classic", {}),
        ("classic", {"fog": "on", "teams": "2"}),
        ("classic", {"turns": "together"}),
        ("zombies", {}),
        ("drunken", {}),
        ("middle-earth", {}),
    ],
)
def test_every_step_is_sound_on_turn_and_off_it(name, options):
    board, suggested = board_named(preset_named(name).map), 0
    moves = list(
        play_game(
            name,
            board,
            options | {"rounds": "6"} if name != "middle-earth" else {},
            ["simple"] * 4,
            "advice",
        )
    )[:-1]

    for number, move in enumerate(moves[:: len(moves) // 6]):
        player = move.game.waiting_for[0] if number % 3 else move.game.living[-1]
        seen = view(move.game, player)
        steps = suggest(seen, player).steps
        foreseen = preview(seen, player, steps)
        assert foreseen.sound == len(steps)
        assert all(map(format_step, foreseen.forecasts))
        suggested += len(steps)

    assert suggested > 6


def test_a_kill_is_the_first_reason_even_with_cards_that_cannot_be_seen():
    game = position(
        red={"Alaska": 30},
        blue={"Siberia": 60},
        yellow={"Alberta": 2},
        hands={RED: cards("cavalry", 2), YELLOW: cards("infantry", 4)},
        sets_traded=6,
    )

    found = suggest(view(game, RED), RED)

    assert str(found.why).startswith("The expert's plan puts <yellow> out for 4 cards")
    assert found.steps[0].path[:2] == ("Alaska", "Alberta")


def test_with_nothing_worth_doing_it_says_so():
    game = position(red={"Argentina": 3}, blue={"Peru": 20, "Brazil": 20})

    assert "no attack is worth its cost" in str(suggest(view(game, RED), RED).why)


def test_a_suggested_plan_places_everything_if_a_rival_has_traded_first():
    holdings = {"red": {"Alaska": 9, "Peru": 2}, "blue": {"Kamchatka": 1, "Brazil": 1, "Siam": 30}}
    hands = {RED: (*cards("cavalry", 3), *cards("infantry", 2))}
    steps = suggest(view(position(starting=BLUE, hands=hands, **holdings), RED), RED).steps
    game = replace(position(starting=RED, hands=hands, **holdings), sets_traded=4)
    last = max(index for index, step in enumerate(steps) if isinstance(step, Place))

    done = run_plan(game, RED, steps[: last + 1], SeededDice("advice", 1))

    assert (done.stopped, done.game.decision.phase) == (None, "attack")
