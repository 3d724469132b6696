"""Goals that a player could meet this turn, each with a plan for it. They go by the view alone."""

from collections.abc import Iterator
from math import prod

from msgspec import Struct

from bot.ai.strong.attack_paths import AttackPath, paths_through
from bot.ai.viewpoint import Viewpoint
from bot.engine import (
    UNKNOWN,
    AttackOffer,
    Game,
    Place,
    Placement,
    PlaceOffer,
    Refusal,
    TradeOffer,
    mention,
    pending,
)
from bot.engine.combat.campaign import Amount
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import Advance, Steps, TradeBest
from bot.engine.plans.writing import with_step
from languages import local_name, tr

_LEAST_CHANCE = 0.3
# Below this chance a set is traded too, if the player holds one.
_SURE_ENOUGH = 0.85
_MOST_TERRITORIES = 16
_STARTS_TRIED = 3
_LONGEST_DETOUR = 12


class Goal(Struct, frozen=True):
    """A region to take, or a rival to finish off."""

    region: str | None
    rival: str | None
    # The whole plan: the steps that were there, and those for the goal.
    steps: Steps
    # Of the steps that were added.
    chance: float

    @property
    def name(self) -> str:
        return f"<{self.rival}>" if self.rival else str(self.region)


class _Approach(Struct, frozen=True):
    rough_chance: float
    opening: Steps
    placed: dict[str, int]
    paths: list[AttackPath]


def goal_named(seen: Game, player: str, steps: Steps, name: str) -> Steps:
    """Those steps, and then the way to that region or rival, however long a shot it is."""
    position = preview(seen, player, steps).game
    if steps and name in (*position.regions_of(player), *map(mention, position.out)):
        return steps
    for goal in goals(seen, player, steps, only=name):
        return goal.steps
    region = seen.board.regions.get(name)

    if name in position.regions_of(player):
        raise Refusal(tr("You hold all of {name} already.", name=local_name(name)))
    if UNKNOWN in (position.owners[each] for each in (region.territories if region else ())):
        raise Refusal(
            tr(
                "The fog hides part of {name}. Name the attacks that you want instead.",
                name=local_name(name),
            )
        )
    if region:
        raise Refusal(
            tr(
                "I see no way to take {name} this turn. Name the attacks that you want instead.",
                name=local_name(name),
            )
        )
    raise Refusal(
        tr(
            "I see no way to finish {name} off this turn. Name the attacks that you want instead.",
            name=name,
        )
    )


def goals(seen: Game, player: str, steps: Steps = (), most: int = 2, only: str = "") -> list[Goal]:
    """What could follow those steps, the most rewarding first."""
    if not seen.round:
        return []
    position, openings = preview(seen, player, steps).game, list(_openings(seen, player, steps))
    attempts = []
    for region, rival, wanted, reward in _aims(position, player) if openings else ():
        if only not in ("", region, rival and mention(rival)):
            continue
        best: _Approach | None = None
        for opening, me, in_hand in openings:
            if not best or best.rough_chance < _SURE_ENOUGH:
                best = _best_attempt(me, wanted, opening, in_hand) or best
        if best:
            attempts.append((best.rough_chance * reward, region, rival, best))
    found = []
    for _, region, rival, attempt in sorted(attempts, key=lambda each: -each[0])[: most + 1]:
        try:
            whole = _as_steps(seen, player, attempt)
        except Refusal:
            continue
        added = [
            f
            for f in preview(seen, player, whole).forecasts[len(steps) :]
            if isinstance(f.step, Advance)
        ]
        chance = prod(forecast.chance or 0 for forecast in added)
        if chance >= _LEAST_CHANCE or only:
            found.append(Goal(region, rival, whole, chance))
        if len(found) == most:
            break
    return found


def _openings(seen: Game, player: str, steps: Steps) -> Iterator[tuple[Steps, Viewpoint, int]]:
    """The openings without a trade and with one, each with the armies that are then to place."""
    for _ in range(3):
        position = preview(seen, player, steps).game
        wanted = pending(position, player)
        offers = wanted.offers if wanted else ()
        places = [o for o in offers if isinstance(o, PlaceOffer) and o.divisible]
        if places or any(isinstance(offer, AttackOffer) for offer in offers):
            yield steps, Viewpoint(position, player), places[0].armies if places else 0
        if not any(isinstance(offer, TradeOffer) for offer in offers):
            return
        steps = (*steps, TradeBest(player))


