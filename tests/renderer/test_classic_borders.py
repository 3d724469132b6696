"""The borders in the picture of the world are the borders in the rules."""

from collections import Counter

from PIL import ImageChops

from maps.catalogue import built_in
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

WORLD = built_in("classic")
BORDERS = {frozenset((a, b)) for a, others in WORLD.board.neighbours.items() for b in others}
LANES = {frozenset(lane.ends) for lane in WORLD.art.lanes}


def contacts(gap):
    """How many pixels of each territory lie this far from another, across or down."""
    land, found = numbered_land("classic"), Counter()
    for shift in ((gap, 0), (0, gap)):
        beside = ImageChops.offset(land, *shift)
        for (one, other), pixels in Counter(
            zip(land.tobytes(), beside.tobytes(), strict=True)
        ).items():
            if one and other and one != other:
                found[frozenset(WORLD.board.names[n - 1] for n in (one, other))] += pixels
    return found


def test_touching_land_and_lanes_are_exactly_the_83_borders():
    touching = {pair for pair, pixels in contacts(2).items() if pixels >= 20}

    assert touching | LANES == BORDERS
    assert not touching & LANES
    assert len(BORDERS) == 83


def test_land_without_a_land_border_is_clearly_apart():
    assert set(contacts(7)) <= BORDERS - LANES


def test_every_lane_shows_and_joins_its_own_two_shores_without_crossing_other_land():
    picture = board_picture(scene(WORLD))

    for border in lanes(layout_of("classic")):
        points = [(min(x, picture.width - 1), y) for line in border.strokes for x, y in line]
        under = [territory_at("classic", point) for point in points]
        assert (under[0], under[-1]) == (border.origin, border.target)
        assert set(under) == {border.origin, border.target, None}
        at_sea = [point for point, land in zip(points, under, strict=True) if land is None]
        lit = [point for point in at_sea if colours_in(picture, Box.at(point, 4, 4))[WHITE]]
        assert len(lit) > len(at_sea) / 2, border.origin


def test_the_lane_from_alaska_to_kamchatka_runs_off_both_edges():
    picture = board_picture(scene(WORLD))
    (border,) = (border for border in lanes(layout_of("classic")) if len(border.strokes) == 2)
    out, back = border.strokes[0][-1], border.strokes[1][0]

    assert (border.origin, border.target) == ("Alaska", "Kamchatka")
    assert (out[0], back[0], out[1]) == (0, picture.width, back[1])
    assert all(colours_in(picture, Box.at(edge, 24, 12))[WHITE] for edge in (out, back))
