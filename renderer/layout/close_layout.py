"""The part of a board that a close view shows, with names large enough for a phone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, dist
from statistics import median

from maps.art import Point
from renderer.layout.board_layout import BonusLabel, Layout
from renderer.layout.name_placement import NamePlacer, ways_to_write
from renderer.primitives.fonts import CAP_HEIGHT, Name
from renderer.primitives.geometry import Box, View

# The width of the narrowest picture, to which every other size in a close view is in proportion.
CLOSE_WIDTH = 800
# Capitals are nine pixels high where the picture is 400 wide.
NAME_SIZE = ceil(9 / CAP_HEIGHT * CLOSE_WIDTH / 400)
_BADGE_HEIGHT, _ASPECT = 38, 0.54
# A window is this many territories wide, or by these steps wider if that takes in all it is about.
_TERRITORIES_ACROSS, _STEPS = 6.6, (1, 1.25)
_NARROWEST, _WIDEST = 320, 1120
# Kept in view on every side of its subject, as a share of its width.
_SURROUNDINGS = 0.19


@dataclass(frozen=True, eq=False)
class CloseLayout(Layout):
    whole: Layout = field(kw_only=True)
    # In the whole map's pixels.
    window: Box = Box(0, 0, 0, 0)  # noqa: RUF009
    # Those of the territories in view that are sure of a name.
    wanted: tuple[str, ...] = ()

    is_crowded = _is_numbered = False
    shades = 8

    @property
    def scale(self) -> float:
        return self.size[0] / CLOSE_WIDTH

    def owner_at(self, point: Point) -> str | None:
        shrink, (left, top, _, _) = self.window.width / self.size[0], self.window
        return self.whole.owner_at((left + point[0] * shrink, top + point[1] * shrink))

    @cached_property
    def in_view(self) -> tuple[str, ...]:
        page = Box(0, 0, *self.size).grown(-self.badge_height * 0.4)
        return tuple(n for n, at in self.badges.items() if page.holds(at) or n in self.wanted)

    @cached_property
    def labels(self) -> dict[str, Name]:
        """Those wanted have the first choice of room, and then their neighbours."""
        size = ceil(NAME_SIZE * self.scale)
        badges = {name: self.badge_box(name, 1.8) for name in self.in_view}
        placer = NamePlacer(badges, Box(0, 0, *self.size), size * 10)
        for name in self.wanted:
            placer.place(name, ways_to_write(self.title(name), size), must=True, margin=size / 5)
        beside = {other for name in self.wanted for other in self.board.neighbours[name]}
        for name in sorted(self.in_view, key=lambda name: name not in beside):
            if name not in placer.placed:
                label = self.art.plots[name].label
                shorter = self.short_title(name, label.text if label else None)
                wordings = [*ways_to_write(self.title(name), size), *ways_to_write(shorter, size)]
                placer.place(name, list(dict.fromkeys(wordings)), must=False)
        return placer.placed

    @cached_property
    def region_names(self) -> dict[str, Name]:
        return {}

    @cached_property
    def bonus_labels(self) -> dict[str, BonusLabel]:
        return {}


class Windows:
    """Chooses what a board's close views show."""

    def __init__(self, whole: Layout) -> None:
        self._whole = whole
        spots = list(whole.badges.values())
        sample = spots[:: len(spots) // 60 + 1]
        apart = median(min(dist(a, b) for b in spots if b is not a) for a in sample)
        least = min(max(round(apart * _TERRITORIES_ACROSS / 80) * 80, _NARROWEST), _WIDEST)
        self._widths = sorted({min(int(least * step), _WIDEST, whole.size[0]) for step in _STEPS})

    def layout(self, focus: Sequence[str], offered: Sequence[str]) -> CloseLayout:
        """As close as holds all of the focus, and then as much as it can of what is offered."""
        whole, names = self._whole, list(dict.fromkeys([*focus, *offered]))

        first = max(1, len(set(focus)))

        def missed(width: int) -> tuple[int, bool]:
            held = self._around(names, first, width)[1]
            return sum(name not in held for name in focus), len(held) < len(names)

        width = min(self._widths, key=missed)
        # What they border comes next, so that the window does not end just short of an enemy.
        beside = [other for name in names[:3] for other in whole.board.neighbours[name][:8]]
        window, _ = self._around([*names, *beside], first, width)
        zoom = max(1, CLOSE_WIDTH / width)
        size = round(window.width * zoom), round(window.height * zoom)
        x, y = (whole.view.x - window.left) * zoom, (whole.view.y - window.top) * zoom
        return CloseLayout(
            whole.board,
            whole.art,
            View(whole.view.scale * zoom, x, y),
            size,
            round(_BADGE_HEIGHT * (size[0] / CLOSE_WIDTH) ** 0.7),
            {},
            whole=whole,
            window=window,
            wanted=tuple(name for name in names if self._shows(window, name)),
        )

    def _room_for(self, name: str, width: int, least: float = 0) -> Box:
        """A badge and its name, as far as they are on the board."""
        (x, y), (right, bottom) = self._whole.badges[name], self._whole.size
        side, up, down = (width * max(least, share) for share in (0.1, 0.06, 0.1))
        return Box(max(0, x - side), max(0, y - up), min(right, x + side), min(bottom, y + down))

    def _shows(self, window: Box, name: str) -> bool:
        """Near the edge will do, where that is the edge of the board."""
        room = self._room_for(name, int(window.width * 0.6))
        return all(map(window.grown(1).holds, room.corners))

    def _around(self, names: Sequence[str], first: int, width: int) -> tuple[Box, set[str]]:
        """A window on each in turn that still fits. After the `first` so many it takes in the
        surroundings of the very first, which the rest would otherwise push to the edge."""
        across, down = self._whole.size
        height = min(down, round(width * _ASPECT))
        rooms = [(name, self._room_for(name, width)) for name in names]
        rooms.insert(first, (names[0], self._room_for(names[0], width, _SURROUNDINGS)))
        box, held = rooms[0][1], {names[0]}
        for name, room in rooms[1:]:
            wider = Box.around([box.corners, room.corners])
            if wider.width <= width and wider.height <= height:
                box = wider
                held.add(name)
        left = round(min(max(box.centre[0] - width / 2, 0), across - width))
        top = round(min(max(box.centre[1] - height / 2, 0), down - height))
        return Box(left, top, left + width, top + height), held
