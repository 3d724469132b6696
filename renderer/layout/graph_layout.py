"""Positions for a board that came without any."""

from math import dist, sqrt
from random import Random

from maps.art import Art, Plot, Point
from maps.board import Board
from maps.graph import breadth_first
from renderer.primitives.geometry import Box

_WIDTH, _HEIGHT = 1600, 1060
_LANDMARKS = 14
_ROUNDS = 24


def laid_out(board: Board) -> Art:
    links = {
        name: list(dict.fromkeys((*neighbours, *board.ways_in[name])))
        for name, neighbours in board.neighbours.items()
    }
    spots = _spread(list(_settled(links).items()), Box(0, 0, _WIDTH, _HEIGHT).grown(-30))
    _untangle(spots, links)
    return Art(_WIDTH, _HEIGHT, {name: Plot(spots[name]) for name in board.names})


def _settled(links: dict[str, list[str]]) -> dict[str, complex]:
    """Make distances on the page like distances in steps, to neighbours and a few landmarks."""
    springs = [(name, other, 1) for name in links for other in links[name][:12]]
    remoteness = dict.fromkeys(links, len(links))
    for _ in range(min(_LANDMARKS, len(links))):
        landmark = max(remoteness, key=remoteness.__getitem__)
        for name, steps in breadth_first(landmark, links.__getitem__):
            remoteness[name] = min(remoteness[name], steps)
            if steps > 1:
                springs.append((name, landmark, steps))

    # Seeded, so that a board looks the same every time.
    chance = Random(0)
    chance.shuffle(springs)
    spots = {name: complex(chance.random(), chance.random()) for name in links}
    longest = max((steps for _, _, steps in springs), default=1)
    for done in range(_ROUNDS):
        heat = longest**2 * (0.1 / longest**2) ** (done / (_ROUNDS - 1))
        for name, other, steps in springs:
            gap = spots[name] - spots[other]
            pull = gap * (1 - steps / (abs(gap) or 1)) * min(1, heat / steps**2) / 2
            spots[name] -= pull
            spots[other] += pull

    # Turn the long way of the graph along the long way of the page.
    middle = sum(spots.values()) / len(spots)
    axis = sum((spot - middle) ** 2 for spot in spots.values()) ** 0.5 or 1
    return {name: (spot - middle) / axis for name, spot in spots.items()}


def _spread(spots: list[tuple[str, complex]], page: Box) -> dict[str, Point]:
    """Give each an equal share of the page, in columns, keeping their order across and down."""
    columns = max(1, round(sqrt(len(spots) * page.width / page.height / 1.4)))
    spots.sort(key=lambda spot: spot[1].real)
    spread = {}
    for column in range(columns):
        share = spots[len(spots) * column // columns : len(spots) * (column + 1) // columns]
        for row, (name, _) in enumerate(sorted(share, key=lambda spot: spot[1].imag)):
            # Staggered, so that a line along a row or a column misses the badges in between.
            across, down = column + 0.42 + 0.16 * (row % 2), row + 0.35 + 0.3 * (column % 2)
            spread[name] = (
                page.left + page.width * across / columns,
                page.top + page.height * down / len(share),
            )
    return spread


def _untangle(spots: dict[str, Point], links: dict[str, list[str]]) -> None:
    """Swap nearby territories wherever that shortens their borders, the longest most of all."""

    def strain(name: str) -> float:
        return sum(dist(spots[name], spots[other]) ** 2 for other in links[name][:12])

    chance = Random(0)
    names = list(spots)
    for _ in range(min(20_000, 200 * len(names))):
        name = other = chance.choice(names)
        for _ in range(chance.randint(1, 3)):
            other = chance.choice(links[other] or names)
        before = strain(name) + strain(other)
        spots[name], spots[other] = spots[other], spots[name]
        if strain(name) + strain(other) >= before:
            spots[name], spots[other] = spots[other], spots[name]
