"""Whether a map's art fits its board, and can be drawn in reasonable time.

What is inside its picture is for `maps.files.pictures`.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from maps import limits
from maps.art import (
    Art,
    Decoration,
    Ellipse,
    Figure,
    Layer,
    Line,
    Plot,
    Point,
    Polygon,
    Stamp,
    Text,
)
from maps.board import Board
from maps.checks.board import Keys, Locate
from maps.errors import MapError, quote
from maps.names import text_problem

# Text, badges and lines may be this share of the art's longer side.
_BOLDEST = 1 / 8


def check_art(art: Art, board: Board, locate: Locate) -> None:
    check_dimensions(art.width, art.height, locate(()))
    _ArtChecker(art, board, locate).check()


def check_dimensions(width: int, height: int, where: str) -> None:
    shorter, longer = sorted((width, height))
    if shorter < limits.MIN_SIDE:
        problem = f"too small; each side needs at least {limits.MIN_SIDE}"
    elif longer > limits.MAX_SIDE or width * height > limits.MAX_PIXELS:
        problem = (
            f"too large; the limit is {limits.MAX_PIXELS:,} in all, "
            f"and {limits.MAX_SIDE:,} on a side"
        )
    elif longer > shorter * limits.MAX_ASPECT:
        problem = f"too narrow; one side may be at most {limits.MAX_ASPECT} times the other"
    else:
        return
    raise MapError(f"{width} × {height} pixels is {problem}", where)


class _ArtChecker:
    """Goes over the art once, adding up the work of drawing it."""

    def __init__(self, art: Art, board: Board, locate: Locate) -> None:
        self.art = art
        self.board = board
        self.locate = locate
        self.side = max(art.width, art.height)
        self.points = self.figures = self.texts = 0

    def check(self) -> None:
        self._plots()
        self._lanes()
        self._regions()
        self._size(self.art.badge_height, ("badge_height",))
        self._size(self.art.label_size, ("label_size",))
        self._size(self.art.bonus_size, ("bonus_size",))
        self._decorations(self.art, ())
        for name, layer in self.art.layers.items():
            self._decorations(layer, ("layers", name))
        for name, figures in self.art.motifs.items():
            for index, figure in enumerate(figures):
                self._figure(figure, ("motifs", name, index))

    def _refusal(self, problem: str, keys: Keys) -> MapError:
        return MapError(problem, self.locate(keys))

    def _plots(self) -> None:
        for name, plot in self.art.plots.items():
            if name not in self.board.territories:
                raise self._refusal(f"{quote(name)} is not a territory", ("plots", name))
            self._plot(plot, ("plots", name))
        for name in self.board.names:
            if name not in self.art.plots:
                raise self._refusal(f"{quote(name)} has no plot", ("plots",))

    def _plot(self, plot: Plot, keys: Keys) -> None:
        self._inside(plot.badge, (*keys, "badge"))
        self._inside(plot.anchor, (*keys, "anchor"))
        for index, shape in enumerate(plot.shapes):
            self._stroke(shape, 3, (*keys, "shapes", index))
        if plot.label is not None:
            self._inside(plot.label.at, (*keys, "label"))
            self._words(plot.label.text, (*keys, "label"))
            self._size(plot.label.size, (*keys, "label"))

    def _lanes(self) -> None:
        neighbours = self.board.neighbours
        for index, lane in enumerate(self.art.lanes):
            keys = ("lanes", index)
            for end in lane.ends:
                if end not in neighbours:
                    raise self._refusal(f"{quote(end)} is not a territory", keys)
            first, second = lane.ends
            if second not in neighbours[first] and first not in neighbours[second]:
                raise self._refusal(f"{quote(first)} does not border {quote(second)}", keys)
            self._spend(keys, figures=1)
            for stroke in lane.strokes:
                self._stroke(stroke, 2, keys)

    def _regions(self) -> None:
        for name, region in self.art.regions.items():
            keys = ("regions", name)
            if name not in self.board.regions:
                raise self._refusal(f"{quote(name)} is not a region", keys)
            self._inside(region.plaque, (*keys, "plaque"))
            if region.text is not None and (problem := text_problem(region.text)):
                raise self._refusal(f"the text {problem}", keys)

    def _decorations(self, layer: Art | Layer, keys: Keys) -> None:
        for level, decorations in (("under", layer.under), ("over", layer.over)):
            for index, decoration in enumerate(decorations):
                self._decoration(decoration, (*keys, level, index))

    def _decoration(self, decoration: Decoration, keys: Keys) -> None:
        if not isinstance(decoration, Stamp):
            self._figure(decoration, keys)
            return
        if decoration.motif not in self.art.motifs:
            raise self._refusal(f"{quote(decoration.motif)} is not a motif", keys)
        self._near(decoration.at, keys)
        for figure in self.art.motifs[decoration.motif]:
            self._figure(figure, keys, decoration.scale, max(len(decoration.at), 1))

    def _figure(self, figure: Figure, keys: Keys, scale: float = 1, copies: int = 1) -> None:
        match figure:
            case Polygon() | Line():
                fewest = 2 if isinstance(figure, Line) else 3
                self._stroke(figure.points, fewest, keys, scale, copies)
                self._size(figure.width * scale, keys)
                if isinstance(figure, Line) and figure.dash is not None:
                    length = sum(math.dist(*ends) for ends in pairwise(figure.points))
                    dashes = min(length / sum(figure.dash), limits.MAX_ART_POINTS + 1)
                    self._spend(keys, points=int(dashes) * copies)
            case Ellipse():
                self._near((figure.centre, figure.radii), keys, scale)
                self._size(figure.width * scale, keys)
                self._spend(keys, figures=copies)
            case Text():
                self._near((figure.at,), keys, scale)
                self._words(figure.text, keys)
                self._size(figure.size * scale, keys)
                if not abs(figure.angle) <= 360:
                    raise self._refusal("an angle must be from -360 to 360", keys)
                self._spend(keys, texts=copies)

    def _stroke(
        self, points: Sequence[Point], fewest: int, keys: Keys, scale: float = 1, copies: int = 1
    ) -> None:
        if len(points) < fewest:
            raise self._refusal(f"at least {fewest} points are needed", keys)
        self._spend(keys, points=len(points) * copies, figures=copies)
        self._near(points, keys, scale)

    def _near(self, points: Sequence[Point], keys: Keys, scale: float = 1) -> None:
        """Drawing may run off the edge, but not for ever."""
        limit = 2 * self.side / scale
        if not all(abs(x) <= limit and abs(y) <= limit for x, y in points):
            raise self._refusal("a point is far outside the art", keys)

    def _inside(self, point: Point | None, keys: Keys) -> None:
        width, height = self.art.width, self.art.height
        if point is not None and not (0 <= point[0] <= width and 0 <= point[1] <= height):
            raise self._refusal(f"outside the art, which is {width} × {height}", keys)

    def _size(self, size: float | None, keys: Keys) -> None:
        if size is not None and size > self.side * _BOLDEST:
            problem = f"a size of {size:g} is too large; the most is {self.side * _BOLDEST:g}"
            raise self._refusal(problem, keys)

    def _words(self, text: str | None, keys: Keys) -> None:
        if text is not None and (
            problem := text_problem(text.replace("\n", " "), limits.MAX_TEXT_LENGTH)
        ):
            raise self._refusal(f"the text {problem}", keys)

    def _spend(self, keys: Keys, points: int = 0, figures: int = 0, texts: int = 0) -> None:
        self.points += points
        self.figures += figures
        self.texts += texts
        for total, limit, things in (
            (self.points, limits.MAX_ART_POINTS, "points"),
            (self.figures, limits.MAX_FIGURES, "figures"),
            (self.texts, limits.MAX_TEXTS, "texts"),
        ):
            if total > limit:
                raise self._refusal(f"the art has too many {things}; the limit is {limit:,}", keys)
