"""The two replies that decide games: breaking a region, and wiping a player out.

Each function describes every rival's opening as a row of numbers. The fitted weights turn a row
into the chance that the rival takes the opening, and succeeds.
"""

from heapq import heappop, heappush
from math import log

from bot.ai.expert.army_counts import GARRISON, ArmyCounts
from bot.ai.expert.numbered_board import NumberedRegion

Row = tuple[float, ...]

BREAKING = ("one", "odds", "plenty", "cost", "bonus", "detour", "duel")
KILLING = ("one", "odds", "plenty", "with_set", "loot", "pockets", "land", "duel")

# In armies lost on the way to a region's border.
_LONGEST_DETOUR = 5.0
# With less than this share of what a kill would cost, nobody tries.
_HOPELESS = 0.55


def ways_to_break(counts: ArmyCounts, region: NumberedRegion, holder: int) -> dict[int, Row]:
    context, owners, armies = counts.context, counts.owners, counts.armies
    side, ways_in, rates = context.side, context.board.ways_in, context.toll_rates
    # The cost of breaking in from each territory, and how much of that is spent on the way.
    reached = dict.fromkeys(region.members, 0.0)
    ways = [(gate, counts.cost(gate), 0.0, gate) for gate in region.gates]
    best: dict[int, tuple[float, float, float, float]] = {}
    for place, cost, detour, gate in ways:
        for origin in ways_in[place]:
            if origin in reached and reached[origin] <= cost:
                continue
            reached[origin] = cost
            seat = owners[origin]
            if side[seat] != side[holder] and seat != context.nobody:
                odds = (armies[origin] + counts.arriving[seat] - 1) / cost
                if context.peace:
                    odds *= context.menace(seat, holder, gate)
                ease = min(odds, 2.0) ** 2 / (cost + 4)
                if odds and (seat not in best or ease > best[seat][0]):
                    best[seat] = ease, odds, cost, detour
            step = rates[origin] * armies[origin] + GARRISON
            if detour + step <= _LONGEST_DETOUR:
                ways.append((origin, cost + step, detour + step, gate))
    bonus, duel = log(region.bonus), 1 / counts.rivals
    return {
        seat: (1, log(min(odds, 1.5)), log(max(min(odds, 6), 1.5)), log(cost), bonus, detour, duel)
        for seat, (_, odds, cost, detour) in best.items()
    }


def ways_to_kill(counts: ArmyCounts, victim: int) -> dict[int, Row]:
    context, lands, armies = counts.context, counts.lands, counts.armies
    bare_cost = sum(map(counts.cost, lands[victim]))
    costs, biggest = {}, 0.0
    for seat in counts.living:
        if context.side[seat] != context.side[victim]:
            # A victim who moves first will have been reinforced.
            cost = bare_cost + (counts.arriving[victim] * 0.8 if victim < seat else 0)
            stack = max([armies[place] for place in lands[seat]])
            others = counts.total[seat] - len(lands[seat]) - stack + 1
            if stack + others / 3 + counts.arriving[seat] > _HOPELESS * cost + len(lands[victim]):
                costs[seat], biggest = cost, max(biggest, stack)
    if not costs:
        return {}
    pockets, forces = _pockets(counts, victim), _forces(counts, victim, biggest)
    loot, rows = counts.cards[victim] * context.set_value / 3, dict[int, Row]()
    for seat, cost in costs.items():
        cost += sum([way_in for beside, way_in in pockets if seat not in beside])
        odds = (forces[seat] + counts.arriving[seat]) / cost
        if context.peace:
            odds *= min([context.menace(seat, victim, place) for place in lands[victim]])
        if odds > _HOPELESS * 0.8:
            rows[seat] = (
                1,
                log(min(odds, 1.5)),
                log(max(min(odds, 5), 1.5)),
                min(context.from_cards(counts.cards[seat]) / cost, 1),
                min(loot / cost, 1.5),
                log(len(pockets)),
                log(len(lands[victim])),
                1 / counts.rivals,
            )
    return rows


def _pockets(counts: ArmyCounts, victim: int) -> list[tuple[set[int], float]]:
    """For each group of the victim's territories: who borders it, and what others pay to."""
    owners, armies, ways_in = counts.owners, counts.armies, counts.context.board.ways_in
    pockets, seen = [], set()
    for start in counts.lands[victim]:
        if start in seen:
            continue
        seen.add(start)
        pocket, beside, weakest = [start], set(), 1e9
        for place in pocket:
            for other in ways_in[place]:
                if owners[other] != victim:
                    beside.add(owners[other])
                    if armies[other] < weakest:
                        weakest = armies[other]
                elif other not in seen:
                    seen.add(other)
                    pocket.append(other)
        pockets.append((beside, weakest + 1.5))
    return pockets


def _forces(counts: ArmyCounts, victim: int, limit: float) -> list[float]:
    """The armies on the board that each seat could bring against the victim's biggest stack."""
    owners, armies, context = counts.owners, counts.armies, counts.context
    ways_in, rates = context.board.ways_in, context.toll_rates
    start = max(counts.lands[victim], key=armies.__getitem__)
    main, rest = [-limit] * len(counts.lands), [0.0] * len(counts.lands)
    heap, seen = [(0.0, start)], {start}
    while heap:
        cost, place = heappop(heap)
        for origin in ways_in[place]:
            if origin in seen:
                continue
            seen.add(origin)
            seat = owners[origin]
            if seat == victim:
                heappush(heap, (cost, origin))
                continue
            force = armies[origin] - 1 - cost
            if force > main[seat]:
                main[seat] = force
            if force > 0:
                rest[seat] += force
            if (onward := cost + rates[origin] * armies[origin] + GARRISON) < limit:
                heappush(heap, (onward, origin))
    return [first + (every - max(first, 0)) / 2 for first, every in zip(main, rest, strict=True)]
