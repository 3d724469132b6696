"""What every kind of order has in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from bot.engine import Action, Game, Noun, Refusal, Trade
from bot.orders.parsing.phrases import FILLER, Part
from bot.orders.parsing.spellings import spelt
from languages import Wording, tr

COMMON_KEYWORDS = {
    **dict.fromkeys(("the", "my", "and", "then", "of", "x", "please"), FILLER),
    **dict.fromkeys(("to", "into", "onto", "on", "in", "at", "against", "vs"), "to"),
    **dict.fromkeys(("from", "with", "using"), "from"),
    **dict.fromkeys(("all", "max", "everything", "everyone", "rest"), "all"),
    "half": "half",
}
_ARMY_WORDS = ("army", "armies", "troop", "troops", "unit", "units", "men")


# How an order writes a territory: by its name, or by its number.
Namer = Callable[[str], str]


class Order(Struct, frozen=True):
    """What a player types, or a button carries."""

    verb: str
    text: str = ""

    def __str__(self) -> str:
        return f"/{self.verb} {self.text}".strip()


class Question(Refusal):
    """The order could mean several things, or is nearly one. Nothing is guessed."""

    # With a default, it can be unpickled when it comes from a worker.
    def __init__(self, text: str, likely: Sequence[Action] = (), cause: str = "") -> None:
        super().__init__(text)
        self.likely = likely
        # The text without its question, for where no answer can be given.
        self.cause = cause or text


class Verb(Struct, frozen=True):
    """One kind of order, which becomes one slash command."""

    name: str
    description: Wording
    example: Wording
    kind: type[Action]
    # Makes an action of the order's parts, for this game and player. It need not be a legal one.
    build: Callable[[Game, str, Sequence[Part]], Action]
    # The text from which `build` would make this action again.
    write: Callable[[Any, Game, Namer], str]
    # The legal orders of this kind, the likeliest first.
    likely: Callable[[Game, str], Iterable[Action]] = lambda game, player: ()
    keywords: Mapping[str, str] = {}
    # Names other than territories that the order may hold.
    names: tuple[str, ...] = ()
    # Raises a Refusal if no order of this kind could be right now, whatever its details.
    check_moment: Callable[[Game, str], object] = lambda game, player: None
    # An order that stands for the likeliest one. It is offered first, and gives nothing away.
    shortcut: str | None = None
    # A warning that follows each suggestion in brackets, and is ignored when it is read back.
    remark: Wording = ""
    # Whether its legal orders would tell others what the player holds.
    shows_hand: bool = False
    # Any other kinds of action that it builds and writes.
    other_kinds: tuple[type[Action], ...] = ()
    # Other words for it in a plan.
    synonyms: tuple[str, ...] = ()
    # Whether a plan's `attack` means this, for a territory that cannot be attacked.
    replaces_attack: bool = False
    # Whether this game's set-up asks for it, so that a list for the set-up can have it.
    in_set_up: Callable[[Game], bool] = lambda game: False

    def keywords_in(self, game: Game) -> dict[str, str]:
        words, symbols = game.words, game.board.card_symbols if self.kind is Trade else ()
        return {
            **COMMON_KEYWORDS,
            **dict.fromkeys((self.name, *_ARMY_WORDS, words.army.one, words.army.many), FILLER),
            **dict.fromkeys((words.piece.one, words.piece.many), "piece"),
            **{symbol + plural: symbol for symbol in symbols for plural in ("", "s")},
            **self.keywords,
        }


def names_in(parts: Sequence[Part]) -> list[str]:
    return [part.name for part in parts if part.name]


def only_name(parts: Sequence[Part], territory: Noun) -> str:
    names = names_in(parts)
    if len(names) != 1 or any(part.number is not None for part in parts):
        raise Refusal(tr("Name one {territory}, and nothing else.", territory=territory.singular))
    return names[0]


def path_in(parts: Sequence[Part]) -> list[str]:
    """The names from origin to target. `Peru from Brazil` and `to Peru Brazil` start at Brazil."""
    marked = [
        (part.name, before.word)
        for before, part in zip((Part(), *parts), parts, strict=False)
        if part.name
    ]
    if len(marked) == 2 and marked[0][1] == "to" and marked[1][1] != "to":
        marked.reverse()
    return [name for name, _ in sorted(marked, key=lambda pair: pair[1] != "from")]


def amount_of(part: Part) -> int | str | None:
    return part.word if part.word in ("all", "half", "min") else part.number


def take_pieces(parts: Sequence[Part]) -> tuple[int | None, list[Part]]:
    """How many pieces go along (`alone`, `no piece`, `1 piece`), and the order's other parts."""
    pieces, rest = None, list[Part]()
    for part in parts:
        if part.word == "alone":
            pieces = 0
        elif part.word != "piece":
            rest.append(part)
        elif rest and rest[-1].word == "without":
            pieces = 0
            rest.pop()
        elif rest and rest[-1].number is not None:
            pieces = rest.pop().number
    if any(part.word == "without" for part in rest):
        raise Refusal(tr("Without what? To send only armies, say `alone`."))
    return pieces, rest


def pieces_written(game: Game, pieces: int | None) -> str:
    if pieces is None:
        return ""
    return f" {spelt('with')} {game.words.piece(pieces)}" if pieces else f" {spelt('alone')}"


PIECE_KEYWORDS = {"alone": "alone", "without": "without", "no": "without"}
