"""Every screen has a way to its other pictures, and marks what its buttons name."""

import pytest
from msgspec.structs import replace

from bot.features.plans.planner import planner_screen
from bot.features.turn.screens.context import PanelContext
from bot.features.turn.screens.home import home
from bot.features.turn.screens.picture_buttons import framed
from bot.ui.controls import Button, Item, Menu, Screen
from maps.catalogue import built_in
from tests.engine.positions import position
from tests.engine.random_play import random_game
from tests.features.turn.test_every_move import panel_for


def buttons_of(screen):
    return [button for row in screen.rows if not isinstance(row, Menu) for button in row]


def onward(screen):
    return [b.route.picture for b in buttons_of(screen) if getattr(b.route, "picture", "")]


@pytest.mark.parametrize("name", ["classic", "zombies", "middle-earth"])
def test_three_taps_go_round_the_pictures_and_what_a_button_names_is_marked(name):
    game_map, closed_in = built_in(name if name == "middle-earth" else "classic"), 0
    for move in list(random_game(name, 4, {}, seed=3, moves=240))[::12]:
        panel = panel_for(move.before)
        here, words = panel.see("home"), panel.seen.words
        for plain in (home(panel), planner_screen(panel.table, panel.player, "home", ())[0]):
            wanted, met = "close", []
            for _ in range(3):
                screen, framing = framed(plain, replace(here, picture=wanted), game_map, words)
                assert len(screen.rows) <= 5
                assert all(isinstance(row, Menu) or len(row) <= 5 for row in screen.rows)
                met.append(framing.kind)
                wanted = onward(screen)[0]
            assert met == ["close", "whole", "regions"] or not framing.offered
            closed_in += met[0] == "close"
            moves = [b.label for b in buttons_of(plain) if b.label.startswith(("+", "Bl", "Mo"))]
            named = {t for t in game_map.board.names for label in moves if f" {t} (" in label}
            named |= {t for t in game_map.board.names for label in moves if f" {t} →" in label}
            assert named <= set(framing.offered)
    assert closed_in > 10


def test_on_a_full_screen_the_least_likely_move_gives_way():
    panel = panel_for(position(red={"Peru": 5}), PanelContext)
    here = panel.see("home")
    likely = [Button(f"Move {n}", panel.see("place", n), about=("Peru",)) for n in range(5)]
    others, menu = [Button("Other", here)] * 5, Menu("More", [Item("One", here)])
    full = Screen([others, likely, menu, menu, others])

    screen, _ = framed(full, here, built_in("classic"), panel.seen.words)

    assert [button.label for button in screen.rows[1]][3:] == ["Move 3", "Whole map"]
    assert screen.rows[0] == screen.rows[4] == others
