"""What a board shows besides its territories and lanes."""

from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from shapely import Geometry, LineString

from maps.art import Decoration, Figure, Line, Point, Polygon, Stamp, Text
from renderer.primitives.fonts import width_of
from renderer.primitives.geometry import bowed, circle, star
from scripts.art.earth.design import Barrier, Design, Wrap
from scripts.art.earth.outlines import Lands, frontier

_INK = "#090e18"
_DUNE = ((-14, 7), (-8, -2), (0, -8), (7, -2), (14, 7))
_PEAK = ((-13, 9), (0, -14), (13, 9))
MOTIFS: dict[Barrier, tuple[Figure, ...]] = {
    "mountains": (
        Polygon(_PEAK, "#85796c"),
        Polygon((*_PEAK[:2], (0, 9)), "#e4dccd"),
        Line(_PEAK, _INK, 2),
    ),
    "desert": (
        Polygon(_DUNE, "#a9855a"),
        Polygon((*_DUNE[:3], (-1, 0), (4, 7)), "#f3ddb0"),
        Line(_DUNE, _INK, 2),
    ),
}
_BEDS: dict[Barrier, str] = {"mountains": "#3a3330", "desert": "#4d3d28", "river": "#122033"}


def rounded(points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def outlines_of(land: Geometry) -> tuple[tuple[Point, ...], ...]:
    parts = shapely.get_parts(land)
    return tuple(rounded(part.exterior.coords[:-1]) for part in parts if not part.is_empty)


def barrier_lines(design: Design, touching: Lands) -> dict[Barrier, list[LineString]]:
    return {
        kind: [
            line.simplify(2)
            for one, other in pairs
            for line in shapely.get_parts(
                shapely.line_merge(frontier(touching[one], touching[other]))
            )
        ]
        for kind, pairs in design.barriers.items()
    }


def barriers(lines: dict[Barrier, list[LineString]], gap: float) -> Iterator[Decoration]:
    """Each fills the gap that has been cut between its two territories."""
    for kind, each in lines.items():
        yield from (Line(rounded(line.coords), _BEDS[kind], gap + 2) for line in each)
    yield from (Line(rounded(line.coords), "#58c4ee", 6) for line in lines.get("river", ()))
    for kind in filter(MOTIFS.get, lines):
        spots: list[Point] = []
        for line in lines[kind]:
            count = max(1, round(line.length / 22))
            along = shapely.line_interpolate_point(line, (np.arange(count) + 0.5) / count, True)
            # On whole pixels every copy is alike, and packs smaller.
            spots += rounded(shapely.get_coordinates(along).round())
        yield Stamp(kind, tuple(sorted(spots, key=lambda spot: spot[1])))


def key_to_barriers(design: Design, centre: Point) -> Iterator[Decoration]:
    x, y = centre
    left = x - 80 * len(design.barriers) / 2
    samples = {
        kind: [LineString([(left + 80 * place + 16, y + 18), (left + 80 * place + 64, y + 18)])]
        for place, kind in enumerate(design.barriers)
    }
    yield Text((x, y - 18), "No way across", 28, "#a4b2c8")
    yield from barriers(samples, design.strait)


def out_of_play(land: Geometry) -> Iterator[Decoration]:
    """See-through, so that the regions' glows show on it as they do on the sea."""
    yield from (Polygon(outline, "#a4b2c81c") for outline in outlines_of(land))


def signposts(wrap: Wrap, width: int) -> Iterator[Decoration]:
    """Where the lane leaves the board, say where it comes out."""
    # On the side of the lane that its shores are not on.
    y = wrap.height + (-26 if wrap.near[0][1] > wrap.height else 28)
    for name, edge, inward in ((wrap.ends[1], 0, 1), (wrap.ends[0], width, -1)):
        text = f"to {name}"
        middle = edge + inward * round(22 + width_of(text, 22) / 2)
        yield Text((middle, y), text, 22, "#ffffff", _INK)
        tip, base = edge + inward * 4, edge + inward * 16
        yield Polygon(((tip, y), (base, y - 8), (base, y + 8)), "#ffffff")


def graticule(width: int, height: int) -> Iterator[Decoration]:
    """Faint curves that suggest a globe. The land is too stretched for true ones."""
    for x in range(0, width + 1, 160):
        bulge = (x - width / 2) / 9
        curve = bowed((x - bulge / 2, 0), (x - bulge / 2, height), bulge, steps=8)
        yield Line(rounded(curve), "#a4b2c81c", 2, smooth=True)
    for y in range(85, height, 160):
        curve = bowed((0, y), (width, y), (y - height * 0.62) / 14, steps=8)
        yield Line(rounded(curve), "#a4b2c81c", 2, smooth=True)


def compass(centre: Point, radius: float = 58) -> Iterator[Decoration]:
    yield Line(rounded(circle(centre, radius * 0.62)), "#62718a", 2)
    for turn, length in ((0.5**0.5 * (1 + 1j), radius * 0.6), (1, radius)):
        spots = [complex(*centre) + complex(*point) * turn * length for point in star(4, 0.2)]
        points = [(spot.real, spot.imag) for spot in spots]
        for index, point in enumerate(points):
            shade = "#a4b2c8" if index % 2 else "#41506a"
            yield Polygon(rounded([centre, point, points[index - 1]]), shade)
    yield Text((centre[0], centre[1] - radius - 14), "N", 22, "#a4b2c8")
