"""Picks colours for the regions whose art gives none."""

from colorsys import hls_to_rgb
from itertools import count, islice
from math import dist

from maps.art import Art
from maps.board import Board
from renderer.primitives.colours import RGB, parse

# Each region chooses among so many unused colours.
_CHOICES = 6


def region_colours(board: Board, art: Art) -> dict[str, RGB]:
    """Each is as unlike those of the regions that it borders as the choice allows."""
    colours = {name: parse(each.colour)[:3] for name, each in art.regions.items() if each.colour}
    beside: dict[str | None, set[str | None]] = {name: set() for name in (None, *board.regions)}
    for name, other in board.borders():
        here, there = board.region_of.get(name), board.region_of.get(other)
        beside[here].add(there)
        beside[there].add(here)
    supply = map(_pale, count())
    unused = list(islice(supply, _CHOICES))
    for name in board.regions:
        if name not in colours:
            taken = [colours[other] for other in beside[name] if other in colours]
            colours[name] = max(unused, key=lambda c: min((dist(c, t) for t in taken), default=0))
            unused.remove(colours[name])
            unused.append(next(supply))
    return colours


def _pale(number: int) -> RGB:
    # Steps of the golden angle keep hues apart however many there are.
    red, green, blue = hls_to_rgb(number * 0.382 % 1, 0.8 - number % 3 * 0.05, 0.75)
    return round(255 * red), round(255 * green), round(255 * blue)
