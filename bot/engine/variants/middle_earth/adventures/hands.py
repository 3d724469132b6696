"""Where adventure cards are: in the deck, in a hand, or gone for good."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.base import Event, Ledger
from bot.engine.core.dice import one_of
from bot.engine.core.play import Play
from bot.engine.core.state import Game
from bot.engine.variants.middle_earth.adventures.card_list import CARDS
from bot.engine.variants.middle_earth.adventures.effects import Use
from bot.engine.variants.middle_earth.scoring import award

HAND_LIMIT = 4


class AdventureDeck(Ledger, frozen=True, tag="AdventureDeck"):
    # In no order: each draw picks at random.
    deck: tuple[str, ...] = ()
    hands: dict[str, tuple[str, ...]] = {}
    # Whether a leader has entered a site of power this turn.
    earned: bool = False


class AdventureDrawn(Event, frozen=True, tag="AdventureDrawn"):
    player: str

    reveals: ClassVar[bool] = True


class AdventureSeen(Event, frozen=True, tag="AdventureSeen"):
    """Which card it was, for its owner alone."""

    player: str
    card: str


class AdventurePlayed(Event, frozen=True, tag="AdventurePlayed"):
    """What the card does follows as events of its own. An event card is played by its drawer."""

    player: str
    card: str
    territory: str | None = None

    reveals: ClassVar[bool] = True


class AdventureDiscarded(Event, frozen=True, tag="AdventureDiscarded"):
    """Face down."""

    player: str


def hand_of(game: Game, player: str) -> tuple[str, ...]:
    return game.ledger(AdventureDeck).hands.get(player, ())


def amend(play: Play, **changes: object) -> None:
    play.record(replace(play.game.ledger(AdventureDeck), **changes))


def set_hand(play: Play, player: str, cards: tuple[str, ...]) -> None:
    amend(play, hands=play.game.ledger(AdventureDeck).hands | {player: cards})


def give_up(play: Play, player: str, card: str) -> None:
    set_hand(play, player, tuple(held for held in hand_of(play.game, player) if held != card))


def draw(play: Play, player: str) -> None:
    """Draw until a card comes that can be kept, playing any events on the way."""
    while deck := play.game.ledger(AdventureDeck).deck:
        card = one_of(deck, play.dice)
        amend(play, deck=tuple(other for other in deck if other != card))
        if CARDS[card].kind == "event":
            play_card(play, Use(player, card))
            continue
        set_hand(play, player, (*hand_of(play.game, player), card))
        # The opening hands are no news: everyone knows that they are dealt.
        if play.game.round:
            play.emit(AdventureDrawn(player))
            play.emit(AdventureSeen(player, card, audience=(player,)))
        return


def play_card(play: Play, use: Use) -> None:
    card = CARDS[use.card]
    give_up(play, use.player, use.card)
    award(play, use.player, card.points)
    play.emit(AdventurePlayed(use.player, use.card, use.territory or None))
    card.effect.happen(play, use)
