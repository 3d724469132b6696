"""What a battle is likely to cost, and the chance of winning it."""

from functools import lru_cache
from math import erf, sqrt

from msgspec import Struct

from bot.engine import Terms, blitz_odds

# Exact odds take time that grows with both sides. Past this the bell curve is close enough.
_EXACT_UP_TO = 30
# From about this many defenders on, each further one costs the same.
_STEADY_FROM = 4
_PLENTY = 40
# For each defender. An upset comes about once in twelve rolls, and saves two armies.
_LOW_LUCK_VARIANCE = 0.2


class Toll(Struct, frozen=True):
    """The armies that an attacker loses in winning some battles."""

    mean: float = 0
    variance: float = 0

    def __add__(self, other: "Toll") -> "Toll":
        return Toll(self.mean + other.mean, self.variance + other.variance)

    def chance_within(self, armies: float) -> float:
        """The chance of losing no more than this."""
        return (1 + erf((armies - self.mean) / sqrt(2 * self.variance + 0.01))) / 2

    def at_worst(self, deviations: float) -> float:
        return self.mean + deviations * sqrt(self.variance)


@lru_cache(maxsize=4096)
def toll(terms: Terms, defenders: int) -> Toll:
    """For an attacker who has armies enough to go on rolling the most dice."""
    if not defenders:
        return Toll()
    if defenders <= _STEADY_FROM:
        mean = _PLENTY - blitz_odds(terms, _PLENTY, defenders).attackers_if_won
    else:
        steady = toll(terms, _STEADY_FROM).mean
        each = (steady - toll(terms, _STEADY_FROM - 2).mean) / 2
        mean = steady + each * (defenders - _STEADY_FROM)
    if terms.low_luck and min(terms.attack_dice, terms.defence_dice, defenders) > 1:
        return Toll(mean, toll(terms, 1).variance + _LOW_LUCK_VARIANCE * defenders)
    # As if each defender fell after a run of failures, which is exact for one die against one.
    return Toll(mean, mean * (1 + mean / defenders))


def chance_to_win(terms: Terms, attackers: int, defenders: int) -> float:
    """`attackers` counts the whole attacking territory."""
    if not defenders:
        return 1.0
    if max(attackers, defenders) <= _EXACT_UP_TO:
        return blitz_odds(terms, attackers, defenders).win
    # The last two or three armies fight with too few dice to count in full.
    return toll(terms, defenders).chance_within(attackers - 2.5)
