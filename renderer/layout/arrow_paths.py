"""Joins a scene's arrows into as few lines as tell the same story, and finds their curves."""

from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile
from math import atan2, cos, dist, inf, sin
from typing import NamedTuple

from maps.art import Point
from maps.graph import breadth_first
from renderer.layout.board_layout import Layout
from renderer.primitives.geometry import Box, Path, circle, corners_cut, evenly, heading
from renderer.scene import Arrow, Scene

# In badge heights: the longest head, and how much of an arrow must show for it to be noticed.
HEAD_LENGTH, _LEAST_SEEN = 0.66, 1.8
# How much further to either side an arrow may bow than it would like, in badge heights.
_DETOURS = (0, -0.5, 0.5, -1, 1, -1.5, 1.5, -2.2, 2.2)
_STEPS = 16


class ArrowLine(NamedTuple):
    stops: list[str]
    side: str
    kind: str


def arrow_lines(scene: Scene) -> list[ArrowLine]:
    """An attack that goes on from where one of its side's ended is part of the same campaign."""
    lines: list[ArrowLine] = []
    for arrow in scene.arrows:
        for stops, side, kind in reversed(lines):
            goes_on = (stops[-1], side, kind) == (arrow.origin, arrow.side, arrow.kind)
            if goes_on and kind == "attack" and arrow.target not in stops:
                stops.append(arrow.target)
                break
        else:
            lines.append(ArrowLine(_stops(scene, arrow), arrow.side, arrow.kind))
    return lines


def _stops(scene: Scene, arrow: Arrow) -> list[str]:
    """A long move goes the shortest way over its side's land, or land that may have been its."""
    if arrow.kind != "attack":
        own = {name for name, holding in scene.holdings.items() if holding.side == arrow.side}
        taken = {name for name, holding in scene.holdings.items() if holding.changed_hands}
        if way := _way(scene, arrow, own) or _way(scene, arrow, own | taken):
            return way
    return [arrow.origin, arrow.target]


def _way(scene: Scene, arrow: Arrow, over: set[str]) -> list[str]:
    neighbours = scene.map.board.neighbours
    ways = {arrow.origin: [arrow.origin]}
    for here, _ in breadth_first(arrow.origin, neighbours.__getitem__, neighbours.keys() - over):
        if arrow.target in neighbours[here]:
            return [*ways[here], arrow.target]
        for name in neighbours[here]:
            ways.setdefault(name, [*ways[here], name])
    return []


