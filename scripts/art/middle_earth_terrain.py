"""Turns the sketch of Middle-earth into land: ragged coasts, winding rivers and ranges."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from math import dist, pi, sin
from random import Random

from shapely import LineString, MultiLineString, Polygon, get_parts, line_merge

from maps.art import Point
from maps.board import Board
from scripts.art.middle_earth_lands import HEIGHT, OUTLINES, RIVERS, WIDTH

Edge = tuple[Point, Point]


@dataclass(frozen=True)
class Terrain:
    lands: dict[str, Polygon]
    # Where each pair of territories touches.
    frontiers: dict[frozenset[str], LineString]
    rivers: list[LineString]
    ranges: list[LineString]
    bridged: list[frozenset[str]]


def terrain_of(board: Board) -> Terrain:
    sides: dict[Edge, list[str]] = defaultdict(list)
    for name, corners in OUTLINES.items():
        for ends in pairwise([*corners, corners[0]]):
            sides[min(ends), max(ends)].append(name)
    wet = {(min(ends), max(ends)) for river in RIVERS for ends in pairwise(river)}
    lines = {edge: _roughened(edge, len(names) == 1, edge in wet) for edge, names in sides.items()}

    def follow(corners: list[Point]) -> list[Point]:
        points = [corners[0]]
        for start, end in pairwise(corners):
            points += lines[start, end][1:] if start < end else lines[end, start][-2::-1]
        return points

    def joined(edges: list[Edge]) -> list[LineString]:
        return list(get_parts(line_merge(MultiLineString([lines[edge] for edge in edges]))))

    shared: dict[frozenset[str], list[Edge]] = defaultdict(list)
    for edge, names in sides.items():
        if len(names) == 2:
            shared[frozenset(names)].append(edge)
    borders = {frozenset((a, b)) for a, others in board.neighbours.items() for b in others}
    closed = [edge for pair, edges in shared.items() if pair not in borders for edge in edges]
    return Terrain(
        lands={name: Polygon(follow([*ring, ring[0]])) for name, ring in OUTLINES.items()},
        frontiers={pair: joined(edges)[0] for pair, edges in shared.items()},
        rivers=[LineString(follow(river)) for river in RIVERS],
        ranges=joined([edge for edge in closed if edge not in wet]),
        bridged=[pair for pair, edges in shared.items() if pair in borders and wet & set(edges)],
    )


def _roughened(edge: Edge, coast: bool, river: bool) -> list[Point]:
    (x0, y0), (x1, y1) = edge
    if (x0 == x1 and x0 in (0, WIDTH)) or (y0 == y1 and y0 in (0, HEIGHT)):
        return list(edge)
    random, length = Random(str(edge)), dist(*edge)
    # Each is a wavelength and a height. Coasts are ragged at every scale; rivers only wind.
    swells = (
        ((90, 7), (38, 5), (17, 2.2)) if coast else ((75, 5),) if river else ((130, 5), (50, 2))
    )
    waves = [
        (
            max(1, round(2 * length / span + random.uniform(-0.8, 0.8))),
            height * random.choice((-1, 1)) * random.uniform(0.6, 1),
        )
        for span, height in swells
    ]
    steps = round(length / (3.5 if coast else 7))
    points = []
    for step in range(steps + 1):
        along = step / steps
        # Fading at the corners keeps an edge from crossing the next.
        fade = min(1, min(along, 1 - along) * length / 16)
        aside = fade * sum(height * sin(pi * halves * along) for halves, height in waves) / length
        x = x0 + (x1 - x0) * along - (y1 - y0) * aside
        y = y0 + (y1 - y0) * along + (x1 - x0) * aside
        points.append((round(x, 1), round(y, 1)))
    return points
