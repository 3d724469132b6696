"""The whole board in small, to show where a close view is."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from renderer.layout.board_layout import Layout
from renderer.primitives.canvas import Corner, Size
from renderer.primitives.colours import GOLD, INK, RGB, SEA, WHITE
from renderer.primitives.geometry import Box, View, circle
from renderer.primitives.palette import SHARED
from renderer.scene import Scene
from renderer.widgets.badges import fill_of


class Inset:
    def __init__(self, whole: Layout, room: Size) -> None:
        self._view = view = View(min(room[0] / whole.size[0], room[1] / whole.size[1]))
        self.size = round(whole.size[0] * view.scale), round(whole.size[1] * view.scale)
        self._spots = {name: view.point(at) for name, at in whole.badges.items()}
        radius = max(2, whole.badge_height * view.scale)
        discs = {n: [circle(at, radius)] for n, at in self._spots.items() if n not in whole.shapes}
        lands = {name: list(map(view.path, shapes)) for name, shapes in whole.shapes.items()}
        self._masks: dict[str, tuple[Image.Image, Corner]] = {}
        for name, shapes in (lands | discs).items():
            mask = Image.new("1", self.size)
            for shape in shapes:
                ImageDraw.Draw(mask).polygon(shape, 1)
            if box := mask.getbbox():
                self._masks[name] = mask.crop(box), box[:2]

    def draw(self, scene: Scene, window: Box, marked: Iterable[str]) -> Image.Image:
        """The window is in the whole map's pixels."""
        palette = SHARED.get()
        image = palette.blank(self.size, SEA)
        for name, (mask, corner) in self._masks.items():
            image.paste(palette.nearest(fill_of(scene, scene.holding(name)).colour), corner, mask)
        pen, line = ImageDraw.Draw(image), max(2, self.size[1] // 55)
        outline = Box.around([self._view.path(window.corners)])
        edged: tuple[tuple[RGB, int], ...] = (INK, line + 2), (WHITE, line)
        for colour, width in edged:
            pen.rectangle(outline.grown((width - line) / 2), None, palette.nearest(colour), width)
        for name in marked:
            dot = Box.at(self._spots[name], line * 5, line * 5)
            pen.ellipse(dot, palette.nearest(GOLD), palette.nearest(INK), line)
        return image
