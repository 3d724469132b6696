"""Turning areas of pixels into outlines, so that an imported map stays sharp in a close-up."""

import math
import re
from collections import defaultdict
from itertools import pairwise

from PIL import Image, ImageOps

from maps.art import Point
from maps.limits import MAX_ART_POINTS

Shape = tuple[Point, ...]

_RUN = re.compile(rb"([^\0])\1*", re.DOTALL)
# Past these the picture is noise, and tracing it would take long.
_MOST_RUNS = 100_000
_MOST_STEPS = 600_000
_MOST_ISLANDS = 40
_SPECK_AREA = 16
_TOLERANCE = 0.7
# Simplifying takes quadratic time at worst, so long borders are done in pieces.
_LONGEST_PIECE = 256


def trace(areas: Image.Image) -> dict[int, tuple[Shape, ...]]:
    """The outlines of each value but 0, largest first. Holes are filled: enclaves lie on top."""
    # The margin saves checking for the picture's edge at every step.
    padded = ImageOps.expand(_grow(areas), border=1, fill=0)
    pixels, stride = padded.tobytes(), padded.width
    islands: dict[int, list[tuple[float, Shape]]] = defaultdict(list)
    walked: set[int] = set()
    steps = 0
    for runs, run in enumerate(_RUN.finditer(pixels)):
        if runs > _MOST_RUNS or steps > _MOST_STEPS:
            return {}
        if run.start() in walked:
            continue
        points, junctions = _walk(pixels, stride, run.start(), walked)
        steps += len(points)
        area = _area(points)
        if area > 0 and len(shape := _simplify_ring(points, junctions)) >= 3:
            islands[pixels[run.start()]].append((area, shape))
    shapes = {label: _without_specks(found) for label, found in islands.items()}
    points_kept = sum(len(shape) for kept in shapes.values() for shape in kept)
    return shapes if points_kept <= MAX_ART_POINTS else {}


def _grow(areas: Image.Image) -> Image.Image:
    """Spread each area by a pixel, over the line that was drawn between it and the next."""
    grown = areas.copy()
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        shifted = grown.crop((dx, dy, dx + areas.width, dy + areas.height))
        grown.paste(shifted, mask=grown.point([255] + [0] * 255))
    return grown


def _walk(
    pixels: bytes, stride: int, start: int, walked: set[int]
) -> tuple[list[Point], list[int]]:
    """Follow the cracks between pixels, with the area on the right, from a pixel's left side.

    Gives the middle of each crack, which smooths the staircase. Where the neighbour changes it
    also gives the corner, and notes its index as a junction.
    """
    label = pixels[start]
    # Up, right, down and left: the step in the picture, and the step as x and y.
    offsets = (-stride, 1, stride, -1)
    vectors = ((0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0))
    points: list[Point] = []
    junctions = []
    at, heading = start, 0
    while True:
        if heading == 0:
            walked.add(at)
        left = (heading - 1) % 4
        row, column = divmod(at, stride)
        x, y = column - 0.5 + vectors[left][0], row - 0.5 + vectors[left][1]
        points.append((x, y))
        corner = (x + vectors[heading][0], y + vectors[heading][1])
        ahead = at + offsets[heading]
        diagonal = ahead + offsets[left]
        if len({label, pixels[at + offsets[left]], pixels[ahead], pixels[diagonal]}) > 2:
            junctions.append(len(points))
            points.append(corner)
        if pixels[ahead] != label:
            heading = (heading + 1) % 4
        elif pixels[diagonal] == label:
            at, heading = diagonal, left
        else:
            at = ahead
        if at == start and heading == 0:
            return points, junctions


def _area(points: list[Point]) -> float:
    """Negative for the rim of a hole, which is walked the other way round."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*points, points[0]])) / 2


def _simplify_ring(points: list[Point], junctions: list[int]) -> Shape:
    """Each stretch between junctions comes out the same from both sides, leaving no slivers."""
    if len(junctions) < 2:
        junctions = sorted({*junctions, points.index(min(points)), points.index(max(points))})
    twice = points + points
    ring: list[Point] = []
    for first, last in pairwise([*junctions, junctions[0] + len(points)]):
        stretch = twice[first : last + 1]
        if stretch[0] < stretch[-1]:
            ring += _simplify(stretch)[:-1]
        else:
            ring += _simplify(stretch[::-1])[:0:-1]
    return tuple(ring)


def _simplify(line: list[Point]) -> list[Point]:
    """Douglas and Peucker's method: keep the point furthest from the chord, and repeat."""
    kept = {*range(0, len(line), _LONGEST_PIECE), len(line) - 1}
    spans = list(pairwise(sorted(kept)))
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        (x0, y0), (x1, y1) = line[first], line[last]
        dx, dy = x1 - x0, y1 - y0
        offsets = [abs(dx * (y - y0) - dy * (x - x0)) for x, y in line[first + 1 : last]]
        furthest = max(offsets)
        if furthest >= _TOLERANCE * math.hypot(dx, dy):
            middle = first + 1 + offsets.index(furthest)
            kept.add(middle)
            spans += [(first, middle), (middle, last)]
    return [line[index] for index in sorted(kept)]


def _without_specks(islands: list[tuple[float, Shape]]) -> tuple[Shape, ...]:
    (_, mainland), *others = sorted(islands, reverse=True)[:_MOST_ISLANDS]
    return (mainland, *(shape for area, shape in others if area >= _SPECK_AREA))
