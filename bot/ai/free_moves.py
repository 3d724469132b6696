"""For games in which armies move anywhere between attacks: gather for each, then spread out.

A player who has no memory would gather and spread for ever, unless the choice between the two
rests only on what moving cannot change, such as `Seat.spare_armies`.
"""

from bot.ai.seat import Seat
from bot.engine import Attack, Fortify, MoveTerms


def moves_are_free(seat: Seat) -> bool:
    return seat.rules.move_terms(seat.game, seat.player) == MoveTerms("anywhere", "anything")


def gather_and_attack(seat: Seat, target: str, wanted: float) -> Attack | Fortify:
    """Attack, as soon as that many armies or all that can be spared stand beside the target."""
    armies = seat.armies
    origin = max(
        (name for name in seat.own if target in seat.targets(name)), key=armies.__getitem__
    )
    others = [name for name in seat.own if name != origin and armies[name] > 1]
    if not others or armies[origin] - 1 >= wanted:
        return Attack(seat.player, origin, target, blitz=True)
    source = max(others, key=armies.__getitem__)
    return Fortify(seat.player, source, origin, armies[source] - 1)


def spread_out(seat: Seat) -> Fortify | None:
    """Even out the garrisons, since an enemy who can strike anywhere picks the weakest."""
    armies = seat.armies
    strongest, weakest = (
        max(seat.own, key=armies.__getitem__),
        min(seat.own, key=armies.__getitem__),
    )
    if armies[strongest] - armies[weakest] < 2:
        return None
    even = 1 + seat.spare_armies // len(seat.own)
    moved = max(min(armies[strongest] - even, even - armies[weakest]), 1)
    return Fortify(seat.player, strongest, weakest, moved)
