"""Reading `/truce`, or a DM about one. A word that is not understood is refused, never skipped."""

import re
from itertools import pairwise
from typing import Literal, cast, get_args

from msgspec import Struct

from bot.engine import Game, Refusal
from bot.engine.modes.truces.actions import USUAL_ROUNDS
from bot.engine.turn.endings import rivals_of
from bot.features.offers.reading import QUOTES, players, split_line, take_player
from bot.features.truces.offer import MOST_PLACES
from bot.orders.parsing.lexicon import Lexicon, lexicon_of
from bot.orders.parsing.phrases import FILLER, Part, TypedPhrase, phrases_of
from bot.orders.parsing.reading import check_unmistakable
from bot.orders.parsing.spellings import in_english
from bot.orders.parsing.tokens import quoted, words_of
from bot.tables import Table
from bot.ui.formatting import colour_name
from languages import tr

# How a DM shows that it is about a truce, and is no plan.
ABOUT_A_TRUCE = re.compile(
    r"\b(?:truces?|cease-?fire|peace with)\b|^\W*(?:give +(?:\S+ +)?)?notice\b", re.I
)

Deed = Literal["notice", "withdraw", "refuse", "allow", "answer", "show"]

_FILLERS = (
    "truce truces ceasefire peace offer offers propose make give i id want would like lets please "
    "pls a an the my with to for in on over at of and more all everywhere anywhere public hey hi "
    "can could we get wanna ok okay keep it border borders how about"
)
_KEYWORDS = {
    **dict.fromkeys(_FILLERS.split(), FILLER),
    **dict.fromkeys(("round", "rounds", "r", "rds", "turn", "turns"), "round"),
    **dict.fromkeys(("until", "till", "til", "through", "thru"), "until"),
    **dict.fromkeys(("secret", "secretly", "private"), "secret"),
    **dict.fromkeys(("withdraw", "cancel"), "withdraw"),
    **dict.fromkeys(("refuse", "block"), "refuse"),
    **dict.fromkeys(("allow", "unblock"), "allow"),
    **dict.fromkeys(("accept", "decline", "reject"), "answer"),
    **dict.fromkeys(("show", "list", "help", "do", "is", "what", "whats", "when", "which"), "show"),
    **{word: word for word in ("notice", "this", "next", "from")},
}
# A short word that happens to begin a name, as `no` does Norway, must not become a place.
_SHORTEST_BEGINNING, _SHORTEST_MISSPELLING = 4, 5
_NEGATIONS = {"no", "nope", "not", "dont", "never", "wont"}
_SECRECY = re.compile(r"(?i)\bsecret|\bbetween us\b")
_A_TERM = re.compile(r"(?i)\b\d+ *rounds?\b|\bround \d")


class Request(Struct, frozen=True):
    # None to make an offer.
    deed: Deed | None = None
    partner: str = ""
    last_round: int = 0
    places: tuple[str, ...] = ()
    secret: bool = False
    line: str = ""


