"""Points for a match, and the standings that they add up to."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

from msgspec import Struct

from bot.features.leagues.league import League, Match

POINTS_FOR_A_WIN = 12


class Standing(Struct):
    entrant: int
    # None for a round in which they had no seat, or whose match is not over.
    by_round: list[Fraction | None]
    wins: int = 0
    # The mean of the points that their opponents have.
    opposition: Fraction = Fraction()
    # They have left the league, and have missed a game by it.
    fell_away: bool = False

    @property
    def points(self) -> Fraction:
        return sum(filter(None, self.by_round), Fraction())


def points_in(match: Match) -> dict[int, Fraction]:
    """Each player's points, by the share of rivals beaten, so no size of table is better."""
    rivals, points = len(match.players) - 1, {}
    for player, place in zip(match.players, match.places, strict=True):
        beaten = sum(other > place for other in match.places)
        share = Fraction(2 * beaten + match.places.count(place) - 1, 2 * rivals)
        forfeits = player in match.absent or match.ending == "abandoned"
        points[player] = Fraction() if forfeits else POINTS_FOR_A_WIN * share
    return points


def standings(league: League, rounds: int | None = None) -> list[Standing]:
    """The best first, after so many rounds or else as things stand."""
    played = league.rounds[:rounds]
    rows = [Standing(index, [None] * len(played)) for index in range(len(league.entrants))]
    opponents: list[list[int]] = [[] for _ in rows]
    for number, matches in enumerate(played):
        for match in filter(lambda match: match.ending, matches):
            for player, points in points_in(match).items():
                rows[player].by_round[number] = points
                rows[player].wins += points == POINTS_FOR_A_WIN and not match.is_drawn
            for player, opponent in permutations(match.players, 2):
                opponents[player].append(opponent)
    kept = Counter(p for ms in played for m in ms for p in m.players if p not in m.absent)
    totals = [row.points for row in rows]
    for row, met in zip(rows, opponents, strict=True):
        row.opposition = sum((totals[other] for other in met), Fraction()) / max(len(met), 1)

        row.fell_away = bool(league.entrants[row.entrant].left) and kept[row.entrant] < len(played)

    def rank(row: Standing) -> tuple[object, ...]:
        return row.fell_away, -totals[row.entrant], -row.wins, -row.opposition, row.entrant

    return sorted(rows, key=rank)


def champion(league: League) -> Standing | None:
    """Whoever leads, if they have not fallen away, and have scored in a game that was played."""
    best = standings(league)[0]
    played = [match for match in league.matches_of(best.entrant) if match.ending != "void"]
    has_scored = any(points_in(match)[best.entrant] for match in played if match.ending)
    return best if has_scored and not best.fell_away else None
