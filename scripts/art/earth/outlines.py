"""The shapes of a board's territories, and of the land round them that is out of play."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from pathlib import Path

import shapely
from shapely import Geometry, Polygon, unary_union

from maps.board import Board
from scripts.art.earth.design import Design
from scripts.art.earth.natural_earth import all_land, claimed_land
from scripts.art.earth.stretching import Stretch, evened, pinned, rippled

Lands = dict[str, Geometry]

_SMALLEST_ISLAND = 150
# In degrees: a Mass leaves behind the islands that are this far from its pins, and the land that
# is out of play is read this far round a Mainland.
_FAR = 25


def laid_out(folder: Path, design: Design) -> tuple[Lands, Geometry]:
    """The territories, which still touch wherever they are close, and the land out of play."""
    claimed = claimed_land(folder, design.claims)
    lands, surroundings = {}, Polygon()
    for mass in design.masses:
        stretch, pins = pinned(mass), shapely.multipoints(list(mass.pins))
        for name in mass.territories:
            near = [part for part in shapely.get_parts(claimed[name]) if part.distance(pins) < _FAR]
            lands[name] = _moved(unary_union(near), stretch, design.ripple)
    if design.mainland:
        rest = {name: land for name, land in claimed.items() if name not in lands}
        stretch = evened(design.mainland, rest)
        reach = shapely.box(*shapely.total_bounds(list(rest.values()))).buffer(_FAR)
        others = all_land(folder, reach & shapely.box(-180, -80, 180, 80))
        others -= unary_union(list(claimed.values())).buffer(0.02)
        surroundings = _moved(others, stretch, 0) & shapely.box(0, 0, *design.size).buffer(20)
        surroundings -= unary_union(list(lands.values())).buffer(40)
        lands |= {name: _moved(land, stretch, design.ripple) for name, land in rest.items()}
    surroundings = surroundings.buffer(2).buffer(-6).buffer(4)
    return _rounded_off(lands, design.fattened), _islands(surroundings, 1500).simplify(1)


def parted(lands: Lands, board: Board, design: Design) -> Lands:
    """Only the territories that border each other without a lane are left touching."""
    lands = dict(lands)
    for one, other in combinations(board.names, 2):
        joined = other in board.neighbours[one] and frozenset((one, other)) not in design.lanes
        if not joined and lands[one].distance(lands[other]) < design.strait:
            lands[one] -= lands[other].buffer(design.strait / 2)
            lands[other] -= lands[one].buffer(design.strait)
    return {name: _islands(lands[name]).simplify(0.35) for name in board.names}


def frontier(one: Geometry, other: Geometry) -> Geometry:
    """The lines along which two lands touch."""
    return one.boundary & other.buffer(1) if one.distance(other) < 1 else shapely.LineString()


def _moved(land: Geometry, stretch: Stretch, ripple: float) -> Geometry:
    moved = shapely.transform(land.segmentize(0.25), lambda at: rippled(stretch(at), ripple))
    return moved.simplify(0.1).buffer(0.2, quad_segs=2)


def _rounded_off(lands: Lands, fattened: Mapping[str, float]) -> Lands:
    """Fill the fjords and drop the spits that the outline would turn into blots."""
    cores = {name: _islands(land, smallest=12) for name, land in lands.items()}
    swollen = [
        land.buffer(fattened.get(name, 0) + 2.6).simplify(0.1) for name, land in cores.items()
    ]
    world = unary_union(swollen).buffer(-3.6).buffer(1.6)
    unclaimed = world - unary_union(list(cores.values()))
    rounded = {}
    for name, land in cores.items():
        gained = unclaimed & land.buffer(fattened.get(name, 0) + 4)
        unclaimed -= gained
        whole = ((land & world) | gained).buffer(0.05)
        rounded[name] = whole.buffer(-1.2).buffer(1.3)
    return rounded


def _islands(land: Geometry, smallest: float = _SMALLEST_ISLAND) -> Geometry:
    parts: Iterable[Polygon] = shapely.get_parts(land)
    return unary_union([Polygon(part.exterior) for part in parts if part.area > smallest])
