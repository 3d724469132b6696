"""Ways across the board: through all of some territories, or wherever the pickings are best."""

from collections.abc import Collection, Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import sqrt

from bot.ai.expert.army_counts import ArmyCounts
from bot.ai.expert.attacks import Leg

# A stack keeps this many armies, and this much more than a battle's average cost, in reserve.
_RESERVE = 2.5
_MARGIN = 1.1
# What it counts for when a stack is an army short: if one can be placed there, and if not.
_TOPPING_UP = 0.6
_FALLING_SHORT = 2.5
_BRANCHING = 0.7
_STACKS_THAT_TRAVEL = 6
_BEAM = 3
_LONGEST_SWEEP = 16
# A sweep is given up once it has lost this much of what it had gained.
_SETBACK = 4.0


class Routes:
    def __init__(self, counts: ArmyCounts, in_hand: int, spots: Collection[int]) -> None:
        self.counts, self.in_hand, self.spots = counts, in_hand, spots
        context, owners = counts.context, counts.owners
        self._exits = context.exits
        self._is_foreign = [not context.is_friend[owner] for owner in owners]
        self.costs = [counts.cost(place) for place in range(len(owners))]
        able = [p for p in counts.lands[context.me] if self.force(p) >= 2 and self.targets(p)]
        # Whatever could attack, the strongest first.
        self.origins = sorted(able, key=self.force, reverse=True)

    def force(self, place: int) -> float:
        return self.counts.armies[place] + (self.in_hand if place in self.spots else 0)

    def targets(self, place: int) -> list[int]:
        return [target for target in self._exits(place) if self._is_foreign[target]]

    def through(self, wanted: Collection[int], enough: int) -> list[Leg]:
        """Attacks that take that many of the wanted territories, or none if that is too dear.

        They grow as trees from the player's stacks, always by the cheapest way to one more.
        """
        left, in_hand = set(wanted), float(self.in_hand)
        roots = {
            place: place
            for rank, place in enumerate(self.origins)
            if rank < _STACKS_THAT_TRAVEL or not left.isdisjoint(self._exits(place))
        }
        slack = {root: self.counts.armies[root] - _RESERVE for root in roots}
        onward: dict[int, list[int]] = {}
        overdrawn = 0.0
        for _ in range(enough):
            if not (way := self._cheapest_way(roots, onward, slack, in_hand, left)):
                return []
            root = roots[way[0]]
            for origin, target in pairwise(way):
                onward.setdefault(origin, []).append(target)
                roots[target] = root
                slack[root] -= self.costs[target] * _MARGIN
            left.remove(way[-1])
            short, slack[root] = max(-slack[root], 0), max(slack[root], 0)
            placed = min(short, in_hand) if root in self.spots else 0
            in_hand, overdrawn = in_hand - placed, overdrawn + short - placed
            if overdrawn > 3 + (self.in_hand + self.counts.armies[self.origins[0]]) / 5:
                return []
        # The main force goes last, so that it can make up for the others' bad luck.
        used = sorted(
            (root for root in slack if root in onward), key=self.counts.armies.__getitem__
        )
        return [leg for root in used for leg in self._legs(root, onward)]

    def _cheapest_way(
        self,
        roots: dict[int, int],
        onward: dict[int, list[int]],
        slack: dict[int, float],
        in_hand: float,
        wanted: set[int],
    ) -> tuple[int, ...]:
        costs, is_foreign, exits = self.costs, self._is_foreign, self._exits
        # Each is its rank, its detour, what its stack has left, the price of being short, the way.
        ways: list[tuple[float, float, float, float, tuple[int, ...]]] = []
        for place, root in roots.items():
            price = _TOPPING_UP if in_hand and root in self.spots else _FALLING_SHORT
            detour = _BRANCHING * (place in onward)
            ways.append((detour, detour, slack[root], price, (place,)))
        heapify(ways)
        most_left: dict[int, float] = {}
        while ways:
            _, detour, left, price, way = heappop(ways)
            if way[-1] in wanted:
                return way
            if most_left.get(way[-1], -1e12) + 2 > left:
                continue
            most_left[way[-1]] = left
            for target in exits(way[-1]):
                if not is_foreign[target] or target in roots or target in way:
                    continue
                after = left - costs[target] * _MARGIN
                if target in wanted:
                    # Dead ends first, which could not be reached later; then by the bigger stack.
                    further = detour + len(wanted.intersection(exits(target))) / 20
                    further += 1 / (3 + max(after, 0))
                elif after + in_hand > -2:
                    further = detour + costs[target]
                else:
                    continue
                rank = further - price * after if after < 0 else further
                heappush(ways, (rank, further, after, price, (*way, target)))
        return ()

    def _legs(self, origin: int, onward: dict[int, list[int]]) -> Iterator[Leg]:
        """Side branches go first, while the whole stack can still roll for them."""

        def beyond(place: int) -> float:
            return sum([self.costs[each] + beyond(each) for each in onward.get(place, ())])

        branches = sorted((beyond(target), target) for target in onward.get(origin, ()))
        for index, (cost, target) in enumerate(branches, start=1):
            if index == len(branches):
                yield Leg(origin, target)
            else:
                rest = sum([later + self.costs[each] for later, each in branches[index:]])
                most = needed_for(cost) if cost else 1
                yield Leg(origin, target, (cost + 1) / (cost + rest + 2), most)
            yield from self._legs(target, onward)

    def sweep(
        self, origin: int, prizes: list[float], breaks: dict[int, tuple[str, float]]
    ) -> tuple[int, ...]:
        """The path that gains most. `breaks` is what entering a region gains, once."""
        best: tuple[float, tuple[int, ...]] = (-_SETBACK, ())
        beam: list[tuple[float, float, tuple[int, ...], tuple[str, ...]]]
        beam = [(0.0, self.force(origin) - _RESERVE, (origin,), ())]
        for _ in range(_LONGEST_SWEEP):
            grown = []
            for gain, left, path, broken in beam:
                for target in self.targets(path[-1]):
                    if target in path or (after := left - self.costs[target] * _MARGIN) < -1:
                        continue
                    region, prize = breaks.get(target, ("", 0.0))
                    more = gain + prizes[target] + (0 if region in broken else prize)
                    if more > best[0] - _SETBACK:
                        grown.append((more, after, (*path, target), (*broken, region)))
            if not (beam := sorted(grown, reverse=True)[:_BEAM]):
                break
            best = max(best, (beam[0][0], beam[0][2]))
        return best[1]


def needed_for(cost: float, deviations: float = 1.5) -> float:
    """The stack that can be fairly sure of conquests that cost so much on average."""
    return cost + deviations * sqrt(cost) + 2
