"""Seating a round: as few repeated opponents as can be found, and then similar points together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations, pairwise, permutations
from math import ceil
from random import Random

# More than any spread of points can cost, so that avoiding a repeat always comes first.
_REPEAT = 10**8
# For each time that a player has sat at the three among pairs, so that it always goes round.
_ODD_ONE_OUT = 100 * _REPEAT
_MOST_PASSES = 8
# A small league is searched from many starts, a large one from few: each takes players² steps.
_STEPS, _MOST_STARTS = 30_000, 100

_Costs = list[list[float]]


def table_sizes(players: int, table: int) -> list[int]:
    """The sizes, at most one apart. None is over `table`, unless somebody would sit alone."""
    count = min(ceil(players / table), players // 2)
    size, larger = divmod(players, count)
    return [size + 1] * larger + [size] * (count - larger)


def pair(
    points: Mapping[int, float], earlier: Sequence[Sequence[int]], table: int, random: Random
) -> list[list[int]]:
    """Seat a round, the best player's table first. `earlier` are the tables of past rounds."""
    ranked = sorted(random.sample(list(points), len(points)), key=lambda player: -points[player])
    met = Counter(meeting for players in earlier for meeting in permutations(players, 2))
    costs = [
        [met.get((a, b), 0) * _REPEAT + (points[a] - points[b]) ** 2 for b in ranked]
        for a in ranked
    ]
    edges = list(pairwise(accumulate(table_sizes(len(ranked), table), initial=0)))
    crowded = Counter(player for players in earlier if len(players) > table for player in players)
    fees = [
        [crowded[player] * _ODD_ONE_OUT if end - start > table else 0 for player in ranked]
        for start, end in edges
    ]
    order, found = list(range(len(ranked))), []
    for _ in range(max(1, min(_STEPS // len(ranked) ** 2, _MOST_STARTS))):
        tables = _improved([order[start:end] for start, end in edges], costs, fees)
        cost = sum(costs[a][b] for players in tables for a, b in combinations(players, 2))
        cost += sum(fees[index][a] for index, players in enumerate(tables) for a in players)
        found.append((cost, tables))
        random.shuffle(order)
    _, best = min(found)
    return [[ranked[place] for place in places] for places in sorted(map(sorted, best))]


def _improved(tables: list[list[int]], costs: _Costs, fees: list[list[int]]) -> list[list[int]]:
    """Swap two players whenever that lowers the cost. `fees` are by table and player."""
    table_of = {player: index for index, players in enumerate(tables) for player in players}
    # By table and player: what that player costs, or would cost, at that table.
    at = [
        [fee + sum(row[other] for other in players) for fee, row in zip(own, costs, strict=True)]
        for players, own in zip(tables, fees, strict=True)
    ]
    for _ in range(_MOST_PASSES):
        swapped = False
        for a, b in combinations(range(len(costs)), 2):
            s, t = table_of[a], table_of[b]
            gain = at[s][a] + at[t][b] - at[t][a] - at[s][b] + 2 * costs[a][b]
            if s != t and gain > 0.001:
                table_of[a], table_of[b], swapped = t, s, True
                for player, (of_a, of_b) in enumerate(zip(costs[a], costs[b], strict=True)):
                    at[s][player] += of_b - of_a
                    at[t][player] += of_a - of_b
        if not swapped:
            break
    return [[p for p, own in table_of.items() if own == index] for index in range(len(tables))]
