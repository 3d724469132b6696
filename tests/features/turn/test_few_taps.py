"""How many taps things take, found by searching the screens."""

import pytest

from benchmarks.taps import Panel, fewest_taps, steps_of
from bot.engine import Attack, EndTurn, Fortify, Occupy, Place, Placement, SeededDice
from bot.features.turn.screens.context import PanelContext
from bot.features.turn.screens.home import home
from bot.ui.controls import Button
from tests.engine.positions import RED, after, position, wins
from tests.features.turn.test_every_move import WORLD, panel_for


def taps_for(game, *actions):
    """Without the tap that opens the panel."""
    steps = []
    for number, action in enumerate(actions):
        steps += steps_of(steps[-1].after if steps else game, action, SeededDice("taps", number))
    return fewest_taps(steps).total() - 1


def test_a_button_is_one_tap_a_menu_two_and_a_confirmation_one():
    game = position(red={"Alaska": 9}, blue={"Kamchatka": 9})
    assert taps_for(game, EndTurn(RED)) == 2
    assert taps_for(game, Attack(RED, "Alaska", "Kamchatka", 1)) == 4


@pytest.mark.parametrize("armies", [20, 26, 130, 500, 501, 1000])
def test_any_number_moves_in_within_three_taps(armies):
    game = position(red={"Alaska": armies + 3}, blue={"Kamchatka": 1, "Peru": 1})
    panel = Panel(after(game, Attack(RED, "Alaska", "Kamchatka"), rolls=wins(3, 1)), RED, None)
    near = {panel.made_from[route] for taps, route in panel.orders() if taps <= 3}
    assert near == {Occupy(RED, number) for number in range(3, armies + 3)}


def test_a_chosen_number_is_fortified_in_four_taps_or_five_to_a_less_likely_place():
    game = position(red={"Argentina": 20, "Peru": 2, "Brazil": 9})
    game = after(game, Attack(RED, "Brazil", "North Africa", 1), rolls=[[1], [6]])
    assert taps_for(game, Fortify(RED, "Argentina", "Brazil", 7)) == 4
    assert taps_for(game, Fortify(RED, "Argentina", "Peru", 7)) == 5


def test_a_placement_is_counted_in_its_cheapest_parts_and_order():
    game = position(starting=RED, red=dict.fromkeys(WORLD[:20], 1) | {"Alaska": 9, "Ukraine": 5})
    rest = game.decision.armies - 6
    assert taps_for(game, Place(RED, (Placement("Ukraine", rest), Placement("Alaska", 6)))) == 4


class WithShortcuts(PanelContext):
    def shortcuts(self):
        return [Button(name, self.order("goal", name)) for name in ("one", "two")]


@pytest.mark.parametrize("phase", ["starting", "attacking"])
def test_the_home_screen_has_room_for_two_shortcuts(phase):
    hands = {RED: ["Peru", "Japan", "*", "Egypt"]}
    game = position(red=dict.fromkeys(WORLD[:30], 9), hands=hands, **{phase: RED})
    rows = home(panel_for(game, WithShortcuts, front="Ukraine")).rows
    assert [button.label for button in rows[0][:2]] == ["one", "two"]
