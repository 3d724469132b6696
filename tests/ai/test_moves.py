"""Positions with one plainly right move."""

import ast
from pathlib import Path

import pytest
from msgspec.structs import replace

import bot.ai
import bot.engine
from bot.ai import LEVELS, choose
from bot.ai.strong.battles import chance_to_win, toll
from bot.engine import EndTurn, Fortify, Refusal, SeededDice, Terms, apply, blitz_odds, view
from bot.engine.variants.middle_earth.adventures.hands import AdventureDeck
from bot.engine.variants.middle_earth.leaders import LeaderPositions
from tests.engine.positions import BLUE, RED, YELLOW, cards, position

each_level = pytest.mark.parametrize("level", LEVELS)


def move(game, level):
    return choose(view(game, RED), RED, level)


def after_turn(game, level):
    for number in range(100):
        if game.waiting_for != (RED,):
            return game
        game, _ = apply(game, move(game, level), SeededDice("turn", number))
    pytest.fail("The turn did not end.")


@each_level
def test_it_takes_the_last_rival_territory(level):
    game = position(red={"Argentina": 12}, blue={"Peru": 2})

    assert after_turn(game, level).outcome.winners == (RED,)


@each_level
def test_it_makes_no_hopeless_attack(level):
    game = position(red={"Argentina": 3}, blue={"Peru": 20, "Brazil": 20})

    assert move(game, level) == EndTurn(RED)


@each_level
def test_it_brings_idle_armies_to_the_front(level):
    game = position(red={"Japan": 9, "Kamchatka": 1, "Mongolia": 1}, blue={"Alaska": 30})

    action = move(game, level)

    assert isinstance(action, Fortify)
    assert (action.origin, action.armies) == ("Japan", 8)


@each_level
def test_it_copes_with_stacks_too_big_for_exact_odds(level):
    game = position(red={"Argentina": 9000}, blue={"Peru": 3000, "Siberia": 5000})

    assert after_turn(game, level).owners["Peru"] == RED


@each_level
def test_it_gathers_its_drunks_for_a_brawl_and_then_spreads_them(level):
    red = {"Toucans": 5, "Gin Palace": 5, "Neon Moose": 5}
    game = position("drunken", red=red, blue={"Last Orders": 3, "Dizzy's": 25}, rest=None, round=9)

    assert isinstance(move(game, level), Fortify)
    after = after_turn(game, level)
    garrisons = [after.armies[bar] for bar in after.territories_of(RED)]
    assert after.owners["Last Orders"] == RED
    assert max(garrisons) - min(garrisons) <= 1


@each_level
def test_it_sends_a_leader_to_the_site_of_its_mission(level):
    ledgers = LeaderPositions({"Mithlond": 1}), AdventureDeck(hands={RED: ("The Far Quays",)})
    red = {"Mithlond": 2, "Harlindon": 1}
    game = position("middle-earth", red=red, ledgers=ledgers, rest=BLUE, blue={})
    game = replace(game, armies=dict.fromkeys(game.armies, 30) | red)

    assert move(game, level) == Fortify(RED, "Mithlond", "Harlindon", 1, pieces=1)


def test_the_strong_player_completes_a_continent():
    red = {"Brazil": 7, "Peru": 1, "Argentina": 1}
    game = position(red=red, blue={"North Africa": 1, "Venezuela": 2, "Siberia": 40}, players=3)

    assert after_turn(game, "strong").regions_of(RED) == ("South America",)


def test_the_strong_player_fights_through_to_a_weak_rival_for_their_cards():
    game = position(
        red={"Alaska": 16},
        blue={"Siberia": 60},
        yellow={"Central America": 2, "Venezuela": 2},
        hands={YELLOW: cards("infantry", 4)},
        sets_traded=6,
    )

    assert after_turn(game, "strong").out == (YELLOW,)


def test_the_strong_player_breaks_a_rival_continent():
    africa = position().board.regions["Africa"].territories
    blue = dict.fromkeys(africa, 2) | {"Siberia": 20}
    game = position(
        red={"Brazil": 7, "Peru": 1, "Argentina": 1, "Venezuela": 1}, blue=blue, players=3
    )

    assert after_turn(game, "strong").regions_of(BLUE) == ()


def test_a_player_who_is_not_waited_for_has_no_move():
    with pytest.raises(Refusal, match="not waiting"):
        choose(view(position(), BLUE), BLUE, "simple")


@pytest.mark.parametrize(
    "terms",
    [Terms(), Terms(attack_dice=1, defence_dice=1), Terms(defence_bonuses=("stronghold",))],
)
@pytest.mark.parametrize("lead", [0.8, 1.0, 1.2])
def test_the_estimate_for_big_battles_is_near_the_exact_odds(terms, lead):
    attackers = round(toll(terms, 60).mean * lead)

    exact = blitz_odds(terms, attackers, 60).win
    assert chance_to_win(terms, attackers, 60) == pytest.approx(exact, abs=0.06)


def test_computer_players_use_only_the_public_names_of_the_engine():
    imported = {
        (node.module, name.name)
        for path in Path(bot.ai.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("bot.engine")
        for name in node.names
    }

    assert imported
    assert imported <= {("bot.engine", name) for name in bot.engine.__all__}


def test_in_a_very_long_game_the_simple_player_divides_its_stack_to_finish():
    game = position(red={"Peru": 60}, blue={"Venezuela": 1, "Argentina": 1}, round=200)
    game = replace(game, owners=game.owners | {"Brazil": RED, "Central America": RED})

    assert after_turn(game, "simple").outcome.winners == (RED,)
