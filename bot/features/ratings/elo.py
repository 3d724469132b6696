"""Elo's system, with a game of several players counted as a duel between each two of them."""

from collections.abc import Hashable, Sequence
from statistics import fmean

FIRST_RATING = 1000
# The most that one game can move a rating. Friends play few games, so it is twice that of chess.
_STAKE = 64
# A lead of this many points stands for odds of ten to one.
_SCALE = 400


def rating_changes(
    ratings: Sequence[int], places: Sequence[int], sides: Sequence[Hashable]
) -> list[int]:
    """What each player gains. Those with one side and one place play at their mean rating."""
    teams = list(zip(sides, places, strict=True))
    strengths = [
        fmean(rating for rating, other in zip(ratings, teams, strict=True) if other == team)
        for team in teams
    ]
    players = list(zip(strengths, places, strict=True))
    return [
        round(_STAKE * sum(_surprise(*own, *other) for other in players) / max(len(players) - 1, 1))
        for own in players
    ]


def _surprise(strength: float, place: int, rivals_strength: float, rivals_place: int) -> float:
    """The score against one rival, less what was to be expected. Against oneself it is 0."""
    score = 0.5 if place == rivals_place else float(place < rivals_place)
    return score - 1 / (1 + 10 ** ((rivals_strength - strength) / _SCALE))
