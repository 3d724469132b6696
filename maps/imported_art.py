"""The best art that an imported map's files allow: shapes, badges on a picture, or positions."""

from collections.abc import Sequence

from PIL import Image

from maps.art import Art, Plot, Point
from maps.errors import MapError
from maps.pictures import encode_picture, stored_size
from maps.tracing import trace

_PLAIN_SIDE = 1400
_PLAIN_MARGIN = 70
_PLAIN_LEAST_SIDE = 600


def art_from_positions(names: Sequence[str], positions: Sequence[Point]) -> Art | None:
    """Spread the positions over a blank sheet, as the picture that they refer to is missing."""
    # Some editors put every territory at 0, 0. A plain graph is better than a heap.
    if len(set(positions)) * 2 <= len(positions):
        return None
    xs, ys = zip(*positions, strict=True)
    left, top = min(xs), min(ys)
    span_x, span_y = max(xs) - left, max(ys) - top
    scale = _PLAIN_SIDE / max(span_x, span_y)
    width = max(round(span_x * scale) + 2 * _PLAIN_MARGIN, _PLAIN_LEAST_SIDE)
    height = max(round(span_y * scale) + 2 * _PLAIN_MARGIN, _PLAIN_LEAST_SIDE)
    badges = [
        (
            float(round(width / 2 + (x - left - span_x / 2) * scale)),
            float(round(height / 2 + (y - top - span_y / 2) * scale)),
        )
        for x, y in positions
    ]
    return Art(width, height, {name: Plot(b) for name, b in zip(names, badges, strict=True)})


def art_from_pictures(
    names: Sequence[str],
    positions: Sequence[Point],
    size: tuple[int, int],
    picture: Image.Image | None,
    areas: Image.Image | None,
) -> Art:
    """The pictures are both of this size. `areas` is as `maps.areas` gives it."""
    width, height = stored_size(size)
    scale = width / size[0]
    shapes = trace(areas.resize((width, height), Image.Resampling.NEAREST)) if areas else {}
    plots = {
        name: Plot(
            badge=(_clamp(x * scale, width), _clamp(y * scale, height)),
            shapes=shapes.get(number, ()),
        )
        for number, (name, (x, y)) in enumerate(zip(names, positions, strict=True), start=1)
    }
    if picture is None:
        return Art(width, height, plots)
    stored = encode_picture(picture.resize((width, height), Image.Resampling.LANCZOS))
    return Art(width, height, plots, picture=stored)


def check_fit(positions: Sequence[Point], size: tuple[int, int], where: str) -> None:
    """A few positions just over the edge are slips. Many mean that this is the wrong picture."""
    width, height = size
    outside = sum(not (0 <= x <= width and 0 <= y <= height) for x, y in positions)
    if outside * 4 > len(positions):
        raise MapError(
            f"{outside} territories lie outside this {width} × {height} picture; "
            "use the one that the map was made for, or leave it out",
            where,
        )


def _clamp(value: float, most: int) -> float:
    return float(min(max(round(value), 0), most - 1))
