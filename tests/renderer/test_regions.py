"""The view of the regions."""

import pytest

from maps.catalogue import BUILT_IN, built_in
from renderer import Holding, draw_regions
from renderer.layout.regions_layout import RegionsLayout
from renderer.primitives.colours import LOSS, SIDES
from renderer.primitives.geometry import Box
from tests.renderer.pictures import below_header, colours_in, colours_on_land, layout_of, scene
from tests.renderer.test_any_map import grid

WORLD = built_in("classic")


@pytest.mark.parametrize("board", [name for name in BUILT_IN if built_in(name).board.regions])
@pytest.mark.slow_after_first_case
def test_land_has_its_regions_colour_and_each_border_between_regions_a_sign(board):
    whole, facts = layout_of(board), built_in(board).board

    picture = below_header(draw_regions(scene(built_in(board))))

    inks = whole.region_colours
    for name, region in facts.region_of.items():
        colours = colours_on_land(picture, whole, name)
        near = {r: sum(n for c, n in colours.items() if _alike(c, ink)) for r, ink in inks.items()}
        assert max(near, key=near.get) == region, name
    between = {
        frozenset((name, other))
        for name, others in facts.neighbours.items()
        for other in others
        if facts.region_of[name] != facts.region_of[other]
    }
    round_the_back = [lane for lane in whole.art.lanes if len(lane.strokes) == 2]
    crossings = RegionsLayout(whole).crossings
    assert len(crossings) == len(between) + len(round_the_back)
    assert all(colours_in(picture, Box.at(each.at, 60, 60))[LOSS] > 100 for each in crossings)


def _alike(colour, other):
    """The palette draws a colour as one that is close enough."""
    return all(abs(a - b) <= 11 for a, b in zip(colour, other, strict=True))


def test_the_entrances_are_those_that_players_know():
    assert WORLD.board.entrances["Australia"] == ["Indonesia"]
    assert set(WORLD.board.entrances["North America"]) == {"Alaska", "Greenland", "Central America"}


def test_a_held_regions_label_has_its_holders_colour():
    box = RegionsLayout(layout_of("classic")).labels["Africa"].box
    free, held = (
        colours_in(below_header(draw_regions(scene(WORLD, region_holders=holders))), box)
        for holders in ({}, {"Africa": "purple"})
    )
    assert held[SIDES["purple"]] > free[SIDES["purple"]] + 3000


def test_fog_gives_away_no_count():
    few, many = (draw_regions(scene(WORLD, {"Siam": Holding(None, n, True)})) for n in (1, 500))
    assert few == many


def test_a_map_without_land_shows_its_regions_behind_the_badges():
    drawn = draw_regions(scene(grid(4, 3)))
    colours = colours_in(below_header(drawn))
    assert sum(n > 5000 and min(colour) > 130 for colour, n in colours.items()) >= 4
