"""Sea lanes, from shore to shore."""

from math import dist

import numpy as np
import shapely
from shapely import Geometry, unary_union
from shapely.ops import nearest_points

from maps.art import Lane, Point
from renderer.primitives.geometry import bowed
from scripts.art.earth.decoration import rounded
from scripts.art.earth.design import Design, DesignError, Pair
from scripts.art.earth.outlines import Lands

# A shorter lane is too small to notice on a phone.
_PLAIN_LENGTH = 48


def lanes_of(design: Design, lands: Lands) -> list[Lane]:
    lanes = []
    for ends, near in design.crossings.items():
        start, end = _shores(lands, ends, near or _open_water(lands, ends))
        lanes.append(Lane(ends, (rounded(bowed(start, end, dist(start, end) / 14, steps=4)),)))
    if wrap := design.wrap:
        west, east = _shores(lands, wrap.ends, wrap.near)
        out = bowed(west, (0, wrap.height), -6, steps=4)
        back = bowed((design.size[0], wrap.height), east, -6, steps=4)
        lanes.append(Lane(wrap.ends, (rounded(out), rounded(back))))
    return lanes


def _shores(lands: Lands, ends: Pair, near: tuple[Point, Point]) -> list[Point]:
    """A little inland, so that there is no doubt whose shore it is."""
    return [
        nearest_points(lands[name].buffer(-2.5).boundary, shapely.Point(spot))[0].coords[0]
        for name, spot in zip(ends, near, strict=True)
    ]


def _open_water(lands: Lands, ends: Pair) -> tuple[Point, Point]:
    """The crossing of about a plain length that keeps clear of all other land."""
    one, other = (lands[name] for name in ends)
    starts, stops = _landings(one), _landings(other)
    ways = np.array([(start, stop) for start in starts for stop in stops])
    cost = abs(np.hypot(*(ways[:, 0] - ways[:, 1]).T) - _PLAIN_LENGTH)
    for end, land in enumerate((one, other)):
        cost += 0.2 * shapely.distance(shapely.points(ways[:, end]), land.centroid)
    elsewhere = [land.buffer(14) for name, land in lands.items() if name not in ends]
    in_the_way = unary_union([*elsewhere, one.buffer(-0.5), other.buffer(-0.5)])
    shapely.prepare(in_the_way)
    for start, stop in ways[cost.argsort(kind="stable")]:
        if not in_the_way.intersects(shapely.LineString([start, stop])):
            return tuple(start), tuple(stop)
    raise DesignError(f"No open water joins {ends[0]} and {ends[1]}. Give the lane's two points.")


def _landings(land: Geometry) -> np.ndarray:
    """Spots all round the coast of the largest island, but for its thin capes."""
    coast = max(shapely.get_parts(land.buffer(-7).buffer(7)), key=shapely.area).exterior
    spots = shapely.line_interpolate_point(coast, np.arange(0, coast.length, 6))
    return shapely.get_coordinates(spots)
