"""Frames are built in palette mode: one byte a pixel is what makes them quick to paste and pack."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import repeat
from math import dist, inf

from PIL import Image

from renderer.primitives.colours import (
    FILLS,
    GAIN,
    GOLD,
    INK,
    LIME,
    LOSS,
    MAGENTA,
    MOSS,
    MUTED,
    PANEL,
    RGB,
    SEA,
    SIDES,
    WHITE,
    mix,
)

# Never a colour, so that a GIF can use it for "as in the frame before".
SPARE_INDEX = 255
# Pillow matches colours on six bits a channel, so closer entries could be taken for each other.
_LEAST_GAP = 11


class Palette:
    def __init__(self, colours: Iterable[RGB]) -> None:
        self.colours = tuple(colours)
        self._channels = bytes(channel for colour in self.colours for channel in colour)
        self._matcher = Image.new("P", (1, 1))
        self._matcher.putpalette(self._channels)
        # Pillow sets up its matching table on first use, which two threads must not do at once.
        self.match(Image.new("RGB", (1, 1)))

    def match(self, image: Image.Image) -> Image.Image:
        return image.convert("RGB").quantize(palette=self._matcher, dither=Image.Dither.NONE)

    def nearest(self, colour: RGB) -> int:
        return min(range(len(self.colours)), key=lambda index: dist(colour, self.colours[index]))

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
            elif (gap := min(gap, *map(dist, repeat(colour), colours[checked:]))) >= _LEAST_GAP:
                heappush(claims, (-wanted[colour] * gap**2, colour, len(colours), gap))
        return Palette(colours)


def _shades(fill: RGB) -> list[RGB]:
    return [*(mix(fill, INK, share) for share in (0.15, 0.45, 0.62)), mix(fill, WHITE, 0.5)]


def _shared_colours() -> list[RGB]:
    fills = [*SIDES.values(), MOSS, FILLS["empty"], FILLS["fog"]]
    colours = [INK, SEA, PANEL, WHITE, MUTED, GOLD, GAIN, LOSS, LIME, MAGENTA, *fills]
    # The steps between them are what smooths edges and shades borders.
    steps = [mix(INK, WHITE, step / 4) for step in range(1, 4)]
    steps += [mix(PANEL, MUTED, step / 4) for step in range(1, 4)]
    steps += [shade for fill in fills for shade in _shades(fill)]
    for accent in (GOLD, GAIN, LOSS, LIME):
        steps += [mix(accent, INK, 0.33), mix(accent, INK, 0.66), mix(accent, WHITE, 0.5)]
    steps.append(mix(MAGENTA, INK, 0.5))
    for step in steps:
        if all(dist(step, colour) >= _LEAST_GAP for colour in colours):
            colours.append(step)
    return colours


_COMMON = Palette(_shared_colours())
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
    shades = {shade: 1 for colour in missing for shade in _shades(colour)}
    return _COMMON.extended(shades | dict.fromkeys(missing, 10_000))
