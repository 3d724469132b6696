"""Finds a way for a lane between two territories that do not touch."""

from collections.abc import Mapping
from functools import cached_property
from heapq import heappop, heappush, nsmallest
from itertools import product
from math import dist, inf

from maps.art import Point
from renderer.layout.land import Land
from renderer.primitives.geometry import Box, Path, corners_cut, evenly

Cell = tuple[int, int]

_CELL = 8
_MOST_SHORE_POINTS, _MOST_STRAIGHT_TRIES = 70, 30
# Shorter, and its two dots would run together.
_SHORTEST = 16
# What a cell costs, where open sea costs 1.
_COAST, _ANOTHER_LANE, _LAND, _BADGE = 2.5, 2, 12, 30
# For a whole map. After that its lanes go straight.
_MOST_CELLS_SEARCHED = 150_000
_MOVES = [(dx, dy, dist((0, 0), (dx, dy))) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class LaneRouter:
    def __init__(self, land: Land, badges: Mapping[str, Box]) -> None:
        self._land = land
        self._badges = badges
        self._costs: dict[Cell, float] = {}
        self._budget = _MOST_CELLS_SEARCHED

    def strokes(self, origin: str, target: str) -> list[Path]:
        """Straight if that crosses nothing, round the back of the board, or else round the land."""
        starts, ends = self._shore(origin), self._shore(target)
        nearest = nsmallest(
            _MOST_STRAIGHT_TRIES,
            product(starts, ends),
            key=lambda pair: length if (length := dist(*pair)) >= _SHORTEST else inf,
        )
        (start, end), width = nearest[0], self._land.size[0]
        if abs(start[0] - end[0]) > width * 0.6:
            return self._round_the_back(starts, ends, westward=start[0] < end[0])
        straight = next((pair for pair in nearest if self._is_clear(pair, origin, target)), None)
        return [straight or self._detour(starts, ends, end) or (start, end)]

    def _round_the_back(self, starts: Path, ends: Path, westward: bool) -> list[Path]:
        start, end = (min(starts), max(ends)) if westward else (max(starts), min(ends))
        y, width = (start[1] + end[1]) / 2, self._land.size[0]
        return [(start, (0 if westward else width, y)), ((width if westward else 0, y), end)]

    @cached_property
    def _under_badges(self) -> set[Cell]:
        return {
            (x, y)
            for box in self._badges.values()
            for x in range(int(box.left) // _CELL, int(box.right) // _CELL + 1)
            for y in range(int(box.top) // _CELL, int(box.bottom) // _CELL + 1)
        }

    def _shore(self, name: str) -> Path:
        rim = self._land.rim(name)
        shown = [point for point in rim if _cell(point) not in self._under_badges] or rim
        return shown[:: len(shown) // _MOST_SHORE_POINTS + 1] or [self._badges[name].centre]

    def _is_clear(self, line: Path, *ends: str) -> bool:
        return all(
            self._land.owner(*point) in (None, *ends) and _cell(point) not in self._under_badges
            for point in evenly(line, 4)
        )

    def _cost(self, cell: Cell) -> float:
        if (cost := self._costs.get(cell)) is None:
            (x, y), owner, (width, height) = _middle(cell), self._land.owner, self._land.size
            if not (0 < x < width and 0 < y < height):
                cost = inf
            elif cell in self._under_badges:
                cost = _BADGE
            elif owner(x, y):
                cost = _LAND
            else:
                coast = any(owner(x + dx * 13, y + dy * 13) for dx, dy, _ in _MOVES)
                cost = _COAST if coast else 1
            self._costs[cell] = cost
        return cost

    def _detour(self, starts: Path, ends: Path, towards: Point) -> Path | None:
        """By A*, on a coarse grid."""
        sources, goals = {_cell(p): p for p in starts}, {_cell(p): p for p in ends}
        aim = _cell(towards)
        queue = sorted((dist(cell, aim), 0.0, cell, cell) for cell in sources)
        came_from: dict[Cell, Cell] = {}
        while queue and self._budget > 0:
            _, spent, cell, before = heappop(queue)
            if cell in came_from:
                continue
            came_from[cell] = before
            self._budget -= 1
            if cell in goals:
                way = [cell]
                while came_from[way[-1]] != way[-1]:
                    way.append(came_from[way[-1]])
                for x, y in way:
                    for beside in ((x + dx, y + dy) for dx, dy, _ in _MOVES):
                        self._costs[beside] = max(self._cost(beside), _ANOTHER_LANE)
                points = [sources[way[-1]], *map(_middle, way[-3:1:-2]), goals[cell]]
                return evenly(corners_cut(evenly(points, 28)), 28)
            for dx, dy, length in _MOVES:
                if (onward := (cell[0] + dx, cell[1] + dy)) not in came_from:
                    total = spent + length * self._cost(onward)
                    heappush(queue, (total + dist(onward, aim), total, onward, cell))
        return None


def _cell(point: Point) -> Cell:
    return int(point[0]) // _CELL, int(point[1]) // _CELL


def _middle(cell: Cell) -> Point:
    return (cell[0] + 0.5) * _CELL, (cell[1] + 0.5) * _CELL
