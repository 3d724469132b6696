"""Turns Natural Earth's countries into the classic board's territories."""

from collections.abc import Iterable
from itertools import combinations
from pathlib import Path

import numpy as np
import shapefile
import shapely
from shapely import Geometry, Polygon, affinity, unary_union

from maps.board import Board
from scripts.art.classic_lands import CLAIMS, MASSES, Mass

COUNTRIES = Path("cultural", "ne_50m_admin_0_countries.shp")
# In the board's units.
SMALLEST_ISLAND = 150
STRAIT = 11
# Islands too thin to hold a colour are fattened by this much.
FATTENED = {
    "Japan": 6,
    "Indonesia": 4,
    "New Guinea": 3,
    "Great Britain": 2,
    "Iceland": 2,
    "Madagascar": 2,
    "Central America": 3,
    "Southern Europe": 1,
    "Siam": 1.5,
}


def territories(folder: Path, board: Board, lanes: set[frozenset[str]]) -> dict[str, Geometry]:
    """Each territory's land. Only those that border each other without a lane are left touching."""
    claimed = _claimed(folder / COUNTRIES)
    lands = {name: _stretched(claimed[name], mass) for mass in MASSES for name in mass.territories}
    lands = _rounded_off(lands)
    for one, other in combinations(board.names, 2):
        joined = other in board.neighbours[one] and frozenset((one, other)) not in lanes
        if not joined and lands[one].distance(lands[other]) < STRAIT:
            lands[one] -= lands[other].buffer(STRAIT / 2)
            lands[other] -= lands[one].buffer(STRAIT)
    return {name: _islands(lands[name]).simplify(0.35) for name in board.names}


def _claimed(file: Path) -> dict[str, Geometry]:
    countries = []
    with shapefile.Reader(file) as reader:
        for entry in reader:
            land = shapely.make_valid(shapely.geometry.shape(entry.shape))
            code = entry.record["ADM0_A3"]
            if code == "RUS":
                land = unary_union([land, affinity.translate(land, 360)]).buffer(0.01)
                land &= shapely.box(0, 0, 200, 90)
            countries.append(({code, entry.record["SUBREGION"]}, land))
    claimed: dict[str, Geometry] = {}
    for claim in CLAIMS:
        wanted = set(claim.countries.split(","))
        land = unary_union([land for names, land in countries if names & wanted])
        if claim.within:
            land &= Polygon(claim.within)
        for other in filter(land.envelope.intersects, claimed.values()):
            land -= other
        land = unary_union([part for part in shapely.get_parts(land) if part.area > 0.05])
        claimed[claim.territory] = land | claimed.get(claim.territory, Polygon())
    return claimed


def _stretched(land: Geometry, mass: Mass) -> Geometry:
    """A thin-plate spline: the smoothest stretch that takes every pin to its spot."""
    pins, spots = np.array(list(mass.pins), float), np.array(list(mass.pins.values()), float)

    def terms(places: np.ndarray) -> np.ndarray:
        squares = ((places[:, None] - pins) ** 2).sum(axis=2)
        return np.hstack([squares * np.log(squares + 1e-9), np.ones((len(places), 1)), places])

    rows = terms(pins)
    system = np.vstack([rows, np.hstack([rows[:, -3:].T, np.zeros((3, 3))])])
    weights = np.linalg.solve(system, np.vstack([spots, np.zeros((3, 2))]))
    near = unary_union(
        [part for part in shapely.get_parts(land) if part.distance(shapely.multipoints(pins)) < 25]
    )
    moved = shapely.transform(near.segmentize(0.25), lambda places: terms(places) @ weights)
    return shapely.transform(moved, _rippled).simplify(0.1).buffer(0.2, quad_segs=2)


def _rippled(points: np.ndarray) -> np.ndarray:
    """Shake the whole board a little, so that borders cut with a ruler wander like real ones."""
    x, y = points.T
    across = 1.6 * np.sin(y / 9 + x / 31) + 0.8 * np.sin(y / 3.7 + x / 13)
    down = 1.3 * np.sin(x / 11 + y / 29) + 0.7 * np.sin(x / 4.3 + y / 17)
    return points + np.column_stack([across, down])


def _rounded_off(lands: dict[str, Geometry]) -> dict[str, Geometry]:
    """Fill the fjords and drop the spits that the outline would turn into blots."""
    cores = {name: _islands(land, smallest=12) for name, land in lands.items()}
    swollen = [
        land.buffer(FATTENED.get(name, 0) + 2.6).simplify(0.1) for name, land in cores.items()
    ]
    world = unary_union(swollen).buffer(-3.6).buffer(1.6)
    unclaimed = world - unary_union(list(cores.values()))
    rounded = {}
    for name, land in cores.items():
        gained = unclaimed & land.buffer(FATTENED.get(name, 0) + 4)
        unclaimed -= gained
        whole = ((land & world) | gained).buffer(0.05)
        rounded[name] = whole.buffer(-1.2).buffer(1.3)
    return rounded


def _islands(land: Geometry, smallest: float = SMALLEST_ISLAND) -> Geometry:
    parts: Iterable[Polygon] = shapely.get_parts(land)
    return unary_union([Polygon(part.exterior) for part in parts if part.area > smallest])
