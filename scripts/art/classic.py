"""Draws the world into the classic board's file, from Natural Earth's public-domain countries.

.venv/bin/python -m scripts.art.classic FOLDER
"""

import argparse
from collections.abc import Iterator
from math import dist
from pathlib import Path

import numpy as np
import shapely
from shapely import Geometry, LineString, unary_union
from shapely.ops import nearest_points

from maps.art import Art, Decoration, Label, Lane, Line, Plot, Point, Polygon, RegionArt, Text
from maps.board import Board
from renderer.primitives.fonts import width_of
from renderer.primitives.geometry import bowed, circle, star
from renderer.widgets.badges import WIDEST
from scripts.art.board_store import read_board, write_art
from scripts.art.classic_outlines import territories

WIDTH, HEIGHT = 1600, 970
BADGE_HEIGHT, LABEL_SIZE = 46, 19

# Each lane starts and ends on the shores nearest to these points.
# fmt: off
CROSSINGS: dict[tuple[str, str], tuple[Point, Point]] = {
    ("Northwest Territory", "Greenland"): ((410, 85), (465, 75)),
    ("Ontario", "Greenland"): ((348, 207), (500, 152)),
    ("Quebec", "Greenland"): ((490, 205), (520, 170)),
    ("Greenland", "Iceland"): ((575, 125), (620, 150)),
    ("Iceland", "Scandinavia"): ((720, 160), (765, 150)),
    ("Iceland", "Great Britain"): ((650, 205), (635, 240)),
    ("Great Britain", "Scandinavia"): ((665, 255), (750, 205)),
    ("Great Britain", "Northern Europe"): ((690, 305), (750, 305)),
    ("Great Britain", "Western Europe"): ((650, 345), (660, 385)),
    ("Scandinavia", "Northern Europe"): ((842, 215), (858, 280)),
    ("Western Europe", "North Africa"): ((660, 505), (680, 550)),
    ("Southern Europe", "North Africa"): ((795, 495), (765, 545)),
    ("Southern Europe", "Egypt"): ((865, 515), (880, 565)),
    ("Brazil", "North Africa"): ((555, 655), (615, 690)),
    ("East Africa", "Middle East"): ((1030, 728), (1060, 675)),
    ("East Africa", "Madagascar"): ((975, 795), (1045, 835)),
    ("South Africa", "Madagascar"): ((940, 885), (1015, 895)),
    ("Kamchatka", "Japan"): ((1440, 285), (1515, 325)),
    ("Mongolia", "Japan"): ((1420, 390), (1495, 410)),
    ("Siam", "Indonesia"): ((1385, 640), (1400, 690)),
    ("Indonesia", "New Guinea"): ((1420, 705), (1475, 665)),
    ("Indonesia", "Western Australia"): ((1325, 785), (1335, 835)),
    ("New Guinea", "Western Australia"): ((1505, 725), (1455, 785)),
    ("New Guinea", "Eastern Australia"): ((1555, 730), (1540, 810)),
}
# fmt: on
ROUND_THE_BACK = ("Alaska", "Kamchatka")

REGIONS = {
    "North America": RegionArt("#e3c27a", (134, 590)),
    "South America": RegionArt("#f29d8c", (166, 760)),
    "Europe": RegionArt("#9fe3ea", (730, 44)),
    "Africa": RegionArt("#e0a9e6", (690, 850)),
    "Asia": RegionArt("#a5d68a", (1500, 545)),
    "Australia": RegionArt("#b4aef5", (1196, 800)),
}
LABELS = {
    "Northwest Territory": "NW Territory",
    "Western United States": "Western US",
    "Eastern United States": "Eastern US",
    "Central America": "Central\nAmerica",
    "Northern Europe": "N. Europe",
    "Southern Europe": "S. Europe",
    "Western Europe": "W. Europe",
    "Western Australia": "W. Australia",
    "Eastern Australia": "E. Australia",
}


def draw(board: Board, folder: Path) -> Art:
    lands = territories(folder, board, {frozenset(ends) for ends in (*CROSSINGS, ROUND_THE_BACK)})
    lanes = [_lane(ends, near, lands) for ends, near in CROSSINGS.items()]
    lanes.append(_wrapping_lane(lands))
    return Art(
        WIDTH,
        HEIGHT,
        _plots(lands, lanes),
        lanes=tuple(lanes),
        regions=REGIONS,
        under=(*_graticule(), *_compass((110, 890), 58)),
        over=tuple(_signposts(lanes[-1])),
        badge_height=BADGE_HEIGHT,
        label_size=LABEL_SIZE,
    )


def _rounded(points: list[Point]) -> tuple[Point, ...]:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def _shore(land: Geometry, near: Point) -> Point:
    """A little inland, so that there is no doubt whose shore it is."""
    spot = nearest_points(land.buffer(-2.5).boundary, shapely.Point(near))[0]
    return spot.x, spot.y


def _lane(ends: tuple[str, str], near: tuple[Point, Point], lands: dict[str, Geometry]) -> Lane:
    start, end = (_shore(lands[name], spot) for name, spot in zip(ends, near, strict=True))
    return Lane(ends, (_rounded(bowed(start, end, dist(start, end) / 14, steps=4)),))


