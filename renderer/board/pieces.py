"""Everything that stands on the land: arrows, names, marks and badges."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image

from maps.art import Point
from renderer.layout.arrow_paths import ArrowPathFinder, arrow_lines
from renderer.layout.board_layout import Layout
from renderer.primitives.canvas import Size
from renderer.primitives.colours import GOLD, INK, MUTED, WHITE
from renderer.primitives.geometry import Box
from renderer.primitives.palette import SHARED
from renderer.primitives.sprite import Sprite
from renderer.scene import Holding, Scene
from renderer.widgets.arrows import draw_arrow
from renderer.widgets.badges import badge_of, chip, marks_of
from renderer.widgets.names import name_on_land, offered_halo, offered_name
from renderer.widgets.peace import peace_sign

# With more lines than this, all are drawn slimmer.
_FEW_LINES = 8


class Pieces:
    """Each method draws on a frame whose board starts `above` pixels down."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._placer = _MarkPlacer(layout)
        self._arrow_paths = ArrowPathFinder(layout)
        self._feet = {name: _foot_on_page(layout, name) for name in layout.in_view}
        self._plain_names: dict[str, Sprite] = {}

    def draw(
        self, frame: Image.Image, scene: Scene, above: int, labels: Iterable[Sprite] = ()
    ) -> None:
        """`labels` go over the arrows. Badges go last, so that nothing ever covers a count."""
        badges = {name: self._badge(scene, name) for name in self._feet}
        keep_off = self._draw_arrows(frame, scene, above, badges)
        for label in labels:
            label.paste(frame, 0, above)
        for ends in scene.at_peace:
            for x, y in self._arrow_paths.crossings(*ends) if badges.keys() & ends else ():
                sign = peace_sign(self._layout.arrow_scale)
                if sign.height / 2 <= y <= self._layout.size[1] - sign.height / 2:
                    sign.centre(frame, (x, y + above))
        for name in scene.offered:
            if name in badges:
                box = self._box(name, badges[name])
                size, thickness = (int(box.width), int(box.height)), self._layout.arrow_scale // 7
                offered_halo(size, thickness).centre(frame, (box.centre[0], box.centre[1] + above))
        self.draw_names(frame, scene, above, self._layout.labels)
        for name, badge in badges.items():
            if marks := self._marks(scene, name):
                sizes = tuple(mark.footprint for mark in marks)
                box = self._box(name, badge)
                spots = self._placer.place(name, box, sizes, keep_off.get(name, ()))
                for mark, (x, y) in zip(marks, spots, strict=True):
                    mark.centre(frame, (x, y + above))
        self.draw_badges(frame, badges, above)

    def draw_badges(
        self, frame: Image.Image, badges: Mapping[str, Sprite | None], above: int
    ) -> None:
        for name, badge in badges.items():
            if badge:
                x, y = self._feet[name]
                badge.paste(frame, x - badge.width // 2, y - badge.height + above)

    def draw_names(
        self, frame: Image.Image, scene: Scene, above: int, names: Collection[str]
    ) -> None:
        layout = self._layout
        for name in names:
            if name not in scene.offered:
                self._name(name, scene.holding(name)).paste(frame, 0, above)
        for name in scene.offered:
            if name in names:
                (x, y), text, size = layout.labels[name]
                offered_name(text, size).centre(frame, (x, y + above))

    def _name(self, name: str, holding: Holding) -> Sprite:
        layout = self._layout
        empty = holding.side is None and not holding.hidden
        pale = empty and layout.has_land(name) and not layout.is_dimmed(name)
        if not pale and name in self._plain_names:
            return self._plain_names[name]
        (x, y), text, size = layout.labels[name]
        sprite = name_on_land(text, size, INK if pale else layout.label_ink, layout.shades)
        corner = round(x) - sprite.width // 2, round(y) - sprite.height // 2
        sprite = sprite._replace(offset=corner)
        return sprite if pale else self._plain_names.setdefault(name, sprite)

    def _badge(self, scene: Scene, name: str) -> Sprite | None:
        layout = self._layout
        solid, grows = not layout.has_land(name), name not in layout.cramped
        return badge_of(scene, scene.holding(name), layout.badge_heights[name], solid, grows)

    def _box(self, name: str, badge: Sprite | None) -> Box:
        """Badges of every size stand on the same foot, just above the name."""
        least = self._layout.badge_heights[name]
        width, height = badge.image.size if badge else (least, least)
        x, y = self._feet.get(name) or self._layout.badges[name]
        return Box(x - width // 2, y - height, x - width // 2 + width, y)

    def _draw_arrows(
        self, frame: Image.Image, scene: Scene, above: int, badges: dict[str, Sprite | None]
    ) -> dict[str, tuple[Box, ...]]:
        """Returns the parts that each territory's marks should keep off."""
        layout, lines = self._layout, arrow_lines(scene)
        scale = layout.arrow_scale if len(lines) <= _FEW_LINES else layout.arrow_scale * 4 // 5
        keep_off: dict[str, tuple[Box, ...]] = {}
        for stops, side, kind in lines:
            if not any(stop in badges for stop in stops):
                continue
            goal = self._box(stops[-1], badges.get(stops[-1]))
            legs = [self._arrow_paths.through(*leg) for leg in pairwise(stops[:-1])]
            legs.append(self._arrow_paths.find(stops[-2], stops[-1], goal))
            head = draw_arrow(frame, above, kind, scene.style(side), legs, scale)
            for (origin, target), curves in zip(pairwise(stops), legs, strict=True):
                for name, points in ((origin, curves[0][1:8:2]), (target, curves[-1][-8::2])):
                    shaft = [Box.at(point, scale / 2, scale / 2) for point in points]
                    keep_off[name] = (*keep_off.get(name, ()), head, *shaft)
        if lines:
            # An arrow to somewhere out of view runs on over the bands.
            ink = SHARED.get().colours.index(INK)
            frame.paste(ink, (0, 0, frame.width, above))
            frame.paste(ink, (0, above + layout.size[1], *frame.size))
        return keep_off

    def _marks(self, scene: Scene, name: str) -> list[Sprite]:
        layout = self._layout
        marks = marks_of(scene, scene.holding(name), layout.badge_height)
        if layout.focus:
            ink, paper = (INK, WHITE) if name in layout.focus else (MUTED, INK)
            ink, paper = (INK, GOLD) if name in layout.bordering else (ink, paper)
            height = max(16, round(layout.badge_height * 0.62))
            marks.insert(0, chip(f"t{layout.board.numbers[name]}", height, ink, paper))
        return marks


def _foot_on_page(layout: Layout, name: str) -> Point:
    """Nudge in a badge that the edge of the picture would cut."""
    box, (width, height) = layout.badge_box(name), layout.size
    x = min(max(box.centre[0], box.width / 2), width - box.width / 2)
    return round(x), round(min(max(box.bottom, box.height * 1.2), height))


class _MarkPlacer:
    """Finds room round a badge for its icons, gains and losses."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._obstacles = cache(self._find_obstacles)
        self.place = lru_cache(maxsize=4096)(self._place)

    def _place(
        self, name: str, badge: Box, sizes: tuple[Size, ...], arrows: tuple[Box, ...]
    ) -> list[Point]:
        """The middle of each mark: against the badge, wherever it hides least."""
        layout = self._layout
        x, y = badge.centre
        page, taken, spots = Box(0, 0, *layout.size), [*self._obstacles(name), *arrows * 2], []
        for width, height in sizes:
            beside, above = (badge.width + width) / 2, (badge.height + height) / 2
            corner = max(badge.width / 2 - width / 4, width / 2)
            offsets = [(corner, -above), (-corner, -above), (beside, 0), (-beside, 0), (0, -above)]
            offsets += [(corner, above), (-corner, above), (beside, -above), (-beside, -above)]
            best, least = Box.at((x, y), width, height), float("inf")
            for across, down in offsets:
                box = Box.at((x + across, y + down), width, height)
                hidden = sum(map(box.overlap, taken)) + 3 * (width * height - box.overlap(page))
                if hidden < least:
                    best, least = box, hidden
                if hidden < 1:
                    break
            # Counted thrice: better to hide part of a name than another mark.
            taken += [best] * 3
            spots.append(best.centre)
        return spots

    def _find_obstacles(self, name: str) -> list[Box]:
        layout = self._layout
        badges = [layout.badge_box(other, 2.6) for other in layout.in_view if other != name]
        names = list(layout.label_boxes.values())
        boxes = [*badges * 2, *names * 2, *layout.signs, *layout.region_boxes]
        around = layout.badge_box(name).grown(layout.badge_height * 1.5)
        return [box for box in boxes if box.overlap(around)]
