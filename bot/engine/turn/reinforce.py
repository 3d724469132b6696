"""The first part of a turn: trade cards and place reinforcements."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.cards.sets import WILD, bonus_territories, owes_trade, set_value, sets_in_hand
from bot.engine.core.base import Action, PlayerDecision, PlayerStep, Refusal
from bot.engine.core.offers import Offer, PlaceOffer
from bot.engine.core.play import Play, current, expect
from bot.engine.core.state import Game
from bot.engine.events import Reinforced, Traded
from bot.engine.turn.placing import Placing, place_openly
from languages import lazy, local_name, local_names, tr, translatable

TERRITORY_CARDS = translatable("territory cards")
_CARD_BONUS = translatable("card bonus")


class CollectIncome(PlayerStep, frozen=True, tag="CollectIncome"):
    def run(self, play: Play) -> None:
        if income := play.rules.income(play.game, self.player):
            play.push(Reinforcing(self.player, sum(part.armies for part in income)))
            play.emit(Reinforced(self.player, income))


class Reinforcing(PlayerDecision, Placing, frozen=True, tag="Reinforcing"):
    armies: int
    # In mid-turn, only the trades that are forced may be made.
    mid_turn: bool = False

    def to_place(self, player: str) -> tuple[int, int]:
        return self.armies, 0

    def allowed(self, game: Game, player: str) -> tuple[str, ...]:
        return game.friendly_territories(player)

    def prompt(self, game: Game, player: str) -> str:
        if owes_trade(game, player):
            return tr(
                "You hold {hands} cards, so you must trade a set.", hands=len(game.hands[player])
            )
        return tr("You have {armies} to place.", armies=game.words.army(self.armies))

    def offers(self, game: Game, player: str) -> list[Offer]:
        if owes_trade(game, player):
            return [*sets_in_hand(game, player)]
        trades = [] if self.mid_turn else sets_in_hand(game, player)
        return [*trades, *self.place_offers(game, player)]

    def fallback(self, game: Game, player: str) -> Action:
        if owes_trade(game, player):
            return Trade(player, sets_in_hand(game, player)[0].cards)
        return super().fallback(game, player)

    def check_open(self, game: Game, player: str) -> None:
        if owes_trade(game, player):
            raise Refusal(
                tr("{prompt} Placing comes after that.", prompt=self.prompt(game, player))
            )

    def place(self, play: Play, player: str, armies: dict[str, int]) -> None:
        if left := self.armies - sum(armies.values()):
            play.swap(replace(self, armies=left))
        else:
            play.pop()
        place_openly(play, player, armies)


class PlacingCardBonus(PlayerDecision, Placing, frozen=True, tag="PlacingCardBonus"):
    """Several of the traded cards showed the player's own territories: one gets the bonus."""

    armies: int
    territories: tuple[str, ...]

    def to_place(self, player: str) -> tuple[int, int]:
        return self.armies, 0

    def allowed(self, game: Game, player: str) -> tuple[str, ...]:
        return self.territories

    def place_offers(self, game: Game, player: str) -> list[PlaceOffer]:
        return [PlaceOffer(self.territories, self.armies, divisible=False)]

    def prompt(self, game: Game, player: str) -> str:
        return tr(
            "Your cards earn {number} extra {armies}: place them on {territories}.",
            number=self.armies,
            armies=game.words.army.plural,
            territories=local_names(self.territories, "or"),
        )

    def place(self, play: Play, player: str, armies: dict[str, int]) -> None:
        play.pop()
        place_openly(play, player, armies, _CARD_BONUS)

    def check_shares(self, game: Game, own: dict[str, int], neutral: dict[str, int]) -> None:
        if list(own.values()) != [self.armies]:
            raise Refusal(
                tr("The bonus is not split. {prompt}", prompt=self.prompt(game, self.player))
            )


class Trade(Action, frozen=True, tag="Trade"):
    cards: tuple[str, ...]
    # Where the bonus goes if the cards show several own territories. With None, it is asked next.
    bonus: str | None = None

    needs: ClassVar[str | None] = TERRITORY_CARDS

    def check(self, game: Game) -> None:
        check_may_trade(game, self.player)
        if len(self.cards) != 3:
            raise Refusal(tr("A set is three cards."))
        hand = game.hands[self.player]
        for card in self.cards:
            if self.cards.count(card) > hand.count(card):
                raise Refusal(_lacking(game, card, has_one=card in hand))
        if set_value(game, self.cards) is None:
            raise Refusal(
                tr(
                    "Those are not a set. Trade three of a kind, one of each, or any two with a "
                    "wild."
                )
            )
        if self.bonus and self.bonus not in bonus_territories(game, self.player, self.cards):
            raise Refusal(
                tr("The card bonus only goes on a territory of yours that the set shows.")
            )

    def carry_out(self, play: Play) -> None:
        game, step = play.game, current(play.game, Reinforcing)
        value = set_value(game, self.cards) or 0
        hand = list(game.hands[self.player])
        for card in self.cards:
            hand.remove(card)
        play.set_hand(self.player, tuple(hand))
        play.update(discards=game.discards + self.cards, sets_traded=game.sets_traded + 1)
        play.swap(replace(step, armies=step.armies + value))
        play.emit(Traded(self.player, self.cards, value))

        bonus = play.rules.card_terms(game).territory_bonus
        shown = (self.bonus,) if self.bonus else bonus_territories(game, self.player, self.cards)
        if len(shown) == 1:
            place_openly(play, self.player, {shown[0]: bonus}, _CARD_BONUS)
        elif shown:
            play.push(PlacingCardBonus(self.player, bonus, shown))


def check_may_trade(game: Game, player: str) -> None:
    if game.rules.card_terms(game).sets == "off":
        raise Refusal(tr("This game is played without cards, so there is nothing to trade."))
    step = expect(game, Reinforcing, player, lazy("You cannot trade cards now."))
    if step.mid_turn and not owes_trade(game, player):
        raise Refusal(
            tr(
                "In mid-turn only forced trades are made. {prompt}",
                prompt=step.prompt(game, player),
            )
        )


def _lacking(game: Game, card: str, *, has_one: bool) -> str:
    if card == WILD:
        return tr("You hold no more wild card.") if has_one else tr("You hold no wild card.")
    if card not in game.owners:
        return tr("You hold no such card.")
    return (
        tr("You hold no more {card} card.", card=local_name(card))
        if has_one
        else tr("You hold no {card} card.", card=local_name(card))
    )
