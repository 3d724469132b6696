"""Making a truce, and ending one without breaking it."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.base import Action, Refusal
from bot.engine.core.play import Play
from bot.engine.core.state import Game
from bot.engine.core.words import mention
from bot.engine.modes.truces.truce import (
    FEWEST_SIDES,
    Cause,
    Notice,
    NoticeGiven,
    Truce,
    TruceEnded,
    TruceLedger,
    TruceMade,
    TruceSettled,
    sides_left,
    truce_between,
    truces_of,
)
from languages import tr, translatable

PROVIDES = translatable("truces")
USUAL_ROUNDS, MOST_ROUNDS = 3, 10


class TruceAction(Action, frozen=True):
    is_move: ClassVar[bool] = False
    needs: ClassVar[str | None] = PROVIDES


class MakeTruce(TruceAction, frozen=True, tag="MakeTruce"):
    """The table does this once both have agreed. It takes the place of any that they had."""

    partner: str
    last_round: int
    places: tuple[str, ...] = ()
    secret: bool = False

    @property
    def truce(self) -> Truce:
        return Truce((self.player, self.partner), self.last_round, self.places, self.secret)

    def check(self, game: Game) -> None:
        check_partners(game, self.player, self.partner)
        if not game.round <= self.last_round or self.last_round < 1:
            first = max(game.round, 1)
            raise Refusal(
                tr("That round is over. A truce can end with round {first}, or later.", first=first)
            )
        if not {*self.places} <= {*game.board.names, *game.board.regions}:
            raise Refusal(tr("There is no such place on this board."))
        if old := truce_between(game, self.player, self.partner):
            partner = mention(self.partner)
            if replace(old, players=self.truce.players) == self.truce:
                raise Refusal(
                    tr("You have that very truce with {partner} already.", partner=partner)
                )
            if self.secret and not old.secret:
                raise Refusal(
                    tr(
                        "Everybody knows of your truce with {partner}, so a secret one cannot "
                        "take its place. Offer a public one, or wait until it has ended.",
                        partner=partner,
                    )
                )

    def carry_out(self, play: Play) -> None:
        _settle(play, TruceMade, self.truce)


def check_partners(game: Game, player: str, partner: str) -> None:
    """Raise a Refusal unless these two may agree a truce now."""
    if partner == player:
        raise Refusal(tr("You cannot make a truce with yourself. Name a rival."))
    if partner not in game.players:
        raise Refusal(tr("A truce is made with another player. Name a rival."))
    if partner in game.rules.allies(game, player):
        raise Refusal(
            tr(
                "{partner} is your ally, and cannot attack you. Name a rival.",
                partner=mention(partner),
            )
        )
    if partner in game.out:
        raise Refusal(
            tr(
                "{partner} is out of the game. Name a rival who is still in it.",
                partner=mention(partner),
            )
        )
    if sides_left(game) < FEWEST_SIDES:
        raise Refusal(tr("A truce takes three sides or more, and this game has two. Fight it out."))
    for absent in {player, partner}.intersection(game.lapsed):
        raise Refusal(
            tr(
                "The seat of {absent} has lapsed, so nobody can speak for it.",
                absent=mention(absent),
            )
        )


class GiveNotice(TruceAction, frozen=True, tag="GiveNotice"):
    partner: str

    def noticed(self, game: Game) -> Truce:
        """The truce with this notice on it."""
        truce, order = truce_between(game, self.player, self.partner), game.players.index
        if not truce:
            raise Refusal(tr("You have no truce with {partner}.", partner=mention(self.partner)))
        if truce.notice:
            raise Refusal(
                tr("Notice has been given already: it holds {term}.", term=truce.term(self.player))
            )
        notice = Notice(self.player, game.round + 1)
        if not game.rules.round_steps(game):
            on_turn = game.go.player if game.round else None
            is_to_come = on_turn is not None and order(self.partner) > order(on_turn)
            notice = Notice(self.player, game.round + (not is_to_come), self.partner)
        if replace(truce, notice=notice).last_turn(game) >= truce.last_turn(game):
            raise Refusal(
                tr("Notice would not end it any sooner: it only holds {term}.", term=truce.term())
            )
        return replace(truce, notice=notice)

    def check(self, game: Game) -> None:
        self.noticed(game)

    def carry_out(self, play: Play) -> None:
        _settle(play, NoticeGiven, self.noticed(play.game))


class ForgetTruces(TruceAction, frozen=True, tag="ForgetTruces"):
    """The seat has a new player, who has given nobody their word."""

    def carry_out(self, play: Play) -> None:
        for truce in truces_of(play.game, self.player):
            end_truce(play, truce, "seat")
        ledger = play.game.ledger(TruceLedger)
        others = {player: each for player, each in ledger.honour.items() if player != self.player}
        play.record(replace(ledger, honour=others))


def _settle(play: Play, kind: type[TruceSettled], truce: Truce) -> None:
    settled = kind(truce, audience=truce.audience(play.game))
    play.update(ledgers=settled.carried_into(play.game).ledgers)
    play.emit(settled)


def end_truce(play: Play, truce: Truce, cause: Cause) -> None:
    ledger = play.game.ledger(TruceLedger).without(truce)
    play.record(ledger.counting(truce.players, "kept_in_secret" if truce.secret else "kept"))
    play.emit(TruceEnded(truce, cause, audience=truce.audience(play.game)))
