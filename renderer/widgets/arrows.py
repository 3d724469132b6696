"""Arrows for attacks, moves and threats.

They are drawn straight onto the frame: there are too many different ones to keep as sprites.
"""

from cmath import rect
from functools import lru_cache
from math import atan2, degrees, dist, radians

from PIL import Image, ImageDraw

from maps.art import Point
from renderer.layout.arrow_paths import HEAD_LENGTH
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import INK, LOSS, RGB, WHITE, mix
from renderer.primitives.geometry import Box, Path, View, arrowhead, dashed, heading, polygon
from renderer.primitives.palette import SHARED, Palette
from renderer.primitives.sprite import Sprite, cached_sprite
from renderer.styles import SideStyle

# A point on a line, the direction there, and the half-width.
_Rib = tuple[float, float, float, float, float]
# The half-width of the shaft at its tail and at its head, and the head's length, in badge heights.
_BUILDS = {
    "attack": (0.05, 0.115, HEAD_LENGTH),
    "move": (0.045, 0.045, 0.46),
    "threat": (0.08, 0.08, 0.56),
}

_ONE_WAY = polygon("0,100 56,20 17,20 17,-90 0,-90", mirrored=True)
_BOTH_WAYS = polygon("0,100 56,30 19,30 19,-30 56,-30 0,-100", mirrored=True)


def draw_arrow(
    frame: Image.Image, above: int, kind: str, side: SideStyle, legs: list[list[Path]], height: int
) -> Box:
    """One line along all the legs, with one head. Returns roughly where that is."""
    pen = ImageDraw.Draw(frame)
    tail, neck, head_length = (share * height for share in _BUILDS[kind])
    *shafts, last = (View(1, 0, above).path(curve) for leg in legs for curve in leg)
    tip = last[-1]
    while len(last) > 1 and dist(last[-1], tip) <= head_length:
        last.pop()
    dx, dy = heading(last[-1], tip)
    shafts.append([*last, (tip[0] - dx * head_length * 0.8, tip[1] - dy * head_length * 0.8)])
    if kind == "threat":
        shafts = [dash for shaft in shafts for dash in dashed(shaft, height / 4, height / 3.4)]
    spines = [_spine(shaft, neck if index else tail, neck) for index, shaft in enumerate(shafts)]
    for grow, index in _layers(side, kind, height, SHARED.get()):
        for spine in spines:
            pen.polygon(_outline(spine, grow), index)
        point = tip[0] + dx * grow * 2, tip[1] + dy * grow * 2
        pen.polygon(arrowhead(point, (dx, dy), head_length + grow * 3, 0.55), index)
    middle = tip[0] - dx * head_length / 2, tip[1] - dy * head_length / 2 - above
    return Box.at(middle, head_length * 1.2, head_length * 1.2)


@lru_cache(maxsize=256)
def _layers(side: SideStyle, kind: str, height: int, palette: Palette) -> list[tuple[float, int]]:
    """How far each layer of paint spreads past the body, and its place in the palette."""
    # After a conquest or a move both ends are the side's own colour, which would hide the arrow.
    body, edge = (side.colour, WHITE) if kind == "threat" else (WHITE, side.colour)
    body, edge = (side.arrow_colour, INK) if side.arrow_colour else (body, edge)
    rim = height / 20
    # The blends between them stand in for smoothing.
    layers: list[tuple[float, RGB]] = [
        (rim + height / 18, INK),
        (rim + 0.4, mix(INK, edge, 0.5)),
        (rim - 0.3, edge),
        (0.4, mix(edge, body, 0.5)),
        (-0.3, body),
    ]
    return [(grow, palette.nearest(colour)) for grow, colour in layers]


def _spine(path: Path, first: float, last: float) -> list[_Rib]:
    """For a line whose half-width runs from first to last."""
    final = len(path) - 1
    return [
        (
            *point,
            *heading(path[max(0, index - 1)], path[min(final, index + 1)]),
            first + (last - first) * index / max(1, final),
        )
        for index, point in enumerate(path)
    ]


def _outline(spine: list[_Rib], grow: float) -> list[Point]:
    """Grown on every side, its ends included."""
    ribs = spine.copy()
    for index, beyond in ((0, -grow), (-1, grow)):
        x, y, dx, dy, half = ribs[index]
        ribs[index] = x + dx * beyond, y + dy * beyond, dx, dy, half
    left = [(x + dy * (half + grow), y - dx * (half + grow)) for x, y, dx, dy, half in ribs]
    right = [(x - dy * (half + grow), y + dx * (half + grow)) for x, y, dx, dy, half in ribs]
    return [*left, *reversed(right)]


def crossing_sign(direction: Point, one_way: bool, height: int) -> Sprite:
    """A short arrow for a border between two regions, with a head for each way that it leads."""
    return _crossing_sign(
        round(degrees(atan2(direction[1], direction[0])) / 15) * 15, one_way, height
    )


@cached_sprite
def _crossing_sign(angle: int, one_way: bool, height: int) -> Sprite:
    size = round(height * 1.55)
    turn, middle = rect(height * 0.64, radians(angle)), complex(size, size) / 2
    outline = _ONE_WAY if one_way else _BOTH_WAYS
    shape = [(z.real, z.imag) for z in (middle + turn * complex(y, x) for x, y in outline)]
    canvas = Canvas((size, size))
    canvas.fill([shape], WHITE, height / 14)
    canvas.fill([shape], LOSS)
    return Sprite.of(canvas, WHITE)
