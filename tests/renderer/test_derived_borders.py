"""Whatever a map's shapes say, its picture shows the borders in its rules."""

from math import dist

import pytest
from PIL import Image, ImageChops, ImageDraw

from maps.art import Art, Line, Plot
from maps.board import Board, Territory
from maps.catalogue import BUILT_IN, built_in
from maps.game_map import GameMap
from renderer import Holding
from renderer.board.border_lines import lanes
from renderer.layout.board_layout import whole_map
from renderer.primitives.colours import SIDES, WHITE
from renderer.primitives.geometry import Box, evenly
from tests.renderer.pictures import board_picture, colours_in, layout_of, scene
from tests.renderer.test_any_map import pair, square


def _touching(layout, land):
    """Pairs of territories, by how many pixels of one lie four pixels from the other."""
    names, found = layout.board.names, {}
    for across, down in ((4, 0), (0, 4)):
        moved = land.crop((across, down, land.width + across, land.height + down))
        for pixels, (one, other) in Image.merge("LA", (land, moved)).getcolors(2**16):
            if one and other and one != other:
                ends = frozenset((names[one - 1], names[other - 1]))
                found[ends] = found.get(ends, 0) + pixels
    return found


def assert_borders_are_true(layout):
    """Measured afresh from the shapes: open land and lanes are the borders, and nothing else."""
    board, land = layout.board, Image.new("L", layout.size)
    for name, shapes in layout.shapes.items():
        for shape in shapes:
            ImageDraw.Draw(land).polygon(shape, board.numbers[name])
    barriers = Image.new("L", layout.size)
    for line in (each for each in layout.art.over if isinstance(each, Line)):
        width = round(line.width * layout.view.scale)
        ImageDraw.Draw(barriers).line(layout.view.path(line.points), 255, width, "curve")
    borders = {frozenset((a, b)) for a, others in board.neighbours.items() for b in others}
    by_lane = {frozenset(lane.ends) for lane in layout.art.lanes}

    touching = _touching(layout, ImageChops.subtract(land, barriers))

    # Fewer pixels than this are a corner.
    assert {ends for ends, pixels in touching.items() if pixels > 60} | by_lane <= borders
    assert borders <= touching.keys() | by_lane
    for lane in lanes(layout):
        ends = (lane.origin, lane.strokes[0][0]), (lane.target, lane.strokes[-1][-1])
        for name, (x, y) in ends:
            assert land.crop((x - 3, y - 3, x + 4, y + 4)).histogram()[board.numbers[name]], lane


def a_row_of_squares():
    """West touches Middle, but borders only East, which is an island beyond it."""
    borders = {"West": ("East",), "Middle": ("East",), "East": ("West", "Middle")}
    spots = {"West": 200, "Middle": 400, "East": 700}
    plots = {name: Plot((x, 200), (square(x, 200, 200),)) for name, x in spots.items()}
    board = Board("Row", {name: Territory(others) for name, others in borders.items()})
    return GameMap(1, board, Art(900, 400, plots))


def test_a_barrier_parts_strangers_and_a_lane_goes_round_the_land_between_neighbours():
    game_map = a_row_of_squares()
    layout, red = whole_map(game_map), dict.fromkeys(game_map.board.names, Holding("red", 1))

    picture = board_picture(scene(game_map, red))

    assert_borders_are_true(layout)
    assert colours_in(picture, Box.at(layout.view.point((300, 200)), 10, 300))[SIDES["red"]] == 0
    (long,) = (lane for lane in lanes(layout) if {lane.origin, lane.target} == {"West", "East"})
    points = evenly(long.strokes[0], 6)
    assert not any(map(Box.around(layout.shapes["Middle"]).holds, points))
    assert sum(bool(colours_in(picture, Box.at(p, 6, 6))[WHITE]) for p in points) > len(points) / 2
    assert dist(points[0], points[-1]) > 300


def test_the_narrowest_of_straits_has_a_lane():
    spots = {"West": 500, "East": 904}
    plots = {name: Plot((x, 300), (square(x, 300, 400),)) for name, x in spots.items()}
    assert len(whole_map(pair(Art(1600, 600, plots))).art.lanes) == 1


@pytest.mark.parametrize("board", [name for name in BUILT_IN if name != "pub-crawl"])
def test_a_built_in_board_needs_no_lane_added(board):
    assert layout_of(board).art.lanes == built_in(board).art.lanes
