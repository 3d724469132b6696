"""Whose land each pixel is, and where one territory's land meets another's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from math import dist
from typing import NamedTuple

from PIL import Image, ImageDraw

from maps.art import Point
from renderer.primitives.canvas import Size, closed
from renderer.primitives.geometry import Path, evenly, length_of

_STEP, _MOST_STEPS = 5, 40_000
# Land this near looks as if it touches, because the outlines fill the gap.
_TOUCHING = 5
# Less than this is a corner, which nobody takes for a border.
_SHORTEST_FRONTIER = 10


class _Edge(NamedTuple):
    """A point on a territory's outline, a point just inside it, and the land just outside."""

    at: Point
    inside: Point
    beyond: str | None
    # Whether there is no water at all between the two.
    adjoins: bool


class Land:
    def __init__(self, shapes: Mapping[str, Sequence[Path]], size: Size) -> None:
        """Later shapes lie over earlier ones."""
        self.size = size
        self._shapes = shapes
        self._names = [None, *shapes]
        image = Image.new("L" if len(shapes) < 256 else "I", size)
        for number, islands in enumerate(shapes.values(), start=1):
            for shape in islands:
                ImageDraw.Draw(image).polygon(list(shape), number)
        self._numbers = memoryview(image.tobytes()).cast("B" if image.mode == "L" else "i")

    def owner(self, x: float, y: float) -> str | None:
        width, height = self.size
        on_page = 0 <= x < width and 0 <= y < height
        return self._names[self._numbers[int(y) * width + int(x)]] if on_page else None

    @cached_property
    def frontiers(self) -> dict[frozenset[str], list[Path]]:
        """The lines along which each pair of territories touches."""
        seen: dict[tuple[str, str], list[Path]] = defaultdict(list)
        for name, outlines in self._outlines.items():
            for outline in outlines:
                for other, run in groupby(outline, lambda edge: edge.beyond if edge else None):
                    if other and len(line := [edge.at for edge in run if edge]) > 1:
                        seen[name, other].append(line)
        # From the side that sees more of it: the land round an enclave sees none.
        found: dict[frozenset[str], list[Path]] = {}
        for pair, lines in sorted(seen.items(), key=lambda each: sum(map(length_of, each[1]))):
            if sum(map(length_of, lines)) >= _SHORTEST_FRONTIER:
                found[frozenset(pair)] = lines
        return found

    @cached_property
    def adjoining(self) -> set[frozenset[str]]:
        """The pairs whose frontier is plainly a land border, and not the narrowest of straits."""
        return self.frontiers.keys() & {
            frozenset((name, edge.beyond))
            for name, outlines in self._outlines.items()
            for outline in outlines
            for edge in outline
            if edge and edge.beyond and edge.adjoins
        }

    def rim(self, name: str) -> list[Point]:
        """Points just inside the territory's outline."""
        return [edge.inside for outline in self._outlines.get(name, ()) for edge in outline if edge]

    @cached_property
    def _outlines(self) -> dict[str, list[list[_Edge | None]]]:
        rings = {name: closed(shapes) for name, shapes in self._shapes.items()}
        # Art comes from strangers too: an endless outline must not take for ever.
        length = sum(length_of(ring) for islands in rings.values() for ring in islands)
        step = max(_STEP, length / _MOST_STEPS)
        return {
            name: [list(self._edges(name, evenly(ring, step))) for ring in islands]
            for name, islands in rings.items()
        }

    def _edges(self, name: str, ring: Path) -> Iterator[_Edge | None]:
        """None where the outline is covered, or runs inside the territory's own land."""
        owner = self.owner
        for before, (x, y), after in zip([ring[-2], *ring], ring, ring[1:], strict=False):
            length = dist(before, after) or 1
            dx, dy = (after[1] - before[1]) / length, (before[0] - after[0]) / length
            left, right = owner(x - 2 * dx, y - 2 * dy), owner(x + 2 * dx, y + 2 * dy)
            if (left == name) == (right == name):
                yield None
                continue
            if right == name:
                dx, dy, right = -dx, -dy, left
            beyond = right or owner(x + _TOUCHING * dx, y + _TOUCHING * dy)
            inside = x - 5 * dx, y - 5 * dy
            inside = inside if owner(*inside) == name else (x - 2 * dx, y - 2 * dy)
            yield _Edge((x, y), inside, None if beyond == name else beyond, bool(right))
