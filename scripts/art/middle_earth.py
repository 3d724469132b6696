"""Draws Middle-earth into its board file.

.venv/bin/python -m scripts.art.middle_earth
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import atan2, dist, pi
from random import Random

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import Geometry, LineString, Polygon, box, union_all
from shapely.ops import nearest_points

from maps.art import (
    Art,
    Decoration,
    Ellipse,
    Label,
    Lane,
    Layer,
    Line,
    Plot,
    Point,
    RegionArt,
    Stamp,
    Text,
)
from maps.art import Polygon as Patch
from maps.board import Board
from renderer.primitives.fonts import width_of
from scripts.art.board_store import read_board, write_art
from scripts.art.middle_earth_lands import COVER, HEIGHT, REGIONS, SEA_LANES, WIDTH
from scripts.art.middle_earth_motifs import (
    BRIDGE_TURNS,
    CURRENT,
    INK,
    MOTIFS,
    RIVER,
    ROCK,
    STEP,
    WATER,
    WHITE,
)
from scripts.art.middle_earth_terrain import Terrain, terrain_of

BADGE_WIDTH, BADGE_HEIGHT = 100, 44
MARKER_HEIGHT = 36
LABEL_SIZE = 20
ICON_SIZE = 33
RIVER_WIDTH = 17
RANGE_WIDTH = 21
REGION_LINE = 6
BONUS_SIZE = 30
TREE_GAPS = 24, 20
KEY = (4, 720, 240, 1072)
KEY_SIZE = 30
KEY_ROW_HEIGHT = 34.4
# These go in a layer, which only the game of Middle-earth draws.
GAME_ROWS = (
    ("leader", "Leader"),
    ("fellowship", "Fellowship"),
    ("step", "Its path"),
    ("die", "4+ to go on"),
    ("stronghold", "Stronghold"),
    ("site", "Site of power"),
)
LAND_ROWS = (
    ("port", "Port"),
    ("bridge 0", "Bridge"),
    ("peak", "No crossing"),
    ("frontier", "Region's edge"),
)


def rounded(points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def centred(at: Point, width: float, height: float) -> Polygon:
    return box(at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2)


def spots(line: LineString, gap: float, inset: float = 0) -> list[Point]:
    count = max(1, round((line.length - 2 * inset) / gap))
    distances = np.linspace(inset, line.length - inset, count + 1)
    return [line.interpolate(distance).coords[0] for distance in distances]


def grid(area: Geometry, step: int) -> tuple[np.ndarray, np.ndarray]:
    left, top, right, bottom = map(int, area.bounds)
    xs, ys = np.meshgrid(np.arange(left, right, step), np.arange(top, bottom, step))
    inside = shapely.contains_xy(area, xs, ys)
    return xs[inside], ys[inside]


def spilt(
    area: Geometry, xs: np.ndarray, ys: np.ndarray, width: float, height: float
) -> np.ndarray:
    """How many pixels of a box round each point lie outside the area."""
    lefts, tops = (xs - width / 2).astype(int), (ys - height / 2).astype(int)
    across, down = int(width), int(height)
    columns = np.arange(lefts.min(), lefts.max() + across)
    rows = np.arange(tops.min(), tops.max() + down)
    shapely.prepare(area)
    outside = ~shapely.contains_xy(area, *np.meshgrid(columns, rows))
    sums = np.pad(outside.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    x, y = lefts - lefts.min(), tops - tops.min()
    return sums[y + down, x + across] - sums[y, x + across] - sums[y + down, x] + sums[y, x]


def lattice(area: Geometry, across: int, down: int) -> list[Point]:
    """Staggered rows. They pack far smaller in a PNG than a random scatter does."""
    points = [
        (x + row % 2 * across // 2, y)
        for row, y in enumerate(range(0, HEIGHT, down))
        for x in range(0, WIDTH, across)
    ]
    inside = shapely.contains_xy(area, points)
    return [point for point, kept in zip(points, inside, strict=True) if kept]


class Drawing:
    """Each step keeps clear of what the steps before it have placed."""

    def __init__(self, board: Board, terrain: Terrain) -> None:
        self.board = board
        self.terrain = terrain
        self.random = Random(64)
        self.barriers = union_all(
            [river.buffer(RIVER_WIDTH / 2 + 1) for river in terrain.rivers]
            + [ridge.buffer(RANGE_WIDTH / 2 + 2) for ridge in terrain.ranges]
        )
        self.taken: list[Polygon] = [
            centred(at, width_of(name, BONUS_SIZE) + 120, 52) for name, (_, at) in REGIONS.items()
        ]
        self.marker_room: dict[str, Polygon] = {}

    def art(self) -> Art:
        bridges = self.bridges()
        plots = {name: self.plot(name) for name in self.board.names}
        path = self.fellowship_path(plots)
        icons = self.icons(plots, path)
        of_the_game = [icon for icon in icons if icon.motif in dict(GAME_ROWS)]
        # The whole key covers the short one.
        layer = Layer((*self.key(GAME_ROWS + LAND_ROWS),), (*self.footsteps(path), *of_the_game))
        lanes = tuple(self.lane(ends, points) for ends, points in SEA_LANES.items())
        return Art(
            WIDTH,
            HEIGHT,
            plots,
            lanes=lanes,
            regions={name: RegionArt(colour, at) for name, (colour, at) in REGIONS.items()},
            under=(self.waves(lanes), *self.key(LAND_ROWS), *self.compass()),
            over=(
                *self.cover(path),
                *self.region_edges(),
                *self.rivers(),
                *self.ranges(),
                *bridges,
                *(icon for icon in icons if icon not in of_the_game),
            ),
            motifs=MOTIFS,
            badge_height=BADGE_HEIGHT,
            label_size=LABEL_SIZE,
            bonus_size=BONUS_SIZE,
            layers={"middle-earth": layer},
        )

    def room(self, name: str) -> Geometry:
        land = self.terrain.lands[name].buffer(-5)
        return land.difference(self.barriers).difference(union_all(self.taken))

    def crossing(self, pair: frozenset[str]) -> Point:
        return self.terrain.frontiers[pair].interpolate(0.5, normalized=True).coords[0]

    def bridges(self) -> list[Stamp]:
        stamps = []
        for pair in self.terrain.bridged:
            river, at = self.terrain.frontiers[pair], self.crossing(pair)
            (x0, y0), (x1, y1) = (
                river.interpolate(river.length / 2 + d).coords[0] for d in (-12, 12)
            )
            turn = round((atan2(y1 - y0, x1 - x0) / pi + 0.5) * BRIDGE_TURNS) % BRIDGE_TURNS
            stamps.append(Stamp(f"bridge {turn}", rounded([at])))
            self.taken.append(shapely.Point(at).buffer(20))
        return stamps

    def plot(self, name: str) -> Plot:
        """The badge goes where it, its name below and its markers above spill over least."""
        land, room = self.terrain.lands[name], self.room(name)
        xs, ys = grid(room.buffer(-16), 3)
        middle = np.hypot(xs - land.centroid.x, ys + 4 - land.centroid.y)
        cost = 6 * spilt(room, xs, ys, BADGE_WIDTH - 12, BADGE_HEIGHT) + middle
        cost += spilt(room, xs, ys, BADGE_WIDTH, BADGE_HEIGHT)
        above = (BADGE_HEIGHT + MARKER_HEIGHT) / 2
        cost += 0.3 * spilt(land, xs, ys - above, 90, MARKER_HEIGHT)
        choices = []
        for text in dict.fromkeys([name, name.replace(" ", "\n", 1)]):
            lines = text.count("\n") + 1
            width, height = width_of(text, LABEL_SIZE) + 4, lines * LABEL_SIZE + 2
            drop = (BADGE_HEIGHT + height) / 2 + 1
            total = cost + 3 * spilt(room, xs, ys + drop, width, height) + 40 * lines
            best = int(total.argmin())
            choices.append(
                (total[best], float(xs[best]), float(ys[best]), drop, text, width, height)
            )
        _, x, y, drop, text, width, height = min(choices)
        self.taken += [
            centred((x, y), BADGE_WIDTH, BADGE_HEIGHT),
            centred((x, y + drop), width, height),
        ]
        self.marker_room[name] = centred((x + 18, y - above), 64, MARKER_HEIGHT)
        label = Label((x, y + drop), None if text == name else text)
        return Plot((x, y), (rounded(land.exterior.coords[:-1]),), label)

    def fellowship_path(self, plots: dict[str, Plot]) -> LineString:
        stops = self.board.paths["fellowship"]
        points = [plots[stops[0]].badge]
        for here, there in pairwise(stops):
            points += [self.crossing(frozenset((here, there))), plots[there].badge]
        return LineString(points)

    def footsteps(self, path: LineString) -> list[Ellipse]:
        """Not stamps, which markers keep off: the Fellowship may stand on its own path."""
        return [replace(STEP, centre=(round(x), round(y))) for x, y in spots(path, 14)]

    def icons(self, plots: dict[str, Plot], path: LineString) -> list[Stamp]:
        placed: dict[str, list[Point]] = defaultdict(list)
        for name, territory in self.board.territories.items():
            x, y = plots[name].badge
            motifs = [m for m in ("stronghold", "site", "die", "port") if m in territory.features]
            for motif in motifs + ["volcano"] * (name == "Mount Doom"):
                land, size = self.terrain.lands[name], ICON_SIZE - 6 * (motif in ("site", "die"))
                xs, ys = grid(land.buffer(-8), 2)
                free = box(0, 0, WIDTH, HEIGHT).difference(
                    union_all(self.taken)
                ) & land.envelope.buffer(30)
                shores = [
                    points[0 if ends[0] == name else -1]
                    for ends, points in SEA_LANES.items()
                    if name in ends
                ]
                goal = tuple(np.mean(shores, axis=0)) if motif == "port" else (x - 10, y)
                cost = np.hypot(xs - goal[0], ys - goal[1])
                cost += 8 * spilt(free, xs, ys, size, size) + spilt(
                    self.room(name), xs, ys, size, size
                )
                cost += 1.5 * spilt(land - self.marker_room[name], xs, ys, size, size)
                cost += 0.3 * spilt(land - path.buffer(5), xs, ys, size, size)
                at = float(xs[cost.argmin()]), float(ys[cost.argmin()])
                placed[motif].append(at)
                self.taken.append(centred(at, size + 2, size + 2))
        return [Stamp(motif, tuple(places)) for motif, places in placed.items()]

    def lane(self, ends: tuple[str, str], points: list[Point]) -> Lane:
        first, last = (
            nearest_points(self.terrain.lands[name].exterior, shapely.Point(point))[0].coords[0]
            for name, point in zip(ends, (points[0], points[-1]), strict=True)
        )
        return Lane(ends, (rounded([first, *points[1:-1], last]),))

    def cover(self, path: LineString) -> list[Stamp]:
        placed: dict[str, list[Point]] = defaultdict(list)
        for name, motif in COVER.items():
            ground = (self.room(name) - path.buffer(3) - self.marker_room[name].buffer(6)).buffer(
                -5
            )
            placed[motif] += lattice(ground, *TREE_GAPS)
        return [Stamp(motif, rounded(places)) for motif, places in placed.items()]

    def waves(self, lanes: Iterable[Lane]) -> Stamp:
        busy = [*self.terrain.lands.values(), *self.taken, box(*KEY), centred((85, 1270), 130, 130)]
        busy += [LineString(lane.strokes[0]) for lane in lanes]
        sea = box(20, 15, WIDTH, HEIGHT - 15) - union_all(busy).buffer(26)
        return Stamp("wave", rounded(lattice(sea, 76, 44)))

    def region_edges(self) -> Iterator[Line]:
        """A white line round each region, along its own bank of any river or range."""
        page = box(4, 4, WIDTH - 4, HEIGHT - 4)
        edges = []
        for region in self.board.regions.values():
            land = union_all([self.terrain.lands[territory] for territory in region.territories])
            walls = self.barriers & land.exterior.buffer(RANGE_WIDTH / 2 + 1)
            inner = (land - walls).buffer(-REGION_LINE / 2 - 3).buffer(3.2)
            ring = max(shapely.get_parts(inner), key=lambda part: part.area).exterior
            parts = shapely.get_parts(shapely.line_merge(ring & page))
            edges += [rounded(part.simplify(0.5).coords) for part in parts if part.length > 12]
        for colour, width in ((INK, REGION_LINE + 3), (WHITE, REGION_LINE)):
            yield from (Line(edge, colour, width) for edge in edges)

    def rivers(self) -> Iterator[Line]:
        """As dark as the sea, so that none is taken for a player's blue."""
        for colour, width in ((RIVER, RIVER_WIDTH), (CURRENT, 2.5)):
            for river in self.terrain.rivers:
                yield Line(rounded(river.coords), colour, width)

    def ranges(self) -> Iterator[Decoration]:
        mordor = union_all(
            [self.terrain.lands[n] for n in self.board.regions["Mordor"].territories]
        )
        peaks: list[Point] = []
        for ridge in self.terrain.ranges:
            yield Line(rounded(ridge.coords), ROCK, RANGE_WIDTH)
            for x, y in spots(ridge, 16, inset=4):
                at = x + self.random.uniform(-1.5, 1.5), y + self.random.uniform(-1, 1)
                if all(dist(at, other) > 11 for other in peaks):
                    peaks.append(at)
        # From north to south, so that nearer peaks stand in front.
        for at in sorted(peaks, key=lambda point: point[1]):
            dark = mordor.distance(shapely.Point(at)) < 8
            yield Stamp("dark peak" if dark else "peak", rounded([at]))

    def key(self, rows: tuple[tuple[str, str], ...]) -> Iterator[Decoration]:
        left, _, right, bottom = KEY
        top = bottom - 8 - round(len(rows) * KEY_ROW_HEIGHT)
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        yield Patch(corners, "#46546c", "#a4b2c8", 2)
        for row, (motif, meaning) in enumerate(rows):
            x, y = left + 28, top + 22 + round(row * KEY_ROW_HEIGHT)
            if motif.startswith("bridge"):
                yield Line(((x, y - 10), (x, y + 10)), RIVER, RIVER_WIDTH)
            if motif == "peak":
                yield Line(((x - 10, y), (x - 6, y)), ROCK, RANGE_WIDTH + 4)
                for colour, width in ((RIVER, RIVER_WIDTH), (CURRENT, 2.5)):
                    yield Line(((x + 15, y - 7), (x + 15, y + 7)), colour, width)
                x -= 8
            steps = (-13, 0, 13) if motif == "step" else (0,)
            yield Stamp(motif, tuple((x + step, y) for step in steps))
            middle = round(left + 56 + width_of(meaning, KEY_SIZE) / 2)
            yield Text((middle, y), meaning, KEY_SIZE, WHITE)

    def compass(self) -> Iterator[Decoration]:
        x, y = 85, 1275
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            tip = (x + 48 * dx, y + 48 * dy)
            yield Patch(((x, y), tip, (x + 9 * (dx - dy), y + 9 * (dy + dx))), "#a4b2c8")
            yield Patch(((x, y), tip, (x + 9 * (dx + dy), y + 9 * (dy - dx))), WATER, "#a4b2c8")
        yield Text((x, y - 64), "N", 24, "#a4b2c8")


if __name__ == "__main__":
    board = read_board("middle-earth")
    write_art("middle-earth", Drawing(board, terrain_of(board)).art())
