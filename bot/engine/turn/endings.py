"""What a table can do to end its game early: call the last round, draw, or claim the win."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.base import Action, Event, Ledger, Refusal
from bot.engine.core.play import Play
from bot.engine.core.state import Game, Outcome
from bot.engine.core.words import mention
from languages import coded, listed, tr

_AGREED = coded("agreed", "by agreement")
_UNOPPOSED = coded("unopposed", "every rival stopped playing")


class Ending(Ledger, frozen=True, tag="Ending"):
    last_round: int | None = None
    # Only older positions have these: the round of each player's offer of a draw, open or gone.
    draw_offers: dict[str, int] = {}
    past_offers: dict[str, int] = {}


class LastRoundCalled(Event, frozen=True, tag="LastRoundCalled"):
    round: int


class DrawOffered(Event, frozen=True, tag="DrawOffered"):
    """Only older logs have it."""

    player: str
    withdrawn: bool = False
    # Whether somebody else's offer was already there.
    agreeing: bool = False


class CallLastRound(Action, frozen=True, tag="CallLastRound"):
    """Make the round under way the last. The table does this, in any living player's name."""

    is_move: ClassVar[bool] = False

    def carry_out(self, play: Play) -> None:
        last = max(play.game.round, 1)
        play.record(replace(play.game.ledger(Ending), last_round=last))
        play.emit(LastRoundCalled(last))


def last_round_is_called(game: Game) -> bool:
    return game.ledger(Ending).last_round is not None


class AgreeDraw(Action, frozen=True, tag="AgreeDraw"):
    """End in a draw. The table does this, in any living player's name, once all have agreed."""

    is_move: ClassVar[bool] = False

    def carry_out(self, play: Play) -> None:
        play.finish(Outcome(play.game.living, _AGREED, drawn=True))


class OfferDraw(Action, frozen=True, tag="OfferDraw"):
    """Only older logs have it."""

    withdraw: bool = False

    is_move: ClassVar[bool] = False


class ForgetOffers(Action, frozen=True, tag="ForgetOffers"):
    """Only older logs have it."""

    is_move: ClassVar[bool] = False


def rivals_of(game: Game, player: str) -> list[str]:
    return [other for other in game.living if other not in game.rules.allies(game, player)]


class ClaimWin(Action, frozen=True, tag="ClaimWin"):
    """Win because every rival's seat has lapsed. The table sees to it that they have had time."""

    is_move: ClassVar[bool] = False

    def check(self, game: Game) -> None:
        if playing := [p for p in rivals_of(game, self.player) if p not in game.lapsed]:
            raise Refusal(
                tr(
                    "The win can be claimed once every rival's seat has lapsed. Still playing: "
                    "{players}.",
                    players=listed(map(mention, playing)),
                )
            )

    def carry_out(self, play: Play) -> None:
        side = play.rules.allies(play.game, self.player)
        play.finish(Outcome(side, _UNOPPOSED))


def scores_by_side(game: Game) -> dict[tuple[str, ...], tuple[int, ...]]:
    """Of the sides that are still in the game."""
    scores = {}
    for side in {game.rules.allies(game, player) for player in game.living}:
        members = [game.rules.score(game, player) for player in side if player in game.living]
        scores[side] = tuple(map(sum, zip(*members, strict=True)))
    return scores
