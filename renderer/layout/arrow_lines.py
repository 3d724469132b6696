"""Joins a scene's arrows into as few lines as tell the same story."""

from collections import deque
from typing import NamedTuple

from renderer.scene import Arrow, Scene


class ArrowLine(NamedTuple):
    stops: list[str]
    side: str
    kind: str


def arrow_lines(scene: Scene) -> list[ArrowLine]:
    """An attack that goes on from where one of its side's ended is part of the same campaign."""
    lines: list[ArrowLine] = []
    for arrow in scene.arrows:
        for stops, side, kind in reversed(lines):
            goes_on = (stops[-1], side, kind) == (arrow.origin, arrow.side, arrow.kind)
            if goes_on and kind == "attack" and arrow.target not in stops:
                stops.append(arrow.target)
                break
        else:
            lines.append(ArrowLine(_stops(scene, arrow), arrow.side, arrow.kind))
    return lines


def _stops(scene: Scene, arrow: Arrow) -> list[str]:
    """A long move goes the shortest way over its side's land, or land that may have been its."""
    if arrow.kind != "attack":
        own = {name for name, holding in scene.holdings.items() if holding.side == arrow.side}
        taken = {name for name, holding in scene.holdings.items() if holding.changed_hands}
        if way := _way(scene, arrow, own) or _way(scene, arrow, own | taken):
            return way
    return [arrow.origin, arrow.target]


def _way(scene: Scene, arrow: Arrow, over: set[str]) -> list[str]:
    neighbours = scene.map.board.neighbours
    ways, queue = {arrow.origin: [arrow.origin]}, deque([arrow.origin])
    while queue:
        here = queue.popleft()
        if arrow.target in neighbours[here]:
            return [*ways[here], arrow.target]
        for name in neighbours[here]:
            if name in over and name not in ways:
                ways[name] = [*ways[here], name]
                queue.append(name)
    return []
