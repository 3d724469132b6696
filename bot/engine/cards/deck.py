"""Where territory cards come from and go to."""

from typing import ClassVar, get_args

from bot.engine.cards.sets import WILD
from bot.engine.core.base import Event, PlayerStep, Step
from bot.engine.core.dice import one_of
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import CardTerms
from bot.engine.events import CardDrawn, CardSeen, Eliminated, WentOut
from bot.engine.turn.reinforce import TERRITORY_CARDS, Reinforcing

_WILD_CARDS = 2


class TerritoryCards(RuleModule):
    provides: ClassVar[str | None] = TERRITORY_CARDS
    reacts_to = get_args(WentOut)

    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        return (MakeDeck(), *super().setup_steps(game))

    def turn_steps(self, game: Game, player: str) -> tuple[Step, ...]:
        return (*super().turn_steps(game, player), DrawCard(player))

    def card_terms(self, game: Game) -> CardTerms:
        return CardTerms(sets=game.options.get("sets", "escalating"))

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if isinstance(event, WentOut):
            cards = play.game.hands[event.player]
            play.set_hand(event.player, ())
            if isinstance(event, Eliminated) and event.by in play.game.players:
                self._inherit(play, event.by, cards)
            else:
                play.update(discards=play.game.discards + cards)

    def _inherit(self, play: Play, player: str, cards: tuple[str, ...]) -> None:
        hand = play.game.hands[player] + cards
        play.set_hand(player, hand)
        if len(hand) > self.card_terms(play.game).windfall_limit:
            play.push(Reinforcing(player, 0, mid_turn=True))


class MakeDeck(Step, frozen=True, tag="MakeDeck"):
    def run(self, play: Play) -> None:
        territories = play.game.board.territories
        cards = [name for name, territory in territories.items() if territory.card]
        wilds = [WILD] * _WILD_CARDS if play.game.options.get("wilds") != "off" else []
        if play.rules.card_terms(play.game).sets != "off":
            play.update(deck=(*cards, *wilds))


class DrawCard(PlayerStep, frozen=True, tag="DrawCard"):
    def run(self, play: Play) -> None:
        if not play.game.go.conquered:
            return
        if not play.game.deck:
            play.update(deck=play.game.discards, discards=())
        deck = list(play.game.deck)
        if not deck:
            return
        card = one_of(deck, play.dice)
        deck.remove(card)
        play.update(deck=tuple(deck))
        play.set_hand(self.player, (*play.game.hands[self.player], card))
        play.emit(CardDrawn(self.player))
        play.emit(CardSeen(self.player, card, audience=(self.player,)))
