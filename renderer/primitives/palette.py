"""Frames are built in palette mode: one byte a pixel is what makes them quick to paste and pack."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import repeat
from math import dist, inf

from PIL import Image

from renderer.primitives.colours import LEAST_GAP, RGB, common_colours, shades

# Never a colour, so that a GIF can use it for "as in the frame before".
SPARE_INDEX = 255


class Palette:
    def __init__(self, colours: Iterable[RGB]) -> None:
        self.colours = tuple(colours)
        self._indices: dict[RGB, int] = {}
        self._channels = bytes(channel for colour in self.colours for channel in colour)
        self._matcher = Image.new("P", (1, 1))
        self._matcher.putpalette(self._channels)
        # Pillow sets up its matching table on first use, which two threads must not do at once.
        self.match(Image.new("RGB", (1, 1)))

    def match(self, image: Image.Image) -> Image.Image:
        return image.convert("RGB").quantize(palette=self._matcher, dither=Image.Dither.NONE)

    def nearest(self, colour: RGB) -> int:
        if (index := self._indices.get(colour)) is None:
            index = min(range(len(self.colours)), key=lambda n: dist(colour, self.colours[n]))
            self._indices[colour] = index
        return index

    def blank(self, size: tuple[int, int], colour: RGB) -> Image.Image:
        image = Image.new("P", size, self.colours.index(colour))
        image.putpalette(self._channels)
        return image

    def extended(self, wanted: Mapping[RGB, int]) -> "Palette":
        """Fill the free entries with the colours whose absence would show most, by pixel count."""
        colours = list(self.colours)
        # A colour's claim only falls as others are added, so only the strongest needs rechecking.
        claims = [(-inf, colour, 0, inf) for colour in wanted]
        heapify(claims)
        while claims and len(colours) < SPARE_INDEX:
            _, colour, checked, gap = heappop(claims)
            if checked == len(colours):
                colours.append(colour)
            elif (gap := min(gap, *map(dist, repeat(colour), colours[checked:]))) >= LEAST_GAP:
                heappush(claims, (-wanted[colour] * gap**2, colour, len(colours), gap))
        return Palette(colours)


_COMMON = Palette(common_colours())
# A board's palette starts with these, so one badge serves all boards.
SHARED = ContextVar("shared palette", default=_COMMON)


@contextmanager
def using_colours(colours: Iterable[RGB]) -> Iterator[None]:
    """Add a game's colours to the shared palette, for what this thread draws meanwhile."""
    before = SHARED.set(_common_with(frozenset(colours).difference(_COMMON.colours)))
    try:
        yield
    finally:
        SHARED.reset(before)


@lru_cache(maxsize=32)
def _common_with(missing: frozenset[RGB]) -> Palette:
    wanted = {shade: 1 for colour in missing for shade in shades(colour)}
    return _COMMON.extended(wanted | dict.fromkeys(missing, 10_000))
