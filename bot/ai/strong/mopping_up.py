"""Finishing a game that is already won on numbers, or that has gone on too long.

One great stack would run into a dead end while the enemy retakes the land behind it. So the
armies divide wherever the enemy's land does, and each pocket is swept by a force of its own.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from bot.ai.strong.battles import Toll, chance_to_win
from bot.ai.viewpoint import Viewpoint
from bot.engine import Attack, AttackOffer, Campaign, OccupyOffer
from maps.graph import breadth_first

_OVERWHELMING = 1.5
_WORTH_A_TRY = 0.6


def is_overwhelming(me: Viewpoint) -> bool:
    foreign = [name for name, owner in me.owners.items() if owner not in me.allies]
    return me.spare_armies > _OVERWHELMING * _resistance(me, foreign)


def share_among_pockets(me: Viewpoint, armies: int) -> Counter[str]:
    """Top up the biggest stack beside each pocket. Whatever is not needed is left out."""
    shares: Counter[str] = Counter()
    covered: set[str] = set()
    for name in sorted(me.own, key=lambda name: -me.armies[name]):
        if pocket := set(_beyond(me, name, covered)):
            covered |= pocket
            lacking = round(_OVERWHELMING * _resistance(me, pocket)) + 3 - me.armies[name]
            shares[name] = min(max(lacking, 0), armies - shares.total())
    return shares


def sweep(me: Viewpoint, attacks: list[AttackOffer]) -> Attack | Campaign | None:
    for origin in sorted(dict.fromkeys(a.origin for a in attacks), key=lambda n: -me.armies[n]):
        armies = me.armies[origin]
        for target in reversed(me.targets(origin)):
            terms = me.terms(origin, target)
            if chance_to_win(terms, armies, me.defenders(target)) < _WORTH_A_TRY:
                continue
            if len(path := _undivided_path(me, origin, target)) > 1:
                return Campaign(me.player, path, blitz=True)
            return Attack(me.player, origin, target, blitz=True)
    return None


def divide(me: Viewpoint, offer: OccupyOffer) -> float:
    """How many move in, so that each part has its share for what lies beyond it."""
    ahead = set(_beyond(me, offer.target, ()))
    behind = _resistance(me, set(_beyond(me, offer.origin, ahead)))
    if not behind:
        return offer.most
    return offer.most * (1 - behind / (behind + _resistance(me, ahead)))


def _undivided_path(me: Viewpoint, origin: str, target: str) -> tuple[str, ...]:
    """As far as the whole stack can safely go without cutting any enemy off behind it."""
    path, toll = [origin], Toll()

    def onward(name: str) -> list[str]:
        return [other for other in me.targets(name) if other not in path]

    while True:
        toll += me.toll(origin, target)
        passed = set(onward(path[-1])) - {target}
        for name in _beyond(me, target, (*path, target)):
            if not passed:
                break
            passed.discard(name)
        if passed or toll.at_worst(2) + len(path) >= me.armies[origin]:
            return tuple(path)
        path.append(target)
        if not (targets := onward(target)):
            return tuple(path)
        # Corners first, so that few are left behind.
        target = min(targets, key=lambda name: len(onward(name)))


def _beyond(me: Viewpoint, start: str, barred: Collection[str]) -> Iterator[str]:
    """All that a stack could fight its way to, nearest first."""
    return (name for name, _ in breadth_first(start, me.targets, barred) if name != start)


def _resistance(me: Viewpoint, territories: Collection[str]) -> int:
    return sum(map(me.defenders, territories)) + len(territories)
