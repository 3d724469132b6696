"""Puts a board's art together, and finds the places for its badges and names."""

import numpy as np
import shapely
from shapely import Geometry, LineString, unary_union

from maps.art import Art, Label, Plot, Point
from maps.board import Board
from renderer.primitives.fonts import width_of
from renderer.widgets.badges import WIDEST
from scripts.art.earth import decoration
from scripts.art.earth.design import Design
from scripts.art.earth.lanes import lanes_of
from scripts.art.earth.outlines import Lands, parted


def draw(design: Design, board: Board, touching: Lands, surroundings: Geometry) -> Art:
    lands = parted(touching, board, design)
    lanes, barriers = lanes_of(design, lands), decoration.barrier_lines(design, touching)
    lines = [LineString(line) for lane in lanes for line in lane.strokes]
    lines += [line for each in barriers.values() for line in each]
    sea = (
        decoration.out_of_play(surroundings)
        if design.mainland
        else decoration.graticule(*design.size)
    )
    return Art(
        *design.size,
        _plots(design, lands, unary_union([line.buffer(9) for line in lines])),
        lanes=tuple(lanes),
        regions=design.regions,
        under=(*sea, *decoration.compass(design.compass)),
        over=(
            *decoration.barriers(barriers, design.strait),
            *(decoration.key_to_barriers(design, design.key) if design.key else ()),
            *(decoration.signposts(design.wrap, design.size[0]) if design.wrap else ()),
        ),
        motifs={kind: motif for kind, motif in decoration.MOTIFS.items() if kind in barriers},
        badge_height=design.badge_height,
        label_size=design.label_size,
    )


def _plots(design: Design, lands: Lands, keep_clear: Geometry) -> dict[str, Plot]:
    """The smallest territories have the fewest good spots, so they choose first."""
    world = unary_union(list(lands.values())).simplify(1)
    taken: Geometry = shapely.Polygon()
    plots = {}
    for name in sorted(lands, key=lambda name: lands[name].area):
        text = design.labels.get(name)
        badge, label, room = _best_spot(design, lands[name], text or name, world, keep_clear, taken)
        taken |= room.buffer(2)
        plots[name] = Plot(badge, decoration.outlines_of(lands[name]), Label(label, text))
    return {name: plots[name] for name in lands}


def _best_spot(
    design: Design,
    land: Geometry,
    text: str,
    world: Geometry,
    keep_clear: Geometry,
    taken: Geometry,
) -> tuple[Point, Point, Geometry]:
    """Where a badge with its name below lies most on its own land, and least on anything else."""
    left, top, right, bottom = (int(edge) for edge in land.bounds)
    x, y = (axis.ravel() for axis in np.mgrid[left:right:4, top:bottom:4])
    # On a wide land, the spots near the edge are not worth trying.
    depth = shapely.maximum_inscribed_circle(land, 1).length
    inland = shapely.contains_xy(land.buffer(-max(6, depth - 36)), x, y)
    x, y = x[inland], y[inland]
    badge, size = design.badge_height, design.label_size
    width, height = width_of(text, size) + 4, size * len(text.split("\n"))
    drop = (badge + height) // 2 + 3

    def boxes(down: float, across: float, tall: float) -> np.ndarray:
        return shapely.box(x - across / 2, y + down - tall / 2, x + across / 2, y + down + tall / 2)

    def area(blocks: np.ndarray, other: Geometry) -> np.ndarray:
        near = other & shapely.box(left - 80, top - 80, right + 80, bottom + 80)
        return shapely.area(shapely.intersection(blocks, near.simplify(1.5)))

    elsewhere = world - land.buffer(1.5)
    label, rough = boxes(drop, width, height), land.simplify(1)
    usual = shapely.union(boxes(0, badge * 1.9, badge), label)
    widest = shapely.union(boxes(0, badge * WIDEST, badge), label)
    on_board = shapely.contains(shapely.box(0, 0, *design.size), widest)
    margin = shapely.distance(shapely.points(x, y + drop / 3), rough.boundary)
    score = area(usual, rough) - 2 * area(usual, elsewhere) - 6 * area(widest, keep_clear)
    score += 12 * margin - 1e6 * (shapely.intersects(widest, taken) | ~on_board)
    best = score.argmax()
    return (int(x[best]), int(y[best])), (int(x[best]), int(y[best]) + drop), widest[best]
