"""Small finished pictures that are pasted into frames, and the bounded store that keeps them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import NamedTuple, ParamSpec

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
        flat = Image.new("RGBA", canvas.size, matte)
        flat.alpha_composite(canvas.image)
        mask = canvas.image.getchannel("A").point(_SOLID, "1")
        return cls(SHARED.match(flat), mask if mask.getextrema()[0] == 0 else None, offset)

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
        self._put(frame, int(x) + self.offset[0], int(y) + self.offset[1])

    def centre(self, frame: Image.Image, at: Point) -> None:
        width, height = self.image.size
        self._put(frame, round(at[0]) - width // 2, round(at[1]) - height // 2)

    def _put(self, frame: Image.Image, x: int, y: int) -> None:
        """Past Image.paste, whose checks take longer than copying a badge does."""
        width, height = self.image.size
        box = x, y, x + width, y + height
        if self.mask is None:
            frame.im.paste(self.image.im, box)
        else:
            frame.im.paste(self.image.im, box, self.mask.im)


class SpriteStore:
    """Keeps the most recently used sprites, up to a number of bytes."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._lock = Lock()
        self.bytes_held = 0

    def find(self, key: Hashable) -> Sprite | None:
        with self._lock:
            sprite = self._sprites.get(key)
            if sprite is not None:
                self._sprites.move_to_end(key)
            return sprite

    def keep(self, key: Hashable, sprite: Sprite) -> Sprite:
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self.bytes_held += _weight(sprite)
            while self.bytes_held > self._budget:
                self.bytes_held -= _weight(self._sprites.popitem(last=False)[1])
        return sprite


def _weight(sprite: Sprite) -> int:
    # A palette and the Python objects round it outweigh the pixels of a small sprite.
    return 3500 + sprite.width * sprite.height * (2 if sprite.mask else 1)


_SMALL_THINGS = SpriteStore(16_000_000)


def stored(draw: Callable[_Arguments, Sprite]) -> Callable[_Arguments, Sprite]:
    """Draw a sprite only if the store no longer has the one for these arguments."""

    @wraps(draw)
    def fetch(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Sprite:
        key = (draw, args, *kwargs.items())
        return _SMALL_THINGS.find(key) or _SMALL_THINGS.keep(key, draw(*args, **kwargs))

    return fetch
