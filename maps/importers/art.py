"""The best art that an imported map's files allow: shapes, badges on a picture, or positions."""

from collections.abc import Sequence

from PIL import Image

from maps.art import Art, Lane, Plot, Point
from maps.board import Board
from maps.errors import MapError
from maps.files.pictures import encode_picture, stored_size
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
    badges, badge_height = spaced(homes, width, height, ON_A_PICTURE)
    plots = {}
    for (name, number), home, badge in zip(board.numbers.items(), homes, badges, strict=True):
        if areas and number in shapes:
            plots[name] = Plot(badge, shapes[number], anchor=_anchor(areas, number, badge, home))
        else:
            plots[name] = Plot(badge, anchor=None if badge == home else home)
    if picture is None:
        lanes = _lanes(board, plots) if shapes else ()
        return Art(width, height, plots, lanes=lanes, badge_height=badge_height)
    stored = encode_picture(picture.resize((width, height), Image.Resampling.LANCZOS))
    return Art(width, height, plots, picture=stored, badge_height=badge_height)


def _anchor(areas: Image.Image, number: int, badge: Point, home: Point) -> Point | None:
    """A spot inside the territory, for a badge that is not."""
    if areas.getpixel((int(badge[0]), int(badge[1]))) == number:
        return None
    if areas.getpixel((int(home[0]), int(home[1]))) == number:
        return home
    pixels, value = areas.tobytes(), bytes([number])
    # The middle of its first run in the row halfway down it, or in the next row that has one.
    halfway = (pixels.find(value) + pixels.rfind(value)) // 2
    start = pixels.find(value, halfway - halfway % areas.width)
    if start < 0:
        return None
    y, x = divmod(start, areas.width)
    row = pixels[start : start + areas.width - x]
    return x + (len(row) - len(row.lstrip(value))) / 2, y + 0.5


def _lanes(board: Board, plots: dict[str, Plot]) -> tuple[Lane, ...]:
    """Without its picture, nothing else would show the borders of shapes that do not touch."""
    corners = {name: set().union(*plot.shapes) for name, plot in plots.items()}
    return tuple(
        Lane((name, other))
        for name, others in board.neighbours.items()
        for other in others
        if (name < other or name not in board.neighbours[other])
        and corners[name].isdisjoint(corners[other])
    )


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
