"""Nudging an imported map's badges apart. They were placed for counters far smaller than ours."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from maps.art import Point

# Beyond this many it takes too long, and only a close-up can be read anyway.
_MOST_BADGES = 300
_ROUNDS = 30


class Room(NamedTuple):
    """In badge heights: the space that each badge needs, and how far it may be moved."""

    across: float
    down: float
    furthest: float
    # From the edge of the art.
    margin: float


ON_A_PICTURE = Room(2.3, 1.25, 1.3, 0)
# A graph's edges and names must show between its badges.
IN_A_GRAPH = Room(3.1, 2.2, 3.5, 1.4)


def spaced(
    positions: Sequence[Point], width: int, height: int, room: Room
) -> tuple[list[Point], float | None]:
    """New positions and their badge height: the tallest that can stay near the old positions."""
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
    positions: Sequence[Point], badge: float, room: Room, width: int, height: int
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
