"""Attacks as legs, and how they turn out on average."""

from collections.abc import Sequence
from math import erf, exp, pi, sqrt

from msgspec import Struct

from bot.ai.expert.position import Position, SearchContext
from bot.ai.strong.battles import toll
from bot.engine import Terms, blitz_odds

_EXACT_UP_TO = 24
# The last armies of a stack fight with too few dice to count in full.
_WEAK_LAST_ARMIES = 1.9


class Leg(Struct, frozen=True):
    origin: int
    target: int
    # The share of the stack that moves in, and the most that do. A side branch takes only a part.
    share: float = 1.0
    most: float = 1e12


class AttackResult(Struct, frozen=True):
    chance: float
    won: Position
    # After the likeliest defeat.
    lost: Position | None


def fight_out(context: SearchContext, start: Position, legs: Sequence[Leg]) -> AttackResult:
    position, chance = start.copy(), 1.0
    owners, armies = position.owners, position.armies
    variances: dict[int, float] = {}
    lost, likeliest = None, 0.0
    for leg in legs:
        origin, target, defenders = leg.origin, leg.target, armies[leg.target]
        terms = context.terms(target, origin in position.pieces)
        win, left, variance, survivors = _battle(
            terms, armies[origin], variances.get(origin, 0), round(defenders)
        )
        if chance * (1 - win) > likeliest:
            lost, likeliest = position.copy(), chance * (1 - win)
            lost.armies[origin] = 1
            lost.armies[target] = max(survivors, 1)
        chance *= win
        least = min(left - 1, terms.attack_dice if defenders else 1)
        moved = max(min((left - 1) * leg.share, leg.most), least)
        armies[origin], armies[target] = left - moved, moved
        variances[target if leg.share == 1 else origin] = variance
        loser, owners[target] = owners[target], context.me
        position.earns_card |= defenders > 0
        if origin in position.pieces:
            position.pieces ^= {origin, target}
        if loser != context.nobody and loser not in owners:
            position.cards[context.me] += position.cards[loser]
            position.cards[loser] = 0
    return AttackResult(chance, position, lost)


def _battle(
    terms: Terms, attackers: float, variance: float, defenders: int
) -> tuple[float, float, float, float]:
    """The chance of winning, then the attackers' mean and variance, or else the defenders."""
    if not defenders and not variance:
        return float(attackers >= 2), max(attackers, 2), 0, 0
    loss = toll(terms, defenders)
    if not variance and max(attackers, defenders) <= _EXACT_UP_TO:
        odds = blitz_odds(terms, round(attackers), defenders)
        variance = loss.variance * odds.win**2
        return odds.win, max(odds.attackers_if_won, 2), variance, odds.defenders_if_not
    # A bell curve, without the part in which the attack has failed.
    variance += loss.variance
    deviation = sqrt(variance)
    margin = max((attackers - loss.mean - _WEAK_LAST_ARMIES) / deviation, -4)
    win = (1 + erf(margin / sqrt(2))) / 2
    luck = exp(-(margin**2) / 2) / sqrt(2 * pi) / win
    left = max(min(attackers - loss.mean + deviation * luck, attackers), 2)
    survivors = min(defenders, 0.6 * deviation + 1 + max(-margin, 0) * deviation)
    if terms.slain_join:
        survivors = defenders + attackers / 2
    return win, left, variance * max(1 - luck * (luck + margin), 0.05), survivors
