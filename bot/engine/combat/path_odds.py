"""The odds of blitzing down a path, worked out over every number that may be left on the way."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from bot.engine.combat.odds import ODDS_LIMIT, Spread, after_winning, blitz_odds
from bot.engine.combat.rolls import check_limits
from bot.engine.core.base import Refusal
from bot.engine.core.terms import Terms
from languages import tr


def chance_of(spread: Spread) -> float:
    return min(sum(chance for _, chance in spread), 1.0)


def mean_of(spread: Spread) -> float:
    return sum(armies * chance for armies, chance in spread) / (chance_of(spread) or 1)


def mapped(spread: Spread, change: Callable[[int], int]) -> Spread:
    changed: defaultdict[int, float] = defaultdict(float)
    for armies, chance in spread:
        changed[change(armies)] += chance
    return tuple(sorted(changed.items()))


def as_certain(spread: Spread) -> Spread:
    """The same numbers, given that one of them has come about."""
    total = chance_of(spread)
    return tuple((armies, chance / total) for armies, chance in spread)


# A plan is previewed again for each step that is added.
@lru_cache(maxsize=128)
def after_battle(
    terms: Terms,
    attackers: Spread,
    defenders: int,
    limit: int | None = None,
    keep: int | None = None,
    threshold: float = 0,
) -> Spread:
    """The attacking territory, in those cases in which the battle is fought and won."""
    able = [(armies, chance) for armies, chance in attackers if armies > terms.stay_behind]
    if threshold and defenders:
        # More attackers never have a worse chance.
        first = bisect_left(
            able, threshold, key=lambda case: blitz_odds(terms, case[0], defenders, limit, keep).win
        )
        able = able[first:]
    return after_winning(terms, tuple(able), defenders, limit, keep)


def along_path(
    attackers: int,
    battles: Sequence[tuple[Terms, int]],
    limit: int | None = None,
    keep: int | None = None,
) -> Iterable[Spread]:
    """What moves into each territory in turn, if everything moves forward."""
    if max(attackers, sum(defenders for _, defenders in battles)) > ODDS_LIMIT:
        raise Refusal(
            tr("Odds are worked out for up to {odds_limit:,} a side.", odds_limit=ODDS_LIMIT)
        )
    spread: Spread = ((attackers, 1.0),)
    for terms, defenders in battles:
        check_limits(terms, limit, keep)
        spread = mapped(after_battle(terms, spread, defenders, limit, keep), lambda left: left - 1)
        yield spread
