"""The best plan for the rest of a turn: where armies go, what they attack, and where they end."""

from collections import Counter
from collections.abc import Collection

from msgspec import Struct

from bot.ai.expert.army_counts import ArmyCounts
from bot.ai.expert.attacks import fight_out
from bot.ai.expert.boldness import Boldness
from bot.ai.expert.candidates import Candidates, Legs
from bot.ai.expert.defence import ArmyMove, affordable, after, guards, transfers
from bot.ai.expert.evaluation import Evaluation
from bot.ai.expert.hazards import hazards
from bot.ai.expert.position import Position
from bot.ai.expert.routes import Routes, needed_for

# The effort, in attacks evaluated. A board of more than this many territories gets fewer.
_ATTACKS = 8
_FULL_EFFORT_UP_TO = 64
_REFINED = 2
_TRANSFERS = 10
# A defeat less likely than this is not evaluated, but taken to cost this share of the chances.
_UNLIKELY = 0.04
_DEFEAT = 0.4
_QUEST = 4.0
_NOTICEABLE = 1.001


class TurnPlan(Struct, frozen=True):
    # The chance of winning the game, as `Boldness` colours it.
    value: float
    placements: dict[int, int]
    legs: Legs
    # That every leg is won.
    chance: float
    # The territories on the way in which guards are to stay.
    guarded: Collection[int]