def _wrapping_lane(lands: dict[str, Geometry]) -> Lane:
    west, east = _shore(lands["Alaska"], (50, 90)), _shore(lands["Kamchatka"], (1540, 85))
    out, back = bowed(west, (0, 62), -6, steps=4), bowed((WIDTH, 62), east, -6, steps=4)
    return Lane(ROUND_THE_BACK, (_rounded(out), _rounded(back)))


def _signposts(lane: Lane) -> Iterator[Decoration]:
    """Where the lane leaves the board, say where it comes out."""
    for name, edge, inward in ((lane.ends[1], 0, 1), (lane.ends[0], WIDTH, -1)):
        text = f"to {name}"
        middle = edge + inward * round(22 + width_of(text, 22) / 2)
        yield Text((middle, 36), text, 22, "#ffffff", "#090e18")
        tip, base = edge + inward * 4, edge + inward * 16
        yield Polygon(((tip, 36), (base, 28), (base, 44)), "#ffffff")


def _plots(lands: dict[str, Geometry], lanes: list[Lane]) -> dict[str, Plot]:
    """The smallest territories have the fewest good spots, so they choose first."""
    lanes_area = unary_union(
        [LineString(line).buffer(9) for lane in lanes for line in lane.strokes]
    )
    world = unary_union(list(lands.values())).simplify(1)
    taken: Geometry = shapely.Polygon()
    plots = {}
    for name in sorted(lands, key=lambda name: lands[name].area):
        text = LABELS.get(name, name)
        badge, label, room = _best_spot(lands[name], text, world, lanes_area, taken)
        taken |= room.buffer(2)
        shapes = tuple(
            _rounded(part.exterior.coords[:-1]) for part in shapely.get_parts(lands[name])
        )
        plots[name] = Plot(badge, shapes, Label(label, LABELS.get(name)))
    return {name: plots[name] for name in lands}


def _best_spot(
    land: Geometry, text: str, world: Geometry, lanes_area: Geometry, taken: Geometry
) -> tuple[Point, Point, Geometry]:
    """Where a badge with its name below lies most on its own land, and least on anything else."""
    left, top, right, bottom = (int(edge) for edge in land.bounds)
    x, y = (axis.ravel() for axis in np.mgrid[left:right:4, top:bottom:4])
    inland = shapely.contains_xy(land.buffer(-6), x, y)
    x, y = x[inland], y[inland]
    width, height = width_of(text, LABEL_SIZE) + 4, LABEL_SIZE * len(text.split("\n"))
    drop = (BADGE_HEIGHT + height) // 2 + 3

    def boxes(down: float, across: float, tall: float) -> np.ndarray:
        return shapely.box(x - across / 2, y + down - tall / 2, x + across / 2, y + down + tall / 2)

    def area(blocks: np.ndarray, other: Geometry) -> np.ndarray:
        near = other & shapely.box(left - 80, top - 80, right + 80, bottom + 80)
        return shapely.area(shapely.intersection(blocks, near.simplify(1.5)))

    elsewhere = world - land.buffer(1.5)
    label, rough = boxes(drop, width, height), land.simplify(1)
    usual = shapely.union(boxes(0, BADGE_HEIGHT * 1.9, BADGE_HEIGHT), label)
    widest = shapely.union(boxes(0, BADGE_HEIGHT * WIDEST, BADGE_HEIGHT), label)
    on_board = shapely.contains(shapely.box(0, 0, WIDTH, HEIGHT), widest)
    margin = shapely.distance(shapely.points(x, y + drop / 3), rough.boundary)
    score = area(usual, rough) - 2 * area(usual, elsewhere) - 6 * area(widest, lanes_area)
    score += 12 * margin - 1e6 * (shapely.intersects(widest, taken) | ~on_board)
    best = score.argmax()
    return (int(x[best]), int(y[best])), (int(x[best]), int(y[best]) + drop), widest[best]


def _graticule() -> Iterator[Decoration]:
    """Faint curves that suggest a globe. The land is too stretched for true ones."""
    for x in range(0, WIDTH + 1, 160):
        bulge = (x - WIDTH / 2) / 9
        curve = bowed((x - bulge / 2, 0), (x - bulge / 2, HEIGHT), bulge, steps=8)
        yield Line(_rounded(curve), "#a4b2c81c", 2, smooth=True)
    for y in range(85, HEIGHT, 160):
        curve = bowed((0, y), (WIDTH, y), (y - HEIGHT * 0.62) / 14, steps=8)
        yield Line(_rounded(curve), "#a4b2c81c", 2, smooth=True)


def _compass(centre: Point, radius: float) -> Iterator[Decoration]:
    yield Line(_rounded(circle(centre, radius * 0.62)), "#62718a", 2)
    for turn, length in ((0.5**0.5 * (1 + 1j), radius * 0.6), (1, radius)):
        spots = [complex(*centre) + complex(*point) * turn * length for point in star(4, 0.2)]
        points = [(spot.real, spot.imag) for spot in spots]
        for index, point in enumerate(points):
            shade = "#a4b2c8" if index % 2 else "#41506a"
            yield Polygon(_rounded([centre, point, points[index - 1]]), shade)
    yield Text((centre[0], centre[1] - radius - 14), "N", 22, "#a4b2c8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds cultural/")
    write_art("classic", draw(read_board("classic"), parser.parse_args().folder))
