"""Steps whose amounts are settled when their moment comes. Any other action is a step too."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.cards.sets import sets_in_hand
from bot.engine.combat.attack import CANNOT_MOVE_IN, Attack, Occupy, Occupying, check_border
from bot.engine.combat.campaign import Amount, armies_for, half_of
from bot.engine.combat.odds import ODDS_LIMIT, blitz_odds
from bot.engine.combat.rolls import dice_to_roll
from bot.engine.core.base import Action, Refusal
from bot.engine.core.pacts import Hostile, Promised
from bot.engine.core.play import check, check_territories, expect
from bot.engine.core.state import NEUTRAL, Game
from bot.engine.turn.manoeuvres import Fortify
from bot.engine.turn.placing import Place, Placing, cannot_place, hostile_neighbours, shrunk
from bot.engine.turn.reinforce import Trade, check_may_trade
from languages import local_name, tr

Steps = tuple[Action, ...]

USUAL_THRESHOLD = 50
MOST_STEPS = 100


class PlanStep(Action, frozen=True):
    """It is never applied itself: `bent` gives the move that it stands for in a position."""

    is_move: ClassVar[bool] = False

    def bent(self, game: Game) -> Action:
        raise NotImplementedError

    def check(self, game: Game) -> None:
        check(game, self.bent(game))


class TradeBest(PlanStep, frozen=True, tag="TradeBest"):
    bonus: str | None = None

    def bent(self, game: Game) -> Action:
        check_may_trade(game, self.player)
        if not (sets := sets_in_hand(game, self.player)):
            raise Refusal(
                tr("You hold no set: three of a kind, one of each, or any two with a wild.")
            )
        # Choosing where the bonus goes would otherwise stop the plan.
        bonus = max(
            sets[0].bonus_territories,
            key=lambda name: (name == self.bonus, len(hostile_neighbours(game, name))),
            default=None,
        )
        return Trade(self.player, sets[0].cards, bonus)


class PlaceSafely(PlanStep, frozen=True, tag="PlaceSafely"):
    """Whatever is left goes where a timeout would put it."""

    def bent(self, game: Game) -> Action:
        step = expect(game, Placing, self.player, cannot_place(game))
        step.check_open(game, self.player)
        return step.fallback(game, self.player)


class Advance(PlanStep, Hostile, frozen=True, tag="Advance"):
    """A path, fought as blitzes with everything moving forward."""

    path: tuple[str, ...]
    # How many move into the last territory.
    move: Amount = "all"
    dice: int | None = None
    keep: int | None = None
    pieces: int | None = None
    # A battle is called off below this chance, in percent. None until the plan is written.
    threshold: int | None = None
    # Whether the plan goes on if this path is lost or called off.
    go_on: bool = False

    def targets(self, game: Game) -> tuple[str, ...]:
        return self.path[1:]

    def check_shape(self, game: Game) -> None:
        check_territories(game, *self.path)
        if len(set(self.path)) < max(len(self.path), 2):
            raise Refusal(tr("Name where to attack from, then each place on the way once."))

    def check(self, game: Game) -> None:
        self.check_shape(game)
        if passed := set(game.rules.passable(game, self.player)).intersection(self.path[1:]):
            # It is a second try, for the case that an earlier step fails to take them.
            game = replace(game, owners=game.owners | dict.fromkeys(passed, NEUTRAL))
        super().check(game)
        for origin, target in zip(self.path[1:], self.path[2:], strict=False):
            check_border(game, self.player, origin, target)

    def bent(self, game: Game) -> Attack:
        """The first battle."""
        origin, target = self.path[:2]
        manner = None, True, self.keep, _pieces(game, origin, self.pieces)
        attack = Attack(self.player, origin, target, *manner, breaking=self.breaking)
        terms = game.rules.battle_terms(game, attack.battle(game))
        most = dice_to_roll(terms, game.armies[origin], 1)
        return replace(attack, dice=self.dice) if self.dice and self.dice < most else attack

    def move_in(self) -> "MoveIn":
        return MoveIn(self.player, self.move if len(self.path) == 2 else "all")

    def onward(self) -> tuple["Advance", ...]:
        """What is left after the first battle. Pieces that are met on the way go along."""
        return (replace(self, path=self.path[1:], pieces=None),) if len(self.path) > 2 else ()


class MoveIn(PlanStep, frozen=True, tag="MoveIn"):
    amount: Amount

    def bent(self, game: Game) -> Action:
        step = expect(game, Occupying, self.player, CANNOT_MOVE_IN)
        return Occupy(self.player, armies_for(step.offer(game), self.amount))


class Transfer(PlanStep, frozen=True, tag="Transfer"):
    """A fortifying move."""

    origin: str
    target: str
    amount: Amount = "all"
    # If it is set, all but this many go.
    leave: int | None = None
    pieces: int | None = None

    def bent(self, game: Game) -> Fortify:
        check_territories(game, self.origin)
        most = game.armies[self.origin] - 1
        named = {"all": most + 1 - (self.leave or 1), "half": half_of(most), "min": 1}
        wanted = self.amount if isinstance(self.amount, int) else named[self.amount]
        pieces = _pieces(game, self.origin, self.pieces)
        return Fortify(self.player, self.origin, self.target, max(min(wanted, most), 1), pieces)


class ClaimList(PlanStep, frozen=True, tag="ClaimList"):
    """For the set-up: the first of these that is still empty, go after go."""

    territories: tuple[str, ...]
    # Once they have all gone, whatever a timeout would claim.
    then_any: bool = False

    def bent(self, game: Game) -> Action:
        raise Refusal(tr("The set-up is over, so nothing is left to claim."))


def _pieces(game: Game, origin: str, wanted: int | None) -> int | None:
    return wanted if wanted is None else min(wanted, game.rules.pieces(game, origin))


def bent(game: Game, step: Action) -> Action | None:
    """The legal move that a step stands for now, or None if it has shrunk to nothing."""
    action: Action | None = step.bent(game) if isinstance(step, PlanStep) else step
    if isinstance(step, Place):
        decision = game.decision
        in_hand = decision.to_place(step.player)[0] if isinstance(decision, Placing) else 0
        placements = shrunk(step.placements, in_hand)
        action = Place(step.player, placements) if placements else None
    if action:
        check(game, action)
    return action


def call_off_if_unlikely(game: Game, attack: Attack, threshold: int | None) -> None:
    if not threshold or not game.armies[attack.target]:
        return
    terms = game.rules.battle_terms(game, attack.battle(game))
    sizes = game.armies[attack.origin], game.armies[attack.target], attack.keep or 1
    # Beyond the limit of the odds, the same battle on a smaller scale is all but as sure.
    scale = min(ODDS_LIMIT / max(sizes), 1)
    attackers, defenders, keep = (max(int(size * scale), 1) for size in sizes)
    chance = blitz_odds(terms, attackers, defenders, attack.dice, attack.keep and keep).win
    if chance < threshold / 100:
        percent = int(chance * 100)
        raise Refusal(
            tr(
                "The attack on {target} was called off: its chance was {percent}%, and you asked "
                "for {threshold}%.",
                target=local_name(attack.target),
                percent=percent,
                threshold=threshold,
            )
        )


def is_passed_over(step: Action, refusal: Refusal) -> bool:
    """Whether the plan goes on. A pact calls a path off, and `or go on` allows for that."""
    return isinstance(refusal, Promised) and isinstance(step, Advance) and step.go_on


def held_out(attack: Attack) -> Refusal:
    return Refusal(
        tr(
            "{target} held out against {origin}.",
            target=local_name(attack.target),
            origin=local_name(attack.origin),
        )
    )
