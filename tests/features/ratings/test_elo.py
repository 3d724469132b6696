"""The rules that every rating keeps to, for any table."""

from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.ratings.elo import rating_changes

quickly = settings(max_examples=300, deadline=None, derandomize=True)


@st.composite
def tables(draw):
    """Two to eight players, as their places and sides. An ally may be placed apart."""
    players = draw(st.integers(2, 8))
    teams = draw(st.integers(2, players))
    of_team = draw(st.lists(st.integers(0, teams - 1), min_size=teams, max_size=teams))
    apart = draw(st.sets(st.integers(0, players - 1), max_size=2))
    sides = [player % teams for player in range(players)]
    return [teams if p in apart else of_team[side] for p, side in enumerate(sides)], sides


ratings = st.lists(st.integers(400, 1800), min_size=8, max_size=8)


@quickly
@given(tables(), st.integers(400, 1800))
def test_between_equals_a_better_place_gains_more_and_a_tie_gains_the_same(table, rating):
    places, sides = table
    changes = rating_changes([rating] * len(places), places, sides)
    for (place, change), (other_place, other) in permutations(zip(places, changes, strict=True), 2):
        assert (change > other, change == other) == (place < other_place, place == other_place)


@quickly
@given(tables(), ratings)
def test_a_game_makes_no_points_beyond_rounding(table, ratings):
    places, sides = table
    assert abs(sum(rating_changes(ratings[: len(places)], places, sides))) <= len(places) / 2


@quickly
@given(tables(), st.integers(400, 1800))
def test_a_draw_between_equals_changes_nothing(table, rating):
    _, sides = table
    assert not any(rating_changes([rating] * len(sides), [0] * len(sides), sides))


@quickly
@given(tables(), ratings)
def test_allies_who_finish_together_gain_alike_and_a_sole_winner_never_loses(table, ratings):
    places, sides = table
    changes = rating_changes(ratings[: len(places)], places, sides)
    teams = list(zip(places, sides, strict=True))
    assert len(set(zip(teams, changes, strict=True))) == len(set(teams))
    if len(first := {team for team in teams if team[0] == min(places)}) == 1:
        assert changes[teams.index(first.pop())] >= 0


@quickly
@given(tables(), ratings)
def test_a_player_never_gains_less_by_finishing_better(table, ratings):
    places, alone = table[0], range(len(table[0]))
    ratings = ratings[: len(places)]
    better = [places[0] - 1, *places[1:]]
    assert rating_changes(ratings, better, alone)[0] >= rating_changes(ratings, places, alone)[0]
