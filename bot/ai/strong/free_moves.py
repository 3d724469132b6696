"""For games in which armies move anywhere between attacks: gather for each, then spread out.

A player who has no memory would gather and spread for ever, unless the choice between the two
rests only on what moving cannot change, such as `Viewpoint.spare_armies`.
"""

import zlib

from bot.ai.viewpoint import Viewpoint
from bot.engine import Attack, Fortify, MoveTerms

_DEADLOCKED_AFTER = 20


def moves_are_free(me: Viewpoint) -> bool:
    return me.rules.move_terms(me.game, me.player) == MoveTerms("anywhere", "anything")


def all_plan_at_once(me: Viewpoint) -> bool:
    return me.game.options.get("turns") == "together"


def sits_out_the_round(me: Viewpoint) -> bool:
    """Two who plan at once, and always attack, can swap their land for ever."""
    game = me.game
    if not all_plan_at_once(me) or game.round <= _DEADLOCKED_AFTER:
        return False
    return zlib.crc32(f"{game.round} {me.player}".encode()) % 3 == 0


def gather_and_attack(me: Viewpoint, target: str, wanted: float) -> Attack | Fortify:
    """Attack, as soon as that many armies or all that can be spared stand beside the target."""
    armies = me.armies
    origin = max((name for name in me.own if target in me.targets(name)), key=armies.__getitem__)
    others = [name for name in me.own if name != origin and armies[name] > 1]
    if not others or armies[origin] - 1 >= wanted:
        return Attack(me.player, origin, target, blitz=True)
    source = max(others, key=armies.__getitem__)
    return Fortify(me.player, source, origin, armies[source] - 1)


def spread_out(me: Viewpoint) -> Fortify | None:
    """Even out the garrisons, since an enemy who can strike anywhere picks the weakest."""
    armies = me.armies
    strongest = max(me.own, key=armies.__getitem__)
    weakest = min(me.own, key=armies.__getitem__)
    if armies[strongest] - armies[weakest] < 2:
        return None
    even = 1 + me.spare_armies // len(me.own)
    moved = max(min(armies[strongest] - even, even - armies[weakest]), 1)
    return Fortify(me.player, strongest, weakest, moved)