class Search:
    def __init__(
        self, evaluation: Evaluation, start: Position, in_hand: int, spots: Collection[int]
    ) -> None:
        """The armies in hand can be placed on any of the spots."""
        self.evaluation, self.context = evaluation, evaluation.context
        self.start, self.in_hand, self.spots = start, in_hand, spots
        self.counts = ArmyCounts(self.context, start)
        self.routes = Routes(self.counts, in_hand, spots)
        self.boldness = Boldness(self.counts)
        self._values: dict[tuple[float, ...], float] = {}

    def best(self, only_kills: bool = False) -> TurnPlan:
        candidates = Candidates(self.routes, self._harm(), self.start.earns_card)
        bases = self._bases()
        plans = [self._weigh((), 1, bases[0], 0)]
        count = max(_ATTACKS * _FULL_EFFORT_UP_TO // max(len(self.start.owners), 64), 3)
        kills = list(candidates.kills())
        for legs in dict.fromkeys(kills if only_kills else kills + candidates.others(count)):
            floor = max(plan.value for plan in plans)
            plans.append(self._weigh(legs, float(legs not in kills), None, floor))
        plans.sort(key=lambda plan: -plan.value)
        best = plans[0]
        for plan in [] if only_kills else plans[:_REFINED]:
            variants: list[tuple[float, int | None]] = [(1, None), (0.5, None), (0, None)]
            if self.in_hand:
                variants += [(1, base) for base in bases[: 1 if plan.legs else 3]]
            for caution, base in variants:
                other = self._weigh(
                    plan.legs, caution, base if plan.legs else base or bases[0], best.value
                )
                best = other if other.value > best.value else best
        return best

    def best_transfer(self) -> ArmyMove | None:
        """None unless it is better than no move, so that any number of moves comes to an end."""
        start = self.start
        wanted = guards(self.context, start.owners, start.armies, self.counts.arriving)
        spare = max([start.armies[place] for place in self.counts.lands[self.context.me]])
        wanted = affordable(wanted, start.armies, spare / 2)
        moves = transfers(self.context, start, wanted, hazards(self.context, start), widely=True)
        whole = dict.fromkeys(ArmyMove(m.origin, m.target, int(m.armies)) for m in moves)
        best, most = None, self._value(start) * _NOTICEABLE
        for move in list(whole)[:_TRANSFERS]:
            if (value := self._value(after(start, move))) > most:
                best, most = move, value
        return best

    def _harm(self) -> list[float]:
        """What it is worth in the player's own armies that each seat loses one."""
        standings, me = self.evaluation.standings(self.start), self.context.me
        rivals = {seat: each for seat, each in standings.items() if self.context.is_rival[seat]}
        theirs = sum([chance for chance, _ in rivals.values()]) or 1
        harm = self.boldness.bounties[:]
        for seat, (chance, strength) in rivals.items():
            harm[seat] += min(chance / theirs * standings[me][1] / strength, 2)
        return harm

    def _bases(self) -> list[int]:
        """Where spare armies might gather, the likeliest first."""
        doomed, armies = hazards(self.context, self.start), self.start.armies
        return sorted(
            self.spots, key=lambda p: (p in doomed, not self.routes.targets(p), -armies[p])
        ) or [0]

    def _weigh(self, legs: Legs, caution: float, base: int | None, floor: float) -> TurnPlan:
        """`caution` is how fully gates are guarded. Spare armies go to the base, or else attack.

        A plan that cannot beat the floor may be given too high a value, but not above the floor.
        """
        roots, costs, ends = self._trees(legs)
        wanted = self._guards(roots, costs, ends, caution)
        placements = self._placements(roots, costs, wanted, base)
        placed = self.start.copy()
        for place, armies in placements.items():
            placed.armies[place] += armies
        result = fight_out(self.context, placed, legs)
        won, guarded = result.won, []
        for gate, guard in wanted.items():
            if gate in roots and gate != (end := ends[roots[gate]]):
                left = min(guard - won.armies[gate], won.armies[end] - wanted.get(end, 1))
                if left >= 1:
                    won.armies[gate] += left
                    won.armies[end] -= left
                    guarded.append(gate)
        value = self._after_winning(won, legs, wanted)
        if result.lost and value * result.chance + floor * (1 - result.chance) > floor * 0.999:
            if result.chance > 1 - _UNLIKELY:
                defeat = min(value, floor) * (1 - _DEFEAT)
            else:
                defeat = self._value(result.lost)
            value = result.chance * value + (1 - result.chance) * defeat
        elif result.lost:
            value *= result.chance
        return TurnPlan(value, placements, legs, result.chance, guarded)

    def _trees(self, legs: Legs) -> tuple[dict[int, int], dict[int, float], dict[int, int]]:
        """The stack that passes each territory, what each stack spends, and where it ends."""
        roots: dict[int, int] = {}
        costs: dict[int, float] = {}
        ends = {}
        for leg in legs:
            root = roots[leg.target] = roots.setdefault(leg.origin, leg.origin)
            costs[root] = costs.get(root, 0) + self.routes.costs[leg.target] + (leg.share < 1)
            ends[root] = leg.target
        return roots, costs, ends

    def _guards(
        self, roots: dict[int, int], costs: dict[int, float], ends: dict[int, int], caution: float
    ) -> dict[int, float]:
        if not caution:
            return {}
        owners, armies = self.start.owners[:], self.start.armies[:]
        for place in roots:
            owners[place], armies[place] = self.context.me, 1
        bare, spare = armies[:], float(self.in_hand)
        for root, end in ends.items():
            left = self.start.armies[root] - costs[root]
            armies[end] = max(left + self.in_hand / 2, 1)
            spare += left - 1
        wanted = guards(self.context, owners, armies, self.counts.arriving)
        if not wanted:
            return {}
        own = self.counts.lands[self.context.me]
        elsewhere = [bare[place] - 1 for place in own if place not in wanted]
        spare = max(spare + max(elsewhere, default=0) / 2, 0)
        return affordable({gate: n * caution for gate, n in wanted.items()}, bare, spare)

    def _placements(
        self,
        roots: dict[int, int],
        costs: dict[int, float],
        wanted: dict[int, float],
        base: int | None,
    ) -> dict[int, int]:
        if not self.in_hand:
            return {}
        armies, placements = self.start.armies, Counter[int]()
        attacking = [root for root in costs if root in self.spots]

        def top_up(targets: dict[int, float]) -> None:
            lacking = {p: n - armies[p] - placements[p] for p, n in targets.items()}
            lacking = {p: n for p, n in lacking.items() if n > 0 and p in self.spots}
            for place in sorted(lacking, key=lacking.__getitem__):
                share = min((self.in_hand - placements.total()) / sum(lacking.values()), 1)
                placements[place] += round(lacking.pop(place) * share)

        for deviations in 0, 1.3:
            top_up({root: needed_for(costs[root], deviations) for root in attacking})
        posts = {gate: guard for gate, guard in wanted.items() if gate not in roots}
        for root in attacking:
            on_the_way = [guard - 1 for gate, guard in wanted.items() if roots.get(gate) == root]
            posts[root] = costs[root] + 1 + sum(on_the_way)
        top_up(posts)
        top_up({root: needed_for(costs[root], 2.2) for root in attacking})
        if base is None:
            base = max(attacking, key=costs.__getitem__) if attacking else self._bases()[0]
        placements[base] += self.in_hand - placements.total()
        return +placements

    def _after_winning(self, won: Position, legs: Legs, wanted: dict[int, float]) -> float:
        context, start = self.context, self.start
        taken = [leg.target for leg in legs]
        beaten = [seat for seat in self.counts.living if seat not in won.owners]
        if context.victory.has_goal and legs and context.victory.is_won_by(taken, beaten):
            return 1.0
        bounties = self.boldness.bounties
        won.credit += sum([start.armies[p] * bounties[start.owners[p]] for p in taken])
        if not context.victory.has_goal:
            goals = context.victory.goals[context.me]
            won.credit += _QUEST * len(won.pieces.intersection(goals, taken))
        terms, windfall = context.card_terms, 0.0
        if beaten and won.cards[context.me] > terms.windfall_limit:
            while won.cards[context.me] > terms.hand_limit:
                won.cards[context.me] -= 3
                windfall += context.set_value
            return self._value_with(won, round(windfall))
        moves = transfers(context, won, wanted, hazards(context, won))
        return self._value(after(won, moves[0]) if moves else won)

    def _value_with(self, position: Position, windfall: int) -> float:
        """If those armies are placed at once, to put out whoever they can."""
        key = (*position.armies, *position.owners, windfall)
        if key not in self._values:
            own = [place for place, owner in enumerate(position.owners) if owner == self.context.me]
            search = Search(self.evaluation, position, windfall, own)
            self._values[key] = search.best(only_kills=True).value
        return self._values[key]

    def _value(self, position: Position) -> float:
        key = (*position.armies, *position.owners)
        if key not in self._values:
            self._values[key] = self.boldness.value(position, self.evaluation.value(position))
        return self._values[key]
