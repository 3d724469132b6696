"""Adventure cards in a turn: earning one at a site of power, playing them, and discarding."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.base import Action, Event, PlayerDecision, PlayerStep, Refusal, Step
from bot.engine.core.offers import Choice, Offer
from bot.engine.core.pacts import Hostile
from bot.engine.core.play import Play, check_territories, expect
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import UNKNOWN, Game
from bot.engine.core.terms import Extras
from bot.engine.core.words import Noun
from bot.engine.events import Conquered, Moved, TurnStarted, WentOut
from bot.engine.turn.manoeuvres import Manoeuvring
from bot.engine.turn.reinforce import Reinforcing
from bot.engine.variants.middle_earth.adventures.card_list import CARDS
from bot.engine.variants.middle_earth.adventures.effects import Quest, Use
from bot.engine.variants.middle_earth.adventures.hands import (
    HAND_LIMIT,
    AdventureDeck,
    AdventureDiscarded,
    amend,
    draw,
    give_up,
    hand_of,
    play_card,
    set_hand,
)
from bot.engine.variants.middle_earth.features import has
from languages import COLON, joined, lazy, local_name, local_names, tr, translatable

_ADVENTURE_CARDS = translatable("adventure cards")
_ADVENTURE_CARD = Noun("adventure card", "adventure cards")
_MOST_TARGETS_NAMED = 5


class Adventures(RuleModule):
    provides: ClassVar[str | None] = _ADVENTURE_CARDS

    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().setup_steps(game), DealAdventures())

    def turn_steps(self, game: Game, player: str) -> tuple[Step, ...]:
        return (*super().turn_steps(game, player), SettleAdventures(player))

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if isinstance(event, Conquered | Moved):
            if event.pieces and has(play.game, event.target, "site"):
                amend(play, earned=True)
        elif isinstance(event, TurnStarted):
            amend(play, earned=False)
        elif isinstance(event, WentOut):
            set_hand(play, event.player, ())

    def choices(self, game: Game, player: str) -> tuple[Choice, ...]:
        if not isinstance(game.decision, Reinforcing | Manoeuvring):
            return super().choices(game, player)
        plays = [choice for card in _known(game, player) for choice in _plays(game, player, card)]
        return (*super().choices(game, player), *plays)

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        game = super().seen_by(game, viewer)
        cards = game.ledger(AdventureDeck)
        hands = {p: h if p == viewer else (UNKNOWN,) * len(h) for p, h in cards.hands.items()}
        seen = replace(cards, deck=(UNKNOWN,) * len(cards.deck), hands=hands)
        return replace(game, ledgers=game.ledgers_with(seen))

    def extras(self, game: Game, side: str) -> Extras:
        extras, held = super().extras(game, side), len(hand_of(game, side))
        things = (*extras.things, _ADVENTURE_CARD(held)) if held else extras.things
        return replace(extras, cards=extras.cards + held, things=things)

    def secrets(self, game: Game, player: str) -> tuple[str, ...]:
        cards = [
            f"{local_name(card)} ({local_name(CARDS[card].kind)}){COLON} {CARDS[card].text}"
            for card in _known(game, player)
        ]
        return (*super().secrets(game, player), *cards)

    def goals(self, game: Game, player: str) -> tuple[str, ...]:
        sites = [quest.territory for quest in _quests(game, player).values()]
        return (*super().goals(game, player), *sites)


def _known(game: Game, player: str) -> list[str]:
    """The player's hand, or nothing in someone else's view."""
    return [card for card in hand_of(game, player) if card != UNKNOWN]


def _quests(game: Game, player: str) -> dict[str, Quest]:
    effects = {card: CARDS[card].effect for card in _known(game, player)}
    return {card: effect for card, effect in effects.items() if isinstance(effect, Quest)}


def _plays(game: Game, player: str, card: str) -> list[Choice]:
    effect = CARDS[card].effect
    if effect.ban(game, player):
        return []
    spared = game.rules.pacts(game, player) if effect.is_hostile else ()
    return [
        Choice(
            joined(map(local_name, (card, target)), ": ") if target else local_name(card),
            PlayCard(player, card, target or None),
            tr("Play a card"),
            merit=effect.merit(game, Use(player, card, target)),
            subject=local_name(card),
            detail=CARDS[card].text,
        )
        for target in (effect.targets(game, player) if effect.aimed else [""])
        if target not in spared
    ]


def _check_held(game: Game, player: str, card: str) -> None:
    if card not in (hand := _known(game, player)):
        held = (
            tr("You hold {hand}.", hand=local_names(hand))
            if hand
            else tr("A leader earns one at a site of power.")
        )
        cause = (
            tr("You do not hold {card}.", card=local_name(card))
            if card in CARDS
            else tr("You do not hold such a card.")
        )
        raise Refusal(joined([cause, held]))


class PlayCard(Hostile, frozen=True, tag="PlayCard"):
    card: str
    # It can be left out where the card needs none, or has only one to choose from.
    territory: str | None = None

    needs: ClassVar[str | None] = _ADVENTURE_CARDS

    def check(self, game: Game) -> None:
        if not isinstance(game.decision, Reinforcing):
            expect(game, Manoeuvring, self.player, lazy("You cannot play a card now."))
        _check_held(game, self.player, self.card)
        if ban := CARDS[self.card].effect.ban(game, self.player):
            raise Refusal(ban)
        self._target(game)
        for target in self.targets(game):
            self.check_pact(game, target)

    def targets(self, game: Game) -> tuple[str, ...]:
        effect = CARDS[self.card].effect
        if not effect.is_hostile:
            return ()
        return (self.territory,) if self.territory else effect.targets(game, self.player)

    def carry_out(self, play: Play) -> None:
        for target in self.targets(play.game):
            play.rules.before_attack(play, self.player, target)
        play_card(play, Use(self.player, self.card, self._target(play.game)))

    def _target(self, game: Game) -> str:
        effect = CARDS[self.card].effect
        if not effect.aimed:
            if self.territory is not None:
                raise Refusal(
                    tr(
                        "{card} is not played on a territory. Name only the card.",
                        card=local_name(self.card),
                    )
                )
            return ""
        targets = effect.targets(game, self.player)
        if not targets:
            raise Refusal(
                tr(
                    "There is nowhere to play {card} now. It says: {text}",
                    card=local_name(self.card),
                    text=effect.text,
                )
            )
        some = local_names(targets[:_MOST_TARGETS_NAMED], "or")
        advice = (
            tr("Choose, for instance, {some}.", some=some)
            if targets[_MOST_TARGETS_NAMED:]
            else tr("Choose {some}.", some=some)
        )
        if self.territory is None:
            if len(targets) > 1:
                raise Refusal(
                    tr(
                        "Say where to play {card}. {advice}",
                        card=local_name(self.card),
                        advice=advice,
                    )
                )
            return targets[0]
        check_territories(game, self.territory)
        if self.territory not in targets:
            raise Refusal(
                tr(
                    "{card} cannot be played on {territory}. It says: {text} {advice}",
                    card=local_name(self.card),
                    territory=local_name(self.territory),
                    text=effect.text,
                    advice=advice,
                )
            )
        return self.territory


class DealAdventures(Step, frozen=True, tag="DealAdventures"):
    def run(self, play: Play) -> None:
        events = tuple(title for title, card in CARDS.items() if card.kind == "event")
        amend(play, deck=tuple(title for title in CARDS if title not in events))
        for player in play.game.living * HAND_LIMIT:
            draw(play, player)
        amend(play, deck=play.game.ledger(AdventureDeck).deck + events)


class SettleAdventures(PlayerStep, frozen=True, tag="SettleAdventures"):
    """The adventure cards' part of the turn's cards stage."""

    def run(self, play: Play) -> None:
        if play.game.ledger(AdventureDeck).earned:
            draw(play, self.player)
        # A leader who arrives with the move that ends the turn leaves no moment to play the card.
        for card, quest in _quests(play.game, self.player).items():
            if not quest.ban(play.game, self.player):
                play_card(play, Use(self.player, card, quest.territory))
        if len(hand_of(play.game, self.player)) > HAND_LIMIT:
            play.push(Discarding(self.player))


class Discarding(PlayerDecision, frozen=True, tag="Discarding"):
    phase = "fortify"

    def prompt(self, game: Game, player: str) -> str:
        return tr(
            "A hand holds only {hand_limit} adventure cards: discard one.", hand_limit=HAND_LIMIT
        )

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [
            Choice(
                tr("Discard {card}", card=local_name(card)),
                Discard(player, card),
                tr("Discard"),
                merit=1 / _worth(game, player, card),
                detail=CARDS[card].text,
                gives_up=True,
            )
            for card in _known(game, player)
        ]

    def fallback(self, game: Game, player: str) -> Action:
        hand = _known(game, player)
        return Discard(player, min(hand, key=lambda card: _worth(game, player, card)))


def _worth(game: Game, player: str, title: str) -> float:
    """The card's points, marked down by how unlikely they are ever to be scored."""
    card = CARDS[title]
    if not isinstance(card.effect, Quest):
        return card.points / 2 if card.effect.ban(game, player) else card.points
    site = card.effect.territory
    is_near = any(game.owners[name] == player for name in (site, *game.board.neighbours[site]))
    return card.points / (2 if is_near else 8)


class Discard(Action, frozen=True, tag="Discard"):
    card: str

    needs: ClassVar[str | None] = _ADVENTURE_CARDS

    def check(self, game: Game) -> None:
        expect(game, Discarding, self.player, lazy("You cannot discard now."))
        _check_held(game, self.player, self.card)

    def carry_out(self, play: Play) -> None:
        give_up(play, self.player, self.card)
        play.emit(AdventureDiscarded(self.player))
        if len(hand_of(play.game, self.player)) <= HAND_LIMIT:
            play.pop()
