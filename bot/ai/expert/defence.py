"""Where the armies that do not attack should stand, and the moves that bring them there."""

from collections.abc import Collection

from msgspec import Struct

from bot.ai.expert.army_counts import GARRISON
from bot.ai.expert.position import Position, SearchContext

# How useful it is to move one army: out of a hazard's way, to a gate that is short of guards,
# from behind the front, and from one part of the front to a bigger stack.
_FLEEING = 4.0
_GUARDING = 2.0
_FROM_BEHIND = 1.0
_JOINING = 0.3
_SOURCES = 4


class ArmyMove(Struct, frozen=True):
    origin: int
    target: int
    armies: float


def guards(
    context: SearchContext, owners: list[int], armies: list[float], arriving: list[float]
) -> dict[int, float]:
    """The armies that would make each gate of the player's regions a match for its attackers."""
    ways_in, is_rival, me = context.board.ways_in, context.is_rival, context.me
    wanted = {}
    for region in context.board.regions:
        if any(owners[member] != me for member in region.members):
            continue
        for gate in region.gates:
            threat = 0.0
            for beside in ways_in[gate]:
                if beside in region.members:
                    continue
                if is_rival[owners[beside]]:
                    force = armies[beside] + arriving[owners[beside]]
                    threat = max(threat, force * context.menace(owners[beside], me, gate))
                cost = armies[beside] + GARRISON + 1
                for beyond in ways_in[beside]:
                    if is_rival[owners[beyond]] and owners[beyond] != owners[beside]:
                        force = armies[beyond] + arriving[owners[beyond]] - cost
                        threat = max(threat, force * context.menace(owners[beyond], me, gate))
            if threat > 2:
                wanted[gate] = threat
    return wanted


def affordable(wanted: dict[int, float], armies: list[float], spare: float) -> dict[int, float]:
    """The guards, all cut by the same share until the spare armies can make them up."""
    share, short = 1.0, list(wanted)
    while short:
        have = sum([armies[gate] for gate in short])
        share = min((spare + have) / sum([wanted[gate] for gate in short]), 1)
        still = [gate for gate in short if armies[gate] < share * wanted[gate]]
        if len(still) == len(short):
            break
        short = still
    return {gate: max(guard * share, 1) for gate, guard in wanted.items()}


def transfers(
    context: SearchContext,
    position: Position,
    wanted: dict[int, float],
    doomed: Collection[int],
    widely: bool = False,
) -> list[ArmyMove]:
    """Fortifying moves, the most promising first. `widely` adds those that only may be good."""
    terms = context.move_terms[position.earns_card]
    if terms.ban:
        return []
    owners, armies, is_friend = position.owners, position.armies, context.is_friend
    neighbours = context.board.neighbours
    own = [place for place, owner in enumerate(owners) if owner == context.me]
    front = {p for p in own for other in neighbours[p] if not is_friend[owners[other]]}
    uses = {}
    for place in own:
        if armies[place] >= 2:
            use = _FLEEING if place in doomed else _JOINING if place in front else _FROM_BEHIND
            uses[place] = use
    ranked = []
    for origin in sorted(uses, key=lambda p: (1 - armies[p]) * uses[p])[: _SOURCES + widely]:
        use, everyone = uses[origin], armies[origin] - 1
        spare = everyone if origin in doomed else armies[origin] - wanted.get(origin, 1)
        within = [p for p in _within_reach(context, owners, origin, terms.reach) if p not in doomed]
        for target in within:
            if (short := wanted.get(target, 0) - armies[target]) >= 1:
                if spare >= 1:
                    moved = min(short, spare) if use == _JOINING else spare
                    rank = _GUARDING * min(short, spare) + use * moved
                    ranked.append((rank, origin, target, moved))
                if widely:
                    even = (armies[origin] - armies[target]) / 2
                    ranked += [(short, origin, target, m) for m in (even, everyone) if m >= 1]
        bases = sorted(within, key=lambda p: (p in front, armies[p], p in wanted), reverse=True)
        for order, target in enumerate(bases[: 3 if widely else 1]):
            gains = target in front and (origin not in front or armies[target] >= armies[origin])
            if spare >= 1 and (gains or origin in doomed):
                ranked.append((use * spare / (1 + order), origin, target, spare))
            if widely:
                ranked.append((use * everyone / (2 + order), origin, target, everyone))
    return [ArmyMove(*move[1:]) for move in sorted(ranked, reverse=True)]


def _within_reach(context: SearchContext, owners: list[int], origin: int, reach: str) -> list[int]:
    if reach == "anywhere":
        return [p for p, owner in enumerate(owners) if owner == context.me and p != origin]
    found, seen = [origin], {origin}
    for place in found:
        for other in context.board.neighbours[place]:
            if other not in seen and context.is_friend[owners[other]]:
                seen.add(other)
                found.append(other)
        if reach == "adjacent":
            break
    return [place for place in found[1:] if owners[place] == context.me]


def after(position: Position, transfer: ArmyMove) -> Position:
    moved = position.copy()
    moved.armies[transfer.origin] -= transfer.armies
    moved.armies[transfer.target] += transfer.armies
    if transfer.origin in moved.pieces:
        moved.pieces = moved.pieces - {transfer.origin} | {transfer.target}
    return moved
