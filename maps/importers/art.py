"""The best art that an imported map's files allow: shapes, badges on a picture, or positions."""

from collections.abc import Sequence

from PIL import Image

from maps.art import Art, Plot, Point
from maps.board import Board
from maps.errors import MapError
from maps.files.pictures import encode_picture, stored_size
from maps.importers.badge_spots import anchor_for, on_their_land
from maps.importers.spacing import IN_A_GRAPH, ON_A_PICTURE, spaced
from maps.importers.tracing import trace

_PLAIN_SIDE = 1400
_PLAIN_MARGIN = 70
_PLAIN_LEAST_SIDE = 600


def _art_from_positions(names: Sequence[str], positions: Sequence[Point]) -> Art | None:
    """Spread the positions over a blank page, as the picture that they refer to is missing."""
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
    badges, badge_height = spaced(badges, width, height, IN_A_GRAPH)
    plots = dict(zip(names, map(Plot, badges), strict=True))
    return Art(width, height, plots, badge_height=badge_height)


def imported_art(
    board: Board, positions: Sequence[Point], picture: Image.Image | None, areas: Image.Image | None
) -> Art | None:
    """The pictures are of one size. `areas` is as `maps.importers.areas` gives it."""
    if not (either := picture or areas):
        return _art_from_positions(board.names, positions)
    width, height = stored_size(either.size)
    scale = width / either.width
    areas = areas and areas.resize((width, height), Image.Resampling.NEAREST)
    shapes = trace(areas) if areas else {}
    homes = [(_clamp(x * scale, width), _clamp(y * scale, height)) for x, y in positions]
    placed = on_their_land(areas, homes) if areas and shapes else None
    badges, badge_height = placed or spaced(homes, width, height, ON_A_PICTURE)
    plots = {}
    for (name, number), home, badge in zip(board.numbers.items(), homes, badges, strict=True):
        if areas and number in shapes:
            plots[name] = Plot(badge, shapes[number], anchor=anchor_for(areas, number, badge, home))
        else:
            plots[name] = Plot(badge, anchor=None if badge == home else home)
    stored = (
        encode_picture(picture.resize((width, height), Image.Resampling.LANCZOS))
        if picture
        else None
    )
    return Art(width, height, plots, picture=stored, badge_height=badge_height)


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
