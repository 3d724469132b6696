"""The odds of a blitz, worked out rather than sampled."""

from collections import Counter, defaultdict
from functools import lru_cache

from msgspec import Struct

from bot.engine.combat.rolls import check_limits, dice_to_roll, survivors, ways_to_lose
from bot.engine.core.base import Refusal
from bot.engine.core.terms import Terms
from bot.engine.events import Fought
from languages import tr

ODDS_LIMIT = 2000
# Dropping positions this unlikely keeps big battles quick, and moves no result by 1e-9.
_NEGLIGIBLE = 1e-16

Position = tuple[int, int]
# The numbers that a territory may hold, each with its chance.
Spread = tuple[tuple[int, float], ...]


class Odds(Struct, frozen=True):
    win: float
    # The attacking territory's armies, on average, if it wins.
    attackers_if_won: float
    # Each side's armies, on average, if it does not.
    attackers_if_not: float
    defenders_if_not: float


@lru_cache(maxsize=4096)
def blitz_odds(
    terms: Terms, attackers: int, defenders: int, limit: int | None = None, keep: int | None = None
) -> Odds:
    """`attackers` counts the whole attacking territory. Any parting roll is included."""
    if max(attackers, defenders) > ODDS_LIMIT:
        raise Refusal(
            tr("Odds are worked out for up to {odds_limit:,} a side.", odds_limit=ODDS_LIMIT)
        )
    if attackers < 1 or defenders < 0:
        raise Refusal(tr("Odds need at least 1 attacker, and no fewer than 0 defenders."))
    check_limits(terms, limit, keep)
    ends = _fight_out(terms, {(attackers, defenders + terms.relief): 1.0}, limit, keep)
    if terms.parting_roll and dice_to_roll(terms, attackers, defenders, limit, keep):
        stopped: defaultdict[Position, float] = defaultdict(float)
        parted = _after_one_roll(terms, ends, stopped, None, None)
        ends = dict(Counter(parted) + Counter(stopped))
    won = {end: chance for end, chance in ends.items() if not end[1]}
    held = {end: chance for end, chance in ends.items() if end[1]}
    return Odds(min(sum(won.values()), 1.0), _mean(won, 0), _mean(held, 0), _mean(held, 1))


@lru_cache(maxsize=1024)
def after_winning(
    terms: Terms, attackers: Spread, defenders: int, limit: int | None, keep: int | None
) -> Spread:
    """What the attacking territory holds after a blitz. The chances add up to that of winning."""
    positions = {(armies, defenders + terms.relief): chance for armies, chance in attackers}
    ends = _fight_out(terms, positions, limit, keep)
    return tuple(sorted((left, chance) for (left, held), chance in ends.items() if not held))


def luck(battle: Fought) -> float:
    """How many more pairs of dice the attacker won than was to be expected."""
    expected = sum(
        defender_lost * chance * times
        for roll, times in battle.counted_rolls()
        for _, defender_lost, chance in _one_roll(battle.terms, len(roll.attack), len(roll.defence))
    )
    return battle.defender_lost - expected


@lru_cache(maxsize=512)
def _one_roll(terms: Terms, attack: int, defence: int) -> tuple[tuple[int, int, float], ...]:
    """Each pair of losses that one roll can bring, with its chance."""
    ways = ways_to_lose(terms, attack, defence).items()
    return tuple((*lost, count / 6 ** (attack + defence)) for lost, count in ways)


def _fight_out(
    terms: Terms, positions: dict[Position, float], limit: int | None, keep: int | None
) -> dict[Position, float]:
    ends: defaultdict[Position, float] = defaultdict(float)
    while positions:
        positions = _after_one_roll(terms, positions, ends, limit, keep)
    return ends


def _after_one_roll(
    terms: Terms,
    positions: dict[Position, float],
    ends: defaultdict[Position, float],
    limit: int | None,
    keep: int | None,
) -> dict[Position, float]:
    """Where one more roll leads. Positions from which none is made are added to `ends`."""
    following: defaultdict[Position, float] = defaultdict(float)
    # Far from the end of a battle every position rolls the same dice, so work those out once.
    plenty = terms.stay_behind + terms.attack_dice + 2 * terms.defence_dice + (keep or 0)
    usual = _changes(terms, limit or terms.attack_dice, terms.defence_dice)
    for (attackers, defenders), chance in positions.items():
        if chance < _NEGLIGIBLE:
            continue
        if attackers >= plenty and defenders >= terms.defence_dice:
            changes = usual
        elif dice := dice_to_roll(terms, attackers, defenders, limit, keep):
            changes = _changes(terms, dice, min(terms.defence_dice, defenders))
        else:
            ends[attackers, defenders] += chance
            continue
        for attacker_change, defender_change, share in changes:
            following[attackers + attacker_change, defenders + defender_change] += chance * share
    return following


@lru_cache(maxsize=512)
def _changes(terms: Terms, attack: int, defence: int) -> tuple[tuple[int, int, float], ...]:
    return tuple(
        (*survivors(terms, 0, 0, attacker_lost, defender_lost), chance)
        for attacker_lost, defender_lost, chance in _one_roll(terms, attack, defence)
    )


def _mean(ends: dict[Position, float], side: int) -> float:
    total = sum(ends.values())
    return sum(end[side] * chance for end, chance in ends.items()) / total if total else 0.0
