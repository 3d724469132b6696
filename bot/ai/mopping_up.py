"""Finishing a game that is already won on numbers, or that has gone on too long.

One great stack would run into a dead end while the enemy retakes the land behind it. So the
armies divide wherever the enemy's land does, and each pocket is swept by a force of its own.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterator

from bot.ai.battles import Toll, chance_to_win
from bot.ai.seat import Seat
from bot.engine import Attack, AttackOffer, Campaign, OccupyOffer

_OVERWHELMING = 1.5
_WORTH_A_TRY = 0.6


def is_overwhelming(seat: Seat) -> bool:
    foreign = [name for name, owner in seat.owners.items() if owner not in seat.allies]
    return seat.spare_armies > _OVERWHELMING * _resistance(seat, foreign)


def share_among_pockets(seat: Seat, armies: int) -> Counter[str]:
    """Top up the biggest stack beside each pocket. Whatever is not needed is left out."""
    shares: Counter[str] = Counter()
    covered: set[str] = set()
    for name in sorted(seat.own, key=lambda name: -seat.armies[name]):
        if pocket := set(_beyond(seat, name, covered)):
            covered |= pocket
            lacking = round(_OVERWHELMING * _resistance(seat, pocket)) + 3 - seat.armies[name]
            shares[name] = min(max(lacking, 0), armies - shares.total())
    return shares


def sweep(seat: Seat, attacks: list[AttackOffer]) -> Attack | Campaign | None:
    for origin in sorted(dict.fromkeys(a.origin for a in attacks), key=lambda n: -seat.armies[n]):
        armies = seat.armies[origin]
        for target in reversed(seat.targets(origin)):
            terms = seat.terms(origin, target)
            if chance_to_win(terms, armies, seat.defenders(target)) < _WORTH_A_TRY:
                continue
            if len(path := _undivided_path(seat, origin, target)) > 1:
                return Campaign(seat.player, path, blitz=True)
            return Attack(seat.player, origin, target, blitz=True)
    return None


def divide(seat: Seat, offer: OccupyOffer) -> float:
    """How many move in, so that each part has its share for what lies beyond it."""
    ahead = set(_beyond(seat, offer.target, ()))
    behind = _resistance(seat, set(_beyond(seat, offer.origin, ahead)))
    if not behind:
        return offer.most
    return offer.most * (1 - behind / (behind + _resistance(seat, ahead)))


def _undivided_path(seat: Seat, origin: str, target: str) -> tuple[str, ...]:
    """As far as the whole stack can safely go without cutting any enemy off behind it."""
    path, toll = [origin], Toll()

    def onward(name: str) -> list[str]:
        return [other for other in seat.targets(name) if other not in path]

    while True:
        toll += seat.toll(origin, target)
        passed = set(onward(path[-1])) - {target}
        for name in _beyond(seat, target, (*path, target)):
            if not passed:
                break
            passed.discard(name)
        if passed or toll.at_worst(2) + len(path) >= seat.armies[origin]:
            return tuple(path)
        path.append(target)
        if not (targets := onward(target)):
            return tuple(path)
        # Corners first, so that few are left behind.
        target = min(targets, key=lambda name: len(onward(name)))


def _beyond(seat: Seat, start: str, barred: Collection[str]) -> Iterator[str]:
    """All that a stack could fight its way to, nearest first."""
    seen, edge = {start, *barred}, deque([start])
    while edge:
        for name in seat.targets(edge.popleft()):
            if name not in seen:
                seen.add(name)
                edge.append(name)
                yield name


def _resistance(seat: Seat, territories: Collection[str]) -> int:
    return sum(map(seat.defenders, territories)) + len(territories)
