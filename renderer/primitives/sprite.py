"""Small finished pictures that are pasted into frames, and the bounded cache that keeps them."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import NamedTuple, ParamSpec, cast

from cachetools import LRUCache, cached
from PIL import Image

from maps.art import Point
from renderer.primitives.canvas import Canvas, Corner, Size
from renderer.primitives.colours import INK, RGB
from renderer.primitives.palette import SHARED

_Arguments = ParamSpec("_Arguments")
_SOLID = [0] * 96 + [255] * 160


class Sprite(NamedTuple):
    image: Image.Image
    # None if it is a solid rectangle.
    mask: Image.Image | None = None
    # How far from where it is pasted it belongs.
    offset: Corner = (0, 0)
    # How much of its edge can be tucked under a badge without loss.
    fringe: int = 0

    @classmethod
    def of(cls, canvas: Canvas, matte: RGB = INK, offset: Corner = (0, 0)) -> "Sprite":
        """Palette pixels cannot be half see-through, so edges fade to the likeliest background."""
        if canvas.is_opaque:
            return cls(SHARED.get().match(canvas.image), None, offset)
        flat = Image.new("RGBA", canvas.size, matte)
        flat.alpha_composite(canvas.image)
        mask = canvas.image.getchannel("A").point(_SOLID, "1")
        return cls(SHARED.get().match(flat), mask if mask.getextrema()[0] == 0 else None, offset)

    @property
    def width(self) -> int:
        return self.image.width

    @property
    def height(self) -> int:
        return self.image.height

    @property
    def footprint(self) -> Size:
        return self.width - 2 * self.fringe, self.height - 2 * self.fringe

    def paste(self, frame: Image.Image, x: float = 0, y: float = 0) -> None:
        # Image.paste's checks cost more than the pixels of most sprites, and none is needed here.
        image, left, top = self.image.im, int(x) + self.offset[0], int(y) + self.offset[1]
        box = left, top, left + image.size[0], top + image.size[1]
        if self.mask is None:
            frame.im.paste(image, box)
        else:
            frame.im.paste(image, box, self.mask.im)

    def add(self, frame: Image.Image, x: int, y: int) -> None:
        """Add its pixels to the frame's, modulo 256. That is far quicker than a masked paste."""
        image, left, top = self.image.im, x + self.offset[0], y + self.offset[1]
        box = left, top, left + image.size[0], top + image.size[1]
        frame.im.paste(frame.im.crop(box).chop_add_modulo(image), box)

    def behind(self, cover: Image.Image) -> "Sprite":
        """Without the pixels that this mask of the whole picture covers."""
        mask = self.mask.copy() if self.mask else Image.new("1", self.image.size, 255)
        left, top = self.offset
        mask.paste(0, mask=cover.crop((left, top, left + self.width, top + self.height)))
        return self._replace(mask=mask)

    def centre(self, frame: Image.Image, at: Point) -> None:
        self.paste(frame, round(at[0]) - self.width // 2, round(at[1]) - self.height // 2)


def draw_row(frame: Image.Image, row: list[Sprite], x: float, middle: float, gap: int) -> float:
    """Returns where the next would start."""
    for sprite in row:
        sprite.paste(frame, x, middle - sprite.height / 2)
        x += sprite.width + gap
    return x


def sprite_cache(most_bytes: int) -> LRUCache[Hashable, Sprite]:
    # A palette and the Python objects round it outweigh the pixels of a small sprite.
    return LRUCache(most_bytes, lambda s: 3500 + s.width * s.height * (2 if s.mask else 1))


_SMALL_THINGS, _LOCK = sprite_cache(16_000_000), Lock()


def cached_sprite(draw: Callable[_Arguments, Sprite]) -> Callable[_Arguments, Sprite]:
    keep = cached(
        _SMALL_THINGS, lambda *args, **named: (draw, SHARED.get(), args, *named.items()), _LOCK
    )
    return cast(Callable[_Arguments, Sprite], keep(draw))
