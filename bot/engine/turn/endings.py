"""What a table can do to end its game early: call the last round, or agree to a draw."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.base import Action, Event, Ledger
from bot.engine.core.play import Play
from bot.engine.core.refusal import Refusal
from bot.engine.core.state import Game


class Ending(Ledger, frozen=True, tag="Ending"):
    last_round: int | None = None
    # The round in which each player offered a draw.
    draw_offers: dict[str, int] = {}


class LastRoundCalled(Event, frozen=True, tag="LastRoundCalled"):
    round: int


class DrawOffered(Event, frozen=True, tag="DrawOffered"):
    player: str
    withdrawn: bool = False
    # Whether somebody else's offer was already there.
    agreeing: bool = False


def yet_to_agree(game: Game) -> list[str]:
    """The players whose word a draw still needs. A lapsed seat has no say."""
    offers = game.ledger(Ending).draw_offers
    return [p for p in game.living if p not in offers and p not in game.lapsed]


class CallLastRound(Action, frozen=True, tag="CallLastRound"):
    """Make the round under way the last. The table does this, in any living player's name."""

    is_move: ClassVar[bool] = False

    def carry_out(self, play: Play) -> None:
        last = max(play.game.round, 1)
        play.record(replace(play.game.ledger(Ending), last_round=last))
        play.emit(LastRoundCalled(last))


def last_round_is_called(game: Game) -> bool:
    return game.ledger(Ending).last_round is not None


class OfferDraw(Action, frozen=True, tag="OfferDraw"):
    """Offer or accept a draw until the end of the next round, or withdraw the offer."""

    withdraw: bool = False

    is_move: ClassVar[bool] = False

    def check(self, game: Game) -> None:
        offered = self.player in game.ledger(Ending).draw_offers
        if self.withdraw and not offered:
            raise Refusal("You have not offered a draw.")
        if offered and not self.withdraw:
            raise Refusal("You have already offered a draw.")

    def carry_out(self, play: Play) -> None:
        ending = play.game.ledger(Ending)
        if self.withdraw:
            withdraw_offer(play, self.player)
            play.emit(DrawOffered(self.player, withdrawn=True))
        else:
            offers = ending.draw_offers | {self.player: play.game.round}
            play.record(replace(ending, draw_offers=offers))
            play.emit(DrawOffered(self.player, agreeing=bool(ending.draw_offers)))


def withdraw_offer(play: Play, player: str) -> None:
    ending = play.game.ledger(Ending)
    if player in ending.draw_offers:
        others = {p: made for p, made in ending.draw_offers.items() if p != player}
        play.record(replace(ending, draw_offers=others))
