"""Every screen has a way to its other pictures, and marks what its buttons name."""

import pytest
from msgspec.structs import replace

from bot.engine import OccupyOffer
from bot.features.plans.planner import planner_screen
from bot.features.turn.screens.home import home, more
from bot.features.turn.screens.picture_buttons import framed
from bot.ui.controls import Menu
from maps.catalogue import built_in
from tests.engine.random_play import random_game
from tests.features.turn.test_every_move import panel_for


def buttons_of(screen):
    return [button for row in screen.rows if not isinstance(row, Menu) for button in row]


def onward(screen):
    return [b.route.picture for b in buttons_of(screen) if getattr(b.route, "picture", "")]


@pytest.mark.parametrize("name", ["classic", "zombies", "drunken", "middle-earth"])
def test_a_home_screen_has_at_most_eight_buttons_and_one_menu(name):
    for move in list(random_game(name, 4, {}, seed=3, moves=240))[::6]:
        panel = panel_for(move.before)
        for screen in (home(panel), planner_screen(panel.table, panel.player, "home", ())[0]):
            assert len(buttons_of(screen)) <= 8 or panel.offered(OccupyOffer)
            assert sum(isinstance(row, Menu) for row in screen.rows) <= 1


@pytest.mark.parametrize("name", ["classic", "zombies", "middle-earth"])
def test_three_taps_go_round_the_pictures_and_what_a_button_names_is_marked(name):
    game_map, closed_in = built_in(name if name == "middle-earth" else "classic"), 0
    for move in list(random_game(name, 4, {}, seed=3, moves=240))[::12]:
        panel = panel_for(move.before)
        here, words = panel.see("more"), panel.seen.words
        for plain in (more(panel), planner_screen(panel.table, panel.player, "more", ())[0]):
            wanted, met = "", []
            for _ in range(3):
                screen, framing = framed(plain, replace(here, picture=wanted), game_map, words)
                assert len(screen.rows) <= 5
                assert all(isinstance(row, Menu) or len(row) <= 5 for row in screen.rows)
                met.append(framing.kind)
                wanted = onward(screen)[0]
            assert met == ["whole", "regions", "close"] or not framing.offered
            closed_in += met[2] == "close"
            moves = [b.label for b in buttons_of(plain) if b.label.startswith(("+", "Bl", "Mo"))]
            named = {t for t in game_map.board.names for label in moves if f" {t} (" in label}
            named |= {t for t in game_map.board.names for label in moves if f" {t} →" in label}
            assert named <= set(framing.offered)
    assert closed_in > 10
