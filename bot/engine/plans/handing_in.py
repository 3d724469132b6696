"""A go in which everyone hands in a whole plan, hidden until the last is in."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.base import Action, Decision, Refusal, Step
from bot.engine.core.offers import Offer
from bot.engine.core.play import Play, check_territories, current, expect
from bot.engine.core.state import Game
from bot.engine.events import HandedIn, PlanWithdrawn, TimedOut
from bot.engine.plans.steps import MOST_STEPS, Advance, PlaceSafely, Steps, TradeBest, Transfer
from bot.engine.turn.placing import Place
from bot.engine.turn.reinforce import Trade
from languages import lazy, local_name, tr

# Spelt out, because a stored field cannot hold "any action".
Planned = TradeBest | Trade | PlaceSafely | Place | Advance | Transfer
Plans = dict[str, tuple[Planned, ...]]


class PlanOffer(Offer, frozen=True):
    pass


class CollectingPlans(Decision, frozen=True):
    waiting: tuple[str, ...]
    plans: Plans = {}

    secret: ClassVar[bool] = True
    phase = "plan"

    def playing(self) -> Step:
        """What is done with the plans, once they are all in."""
        raise NotImplementedError

    def order_of_play(self, game: Game) -> str:
        """One sentence on whose plan will come when."""
        raise NotImplementedError

    def or_play(self) -> Step:
        return self if self.waiting else self.playing()

    def waiting_for(self) -> tuple[str, ...]:
        return self.waiting

    def prompt(self, game: Game, player: str) -> str:
        return tr("Write your plan for this round, and say when you are ready.")

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [PlanOffer()]

    def fallback(self, game: Game, player: str) -> Action:
        return HandIn(player)

    def drop(self, play: Play, player: str) -> Step | None:
        return self.without(player).or_play()

    def without(self, player: str) -> "CollectingPlans":
        plans = {writer: plan for writer, plan in self.plans.items() if writer != player}
        return replace(self, waiting=tuple(p for p in self.waiting if p != player), plans=plans)

    def asking(self, game: Game, player: str) -> "CollectingPlans":
        """With the player's plan wanted afresh."""
        waiting = tuple(p for p in game.players if p == player or p in self.waiting)
        return replace(self.without(player), waiting=waiting)

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        plans = {writer: plan if writer == viewer else () for writer, plan in self.plans.items()}
        return replace(game, agenda=(replace(self, plans=plans), *game.agenda[1:]))


def collecting(game: Game | None) -> CollectingPlans | None:
    step = game.decision if game else None
    return step if isinstance(step, CollectingPlans) else None


def planned(steps: Steps) -> tuple[Planned, ...]:
    """A plan that is handed in needs no step to end it."""
    return tuple(step for step in steps if isinstance(step, Planned))


class HandIn(Action, frozen=True, tag="HandIn"):
    """Whatever else is wrong with a step only shows when it is played, and then it is skipped."""

    steps: tuple[Planned, ...] = ()
    # The table hands in a draft for a player whose time has run out.
    late: bool = False

    def check(self, game: Game) -> None:
        expect(game, CollectingPlans, self.player, lazy("You cannot hand in a plan now."))
        if len(self.steps) > MOST_STEPS:
            raise Refusal(tr("A plan holds up to {most_steps} steps.", most_steps=MOST_STEPS))
        friendly = game.friendly_territories(self.player)
        for step in self.steps:
            if not isinstance(step, Planned) or step.player != self.player:
                raise Refusal(
                    tr("A plan holds only your own trades, placements, attacks and moves.")
                )
            if isinstance(step, Transfer):
                check_territories(game, step.origin, step.target)
            if isinstance(step, Advance):
                step.check_shape(game)
                if own := [name for name in step.path[1:] if name in friendly]:
                    raise Refusal(
                        tr(
                            "{territory} is your own side's, so no step may attack it.",
                            territory=local_name(own[0]),
                        )
                    )

    def carry_out(self, play: Play) -> None:
        step = current(play.game, CollectingPlans).without(self.player)
        if self.late:
            play.emit(TimedOut(self.player, 0, drafted=True))
        play.emit(HandedIn(self.player))
        play.swap(replace(step, plans=step.plans | {self.player: self.steps}).or_play())


class WithdrawPlan(Action, frozen=True, tag="WithdrawPlan"):
    is_move: ClassVar[bool] = False

    def check(self, game: Game) -> None:
        step = collecting(game)
        if not step or self.player in (*step.waiting, *game.lapsed):
            raise Refusal(tr("You are not ready, so there is nothing to take back."))

    def carry_out(self, play: Play) -> None:
        play.swap(current(play.game, CollectingPlans).asking(play.game, self.player))
        play.emit(PlanWithdrawn(self.player))


def without_plans(game: Game) -> Game:
    """The position as a log or an export has it: it shows who is ready, but not with what."""
    step = collecting(game)
    return step.seen_by(game, None) if step else game


def handed_in(game: Game | None) -> Plans:
    """The plans that are in, by their writers."""
    step = collecting(game)
    return step.plans if step else {}
