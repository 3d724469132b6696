"""What happens for a player who is not there: standing orders, timeouts and lapsed seats."""

from typing import ClassVar

from bot.engine.core.base import Action, Refusal
from bot.engine.core.offers import PlaceOffer
from bot.engine.core.play import Play, check_territories
from bot.engine.core.state import Game, Outcome, StandingOrders
from bot.engine.core.words import mention
from bot.engine.events import Lapsed, Returned, TimedOut
from bot.engine.turn.placing import Place, Placement, shrunk
from languages import coded, tr

MISSES_TO_LAPSE = 3
ABANDONED = Outcome((), coded("abandoned", "everyone stopped playing"))


class SetOrders(Action, frozen=True, tag="SetOrders"):
    orders: StandingOrders

    is_move: ClassVar[bool] = False

    def check(self, game: Game) -> None:
        if self.orders.defence_dice not in (1, 2):
            raise Refusal(tr("A defender rolls 1 die or 2."))
        check_territories(game, *self.orders.reinforce, *self.orders.protect)

    def carry_out(self, play: Play) -> None:
        play.update(orders=play.game.orders | {self.player: self.orders})


class TimeOut(Action, frozen=True, tag="TimeOut"):
    """Play the rest of the player's go safely."""

    # False when the go is skipped for a reason that is not the player's fault.
    counts: bool = True
    # From the player's draft. They come before the standing orders.
    placements: tuple[Placement, ...] = ()
    # False when somebody who missed their last turn has since shown that they are there.
    may_abandon: bool = True

    is_move: ClassVar[bool] = False

    def check(self, game: Game) -> None:
        if self.player not in game.waiting_for:
            raise Refusal(tr("The game is not waiting for {player}.", player=mention(self.player)))

    def carry_out(self, play: Play) -> None:
        player, go = self.player, play.game.go
        # Someone who played and forgot to end the turn has not missed it.
        missed = play.game.missed.get(player, 0) + 1 if self.counts and not go.acted else 0
        play.emit(TimedOut(player, missed, not self.counts, placed_by_plan=bool(self.placements)))
        if missed:
            play.update(missed=play.game.missed | {player: missed})
        if missed >= MISSES_TO_LAPSE:
            _lapse(play, player, self.may_abandon)
        drafted = self.placements
        while play.game.go.number == go.number and player in play.game.waiting_for:
            assert play.game.decision
            if placing := _as_drafted(play.game, player, drafted):
                drafted = ()
            play.perform(placing or play.game.decision.fallback(play.game, player))


def _as_drafted(game: Game, player: str, drafted: tuple[Placement, ...]) -> Place | None:
    for offer in game.decision.offers(game, player) if drafted and game.decision else ():
        if isinstance(offer, PlaceOffer) and offer.divisible and not offer.neutral:
            held = [p for p in drafted if p.territory in offer.territories]
            return Place(player, shrunk(held, offer.armies)) if held else None
    return None


class Vacate(Action, frozen=True, tag="Vacate"):
    """The seat's player is gone for good, so it lapses without waiting for more missed turns."""

    # False when something shows that the game is still wanted, such as a moderator's rollback.
    may_abandon: bool = True

    is_move: ClassVar[bool] = False

    def check(self, game: Game) -> None:
        if self.player in game.lapsed:
            raise Refusal(tr("That seat has already lapsed."))

    def carry_out(self, play: Play) -> None:
        play.update(missed=play.game.missed | {self.player: MISSES_TO_LAPSE})
        _lapse(play, self.player, self.may_abandon)


def _lapse(play: Play, player: str, may_abandon: bool = True) -> None:
    play.update(lapsed=(*play.game.lapsed, player))
    play.emit(Lapsed(player))
    if may_abandon and all(play.game.missed.get(other) for other in play.game.living):
        play.finish(ABANDONED)


class TakeUpSeat(Action, frozen=True, tag="TakeUpSeat"):
    """The seat's player, or a new one, is here: its missed turns are forgotten."""

    is_move: ClassVar[bool] = False

    def carry_out(self, play: Play) -> None:
        forget_misses(play, self.player)
        if self.player in play.game.lapsed:
            play.update(lapsed=tuple(p for p in play.game.lapsed if p != self.player))
            play.emit(Returned(self.player))


def forget_misses(play: Play, player: str) -> None:
    if player in play.game.missed:
        play.update(missed={p: count for p, count in play.game.missed.items() if p != player})
