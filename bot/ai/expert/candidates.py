"""The few attacks that are worth a full evaluation, picked by a rough count in armies."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.ai.expert.army_counts import GARRISON
from bot.ai.expert.attacks import Leg
from bot.ai.expert.routes import Routes

Legs = tuple[Leg, ...]

_LAND = 1.0
_BONUS = 4.0
_PROGRESS = 1.5
_POINT = 12.0
_GOAL = 3.0
_LARGEST_AIM = 30
_SINGLE_ATTACKS = 4
_SWEEPS = 3
_REGIONS = 3
# An attack that seems to lose more than this is not evaluated.
_WORST = -2.5


class Candidates:
    def __init__(self, routes: Routes, harm: list[float], earns_card: bool) -> None:
        """`harm` is what one army of each seat is worth to the player, dead."""
        self.routes, self.counts = routes, routes.counts
        self.context = context = self.counts.context
        self.card = 0 if earns_card else context.set_value / 3
        land = _LAND + _POINT * context.victory.urgency**2
        self.prizes = [
            land + harm[owner] * (armies + land) - cost + GARRISON
            for owner, armies, cost in zip(
                self.counts.owners, self.counts.armies, routes.costs, strict=True
            )
        ]
        for place in context.victory.goals[context.me]:
            self.prizes[place] += _GOAL
        self.missing = self._missing()
        for _, lacking in self.missing[:2]:
            for place in lacking:
                self.prizes[place] += _PROGRESS / len(lacking) ** 0.5
        self.breaks = {
            place: (region.name, (_BONUS + land) * region.bonus * max(harm[holder], 0.3))
            for region, holder in self.counts.regions
            if context.is_rival[holder]
            for place in region.members
        }

    def kills(self) -> Iterator[Legs]:
        """Ways to put a rival out, or to win at once."""
        context, counts = self.context, self.counts
        aims = [counts.lands[seat] for seat in counts.living if context.is_rival[seat]]
        if context.victory.has_goal:
            goals = context.victory.goals[context.me]
            aims.append([each for each in goals if not context.is_friend[counts.owners[each]]])
        for aim in aims:
            if legs := self._all_of(aim):
                yield legs

    def others(self, count: int) -> list[Legs]:
        found = dict.fromkeys([*self._single_attacks(), *self._sweeps(), *self._break_ins()])
        gains = {legs: self._gain(legs) for legs in found if legs}
        for bonus, lacking in self.missing[:_REGIONS]:
            if legs := self._all_of(lacking):
                gains[legs] = self._gain(legs) + _BONUS * bonus
        best = sorted(gains, key=gains.__getitem__, reverse=True)[:count]
        return [legs for legs in best if gains[legs] > _WORST]

    def _missing(self) -> list[tuple[int, list[int]]]:
        """The bonus of each region that could be completed and what it lacks, the best first."""
        context, owners, costs = self.context, self.counts.owners, self.routes.costs
        ranked = []
        for region in context.board.regions:
            lacking = [each for each in region.members if owners[each] != context.me]
            if lacking and not any(context.is_friend[owners[each]] for each in lacking):
                cost = sum([costs[each] for each in lacking])
                ranked.append((cost / (region.appeal + region.bonus / 2), region.bonus, lacking))
        return [(bonus, lacking) for _, bonus, lacking in sorted(ranked)]

    def _all_of(self, aim: Sequence[int]) -> Legs:
        routes = self.routes
        force = routes.in_hand + sum([self.counts.armies[each] - 1 for each in routes.origins])
        if len(aim) > _LARGEST_AIM or sum([routes.costs[each] for each in aim]) > 1.15 * force + 1:
            return ()
        return tuple(routes.through(aim, len(aim)))

    def _single_attacks(self) -> list[Legs]:
        routes, armies = self.routes, self.counts.armies
        ranked: dict[Legs, float] = {}
        seen: set[int] = set()
        for origin in routes.origins:
            for target in routes.targets(origin):
                # The biggest stack has the best odds. A second may leave that one where it is.
                rank = -1.0 * (target in seen)
                lead = routes.force(origin) - routes.costs[target]
                if lead > 0:
                    seen.add(target)
                    legs = (Leg(origin, target),)
                    rank += min(armies[origin] - routes.costs[target], 8) / 8 - 3 / (1 + lead)
                    ranked[legs] = rank + self._gain(legs)
        return sorted(ranked, key=ranked.__getitem__, reverse=True)[:_SINGLE_ATTACKS]

    def _sweeps(self) -> Iterator[Legs]:
        for origin in self.routes.origins[:_SWEEPS]:
            path = self.routes.sweep(origin, self.prizes, self.breaks)
            legs = tuple(Leg(*pair) for pair in pairwise(path))
            yield legs
            if len(legs) > 3:
                yield legs[: len(legs) // 2]

    def _break_ins(self) -> Iterator[Legs]:
        held = [region for region, _ in self.counts.regions if region.members[0] in self.breaks]
        held.sort(key=lambda region: -self.breaks[region.members[0]][1])
        for region in held[:_REGIONS]:
            yield tuple(self.routes.through(region.members, 1))

    def _gain(self, legs: Legs) -> float:
        taken = [leg.target for leg in legs]
        broken = dict(self.breaks[place] for place in taken if place in self.breaks)
        card = self.card * any(self.counts.armies[place] for place in taken)
        return card + sum([self.prizes[place] for place in taken]) + sum(broken.values())
