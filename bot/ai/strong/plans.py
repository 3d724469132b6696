"""The strong player's plans for the rest of a turn, and the best of them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from bot.ai.strong.attack_paths import AttackPath, Stack, paths_through
from bot.ai.strong.worth import Worth
from bot.engine import UNKNOWN

_STACKS_IN_A_PLAN = 6
_REGIONS_CONSIDERED = 3
_LARGEST_AIM = 30
# The way to an aim has prizes of its own, so it may cost this much more than the aim's reward.
_DETOUR = 12
_WINNING = 1000.0
_ALL_GOALS = 100.0


class AttackPlan(Struct, frozen=True):
    paths: list[AttackPath]
    # The expected gain, in armies.
    gain: float


class Aim(Struct, frozen=True):
    territories: Sequence[str]
    # For taking all of them, or with `any_one`, one.
    reward: float
    any_one: bool = False


def best_plan(worth: Worth, stacks: Sequence[Stack]) -> AttackPlan | None:
    """None if no attack is worth its cost. The first stack is the main force."""
    plans = [*_single_attacks(worth, stacks), *_campaigns(worth, stacks[:_STACKS_IN_A_PLAN])]
    return max((plan for plan in plans if plan.gain > 0), key=lambda plan: plan.gain, default=None)


def _single_attacks(worth: Worth, stacks: Sequence[Stack]) -> Iterator[AttackPlan]:
    me, seen = worth.me, set()
    for starts, armies in stacks:
        for origin in starts:
            for target in me.targets(origin):
                # The stacks come biggest first, and the biggest has the best odds.
                if target in seen or me.toll(starts[0], target).mean > armies:
                    continue
                seen.add(target)
                path = AttackPath(me, starts, armies)
                path.extend(origin, target)
                yield _weigh(worth, [path], 0)


def _campaigns(worth: Worth, stacks: Sequence[Stack]) -> Iterator[AttackPlan]:
    me, force = worth.me, sum(armies - 1 for _, armies in stacks)
    for aim in _aims(worth):
        enough = 1 if aim.any_one else len(aim.territories)
        # An attacker seldom loses less than this, so most aims need no search.
        if not aim.any_one and sum(me.defenders(t) / 2 + 1 for t in aim.territories) > force:
            continue
        if enough > _LARGEST_AIM:
            continue
        wanted = set(aim.territories)
        paths = paths_through(me, stacks, wanted, enough, aim.reward + _DETOUR)
        if sum(name in wanted for path in paths for name in path.legs) >= enough:
            yield _weigh(worth, paths, aim.reward)


def _aims(worth: Worth) -> Iterator[Aim]:
    me, regions = worth.me, worth.game.board.regions
    # Under fog, a rival may hold more than can be seen.
    if UNKNOWN not in worth.lands:
        for rival in worth.rivals:
            last = len(worth.rivals) == 1
            yield Aim(worth.lands[rival], _WINNING if last else worth.elimination(rival))
    if goals := [name for name in worth.goals if me.owners[name] not in me.allies]:
        # Goals for pieces pay one at a time. Any others win the game together.
        if not me.with_pieces:
            yield Aim(goals, _ALL_GOALS)
        yield Aim(goals, 0, any_one=True)
    for name in worth.next_regions[:_REGIONS_CONSIDERED]:
        yield Aim(worth.missing[name], worth.region(name))
    for name in sorted(worth.holders, key=worth.breaking, reverse=True)[:_REGIONS_CONSIDERED]:
        if worth.breaking(name):
            yield Aim(regions[name].territories, 0, any_one=True)


def _weigh(worth: Worth, paths: list[AttackPath], reward: float) -> AttackPlan:
    game = worth.game
    taken = [name for path in paths for name in path.legs]
    regions = dict.fromkeys(game.board.region_of.get(name, "") for name in taken)
    reward += sum(map(worth.prize, taken)) + sum(map(worth.breaking, regions))
    if not game.go.conquered and any(game.owners[name] for name in taken):
        reward += worth.card
    # When one stack falls short another often makes up for it, so the chances do not multiply.
    chance = min(path.chance() for path in paths)
    return AttackPlan(paths, chance * reward - sum(path.toll.mean for path in paths))
