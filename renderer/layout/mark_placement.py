"""Finds room round a badge for its icons, gains and losses."""

from functools import cache, lru_cache

from maps.art import Point
from renderer.layout.board_layout import Layout
from renderer.primitives.canvas import Size
from renderer.primitives.geometry import Box


class MarkPlacer:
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
        boxes = [
            *badges,
            *badges,
            *layout.label_boxes.values(),
            *layout.label_boxes.values(),
            *layout.signs,
        ]
        boxes += [label.box for label in layout.region_names.values()]
        boxes += [label.box for label in layout.bonus_labels.values()]
        around = layout.badge_box(name).grown(layout.badge_height * 1.5)
        return [box for box in boxes if box.overlap(around)]
