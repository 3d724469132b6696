"""Where the view of the regions puts its labels, and the crossings from one region to the next."""

from functools import cache
from itertools import chain
from math import dist
from statistics import fmean
from typing import NamedTuple

from maps.art import Point
from renderer.layout.board_layout import BonusLabel, Layout, bonus_label
from renderer.layout.land import Land
from renderer.primitives.geometry import Box, Path, evenly, heading, length_of

# More would hide the map.
_MOST_CROSSINGS, _MOST_LABELS = 250, 60
# The size of a label's text, by the most regions that it will do for.
_LABEL_SIZES = {7: 42, 10: 36, 16: 30, _MOST_LABELS: 20}
_GRID = 16


class Crossing(NamedTuple):
    at: Point
    direction: Point
    one_way: bool


class RegionsLayout:
    def __init__(self, whole: Layout) -> None:
        self._whole, self._land = whole, Land(whole.shapes, whole.size)
        self._badges = {name: whole.badge_box(name, 1.8) for name in whole.badges}
        self.entrances = dict.fromkeys(chain(*whole.board.entrances.values()))
        self.crossings = self._crossings()
        self.labels = self._labels()
        # From each label that stands well off its region, to the region.
        self.pointers = {r: line for r in self.labels if (line := self._pointer(r))}
        # It takes megabytes, and a layout is kept as long as its board.
        del self._land

    def _crossings(self) -> list[Crossing]:
        board = self._whole.board
        borders = [
            (name, other)
            for name, other in board.borders()
            if board.region_of.get(name) != board.region_of.get(other)
            and (name < other or name not in board.neighbours[other])
        ]
        if len(borders) > _MOST_CROSSINGS:
            return []
        return [
            Crossing(at, direction, origin not in board.neighbours[target])
            for origin, target in borders
            for at, direction in self._ways_across(origin, target)
        ]

    def _ways_across(self, origin: str, target: str) -> list[tuple[Point, Point]]:
        """Along their lane, across their frontier, or along the line between their badges."""
        whole, pair = self._whole, frozenset((origin, target))
        if lane := next((x for x in whole.art.lanes if {*x.ends} == pair and x.strokes), None):
            way = 1 if lane.ends[0] == origin else -1
            return [self._open_middle(stroke[::way]) for stroke in whole.strokes_of(lane)]
        if lines := self._land.frontiers.get(pair):
            (x, y), (dx, dy) = self._open_middle(max(lines, key=length_of))
            leads_in = self._land.owner(x + dy * 8, y - dx * 8) == target
            return [((x, y), (dy, -dx) if leads_in else (-dy, dx))]
        return [self._open_middle((whole.badges[origin], whole.badges[target]))]

    def _pointer(self, region: str) -> Path | None:
        whole, box = self._whole, self.labels[region].box
        names = whole.board.regions[region].territories
        own = [at for name in names for at in self._land.rim(name) or [whole.badges[name]]]
        on_own_land = self._land.owner(*box.centre) in names
        if on_own_land or not whole.has_shapes or any(map(box.grown(12).holds, own)):
            return None
        return box.centre, min(own, key=lambda at: dist(at, box.centre))

    def _open_middle(self, line: Path) -> tuple[Point, Point]:
        """The point nearest its middle that no badge hides, and its direction there."""
        points, around = evenly(line, 5), Box.around([line]).grown(20)
        badges = [box.grown(12) for box in self._badges.values() if box.overlap(around)]
        index = min(
            range(len(points)),
            key=lambda n: (any(box.holds(points[n]) for box in badges), abs(n - len(points) // 2)),
        )
        stretch = points[max(0, index - 4) : index + 5]
        return points[index], heading(stretch[0], stretch[-1])

    def _labels(self) -> dict[str, BonusLabel]:
        whole, regions = self._whole, self._whole.board.regions
        size = next((size for most, size in _LABEL_SIZES.items() if len(regions) <= most), 0)
        taken = [Box.at(each.at, whole.arrow_scale, whole.arrow_scale) for each in self.crossings]
        for name, box in self._badges.items():
            if name not in self.entrances:
                taken += [Box.at(box.centre, box.height, box.height)] * 2
            else:
                taken += [box, box, box, whole.label_boxes.get(name, box)]
        labels = {}
        # The smallest regions have the least choice, so they choose first.
        for name in sorted(regions if size else (), key=lambda r: len(regions[r].territories)):
            if regions[name].territories:
                labels[name] = self._label(name, size, taken)
                taken += [labels[name].box.grown(6)] * 4
        return labels

    def _label(self, region: str, size: int, taken: list[Box]) -> BonusLabel:
        """Near the middle of the region, on its own land or the sea, where it hides least."""
        whole, board = self._whole, self._whole.board
        text = whole.region_title(region)
        label = bonus_label(text, size, size * 7)
        width, height = label.box.width, label.box.height
        spots = [whole.badges[name] for name in board.regions[region].territories]
        middle = fmean(x for x, _ in spots), fmean(y for _, y in spots)
        area = Box.around([spots]).grown(width * 0.7)
        nearby = list(filter(area.grown(width).overlap, taken))

        @cache
        def level_with(top: float) -> list[Box]:
            return [box for box in nearby if box.top < top + height and top < box.bottom]

        def cost(box: Box) -> float:
            x, y = box.centre
            owners = [
                self._land.owner(x + width * across, y + height * down)
                for across in (-0.45, -0.2, 0, 0.2, 0.45)
                for down in (-0.4, 0.4)
            ]
            foreign = sum(bool(name and board.region_of.get(name) != region) for name in owners)
            adrift = min(dist((x, y), spot) for spot in spots[:40]) + dist((x, y), middle) / 2
            return sum(map(box.overlap, level_with(box.top))) / 6 + foreign * 90 + adrift

        across = range(max(4, int(area.left - width / 2)), int(area.right - width / 2), _GRID)
        down = range(max(4, int(area.top)), int(area.bottom), _GRID)
        corners = {
            (min(x, whole.size[0] - width - 4), min(y, whole.size[1] - height - 4))
            for x in across[:: len(across) // 30 + 1] or [4]
            for y in down[:: len(down) // 30 + 1] or [4]
        }
        boxes = (Box(x, y, x + width, y + height) for x, y in sorted(corners))
        return label._replace(box=min(boxes, key=cost))
