"""The strong player: weigh whole plans by their odds, and keep the rest of the armies together."""

from collections import Counter

from bot.ai.player import ComputerPlayer
from bot.ai.strong.attack_paths import AttackPath, Stack
from bot.ai.strong.free_moves import (
    gather_and_attack,
    moves_are_free,
    sits_out_the_round,
    spread_out,
)
from bot.ai.strong.garrisons import Garrisons
from bot.ai.strong.mopping_up import divide, is_overwhelming, share_among_pockets, sweep
from bot.ai.strong.plans import AttackPlan, best_plan
from bot.ai.strong.worth import Worth, claim_worth, neutral_worth
from bot.engine import (
    Action,
    Attack,
    AttackOffer,
    Campaign,
    ClaimOffer,
    Game,
    MoveOffer,
    OccupyOffer,
    PlaceOffer,
    TradeOffer,
)

# Margins against bad dice, in standard deviations.
_SAFE = 2.0
_SURE = 3.0
_SPOTS_TRIED = 4
# A set is kept for a better price unless it gains this share of its armies now.
_WORTH_TRADING = 0.3


class StrongPlayer(ComputerPlayer):
    def __init__(self, seen: Game, player: str) -> None:
        super().__init__(seen, player)
        self.worth = Worth(self.me)
        self.garrisons = Garrisons(self.worth)

    def claim(self, offer: ClaimOffer) -> str:
        value = neutral_worth if offer.neutral else claim_worth
        return max(offer.territories, key=lambda name: value(self.worth, name))

    def wants_to_trade(self, offer: TradeOffer) -> bool:
        me, game = self.me, self.me.game
        price_rises = me.rules.card_terms(game).sets != "fixed"
        # A hand that is worth more than the armies guarding it invites an attack.
        if not price_rises or game.armies_of(me.player) < 2 * offer.armies or is_overwhelming(me):
            return True
        armies = self.offered(PlaceOffer)[0].armies
        _, without = self._best_spot(armies)
        _, with_set = self._best_spot(armies + offer.armies)
        return _gain(with_set) - _gain(without) > _WORTH_TRADING * offer.armies

    def place(self, offer: PlaceOffer) -> dict[str, int]:
        me, garrisons = self.me, self.garrisons
        if offer.neutral:
            spot = max(offer.territories, key=lambda name: neutral_worth(self.worth, name))
            return {spot: offer.armies}
        base = max(offer.territories, key=garrisons.standing)
        if not offer.divisible or not me.game.round or moves_are_free(me):
            return {base: offer.armies}
        if is_overwhelming(me):
            shares = share_among_pockets(me, offer.armies)
        else:
            shares = self._share_for_plan(offer.armies)
        for name in offer.territories:
            shares[name] += min(garrisons.shortfall(name), offer.armies - shares.total())
        shares[base] += offer.armies - shares.total()
        return +shares

    def occupy(self, offer: OccupyOffer) -> int:
        me = self.me
        if moves_are_free(me):
            return offer.most
        moved = divide(me, offer) if is_overwhelming(me) else self._divide_for_plan(offer)
        return max(offer.least, min(round(moved), offer.most))

    def manoeuvre(self, attacks: list[AttackOffer], moves: list[MoveOffer]) -> Action | None:
        if moves_are_free(self.me):
            attack = None if sits_out_the_round(self.me) else self._attack_from_anywhere()
            return attack or spread_out(self.me)
        if is_overwhelming(self.me):
            return sweep(self.me, attacks) or self.garrisons.best_move(moves)
        if attacks and (plan := best_plan(self.worth, self._stacks())):
            # The main force goes last, so that it can make up for the others' bad luck.
            return self._set_out(plan.paths[-1])
        return self.errand(moves) or self.garrisons.best_move(moves)

    def _stacks(self) -> list[Stack]:
        me = self.me
        able = [name for name in me.own if me.armies[name] > 1 and me.targets(name)]
        return _biggest_first([((name,), me.armies[name]) for name in able])

    def _share_for_plan(self, armies: int) -> Counter[str]:
        spot, plan = self._best_spot(armies)
        shares: Counter[str] = Counter()
        for path in plan.paths if plan else ():
            if spot in path.starts:
                # With three over, the last battle is still fought with the most dice.
                lacking = round(path.needed_in(spot, _SAFE)) + 3 - self.me.armies[spot]
                shares[spot] = min(max(lacking, 0), armies)
        return shares

    def _best_spot(self, armies: int) -> tuple[str, AttackPlan | None]:
        """Where these armies would allow the best plan, and that plan."""
        me, stacks = self.me, self._stacks()
        front = [name for name in me.own if me.targets(name)]
        plans: dict[str, AttackPlan | None] = {}
        for spot in sorted(front, key=self.garrisons.standing, reverse=True)[:_SPOTS_TRIED]:
            others = [stack for stack in stacks if spot not in stack[0]]
            reinforced = [((spot,), me.armies[spot] + armies), *others]
            plans[spot] = best_plan(self.worth, _biggest_first(reinforced))
        return max(plans.items(), key=lambda each: _gain(each[1]), default=("", None))

    def _divide_for_plan(self, offer: OccupyOffer) -> float:
        garrisons, origin, target = self.garrisons, offer.origin, offer.target
        others = [stack for stack in self._stacks() if origin not in stack[0]]
        both = (target, origin)
        plan = best_plan(self.worth, _biggest_first([(both, offer.most), *others]))
        ahead = behind = 0.0
        for path in plan.paths if plan else ():
            if path.starts == both:
                ahead, behind = path.needed_in(target, _SAFE), path.needed_in(origin, _SAFE)
        surplus = offer.most - 1 - ahead - behind
        if surplus <= 0 and ahead + behind:
            return 1 + (offer.most - 1) * ahead / (ahead + behind)
        more_to_gain = garrisons.opening(target) >= garrisons.opening(origin)
        main_force_advances = ahead >= behind if ahead or behind else more_to_gain
        if main_force_advances:
            return offer.most - behind - min(garrisons.garrison(origin) - 1, surplus)
        return 1 + ahead + min(garrisons.garrison(target) - 1, surplus)

    def _set_out(self, path: AttackPath) -> Attack | Campaign:
        """The path's first attack, and any after it that need no second thoughts."""
        player, (origin,) = self.me.player, path.starts
        # The shorter branch goes first, while the whole stack can still roll for it.
        way = [origin, min(path.next_from(origin), key=lambda name: path.needed_in(name, 0))]
        while self._can_leave(path, way[-2]) and len(path.next_from(way[-1])) == 1:
            way += path.next_from(way[-1])
        if len(way) == 2:
            return Attack(player, origin, way[1], blitz=True)
        is_sure = path.spare > path.toll.at_worst(_SURE)
        # Everything moves in, so it stops short of the last step: that may call for a split.
        return Campaign(player, tuple(way[:-1] if is_sure else way[:2]), blitz=True)

    def _can_leave(self, path: AttackPath, name: str) -> bool:
        needs_thought = name in self.me.goals or self.garrisons.garrison(name) > 1
        return len(path.next_from(name)) == 1 and not needs_thought

    def _attack_from_anywhere(self) -> Action | None:
        me = self.me
        starts = tuple(name for name in me.own if me.targets(name))
        plan = best_plan(self.worth, [(starts, me.spare_armies + 1)]) if starts else None
        if not plan or not me.spare_armies:
            return None
        target = next(iter(plan.paths[0].legs))
        return gather_and_attack(me, target, me.toll(starts[0], target).at_worst(_SURE) + 1)


def _biggest_first(stacks: list[Stack]) -> list[Stack]:
    return sorted(stacks, key=lambda stack: -stack[1])


def _gain(plan: AttackPlan | None) -> float:
    return plan.gain if plan else 0
