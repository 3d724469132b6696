"""What territory cards are worth. A card is the name of its territory, or WILD."""

from itertools import combinations

from bot.engine.core.offers import TradeOffer
from bot.engine.core.state import UNKNOWN, Game
from languages import local_name, tr

WILD = "*"
_FIRST_SETS = (4, 6, 8, 10, 12, 15)
_LATER_SETS_RISE_BY = 5
_CAP = 95
_FIXED_THREE_OF_A_KIND = (4, 6, 8)
_FIXED_ONE_OF_EACH = 10


def symbol_of(game: Game, card: str) -> str | None:
    return None if card == WILD else game.board.territories[card].card


def card_name(game: Game, card: str) -> str:
    return (
        tr("Wild")
        if card == WILD
        else f"{local_name(card)} ({local_name(symbol_of(game, card) or '')})"
    )


def next_set_value(game: Game) -> int | None:
    """None where the value depends on the cards instead."""
    sets = game.rules.card_terms(game).sets
    if sets == "fixed":
        return None
    beyond = game.sets_traded + 1 - len(_FIRST_SETS)
    if beyond <= 0:
        return _FIRST_SETS[game.sets_traded]
    value = _FIRST_SETS[-1] + _LATER_SETS_RISE_BY * beyond
    return min(value, _CAP) if sets == "capped" else value


def set_value(game: Game, cards: tuple[str, ...]) -> int | None:
    """What three cards pay, or None if they are no set."""
    symbols = [symbol for card in cards if (symbol := symbol_of(game, card))]
    if len(set(symbols)) == len(symbols):
        fixed = _FIXED_ONE_OF_EACH
    elif len(set(symbols)) == 1:
        fixed = _FIXED_THREE_OF_A_KIND[game.board.card_symbols.index(symbols[0])]
    else:
        return None
    return next_set_value(game) or fixed


def bonus_territories(game: Game, player: str, cards: tuple[str, ...]) -> tuple[str, ...]:
    if not game.rules.card_terms(game).territory_bonus:
        return ()
    return tuple(card for card in cards if game.owners.get(card) == player)


def sets_in_hand(game: Game, player: str) -> list[TradeOffer]:
    """Every set that the player holds: those that pay most first, then those that spare wilds."""
    known = sorted(card for card in game.hands[player] if card != UNKNOWN)
    sets = [
        TradeOffer(cards, value, bonus_territories(game, player, cards))
        for cards in dict.fromkeys(combinations(known, 3))
        if (value := set_value(game, cards))
    ]
    bonus = game.rules.card_terms(game).territory_bonus
    return sorted(
        sets, key=lambda s: (-s.armies - bonus * bool(s.bonus_territories), s.cards.count(WILD))
    )


def owes_trade(game: Game, player: str) -> bool:
    return len(game.hands[player]) > game.rules.card_terms(game).hand_limit
