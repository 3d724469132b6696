"""Arrows for attacks, moves and threats.

They are drawn straight onto the frame: there are too many different ones to keep as sprites.
"""

from functools import lru_cache
from itertools import pairwise
from math import dist

from PIL import Image, ImageDraw

from maps.art import Point
from renderer.layout.arrow_paths import HEAD_LENGTH
from renderer.primitives.colours import INK, RGB, WHITE, mix
from renderer.primitives.geometry import Box, Path, View, arrowhead, between, dashed, heading
from renderer.primitives.palette import SHARED, Palette
from renderer.styles import SideStyle

# The half-width of the shaft at its tail and at its head, and the head's length, in badge heights.
_BUILDS = {
    "attack": (0.07, 0.2, HEAD_LENGTH),
    "move": (0.07, 0.07, 0.5),
    "threat": (0.09, 0.09, 0.58),
}


def draw_arrow(
    frame: Image.Image, above: int, kind: str, side: SideStyle, curves: list[Path], height: int
) -> tuple[Box, list[Box]]:
    """Returns roughly where its head and its shaft were drawn."""
    pen = ImageDraw.Draw(frame)
    tail, neck, head_length = (share * height for share in _BUILDS[kind])
    covered: list[Box] = []
    for curve in curves:
        covered += [Box.around([step]).grown(neck) for step in pairwise(curve)]
        curve = View(1, 0, above).path(curve)
        tip = curve[-1]
        shaft = [point for point in curve if dist(point, tip) > head_length] or curve[:1]
        dx, dy = heading(shaft[-1], tip)
        shaft.append((tip[0] - dx * head_length * 0.8, tip[1] - dy * head_length * 0.8))
        pieces = dashed(shaft, height / 4, height / 3.4) if kind == "threat" else [shaft]
        for grow, index in _layers(side, kind, height, SHARED.get()):
            for piece in pieces:
                pen.polygon(_thick_line(piece, tail, neck, grow), index)
            point = tip[0] + dx * grow * 2, tip[1] + dy * grow * 2
            pen.polygon(arrowhead(point, (dx, dy), head_length + grow * 3, 0.6), index)
    middle = between(tip, shaft[-1], 0.6)
    head = Box.at((middle[0], middle[1] - above), head_length * 1.2, head_length * 1.2)
    return head, covered


@lru_cache(maxsize=256)
def _layers(side: SideStyle, kind: str, height: int, palette: Palette) -> list[tuple[float, int]]:
    """How far each layer of paint spreads past the body, and its place in the palette."""
    # After a conquest or a move both ends are the side's own colour, which would hide the arrow.
    body, edge = (side.colour, WHITE) if kind == "threat" else (WHITE, side.colour)
    body, edge = (side.arrow_colour, INK) if side.arrow_colour else (body, edge)
    rim = height / 16
    # The blends between them stand in for smoothing.
    layers: list[tuple[float, RGB]] = [
        (rim + height / 15, INK),
        (rim + 0.4, mix(INK, edge, 0.5)),
        (rim - 0.3, edge),
        (0.4, mix(edge, body, 0.5)),
        (-0.3, body),
    ]
    return [(grow, palette.nearest(colour)) for grow, colour in layers]


def _thick_line(path: Path, first: float, last: float, grow: float) -> list[Point]:
    """The outline of a line whose half-width runs from first to last, grown on every side."""
    left, right, final = [], [], len(path) - 1
    for index, (x, y) in enumerate(path):
        dx, dy = heading(path[max(0, index - 1)], path[min(final, index + 1)])
        half = first + (last - first) * index / max(1, final) + grow
        beyond = grow * ((index == final) - (index == 0))
        x, y = x + dx * beyond, y + dy * beyond
        left.append((x + dy * half, y - dx * half))
        right.append((x - dy * half, y + dx * half))
    return [*left, *reversed(right)]
