"""/trade."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from bot.engine import Action, Game, Refusal, Trade, TradeOffer
from bot.engine.cards.sets import WILD, symbol_of
from bot.engine.turn.reinforce import check_may_trade
from bot.orders.parsing.phrases import FILLER, Part
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import offered
from bot.orders.verb import Namer, Verb, names_in
from languages import capitalised, lazy, tr

_SYMBOLS = {
    **dict.fromkeys(("infantry", "inf", "soldier", "soldiers"), "infantry"),
    **dict.fromkeys(("cavalry", "cav", "horse", "horses"), "cavalry"),
    **dict.fromkeys(("artillery", "art", "cannon", "cannons"), "artillery"),
}


def _build_trade(game: Game, player: str, parts: Sequence[Part]) -> Action:
    sets = offered(game, player, TradeOffer)
    if not sets:
        raise Refusal(tr("You hold no set: three of a kind, one of each, or any two with a wild."))
    if any(part.word == "best" for part in parts):
        return Trade(player, sets[0].cards, next(iter(names_in(parts)), None))
    numbers = [part.number for part in parts if part.number is not None]
    if len(numbers) == 3 and not any(_is_symbol(game, part) for part in parts):
        return Trade(
            player, _numbered(game.hands[player], numbers), next(iter(names_in(parts)), None)
        )
    wanted: list[Part] = []
    count = 1
    for part in parts:
        if part.number is not None:
            count = min(part.number, 4)
        elif part.name or _is_symbol(game, part):
            wanted += [part] * count
            count = 1
    # A fourth name says where the bonus goes, so it repeats one of the three.
    repeats = len(wanted) == 4 and wanted[3].name in names_in(wanted[:3])
    bonus = wanted.pop().name if repeats else None
    if len(wanted) != 3:
        raise Refusal(tr("Name three cards, give their numbers in `/cards`, or say `best`."))
    if all(part.name or part.word == WILD for part in wanted):
        return Trade(player, tuple(part.name or WILD for part in wanted), bonus)
    for offer in sets:
        for cards in permutations(offer.cards):
            if all(_fits(game, part, card) for part, card in zip(wanted, cards, strict=True)):
                return Trade(player, offer.cards, bonus)
    raise Refusal(tr("You hold no such set. Say `best` for the best one that you do hold."))


def _is_symbol(game: Game, part: Part) -> bool:
    return part.word in (WILD, *_SYMBOLS.values(), *game.board.card_symbols)


def _numbered(hand: Sequence[str], numbers: list[int]) -> tuple[str, ...]:
    if len(set(numbers)) < 3 or not all(1 <= number <= len(hand) for number in numbers):
        raise Refusal(
            tr(
                "Your cards are numbered 1 to {hand} in `/cards`. Give three of those.",
                hand=len(hand),
            )
        )
    return tuple(hand[number - 1] for number in numbers)


def _fits(game: Game, part: Part, card: str) -> bool:
    return part.name == card or part.word == (symbol_of(game, card) or WILD)


def _likely_trades(game: Game, player: str) -> Iterator[Action]:
    return (Trade(player, offer.cards) for offer in offered(game, player, TradeOffer))


def _write_trade(action: Trade, game: Game, name: Namer) -> str:
    cards = ", ".join(
        capitalised(spelt("wild")) if card == WILD else name(card) for card in action.cards
    )
    return f"{cards} {spelt('on')} {name(action.bonus)}" if action.bonus else cards


TRADE = Verb(
    "trade",
    lazy("Trade a set of cards for armies"),
    lazy("best, three cards, or their numbers in /cards"),
    Trade,
    _build_trade,
    _write_trade,
    _likely_trades,
    keywords={
        **_SYMBOLS,
        **dict.fromkeys(("wild", "wilds", "wildcard", "joker"), WILD),
        **dict.fromkeys(("card", "cards", "set"), FILLER),
        "best": "best",
    },
    check_moment=check_may_trade,
    shortcut="best",
    shows_hand=True,
)