def _aims(game: Game, player: str) -> Iterator[tuple[str | None, str | None, set[str], float]]:
    allies = game.rules.allies(game, player)
    for name, region in game.board.regions.items():
        wanted = {each for each in region.territories if game.owners[each] != player}
        owners = {game.owners[each] for each in wanted}
        if wanted and region.bonus and owners.isdisjoint((UNKNOWN, *allies)):
            yield name, None, wanted, region.bonus
    # Under fog, nobody can tell that a rival has nothing more.
    for rival in game.living if UNKNOWN not in game.owners.values() else ():
        if rival not in allies and (wanted := set(game.territories_of(rival))):
            yield None, rival, wanted, 6 + 3 * len(game.hands[rival])


def _best_attempt(
    me: Viewpoint, wanted: set[str], opening: Steps, in_hand: int
) -> _Approach | None:
    defenders = sum(me.armies[name] for name in wanted)
    if len(wanted) > _MOST_TERRITORIES or defenders > 1.5 * (me.spare_armies + in_hand):
        return None
    fronts = sorted((n for n in me.own if me.targets(n)), key=lambda name: -me.armies[name])
    near = [name for name in fronts if not wanted.isdisjoint(me.targets(name))]
    starts = list(dict.fromkeys([*near[:_STARTS_TRIED], *fronts[:1]]))
    attempts = []
    for main in starts:
        # The other stacks first make do with what they have, and then get a share too.
        for share in dict.fromkeys((0, in_hand // 2)):
            others = [
                n for n in dict.fromkeys(near + starts) if n != main and me.armies[n] + share > 1
            ]
            stacks = [((main,), me.armies[main] + in_hand - share)]
            stacks += [((name,), me.armies[name] + share) for name in others]
            paths = paths_through(me, stacks, wanted, len(wanted), _LONGEST_DETOUR)
            if wanted.issubset(name for path in paths for name in path.legs):
                placed = _share_out(me, paths, in_hand)
                chance = prod(map(_rough_chance, paths))
                attempts.append(_Approach(chance, opening, placed, paths))
    return max(attempts, key=lambda attempt: attempt.rough_chance, default=None)


def _rough_chance(path: AttackPath) -> float:
    return path.toll.chance_within(path.spare - 0.5)


def _share_out(me: Viewpoint, paths: list[AttackPath], in_hand: int) -> dict[str, int]:
    """Share the armies out, each to the stack that is likeliest to fail."""
    for path in paths:
        path.armies = me.armies[path.starts[0]]
    lot = in_hand // 50 + 1
    while in_hand:
        neediest = min(
            paths, key=lambda p: (p.spare - p.toll.mean) / (p.toll.variance + 0.1) ** 0.5
        )
        neediest.armies += min(lot, in_hand)
        in_hand -= min(lot, in_hand)
    placed = {path.starts[0]: path.armies - me.armies[path.starts[0]] for path in paths}
    return {name: armies for name, armies in placed.items() if armies}


def _as_steps(seen: Game, player: str, attempt: _Approach) -> Steps:
    steps = attempt.opening
    if attempt.placed:
        placing = Place(player, tuple(Placement(*share) for share in attempt.placed.items()))
        steps = with_step(seen, player, steps, placing.taking_the_rest())

    def set_out(path: AttackPath, origin: str) -> None:
        nonlocal steps
        # At a fork the lesser branches go first, each with its share, and the rest goes on.
        branches = sorted(path.next_from(origin), key=lambda name: path.needed_in(name, 1))
        for index, target in enumerate(branches):
            way, move = [origin, target], _share(seen, player, steps, path, branches[index:])
            while move == "all" and len(path.next_from(way[-1])) == 1:
                way += path.next_from(way[-1])
            steps = with_step(seen, player, steps, Advance(player, tuple(way), move))
            set_out(path, way[-1])

    for path in attempt.paths:
        set_out(path, path.starts[0])
    return steps


def _share(seen: Game, player: str, steps: Steps, path: AttackPath, branches: list[str]) -> Amount:
    """How many move into the first of these branches."""
    if len(branches) == 1:
        return "all"
    if not path.next_from(branches[0]):
        return "min"
    origin = path.legs[branches[0]]
    tolls = sum(path.me.toll(path.starts[0], name).mean for name in branches)
    going = preview(seen, player, steps).game.armies[origin] - 1 - tolls
    needs = [path.needed_in(name, 1) + 1 for name in branches]
    return max(round(going * needs[0] / sum(needs)), int(path.needed_in(branches[0], 0)) + 2)
