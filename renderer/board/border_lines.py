"""The borders that touching land cannot show: lanes, a graph's edges and one-way crossings."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from renderer.layout.board_layout import Layout
from renderer.primitives import geometry
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import GOLD, INK, MUTED, RGB, WHITE
from renderer.primitives.geometry import Path, circle, dashed, length_of


class BorderLine(NamedTuple):
    origin: str
    target: str
    strokes: Sequence[Path]
    one_way: bool


def lanes(layout: Layout) -> list[BorderLine]:
    return [
        _border_line(layout, *lane.ends, [s for s in layout.strokes_of(lane) if len(s) > 1])
        for lane in layout.art.lanes
    ]


def _border_line(layout: Layout, origin: str, target: str, strokes: Sequence[Path]) -> BorderLine:
    """Turned to run the way that armies can go. With no strokes, it joins the badges."""
    neighbours = layout.board.neighbours
    if target not in neighbours[origin]:
        origin, target, strokes = target, origin, [stroke[::-1] for stroke in reversed(strokes)]
    one_way = origin not in neighbours[target]
    if not strokes:
        start, end = layout.badges[origin], layout.badges[target]
        rise = dist(start, end) / 14 if layout.is_graph else 0
        curve = geometry.bowed(start, end, rise, steps=120 if one_way else 12)
        if one_way:
            # The arrowhead must stop short of the badge, which would hide it.
            badge = layout.badge_box(target, 1.9).grown(3)
            outside = [point for point in curve if not badge.holds(point)]
            curve = outside if len(outside) > 1 else curve
        strokes = [curve]
    return BorderLine(origin, target, strokes, one_way)


def _links(layout: Layout) -> list[BorderLine]:
    """A line for each border that has no lane and still needs a line."""
    seen, borders = {frozenset(lane.ends) for lane in layout.art.lanes}, []
    for name, other in layout.board.borders():
        if (pair := frozenset((name, other))) not in seen:
            seen.add(pair)
            one_way = name not in layout.board.neighbours[other]
            if layout.is_graph or one_way or _leaves_focus(layout, name, other):
                borders.append(_border_line(layout, name, other, []))
    return borders


def _leaves_focus(layout: Layout, name: str, other: str) -> bool:
    # Where everything borders everything, lines would say nothing and hide much.
    return not layout.borders_everything and (name in layout.focus) != (other in layout.focus)


def draw_border_lines(canvas: Canvas, layout: Layout) -> None:
    width = max(1.5, layout.badge_height / 11)
    links, sea = _links(layout), lanes(layout)
    for marked, colour in ((False, WHITE), (True, GOLD)):
        chosen = [r for r in links if _leaves_focus(layout, r.origin, r.target) == marked]
        lines = [stroke for border in chosen for stroke in border.strokes]
        if marked or not layout.is_graph:
            canvas.stroke(lines, INK, width * 0.7 + 3)
        canvas.stroke(lines, colour if marked or not layout.is_graph else MUTED, width * 0.7)
        crossings = [r for r in sea if _leaves_focus(layout, r.origin, r.target) == marked]
        for border in crossings:
            _draw_lane(canvas, border, colour, width)
        for border in (*chosen, *crossings):
            if border.one_way:
                before, tip = border.strokes[-1][-2:]
                head = [geometry.arrowhead(tip, geometry.heading(before, tip), 6 + width * 3.5)]
                canvas.fill(head, INK, 1.5)
                canvas.fill(head, colour)


def _draw_lane(canvas: Canvas, border: BorderLine, colour: RGB, width: float) -> None:
    # A short lane is left solid: as one or two dashes it would vanish.
    pieces = [
        piece
        for stroke in border.strokes
        for piece in (
            dashed(stroke, width * 1.8, width * 2.2) if length_of(stroke) > width * 11 else [stroke]
        )
    ]
    shores = [border.strokes[0][0], *([] if border.one_way else [border.strokes[-1][-1]])]
    canvas.stroke(pieces, INK, width + 2.5)
    canvas.fill([circle(shore, width * 1.3 + 1.5) for shore in shores], INK)
    canvas.stroke(pieces, colour, width)
    canvas.fill([circle(shore, width * 1.3) for shore in shores], colour)
