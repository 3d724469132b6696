"""Arrows for attacks, moves and threats."""

from math import dist

from maps.art import Point
from renderer.canvas import Canvas
from renderer.colours import INK, SIDES, WHITE
from renderer.geometry import Box, Path, View, arrowhead, bowed, dashed, heading
from renderer.layout import Layout
from renderer.scene import Arrow
from renderer.sprite import Sprite, stored


def arrow_sprites(layout: Layout, arrow: Arrow, target_width: int) -> list[Sprite]:
    """One arrow from badge to badge, or two where it leaves by one edge and enters by the other."""
    start, end = layout.badges[arrow.origin], layout.badges[arrow.target]
    legs = [(start, end, target_width)]
    for lane in layout.art.lanes:
        if len(lane.strokes) > 1 and {*lane.ends} == {arrow.origin, arrow.target}:
            edges = layout.view.path([*lane.strokes[0][-1:], *lane.strokes[-1][:1]])
            out, back = edges if lane.ends[0] == arrow.origin else edges[::-1]
            legs = [(start, out, 0), (back, end, target_width)]
    page = Box(0, 0, *layout.size)
    return [
        _arrow(*leg, arrow.side, arrow.kind, layout.badge_height, page)
        for leg in legs
        if leg[0] != leg[1] and Box.around([leg[:2]]).grown(1).overlap(page)
    ]


@stored
def _arrow(
    start: Point, end: Point, clear: int, side: str, kind: str, height: int, page: Box
) -> Sprite:
    reach = dist(start, end)
    # Close badges leave no room between them, so a short arrow leaps higher. Names are mostly
    # under their badges, so it leaps upwards.
    rise = min(height * 1.1, max(reach * 0.16, height * 1.5 - reach * 0.28)) if clear else 0
    curve = bowed(start, end, rise if start[0] <= end[0] else -rise, steps=40)
    badge = Box.at(end, clear, height).grown(height / 10) if clear else Box.at(end, 8, 8)
    curve = [point for point in curve if not badge.holds(point)]
    curve = curve if len(curve) > 1 else [start, end]

    tip, head_length = curve[-1], height * (0.72 if kind == "attack" else 0.58)
    shaft = [point for point in curve if dist(point, tip) > head_length * 0.8] or curve[:1]
    head = arrowhead(tip, heading(shaft[-1], tip), head_length, 0.6)
    shaft.append(arrowhead(tip, heading(shaft[-1], tip), head_length * 0.7, 0)[1])
    if kind == "threat":
        parts = [
            _ribbon(d, height / 10, height / 10) for d in dashed(shaft, height / 4, height / 4)
        ]
    elif kind == "move":
        parts = [_ribbon(shaft, height / 10, height / 10)]
    else:
        parts = [_ribbon(shaft, height / 22, height / 5.5)]

    box = Box.around([head, *parts]).grown(height / 7).pixels((int(page.right), int(page.bottom)))
    left, top, right, bottom = box or (0, 0, 1, 1)
    shapes = [View(1, -left, -top).path(shape) for shape in (head, *parts)]
    canvas = Canvas((right - left, bottom - top))
    # An attack starts on land of its own colour, and needs the white edge to stand out from it.
    body, edge = (WHITE, SIDES[side]) if kind == "move" else (SIDES[side], WHITE)
    canvas.fill(shapes, INK, height / 9)
    canvas.fill(shapes, edge, height / 16)
    canvas.fill(shapes, body)
    return Sprite.of(canvas, offset=(left, top))


def _ribbon(path: Path, first: float, last: float) -> list[Point]:
    """The outline of a line whose half-width grows from first to last."""
    # Every third point is enough for so gentle a curve.
    path = [*path[:-1:3], path[-1]]
    left, right = [], []
    for index, (x, y) in enumerate(path):
        dx, dy = heading(path[max(0, index - 1)], path[min(len(path) - 1, index + 1)])
        half = first + (last - first) * index / max(1, len(path) - 1)
        left.append((x + dy * half, y - dx * half))
        right.append((x - dy * half, y + dx * half))
    return [*left, *reversed(right)]
