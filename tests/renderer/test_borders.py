"""The borders in the pictures of the Earth are the borders in the rules."""

from collections import Counter
from functools import cache

import pytest
from PIL import Image, ImageChops, ImageDraw

from maps.art import Line
from maps.catalogue import BUILT_IN, built_in
from renderer.board.border_lines import lanes
from renderer.primitives.colours import WHITE
from renderer.primitives.geometry import Box
from tests.renderer.pictures import (
    board_picture,
    colours_in,
    layout_of,
    numbered_land,
    scene,
    territory_at,
)

# Middle-earth has a test of its own, and in the pub crawl every bar borders every other.
EARTHLY = [name for name in BUILT_IN if name not in ("middle-earth", "pub-crawl")]
each_board = pytest.mark.parametrize("board", EARTHLY)


def borders_of(board):
    neighbours = built_in(board).board.neighbours
    return {frozenset((here, there)) for here in neighbours for there in neighbours[here]}


def lanes_of(board):
    return {frozenset(lane.ends) for lane in built_in(board).art.lanes}


@cache
def open_land(board):
    """Without what the beds of mountains, deserts and rivers cover."""
    land, layout = numbered_land(board).copy(), layout_of(board)
    for line in layout.art.over:
        if isinstance(line, Line):
            ImageDraw.Draw(land).line(layout.view.path(line.points), 0, round(line.width), "curve")
    return land


def contacts(board, land, gap):
    """How many pixels of each territory lie this far from another, across or down."""
    names, found = built_in(board).board.names, Counter()
    for shift in ((gap, 0), (0, gap)):
        pairs = Image.merge("LA", (land, ImageChops.offset(land, *shift)))
        for pixels, (one, other) in pairs.getcolors(2**16):
            if one and other and one != other:
                found[frozenset((names[one - 1], names[other - 1]))] += pixels
    return found


@each_board
def test_touching_land_and_lanes_are_exactly_the_borders(board):
    least = 20 if board == "classic" else 40
    touching = {pair for pair, n in contacts(board, open_land(board), 2).items() if n >= least}

    assert touching | lanes_of(board) == borders_of(board)
    assert not touching & lanes_of(board)


@each_board
def test_land_without_a_land_border_is_clearly_apart(board):
    assert set(contacts(board, numbered_land(board), 7)) <= borders_of(board) - lanes_of(board)


@each_board
def test_every_lane_shows_and_joins_its_own_two_shores_without_crossing_other_land(board):
    picture = board_picture(scene(built_in(board)))

    for border in lanes(layout_of(board)):
        points = [(min(x, picture.width - 1), y) for line in border.strokes for x, y in line]
        under = [territory_at(board, point) for point in points]
        assert (under[0], under[-1]) == (border.origin, border.target)
        assert set(under) == {border.origin, border.target, None}
        at_sea = [point for point, land in zip(points, under, strict=True) if land is None]
        lit = [point for point in at_sea if colours_in(picture, Box.at(point, 4, 4))[WHITE]]
        assert len(lit) > len(at_sea) / 2, border.origin


@pytest.mark.parametrize(
    ("board", "ends"), [("classic", ("Alaska", "Kamchatka")), ("usa", ("Hawaii", "Florida"))]
)
def test_a_lane_round_the_back_runs_off_both_edges(board, ends):
    picture = board_picture(scene(built_in(board)))
    (border,) = (border for border in lanes(layout_of(board)) if len(border.strokes) == 2)
    out, back = border.strokes[0][-1], border.strokes[1][0]

    assert (border.origin, border.target) == ends
    assert (out[0], back[0], out[1]) == (0, picture.width, back[1])
    assert all(colours_in(picture, Box.at(edge, 24, 12))[WHITE] for edge in (out, back))
