"""Draws the figures and stamps that a board's art asks for."""

from collections.abc import Iterable, Mapping
from functools import cache

from msgspec.structs import replace
from PIL import Image

from languages import local_name
from maps.art import Art, Decoration, Ellipse, Figure, Line, Polygon, Stamp, Text
from renderer.primitives.canvas import Canvas, Corner, Size, closed
from renderer.primitives.colours import parse
from renderer.primitives.fonts import width_of
from renderer.primitives.geometry import Box, View, arc, dashed, smoothed

_LARGEST_STAMP = 400
_WIDER_BY, _LEAST_ROOM = 1.08, 5


def decorate(
    canvas: Canvas,
    decorations: Iterable[Decoration],
    motifs: Mapping[str, tuple[Figure, ...]],
    view: View,
) -> None:
    stamp = cache(lambda motif, scale: _stamp_image(motifs.get(motif, ()), scale, canvas.shades))
    for decoration in decorations:
        if not isinstance(decoration, Stamp):
            _draw(canvas, decoration, view)
            continue
        figures, scale = motifs.get(decoration.motif, ()), decoration.scale * view.scale
        for x, y in view.path(decoration.at):
            if drawn := stamp(decoration.motif, scale):
                image, (left, top) = drawn
                canvas.lay(image, (round(x) + left, round(y) + top))
            else:
                decorate(canvas, figures, {}, View(scale, x, y))


def without_words(art: Art) -> Art:
    under, over = (
        tuple(each for each in layer if not isinstance(each, Text))
        for layer in (art.under, art.over)
    )
    return replace(art, under=under, over=over)


def drawn_words(words: Text, view: View, page: Size, shades: int) -> tuple[Canvas, Box]:
    """In the reader's language, and no wider than the art has left room for."""
    if (text := local_name(words.text)) != words.text:
        # In sizes of the font.
        old, new = (width_of(each, 100) / 100 for each in (words.text, text))
        size = words.size * min(1, max(_WIDER_BY * old, _LEAST_ROOM) / new)
        # It starts where the English does, beside its sign, unless it ends at the page's edge.
        (x, y), growth = words.at, (new * size - old * words.size) / 2
        is_at_edge = view.point((x + (old / 2 + 2) * words.size, y))[0] > page[0]
        words = replace(
            words, text=text, size=size, at=(x - growth if is_at_edge else x + growth, y)
        )
    box = Box(*Box.around([view.path(_bounds(words).corners)]).pixels(page) or (0, 0, 1, 1))
    canvas = Canvas((int(box.width), int(box.height)), shades=shades)
    _draw(canvas, words, View(view.scale, view.x - box.left, view.y - box.top))
    return canvas, box


def _stamp_image(
    figures: tuple[Figure, ...], scale: float, shades: int
) -> tuple[Image.Image, Corner] | None:
    """Draw a motif once for all its copies, unless it is too large for that to pay."""
    if not figures:
        return None
    box = Box.around(View(scale).path(_bounds(figure).corners) for figure in figures).grown(3)
    if max(box.width, box.height) > _LARGEST_STAMP:
        return None
    left, top = int(box.left), int(box.top)
    canvas = Canvas((int(box.width) + 2, int(box.height) + 2), shades=shades)
    decorate(canvas, figures, {}, View(scale, -left, -top))
    return canvas.image, (left, top)


def _bounds(figure: Figure) -> Box:
    match figure:
        case Polygon():
            return Box.around([figure.points or [(0, 0)]]).grown(figure.width)
        case Line():
            return Box.around([smoothed(figure.points) or [(0, 0)]]).grown(figure.width)
        case Ellipse(radii=(across, down)):
            return Box.at(figure.centre, 2 * across, 2 * down).grown(figure.width)
        case _:
            return Box.at(figure.at, 0, 0).grown(figure.size * (len(figure.text) + 1) / 2)


def _draw(canvas: Canvas, figure: Figure, view: View) -> None:
    if isinstance(figure, Text):
        outline = parse(figure.outline) if figure.outline else None
        at, size = view.point(figure.at), figure.size * view.scale
        canvas.write(at, figure.text, size, parse(figure.colour), outline, angle=figure.angle)
        return
    width = figure.width * view.scale
    if isinstance(figure, Line):
        line = smoothed(figure.points) if figure.smooth else list(figure.points)
        pieces = dashed(line, *figure.dash) if figure.dash and line else [line]
        canvas.stroke([view.path(piece) for piece in pieces], parse(figure.colour), width)
        return
    if isinstance(figure, Polygon):
        shape = view.path(figure.points)
    else:
        across, down = figure.radii
        shape = arc(view.point(figure.centre), across * view.scale, down * view.scale, 0, 360)
    if figure.fill:
        canvas.fill([shape], parse(figure.fill))
    if figure.outline:
        canvas.stroke(closed([shape]), parse(figure.outline), width)
