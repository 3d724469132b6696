from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.features.leagues.league import Match
from bot.features.leagues.pairing import pair
from bot.features.leagues.scoring import points_in


def play_rounds(players, table, rounds, random):
    """Yields each round's tables, with the points and the tables from before it."""
    points, earlier = dict.fromkeys(range(players), 0.0), []
    for _ in range(rounds):
        tables = pair(points, earlier, table, random)
        yield tables, dict(points), list(earlier)
        for seated in tables:
            match = Match(seated, places=random.sample(range(len(seated)), len(seated)))
            for player, won in points_in(match).items():
                points[player] += float(won)
        earlier += tables


def repeats(tables, earlier):
    met = Counter(frozenset(two) for seated in earlier for two in combinations(seated, 2))
    return sum(met[frozenset(two)] for seated in tables for two in combinations(seated, 2))


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(4, 200), st.integers(2, 8), st.integers())
@example(200, 4, 0)
@example(5, 2, 0)
def test_everyone_is_seated_once_at_tables_that_differ_by_at_most_one(players, table, seed):
    for tables, _, _ in play_rounds(players, table, 2, Random(seed)):
        assert sorted(player for seated in tables for player in seated) == list(range(players))
        sizes = sorted(map(len, tables))
        assert sizes[0] >= max(2, sizes[-1] - 1)
        assert sizes[-1] <= (3 if table == 2 and players % 2 else table)


@pytest.mark.parametrize(("players", "table"), [(16, 4), (9, 3), (40, 4), (8, 2)])
def test_nobody_meets_twice_in_three_rounds_where_that_is_possible(players, table):
    for tables, _, earlier in play_rounds(players, table, 3, Random(1)):
        assert not repeats(tables, earlier)


def test_a_small_league_gets_the_fewest_repeats_that_any_seating_has():
    for tables, _, earlier in play_rounds(8, 4, 4, Random(2)):
        halves = ([half, set(range(8)) - set(half)] for half in combinations(range(8), 4))
        assert repeats(tables, earlier) == min(repeats(each, earlier) for each in halves)


def test_strangers_are_seated_by_their_points():
    points = {player: float(player * 5 % 12) for player in range(12)}
    tables = pair(points, [], 4, Random(3))
    assert [[points[p] for p in seated] for seated in tables] == [
        [11, 10, 9, 8],
        [7, 6, 5, 4],
        [3, 2, 1, 0],
    ]


@given(st.lists(st.integers(0, 7), min_size=2, max_size=8))
def test_every_table_gives_six_points_a_player_whatever_its_size_and_ties(places):
    points = points_in(Match(list(range(len(places))), places=places))
    assert sum(points.values()) == Fraction(6 * len(places))
    assert all(points[a] > points[b] for a in points for b in points if places[a] < places[b])


@pytest.mark.parametrize("players", [5, 7, 9])
def test_the_table_of_three_among_pairs_goes_round(players):
    for seed in range(20):
        rounds = [tables for tables, _, _ in play_rounds(players, 2, 5, Random(seed))]
        times = Counter(p for tables in rounds for seated in tables if seated[2:] for p in seated)
        assert max(times.values()) - min(times[player] for player in range(players)) <= 1
