"""A whole plan from a computer player that only knows how to make one move at a time."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.combat.attack import Attack, Occupy, Occupying
from bot.engine.combat.campaign import Amount, Campaign
from bot.engine.combat.odds import blitz_odds
from bot.engine.core.base import Action
from bot.engine.core.dice import Dice
from bot.engine.core.play import Play, check, current
from bot.engine.core.state import UNKNOWN, Game
from bot.engine.core.terms import Terms
from bot.engine.plans.handing_in import HandIn, planned
from bot.engine.plans.preview import TurnOver, assume_won, start_of_turn
from bot.engine.plans.steps import MOST_STEPS, USUAL_THRESHOLD, Advance, MoveIn, Steps, Transfer
from bot.engine.turn.elimination import eliminate_if_landless
from bot.engine.turn.endings import rivals_of
from bot.engine.turn.manoeuvres import Fortify
from bot.engine.turn.placing import Placing

_ARMIES_IN_FOG = 2
# Past this many defenders, each further one is taken to cost the same.
_EXACT_UP_TO = 12


def write_plan(seen: Game, player: str, choose: Callable[[Game], Action]) -> Action:
    """The action that hands in a plan. `choose` plays the turn on a copy of the view, move by
    move, and there each of its attacks is won at the usual cost."""
    return HandIn(player, planned(rehearse(seen, player, choose)[0])[:MOST_STEPS])


def rehearse(seen: Game, player: str, choose: Callable[[Game], Action]) -> tuple[Steps, Game]:
    """The steps of the player's turn, or else of their next, and the position after them."""
    rehearsal = _Rehearsal(seen, player)
    while not rehearsal.is_over:
        rehearsal.make(choose(rehearsal.play.game))
    return tuple(rehearsal.steps), rehearsal.play.game


def try_out(seen: Game, action: Action, dice: Dice) -> Game:
    """A copy of the view after a move on turn. If that ends the turn, nothing follows it."""
    play = start_of_turn(seen, action.player)
    play.dice = dice
    check(play.game, action)
    action.carry_out(play)
    return play.game


class _Rehearsal:
    def __init__(self, seen: Game, player: str) -> None:
        self.player = player
        self.play: Play = start_of_turn(seen, player)
        self.steps: list[Action] = []

    @property
    def is_over(self) -> bool:
        game = self.play.game
        if isinstance(game.decision, TurnOver) or len(self.steps) >= MOST_STEPS:
            return True
        # A beaten player's cards may force a trade, and cannot be seen yet.
        if UNKNOWN in game.hands[self.player] and isinstance(game.decision, Placing):
            return True
        return not rivals_of(game, self.player)

    def make(self, action: Action) -> None:
        game = self.play.game
        check(game, action)
        if isinstance(action, Campaign):
            self._campaign(action)
        elif isinstance(action, Attack):
            self._conquer(action)
        else:
            if isinstance(action, Occupy):
                offer = current(game, Occupying).offer(game)
                named: dict[int, Amount] = {offer.least: "min", offer.most: "all"}
                amount = named.get(action.armies, action.armies)
                if self.steps and isinstance(self.steps[-1], Advance):
                    self.steps[-1] = replace(self.steps[-1], move=amount)
                else:
                    self.steps.append(MoveIn(self.player, amount))
            elif isinstance(action, Fortify):
                leave = game.armies[action.origin] - action.armies
                ends = action.origin, action.target
                self.steps.append(Transfer(self.player, *ends, leave=leave, pieces=action.pieces))
            else:
                self.steps.append(action)
            action.carry_out(self.play)

    def _campaign(self, campaign: Campaign) -> None:
        for leg in range(len(campaign.path) - 1):
            game, (origin, target) = self.play.game, campaign.path[leg : leg + 2]
            if game.armies[origin] < 2 or target in game.rules.pacts(game, self.player):
                return
            self._conquer(campaign.attack(leg))
            if isinstance(step := self.play.game.decision, Occupying):
                self.make(campaign.occupy(leg, step.offer(self.play.game)))

    def _conquer(self, attack: Attack) -> None:
        play, game, origin, target = self.play, self.play.game, attack.origin, attack.target
        loser, terms = game.owners[target], game.rules.battle_terms(game, attack.battle(game))
        defenders = _ARMIES_IN_FOG if loser == UNKNOWN else game.armies[target]
        left = max(game.armies[origin] - _usual_cost(terms, defenders), 2)
        self._add_leg(origin, target)
        assume_won(play, attack.battle(game), {origin: left})
        if UNKNOWN not in play.game.owners.values():
            # Under fog, it only now shows who has been left with nothing.
            for rival in rivals_of(game, self.player):
                eliminate_if_landless(play, rival, by=self.player)
        step = Occupying(self.player, origin, target, min(terms.attack_dice, left - 1))
        if step.least < left - 1:
            play.push(step)
        else:
            step.move_in(play, step.least)

    def _add_leg(self, origin: str, target: str) -> None:
        last = self.steps[-1] if self.steps else None
        if isinstance(last, Advance) and (last.path[-1], last.move) == (origin, "all"):
            self.steps[-1] = replace(last, path=(*last.path, target))
        else:
            self.steps.append(Advance(self.player, (origin, target), threshold=USUAL_THRESHOLD))


def _usual_cost(terms: Terms, defenders: int) -> int:
    sample = min(defenders, _EXACT_UP_TO)
    plenty = 4 * sample + 6
    cost = plenty - blitz_odds(terms, plenty, sample).attackers_if_won
    return round(cost * defenders / sample) if sample else 0
