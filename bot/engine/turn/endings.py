"""What a table can do to end its game early: call the last round, draw, or claim the win."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.base import Action, Event, Ledger, Refusal
from bot.engine.core.play import Play
from bot.engine.core.state import Game, Outcome
from bot.engine.core.words import listed, mention

ROUNDS_BETWEEN_OFFERS = 3


class Ending(Ledger, frozen=True, tag="Ending"):
    last_round: int | None = None
    # The round in which each player offered a draw.
    draw_offers: dict[str, int] = {}
    # The same for each player's latest offer that is gone: withdrawn, or run out.
    past_offers: dict[str, int] = {}

    def without_offers_of(self, *players: str) -> "Ending":
        gone = {p: made for p, made in self.draw_offers.items() if p in players}
        left = {p: made for p, made in self.draw_offers.items() if p not in players}
        return replace(self, draw_offers=left, past_offers=self.past_offers | gone)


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
        ending = game.ledger(Ending)
        offered = self.player in ending.draw_offers
        if self.withdraw and not offered:
            raise Refusal("You have not offered a draw.")
        if offered and not self.withdraw:
            raise Refusal("You have already offered a draw.")
        if not self.withdraw and self.player in ending.past_offers:
            # Agreeing with somebody else disturbs nobody, so it has a shorter wait.
            wait = 1 if ending.draw_offers else ROUNDS_BETWEEN_OFFERS
            if game.round < (again := ending.past_offers[self.player] + wait):
                raise Refusal(f"You offered a draw not long ago. You can again in round {again}.")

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
        play.record(ending.without_offers_of(player))


def must_answer_draw(game: Game, player: str | None) -> bool:
    return bool(game.ledger(Ending).draw_offers) and player in yet_to_agree(game)


class ForgetOffers(Action, frozen=True, tag="ForgetOffers"):
    """The seat has a new player, who has never offered a draw."""

    is_move: ClassVar[bool] = False

    def carry_out(self, play: Play) -> None:
        if self.player in play.game.ledger(Ending).draw_offers:
            withdraw_offer(play, self.player)
            play.emit(DrawOffered(self.player, withdrawn=True))
        ending = play.game.ledger(Ending)
        if self.player in ending.past_offers:
            others = {p: made for p, made in ending.past_offers.items() if p != self.player}
            play.record(replace(ending, past_offers=others))


def rivals_of(game: Game, player: str) -> list[str]:
    return [other for other in game.living if other not in game.rules.allies(game, player)]


class ClaimWin(Action, frozen=True, tag="ClaimWin"):
    """Win because every rival's seat has lapsed. The table sees to it that they have had time."""

    is_move: ClassVar[bool] = False

    def check(self, game: Game) -> None:
        if playing := [p for p in rivals_of(game, self.player) if p not in game.lapsed]:
            raise Refusal(
                "The win can be claimed once every rival's seat has lapsed. "
                f"Still playing: {listed(map(mention, playing))}."
            )

    def carry_out(self, play: Play) -> None:
        side = play.rules.allies(play.game, self.player)
        play.finish(Outcome(side, "every rival stopped playing"))


def scores_by_side(game: Game) -> dict[tuple[str, ...], tuple[int, ...]]:
    """Of the sides that are still in the game."""
    scores = {}
    for side in {game.rules.allies(game, player) for player in game.living}:
        members = [game.rules.score(game, player) for player in side if player in game.living]
        scores[side] = tuple(map(sum, zip(*members, strict=True)))
    return scores