class ArrowPathFinder:
    """A good curve is in sight and off other land, with its head clear of names and badges."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._badges = {layout.badge_box(name, 2) for name in layout.in_view}
        self._obstacles = [*self._badges, *layout.name_boxes.values(), *layout.region_boxes]
        self._lanes = {frozenset(lane.ends): lane for lane in layout.art.lanes if lane.strokes}
        self.find = lru_cache(maxsize=1024)(self._find)
        self.through = lru_cache(maxsize=512)(self._through)
        self.crossings = lru_cache(maxsize=256)(self._crossings)

    def _crossings(self, origin: str, target: str) -> list[Point]:
        """Where a sign for their border stands: near where the land changes, clear of all else."""
        layout, spots = self._layout, []
        for curve in self.through(origin, target):
            points, size = evenly(curve, 6), layout.arrow_scale
            owners = [layout.owner_at(point) for point in points]
            left = max((n for n, owner in enumerate(owners) if owner == origin), default=0)
            came = min((n for n, o in enumerate(owners) if o == target), default=len(points) - 1)
            border = points[(left + came) // 2]
            nearby = list(filter(Box.at(border, size * 6, size * 6).overlap, self._obstacles))
            around = [border, *circle(border, size / 3)[::4], *circle(border, size * 2 / 3)[::3]]
            hidden = [sum(map(Box.at(at, size, size).overlap, nearby)) for at in around]
            costs = [
                area / size + dist(at, border) / 2 for at, area in zip(around, hidden, strict=True)
            ]
            spots.append(around[costs.index(min(costs))])
        return spots

    def _through(self, origin: str, target: str) -> list[Path]:
        """A leg that the line goes on from. It has no head, and ends under the badge."""
        if by_sea := self._by_sea(origin, target):
            return by_sea
        start, end = self._layout.badges[origin], self._layout.badges[target]
        height = self._layout.arrow_scale
        around = Box.around([(start, end)]).grown(height * 2)
        others = self._other_badges(list(filter(around.overlap, self._obstacles)), start, end)

        best: Path = (start, end)
        least = inf
        for detour in _DETOURS:
            if (cost := abs(detour) * 0.4) >= least:
                break
            curve = _curve(start, end, detour * height)
            cost += 1.5 * sum(box.holds(point) for box in others for point in curve)
            cost += self._astray(curve, origin, target)
            if cost < least:
                best, least = curve, cost
        return [best]

    def _astray(self, curve: Path, origin: str, target: str) -> float:
        """The cost of crossing a third territory, which would seem to show another border."""
        layout, others = self._layout, self._layout.board.neighbours[origin]
        if target not in others or len(others) == len(layout.badges) - 1:
            return 0
        astray = sum(layout.owner_at(point) not in (None, origin, target) for point in curve)
        return 2 * astray * dist(curve[0], curve[1]) / layout.arrow_scale

    def _by_sea(self, origin: str, target: str) -> list[Path]:
        """From badge to badge along their lane, unless that is nearly the straight line."""
        layout, lane = self._layout, self._lanes.get(frozenset((origin, target)))
        if lane is None:
            return []
        strokes = layout.strokes_of(lane)
        if lane.ends[0] != origin:
            strokes = [stroke[::-1] for stroke in reversed(strokes)]
        start, end = layout.badges[origin], layout.badges[target]
        strokes[0].insert(0, start)
        strokes[-1].append(end)
        (dx, dy), (left, top) = heading(start, end), start
        aside = max(abs((x - left) * dy - (y - top) * dx) for x, y in strokes[0])
        if len(strokes) == 1 and aside < layout.arrow_scale * 0.8:
            return []
        step = layout.arrow_scale / 5
        return [evenly(corners_cut(evenly(stroke, step * 3)), step) for stroke in strokes]

    def _other_badges(self, nearby: list[Box], start: Point, end: Point) -> list[Box]:
        badges = (box for box in nearby if box in self._badges)
        return [box for box in badges if not box.holds(start) and not box.holds(end)]

    def _find(self, origin: str, target: str, badge: Box) -> list[Path]:
        """To just short of the target's badge. Round the back of the board it is in two parts."""
        layout, height = self._layout, self._layout.badge_height
        goals: tuple[Box, ...] = (badge.grown(height / 5),)
        if (name := layout.name_boxes.get(target)) and name.overlap(goals[0].grown(height / 2)):
            goals += (name.grown(height / 6),)
        if not (by_sea := self._by_sea(origin, target)):
            return [self._clearest(layout.badges[origin], origin, target, goals)]
        *out, last = by_sea
        open_ = list(takewhile(lambda at: not any(goal.holds(at) for goal in goals), last))
        return [*out, open_ if len(open_) > 3 else self._clearest(last[0], origin, target, goals)]

    def _clearest(self, start: Point, origin: str, target: str, goals: tuple[Box, ...]) -> Path:
        end = self._layout.badges[target]
        height, length = self._layout.arrow_scale, dist(start, end)
        # Badges side by side leave no room between them, so a short arrow leaps over the gap.
        # Names are mostly under their badges, so it leaps upwards.
        leap = (height * 2.1 - length * 0.38) * heading(start, end)[0] ** 2
        rise = min(height * 1.3, max(length * 0.12, leap))
        upwards = 1 if start[0] <= end[0] else -1
        around = Box.around([(start, end)]).grown(height * 4)
        nearby = list(filter(around.overlap, self._obstacles))
        others = self._other_badges(nearby, start, end)
        best: Path = (start, end)
        least = inf
        for detour in _DETOURS:
            cost = abs(detour) * 0.2
            if cost >= least:
                break
            curve = _curve(start, end, upwards * (rise + detour * height), goals)
            cost += self._astray(curve, origin, target)
            if cost >= least:
                continue
            cost += self._fault(curve, nearby)
            # Coming out from behind a third badge, it would seem to start there.
            cost += 1.5 * any(box.holds(point) for box in others for point in curve[-9:])
            if cost < least:
                best, least = curve, cost
        return best

    def _fault(self, curve: Path, obstacles: list[Box]) -> float:
        """How badly the arrow would be hidden, which matters most at its head."""
        layout, height = self._layout, self._layout.arrow_scale
        (x, y), (dx, dy), back = curve[-1], heading(curve[-3], curve[-1]), height * HEAD_LENGTH
        head = Box.at((x - dx * back * 0.65, y - dy * back * 0.65), back * 1.1, back * 1.1)
        bounds = Box.around([curve]).grown(back)
        obstacles = list(filter(bounds.overlap, obstacles))
        off_page = head.width * head.height - head.overlap(Box(0, 0, *layout.size))
        covered: float = (sum(map(head.overlap, obstacles)) + off_page) / back**2
        seen = list(curve)
        for left, top, right, bottom in obstacles:
            seen = [p for p in seen if not (left < p[0] < right and top < p[1] < bottom)]
        step = sum(map(dist, curve, curve[1:])) / len(curve) / height
        hidden = (len(curve) - len(seen)) * step
        return 6 * covered + 1.5 * max(0, _LEAST_SEEN - len(seen) * step) + 0.15 * hidden


def _curve(start: Point, end: Point, rise: float, goals: tuple[Box, ...] = ()) -> Path:
    """Few points: corners fall on whole pixels, so many short sides would make a ragged edge."""
    (x, y), (dx, dy) = start, heading(start, end)
    half = max(1, dist(start, end) / 2)
    # Part of a circle, which however far it bows has no sharp turn to crowd the head.
    sweep = 2 * atan2(rise, half) or 0.001
    radius = half / sin(sweep)

    def at(share: float) -> Point:
        angle = sweep * (2 * share - 1)
        along, lift = half + radius * sin(angle), radius * (cos(angle) - cos(sweep))
        return x + dx * along + dy * lift, y + dy * along - dx * lift

    # It stops short of its goals. At the edge of the board there are none.
    stop = min((_entry(at, goal) for goal in goals), default=1)
    return [at(stop * step / _STEPS) for step in range(_STEPS + 1)]


def _entry(at: Callable[[float], Point], goal: Box) -> float:
    """How far along a curve it first comes into the box, or 1 if it never does."""
    step = 1 / _STEPS
    # Never the very start, so that an arrow between overlapping badges still has a direction.
    share = next((n * step for n in range(3, _STEPS) if goal.holds(at(n * step))), 1)
    for _ in range(3):
        step /= 2
        if goal.holds(at(share - step)):
            share -= step
    return share