def read_request(table: Table, player: str, text: str) -> Request:
    game = table.running()
    text = re.sub(r"\s['‘](.+)['’]\W*$", r' "\1"', re.sub(r"(?i)^\W*truce\s*:", "", text[:1000]))
    typed, line = split_line(table, text, f"{QUOTES}:")
    typed = re.sub(r"(?i)\b(?:the +)?end +of\b|\bcease-fire\b", " ", typed)
    partner, rest = take_player(table, typed, set(_KEYWORDS))
    lexicon = lexicon_of(game.board, game.board.regions)
    phrases = phrases_of(rest, lexicon, _KEYWORDS, is_whole=False)
    deeds = {p.meanings[0].word for p in phrases if p.fit == "exact"} & set(get_args(Deed))
    if deeds & {"answer", "show"} or not (partner or phrases):
        return Request("answer" if "answer" in deeds else "show")
    example = colour_name((*rivals_of(game, player), "blue")[0])
    if _is_negated(rest, lexicon):
        raise Refusal(
            tr(
                "Nothing was offered. `notice {example}` ends a truce, `refuse {example}` stops "
                "their offers, and your own words go after a colon.",
                example=example,
            )
        )
    if not partner:
        strange = [phrase.typed for phrase in phrases if phrase.fit != "exact"]
        who = (
            tr("There is no player called {typed}.", typed=quoted(strange[0]))
            if strange
            else tr("With whom?")
        )
        raise Refusal(
            tr(
                "{who} Choose {players}, by name or by colour.",
                who=who,
                players=players(table, but=player),
            )
        )
    parts = [_part_of(table, phrase, example) for phrase in phrases]
    if deeds and sum(part.word != "from" for part in parts) > 1:
        raise Refusal(tr("That needs only a player, as in `notice {example}`.", example=example))
    if deeds:
        return Request(cast(Deed, deeds.pop()), partner)
    places = tuple(dict.fromkeys(part.name for part in parts if part.name))
    if len(places) > MOST_PLACES:
        raise Refusal(
            tr(
                "A truce can name {most_places} places. Name fewer, or none for everywhere.",
                most_places=MOST_PLACES,
            )
        )
    is_secret = any(part.word == "secret" for part in parts)
    has_term = any(not part.name and part.word != "secret" for part in parts)
    is_public = not is_secret and "public" not in words_of(in_english(rest, ["public"]))
    after_the_colon = in_english(line, ("secret", "rounds", "round"))
    if (is_public and _SECRECY.search(after_the_colon)) or (
        not has_term and _A_TERM.search(after_the_colon)
    ):
        raise Refusal(
            tr(
                "What follows a colon is only passed on, and sets no terms. Put those first, as "
                "in `{example} secret 5 rounds: your words`, or `{example} public 3 rounds: your "
                "words`.",
                example=example,
            )
        )
    return Request(None, partner, _last_round(game, parts), places, is_secret, line)


def _is_negated(text: str, lexicon: Lexicon) -> bool:
    """In `no Brasil` a Portuguese reader means "on", and in `no truce` they do not."""
    words = words_of(in_english(text, ("not", "never", "nope")))
    return any(
        word in _NEGATIONS
        and not (
            following and in_english(word, ["on"]) == "on" and lexicon.beginning_with([following])
        )
        for word, following in pairwise([*words, ""])
    )


def _part_of(table: Table, phrase: TypedPhrase, example: str) -> Part:
    if phrase.fit != "exact" and take_player(table, phrase.typed, set())[0]:
        raise Refusal(tr("A truce is between two players. Name one rival at a time."))
    shortest = {"beginning": _SHORTEST_BEGINNING, "misspelt": _SHORTEST_MISSPELLING}
    is_scrap = len(phrase.typed) < shortest.get(phrase.fit, 0)
    if phrase.fit == "unknown" or is_scrap:
        raise Refusal(
            tr(
                "{typed} is not a place, or a word that fits a truce. Say `{example} 3 rounds`, "
                "add places or `secret` if you like, and put your own words after a colon. "
                "`notice {example}` ends a truce.",
                typed=quoted(phrase.typed),
                example=example,
            )
        )
    check_unmistakable(phrase)
    return phrase.meanings[0]


def _last_round(game: Game, parts: list[Part]) -> int:
    term = [part for part in parts if not part.name and part.word != "secret"]
    # In `una tregua de 3 rondas`, the word for "from" starts nothing.
    term = [a for a, b in pairwise([*term, Part()]) if a.word != "from" or b.number is None]
    words = [part.word for part in term]
    numbers = [part.number for part in term if part.number is not None]
    if "from" in words:
        raise Refusal(tr("A truce starts when it is accepted. Say when it ends: `until round 6`."))
    if len(numbers) > 1:
        raise Refusal(tr("Say how long just once: `3 rounds`, or `until round 6`."))
    if not numbers:
        if words == ["until"]:
            raise Refusal(tr("Until which round? Say `until round 6`, for example."))
        return game.round + (0 if "this" in words else 1 if term else USUAL_ROUNDS)
    if {"round", "until"}.intersection(words[: words.index(None)]):
        return numbers[0]
    if numbers[0] < 1:
        raise Refusal(tr("A truce lasts for `1 round` or more, or for `this round`."))
    return game.round + numbers[0]
