"""Smooth-edged drawing, which Pillow does not do by itself."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from maps.art import Point
from renderer.primitives.colours import RGB, RGBA
from renderer.primitives.fonts import CAP_HEIGHT, font, width_of
from renderer.primitives.geometry import Box, Path, View

Size = tuple[int, int]
Corner = tuple[int, int]

_PATCH = 128


def closed(shapes: Sequence[Path]) -> list[Path]:
    return [[*shape, shape[0]] for shape in shapes if shape]


def coverage(
    size: Size, shapes: Sequence[Path] = (), lines: Sequence[Path] = (), width: float = 0
) -> tuple[Image.Image, Corner] | None:
    """How much of each pixel the shapes and lines cover, in the part of an image they touch."""
    if not any(shapes) and not any(lines):
        return None
    box = Box.around([*shapes, *lines]).grown(width / 2 + 1).pixels(size)
    if box is None:
        return None
    left, top, right, bottom = box
    fine = 3 if (right - left) * (bottom - top) < 60_000 else 2
    mask = Image.new("L", ((right - left) * fine, (bottom - top) * fine))
    pen, view = ImageDraw.Draw(mask), View(fine, -left * fine, -top * fine)
    for shape in shapes:
        if len(shape) > 2:
            pen.polygon(view.path(shape), 255)
    thickness = min(2000, max(1, round(width * fine)))
    radius = (thickness - 1) / 2
    # A set, because neighbours' outlines share most of their corners.
    joints: set[Point] = set()
    for line in lines:
        points = view.path(line)
        if len(points) > 1:
            pen.line(points, 255, thickness)
        if thickness > 3:
            joints.update(points)
    for x, y in joints:
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    return mask.reduce(fine), (left, top)


def _inked_parts(mask: Image.Image) -> Iterator[tuple[Image.Image, Corner]]:
    """A long line's mask is nearly all blank, and blending a blank pixel costs as much as any."""
    if mask.width * mask.height < 2 * _PATCH**2:
        yield mask, (0, 0)
        return
    for y in range(0, mask.height, _PATCH):
        for x in range(0, mask.width, _PATCH):
            patch = mask.crop((x, y, x + _PATCH, y + _PATCH))
            if box := patch.getbbox():
                yield patch.crop(box), (x + box[0], y + box[1])


@lru_cache(maxsize=256)
def _opacities(alpha: int, shades: int) -> list[int]:
    return [round(level * shades / 255) * alpha // shades for level in range(256)]


class Canvas:
    """A picture in full colour, see-through unless it is given a background."""

    def __init__(
        self, size: Size, background: RGB | RGBA = (0, 0, 0, 0), shades: int = 255
    ) -> None:
        """Edges fade in this many steps. A few are enough to look smooth, and pack smaller."""
        self.shades = shades
        self.size = size
        self.box = Box(0, 0, *size)
        self.is_opaque = len(background) == 3
        self.image = Image.new("RGBA", size, background)

    def paint(self, mask: Image.Image, corner: Corner, colour: RGB | RGBA) -> None:
        alpha = colour[3] if len(colour) == 4 else 255
        if min(alpha, self.shades) < 255:
            mask = mask.point(_opacities(alpha, self.shades))
        for part, (x, y) in _inked_parts(mask):
            at = corner[0] + x, corner[1] + y
            # Pasting is several times quicker, but only blends right if one of the two is opaque.
            if alpha == 255 or self.is_opaque:
                self.image.paste(colour[:3], at, part)
            else:
                layer = Image.new("RGBA", part.size, colour)
                layer.putalpha(part)
                self.lay(layer, at)

    def lay(self, layer: Image.Image, corner: Corner) -> None:
        x, y = corner
        if -layer.width < x < self.size[0] and -layer.height < y < self.size[1]:
            self.image.alpha_composite(layer, (max(0, x), max(0, y)), (max(0, -x), max(0, -y)))

    def fill(self, shapes: Sequence[Path], colour: RGB | RGBA, grow: float = 0) -> None:
        if covered := coverage(self.size, shapes, closed(shapes) if grow else (), 2 * grow):
            self.paint(*covered, colour)

    def stroke(self, lines: Sequence[Path], colour: RGB | RGBA, width: float) -> None:
        if covered := coverage(self.size, (), lines, width):
            self.paint(*covered, colour)

    def write(
        self,
        at: Point,
        text: str,
        size: float,
        colour: RGB | RGBA,
        outline: RGB | RGBA | None = None,
        *,
        align: float = 0.5,
        angle: float = 0,
    ) -> None:
        """Write with the middle of the capitals at this height. Align 0 is left, and 1 right."""
        size = font(size).size
        lines, width = text.split("\n"), width_of(text, size)
        centre = at[0] + (0.5 - align) * width, at[1]
        across, down = int(width + size) + 2, int(size * (len(lines) + 1))
        if not Box.at(centre, across, across if angle else down).pixels(self.size):
            return
        across, down = min(across, 4000), min(down, 4000)
        for ink, edge in ((outline, max(1.2, size / 9)), (colour, 0)):
            if ink is None:
                continue
            mask = Image.new("L", (across, down))
            pen = ImageDraw.Draw(mask)
            for row, line in enumerate(lines):
                baseline = round(down / 2 + size * (row - (len(lines) - 1) / 2 + CAP_HEIGHT / 2))
                pen.text((across // 2, baseline), line, 255, font(size), "ms", stroke_width=edge)
            if angle:
                mask = mask.rotate(angle, Image.Resampling.BICUBIC, expand=True)
            corner = round(centre[0] - mask.width // 2), round(centre[1] - mask.height / 2)
            self.paint(mask, corner, ink)
