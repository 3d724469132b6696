"""Which stack takes which territories, and by which way."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise

from bot.ai.strong.battles import Toll, chance_to_win
from bot.ai.viewpoint import Viewpoint

# A search gives up after looking beyond this many unwanted territories, however big the board.
_PATIENCE = 40


class AttackPath:
    """The conquests of one stack. They may branch, since a stack can split as it moves in."""

    def __init__(self, me: Viewpoint, starts: tuple[str, ...], armies: int) -> None:
        self.me = me
        # Two starts while the move into a conquest is still open, otherwise one.
        self.starts = starts
        self.armies = armies
        # Each territory to take, in order, with the one that it is attacked from.
        self.legs: dict[str, str] = {}
        self.toll = Toll()

    @property
    def spare(self) -> int:
        """The armies that it can afford to lose: one stays in each territory."""
        return self.armies - 1 - len(self.legs)

    def extend(self, origin: str, target: str) -> None:
        self.legs[target] = origin
        self.toll += self.me.toll(self.starts[0], target)

    def chance(self) -> float:
        if len(self.legs) > 1:
            return self.toll.chance_within(self.spare - 0.5)
        (target,) = self.legs
        terms = self.me.terms(self.starts[0], target)
        return chance_to_win(terms, self.armies, self.me.defenders(target))

    def next_from(self, origin: str) -> list[str]:
        return [target for target, source in self.legs.items() if source == origin]

    def needed_in(self, origin: str, deviations: float) -> float:
        """The armies that must set out from a territory, for all that lies beyond it."""
        beyond, toll = {origin}, Toll()
        for target, source in self.legs.items():
            if source in beyond:
                beyond.add(target)
                toll += self.me.toll(self.starts[0], target)
        return len(beyond) - 1 + toll.at_worst(deviations)


Stack = tuple[tuple[str, ...], int]


def paths_through(
    me: Viewpoint,
    stacks: Sequence[Stack],
    wanted: Collection[str],
    enough: int,
    longest_detour: float,
) -> list[AttackPath]:
    """Paths that take that many of the wanted territories, or as many as the stacks can afford.

    They grow together, always by the cheapest detour to one more wanted territory. The first
    stack is the main force: it goes first, and takes risks that the others do not.
    """
    paths = [AttackPath(me, *stack) for stack in stacks]
    # The detour's cost, the stack, the newest first so that paths run on, and the way there.
    ways: list[tuple[float, int, int, tuple[str, ...]]] = []
    cheapest: list[dict[str, float]] = [{} for _ in paths]
    taken: set[str] = set()
    newest = count(0, -1)

    def look_beyond(index: int, way: tuple[str, ...], detour: float) -> None:
        path, known = paths[index], cheapest[index]
        limit = min(path.spare - path.toll.mean, longest_detour)
        # Pushed last and so tried first: the dead ends, which could not be reached later.
        for name in me.targets(way[-1]):
            if name in taken:
                continue
            cost = detour if name in wanted else detour + me.toll(path.starts[0], name).mean + 1
            if cost > limit or (cost and known.get(name, cost + 1) <= cost):
                continue
            known[name] = cost
            heappush(ways, (cost, index, next(newest), (*way, name)))

    for index, path in enumerate(paths):
        for start in path.starts:
            look_beyond(index, (start,), 0)
    fruitless = 0
    while ways and enough and fruitless < _PATIENCE:
        detour, index, _, way = heappop(ways)
        path = paths[index]
        if not taken.isdisjoint(way[1:]):
            continue
        if way[-1] not in wanted:
            fruitless += 1
            look_beyond(index, way, detour)
            continue
        toll = path.toll + me.toll(path.starts[0], way[-1])
        if toll.at_worst(0.7 if index else 0) + detour + 1 > path.spare:
            continue
        enough -= 1
        taken.update(way[1:])
        for origin, target in pairwise(way):
            path.extend(origin, target)
        for name in way[1:]:
            look_beyond(index, (name,), 0)
    return [path for path in paths if path.legs]
