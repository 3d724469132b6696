"""The expert player's moves. Each is the start of the best plan, which is then sought afresh."""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from statistics import fmean

from msgspec.structs import replace

from bot.ai.expert.army_counts import ArmyCounts
from bot.ai.expert.evaluation import Evaluation
from bot.ai.expert.hazards import hazards
from bot.ai.expert.open_board import OpenBoard
from bot.ai.expert.position import Position, SearchContext
from bot.ai.expert.search import Search, TurnPlan
from bot.ai.strong.free_moves import (
    gather_and_attack,
    moves_are_free,
    sits_out_the_round,
    spread_out,
)
from bot.ai.strong.mopping_up import is_overwhelming
from bot.ai.strong.player import StrongPlayer
from bot.engine import (
    UNKNOWN,
    Action,
    Attack,
    AttackOffer,
    Campaign,
    Choice,
    Fortify,
    Game,
    MoveOffer,
    OccupyOffer,
    PlaceOffer,
    SeededDice,
    TradeOffer,
    reachable,
    try_out,
    write_plan,
)

# A path that is this sure to be won is fought without a second look.
_SURE = 0.9
_CHOICES = 24
_SAMPLES = 16


class ExpertPlayer(StrongPlayer):
    """It leaves the set-up, and games that are already won, to the strong player."""

    def move(self) -> Action:
        if self.phase == "plan" and self.me.game.round:
            player = self.me.player
            expected = _after_rivals_place(self.context)
            return write_plan(expected, player, lambda seen: type(self)(seen, player).move())
        return self._escape() or super().move()

    def wants_to_trade(self, offer: TradeOffer) -> bool:
        if not self._searches:
            return super().wants_to_trade(offer)
        placing, traded = self.offered(PlaceOffer)[0], self._position()
        traded.cards[self.context.me] -= len(offer.cards)
        bonus = self.context.card_terms.territory_bonus if offer.bonus_territories else 0
        in_hand = placing.armies + offer.armies + bonus
        with_set = self._search(traded, in_hand, placing.territories).best()
        return with_set.value >= self._plan_for(placing).value

    def place(self, offer: PlaceOffer) -> dict[str, int]:
        if offer.neutral or not offer.divisible or not self._searches:
            return super().place(offer)
        return {self._name(place): n for place, n in self._plan_for(offer).placements.items()}

    def occupy(self, offer: OccupyOffer) -> int:
        """Like placing, with only two territories to choose from."""
        if not self._searches:
            return super().occupy(offer)
        position, number = self._position(), self.context.board.number
        position.armies[number[offer.origin]] = 1
        position.armies[number[offer.target]] = offer.least
        search = self._search(position, offer.most - offer.least, (offer.target, offer.origin))
        return offer.least + search.best().placements.get(number[offer.target], 0)

    def manoeuvre(self, attacks: list[AttackOffer], moves: list[MoveOffer]) -> Action | None:
        if moves_are_free(self.me) and not is_overwhelming(self.me):
            target = None if sits_out_the_round(self.me) else OpenBoard(self.context).target()
            return gather_and_attack(self.me, target, inf) if target else spread_out(self.me)
        if not self._searches:
            return super().manoeuvre(attacks, moves)
        search = self._search(self._position(), 0, ())
        if attacks and (plan := search.best()).legs:
            return self._first_attack(plan)
        if errand := self.errand(moves):
            return errand
        if moves and (move := search.best_transfer()):
            ends = self._name(move.origin), self._name(move.target)
            return Fortify(self.me.player, *ends, int(move.armies))
        return self._towards_the_front(moves)

    @cached_property
    def context(self) -> SearchContext:
        return SearchContext(self.me.game, self.me.player)

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.context)

    @cached_property
    def _searches(self) -> bool:
        me = self.me
        return me.game.round > 0 and not moves_are_free(me) and not is_overwhelming(me)

    def _position(self) -> Position:
        return self.context.position(self.me.game)

    def _escape(self) -> Action | None:
        """With hazards about, a game's own move that takes the place of a turn, if it is better."""
        choices = [choice.action for choice in self.offered(Choice) if not choice.under_way]
        if not choices or not self._searches or not self.context.has_hazards:
            return None
        doomed = {self._name(place) for place in hazards(self.context, self._position())}
        if doomed.isdisjoint(self.me.own):
            return None
        values = {action: self._value_after(action) for action in choices[:_CHOICES]}
        best = max(values, key=values.__getitem__)
        if placing := self.offered(PlaceOffer):
            usual = self._plan_for(placing[0]).value
        elif any(isinstance(offer, AttackOffer | MoveOffer) for offer in self.offers):
            usual = self._search(self._position(), 0, ()).best().value
        else:
            usual = self.evaluation.value(self._position())
        return best if values[best] > usual else None

    def _value_after(self, action: Action) -> float:
        """On average, if it rolls dice."""
        values = []
        for sample in range(_SAMPLES):
            dice = SeededDice("sample", sample)
            after = try_out(self.me.game, action, dice)
            values.append(self.evaluation.value(self.context.position(after)))
            if not dice.touched:
                break
        return fmean(values)

    def _search(self, position: Position, in_hand: int, spots: Iterable[str]) -> Search:
        own = [name for name in spots if self.me.owners[name] == self.me.player]
        numbers = dict.fromkeys(self.context.board.number[name] for name in own)
        return Search(self.evaluation, position, in_hand, numbers)

    def _plan_for(self, offer: PlaceOffer) -> TurnPlan:
        return self._search(self._position(), offer.armies, offer.territories).best()

    def _name(self, place: int) -> str:
        return self.context.board.names[place]

    def _first_attack(self, plan: TurnPlan) -> Attack | Campaign:
        """The first attack, and any after it that need no second thoughts."""
        player, (first, *rest) = self.me.player, plan.legs
        path = [self._name(first.origin), self._name(first.target)]
        if first.most == 1:
            return Campaign(player, tuple(path), "min", blitz=True)
        # Everything moves on from a territory only if the next leg starts where it has got to.
        marches = 0
        for leg, following in zip(plan.legs, rest, strict=False):
            if leg.share < 1 or following.origin != leg.target or leg.origin in plan.guarded:
                break
            is_in_fog = self.me.owners[self._name(leg.target)] == UNKNOWN
            if marches and (plan.chance < _SURE or is_in_fog):
                break
            marches += 1
        if not marches:
            return Attack(player, path[0], path[1], blitz=True)
        path += [self._name(leg.target) for leg in plan.legs[1:marches]]
        return Campaign(player, tuple(path), blitz=True)

    def _towards_the_front(self, moves: list[MoveOffer]) -> Fortify | None:
        """For armies so far back that one move gains nothing that the evaluation can see."""
        me, steps = self.me, self.me.steps_to_front
        for move in sorted(moves, key=lambda move: -move.most):
            if move.ends_turn and (away := steps.get(move.origin, 0)) > 1:
                nearest = min(reachable(me.game, move.origin), key=lambda n: steps.get(n, away))
                if 0 < steps.get(nearest, away) < away:
                    return Fortify(me.player, move.origin, nearest, move.most)
        return None


def _after_rivals_place(context: SearchContext) -> Game:
    """The view, with each rival's new armies where they are likeliest: on its big front stacks.

    In a round that is played together, they are placed before any attack is made.
    """
    game, board = context.game, context.board
    counts, armies = ArmyCounts(context, context.position(game)), game.armies.copy()
    for seat in filter(context.is_rival.__getitem__, counts.living):
        pull = {
            place: counts.armies[place] ** 2
            for place in counts.lands[seat]
            if any(counts.owners[other] != seat for other in board.neighbours[place])
        }
        left = counts.arriving[seat]
        for place in sorted(pull, key=pull.__getitem__, reverse=True):
            placed = max(round(left * pull[place] / sum(pull.values())), 0)
            armies[board.names[place]] += placed
            left -= placed
            del pull[place]
    return replace(game, armies=armies)
