"""The best art that an imported map's files allow: shapes, badges on a picture, or positions."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from PIL import Image

from maps.art import Art, Plot, Point
from maps.board import Board
from maps.errors import MapError
from maps.files.pictures import encode_picture, stored_size
from maps.importers.badge_spots import anchor_for, on_their_land
from maps.importers.tracing import trace

# Beyond this many it takes too long, and only a close-up can be read anyway.
_MOST_BADGES = 300
_ROUNDS = 30

_PLAIN_SIDE = 1400
_PLAIN_MARGIN = 70
_PLAIN_LEAST_SIDE = 600


class _Room(NamedTuple):
    """In badge heights: the space that each badge needs, and how far it may be moved."""

    across: float
    down: float
    furthest: float
    # From the edge of the art.
    margin: float


_ON_A_PICTURE = _Room(2.3, 1.25, 1.3, 0)
# A graph's edges and names must show between its badges.
_IN_A_GRAPH = _Room(3.1, 2.2, 3.5, 1.4)


def _spaced(
    positions: Sequence[Point], width: int, height: int, room: _Room
) -> tuple[list[Point], float | None]:
    """Badges nudged apart, and their height: the tallest that can stay near the old positions.

    Those were chosen for counters far smaller than ours.
    """
    readable = max(width / 1600, height / 1360) * 46
    tallest = min(readable, (width * height / len(positions) / 12) ** 0.5)
    if len(positions) <= _MOST_BADGES:
        for share in (1, 0.85, 0.7, 0.55):
            badge = tallest * share
            moved = _pushed_apart(positions, badge, room, width, height)
            if moved and max(map(dist, positions, moved)) <= room.furthest * badge:
                return moved, round(badge, 2)
    return list(positions), None


def _pushed_apart(
    positions: Sequence[Point], badge: float, room: _Room, width: int, height: int
) -> list[Point] | None:
    across, down, margin = room.across * badge, room.down * badge, room.margin * badge
    spots = [list(position) for position in positions]
    for _ in range(_ROUNDS):
        settled = True
        ordered = sorted(spots)
        for index, spot in enumerate(ordered):
            for other in ordered[index + 1 :]:
                if other[0] - spot[0] >= across:
                    break
                overlaps = across - abs(other[0] - spot[0]), down - abs(other[1] - spot[1])
                if min(overlaps) > 0:
                    settled = False
                    axis = int(overlaps[1] <= overlaps[0])
                    # A little more than half each, so that a crowd settles in a few rounds.
                    push = overlaps[axis] / 2 + badge / 15
                    push = push if other[axis] >= spot[axis] else -push
                    spot[axis] -= push
                    other[axis] += push
        if settled:
            return [(round(x, 1), round(y, 1)) for x, y in spots]
        for spot in spots:
            spot[0] = min(max(spot[0], margin), width - 1 - margin)
            spot[1] = min(max(spot[1], margin), height - 1 - margin)
    return None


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
    badges, badge_height = _spaced(badges, width, height, _IN_A_GRAPH)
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
    badges, badge_height = placed or _spaced(homes, width, height, _ON_A_PICTURE)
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
