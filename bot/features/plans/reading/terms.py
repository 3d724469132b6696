"""Cutting plain words into terms: names, numbers, and words whose part in a plan is known."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files

from msgspec import Struct
from rapidfuzz import fuzz, process

from bot.engine import Game, Refusal
from bot.games.registry import unit_of
from bot.orders.parsing.lexicon import lexicon_of
from bot.orders.parsing.phrases import NUMBER_WORDS
from bot.orders.parsing.spellings import Spellings, Words, likeliest_spellings
from bot.orders.parsing.tokens import (
    LETTERS,
    check_characters,
    plain,
    squeezed,
    without_apostrophes,
    words_of,
)
from bot.orders.verbs import COMMON_VERBS
from languages import local_name, tr

_TOKEN = re.compile(
    rf"(?<![^\W_])[tT]\d+|(?<![^\s(,])[-−–]\d+|\d+(?:,\d{{3}}(?!\d))*|{LETTERS}|[,;.!?\n%&]"
)
_MARKS = {",": "and", "&": "and", "%": "percent", "?": "question"} | dict.fromkeys(";.!\n", "break")
_ARROW = re.compile(r"[-=–—]*>+|[→⇒➡➜➔⟶]")
_LONGEST_PHRASE = 6
# A misspelling is taken, and said to be, if it is this near to one word. Otherwise it is asked.
_SURELY_MEANT = 80
_SHORTEST_MISSPELLING = 4


class Term(Struct, frozen=True):
    # A heading of the vocabulary, or "name", "region", "card", "owner", "marker", "number",
    # "piece", "game's verb", "keyword", "break" or "unknown".
    kind: str
    typed: str
    # The names, owners or verbs that it may stand for.
    meanings: tuple[str, ...] = ()
    number: int = 0
    is_misspelt: bool = False
    # It is only something like its meanings, so even one of them has to be confirmed.
    is_far_off: bool = False
    # What was written in another language, of which `typed` is the English.
    written: str = ""


@cache
def _vocabulary() -> dict[Words, str]:
    listed = tomllib.loads((files(__package__) / "vocabulary.toml").read_text("utf-8"))
    known = {
        (form, *phrase[1:]): kind
        for kind, text in listed["verbs"].items()
        for phrase in map(words_of, text.split(","))
        for form in _forms(phrase[0])
    }
    return known | {
        words_of(phrase): kind
        for kind, text in listed["words"].items()
        for phrase in text.split(",")
    }


def _forms(verb: str) -> Words:
    endings = ("", "s", "es", "ing", f"{verb[-1]}ing")
    return (*(verb + ending for ending in endings), f"{verb.removesuffix('e')}ing")


class Dictionary:
    """All that can be said in one game. `people` has the players' names, by colour."""

    def __init__(self, seen: Game, people: Mapping[str, str]) -> None:
        unit, nouns = unit_of(seen), seen.words
        self._seen = seen
        self._cards = tuple(dict.fromkeys(name for verb in unit.verbs for name in verb.names))
        self._lexicon = lexicon_of(seen.board, (*seen.board.regions, *self._cards))
        self._territories = [(n, words_of(w)) for n in seen.board.names for w in {n, local_name(n)}]
        own: dict[Words, tuple[str, Words]] = {}
        for verb in unit.verbs:
            own |= dict.fromkeys(map(words_of, verb.keywords_in(seen)), ("keyword", ()))
        for owner in dict.fromkeys((*seen.players, *unit.sides)):
            name = words_of(people.get(owner, ""))
            colours = (owner,), (owner.removesuffix("s"),), words_of(local_name(owner))
            for spelling in (*colours, name, *zip(name)):
                for said in (spelling, (*spelling[:-1], f"{spelling[-1]}s")) if spelling else ():
                    others = own[said][1] if said in own else ()
                    own[said] = "owner", tuple(dict.fromkeys((*others, owner)))
        own |= {(word,): ("number", ()) for word in NUMBER_WORDS}
        own |= {words: (kind, ()) for words, kind in _vocabulary().items()}
        for kind, noun in (("filler", nouns.territory), ("army", nouns.army)):
            own |= dict.fromkeys((words_of(noun.one), words_of(noun.many)), (kind, ()))
        for marker in seen.rules.markers(seen):
            marked = [m.territory for m in seen.rules.markers(seen) if m.kind == marker.kind]
            for form in (marker.kind, f"{marker.kind}s"):
                own.setdefault(words_of(form), ("marker", tuple(marked)))
        for verb in unit.verbs[len(COMMON_VERBS) :]:
            for first, *rest in map(words_of, (verb.name, *verb.synonyms)):
                own |= {(form, *rest): ("game's verb", (verb.name,)) for form in _forms(first)}
        own |= dict.fromkeys(map(words_of, (nouns.piece.one, nouns.piece.many)), ("piece", ()))
        self._english = self._known = own
        self._translated: Spellings = {}

    def terms_in(self, text: str) -> list[Term]:
        """The cut that needs the least guessing."""
        tokens = _tokens(text)
        is_shouted = text.isupper()
        self._take_language_of([plain(token) for token in tokens])
        best: dict[int, tuple[float, Term | None, int]] = {len(tokens): (0, None, 0)}
        for start in reversed(range(len(tokens))):
            found = self._terms_at(tokens[start : start + _LONGEST_PHRASE + 2], is_shouted)
            cuts = ((cost + best[start + n][0], term, start + n) for n, cost, term in found)
            best[start] = min(cuts, key=lambda cut: cut[0])
        terms, at = [], 0
        while term := best[at][1]:
            terms.append(term)
            at = best[at][2]
        return terms

    def _take_language_of(self, typed: list[str]) -> None:
        """Know its language's words too. One that is also English is read as the rest are."""
        english = self._english
        # What may be the beginning of a name speaks for no language.
        typed = [w if (w,) in english or not self._begins_a_name((w,)) else "" for w in typed]
        spellings, comes_first = likeliest_spellings(typed, tuple(map(" ".join, english)), english)
        self._translated = {
            w: means
            for w, means in spellings.items()
            if comes_first or not (w in english or self._begins_a_name(w))
        }
        self._known = english | {
            w: english[words_of(means)] for w, means in self._translated.items()
        }
        self._single_words = [words[0] for words in self._known if len(words) == 1]

    def _begins_a_name(self, words: Words) -> bool:
        """As `con` does the Congo. Almost any two letters do, so they do not count."""
        return len("".join(words)) > 2 and bool(self._lexicon.beginning_with(words))

    def _word(self, words: Words, written: str = "") -> Term:
        kind, meanings = self._known[words]
        english = self._translated.get(words, " ".join(words))
        if english in NUMBER_WORDS:
            return Term("number", english, number=NUMBER_WORDS.index(english), written=written)
        return Term(kind, english, meanings, written=written)

    def _terms_at(self, tokens: list[str], is_shouted: bool) -> Iterator[tuple[int, float, Term]]:
        """Each term that could start here: its length, how much guessing it takes, and itself."""
        first = plain(tokens[0])
        if first in _MARKS:
            yield 1, 1, Term(_MARKS[first], first)
            return
        if first.lstrip("-−–").replace(",", "").isdecimal():
            yield 1, 1, Term("number", first, number=_number(first))

        else:
            yield 1, 30, Term("unknown", first)
        is_sure = False
        for length in range(1, len(tokens) + 1):
            words, typed = tuple(map(plain, tokens[:length])), " ".join(tokens[:length])
            is_initials = typed.isupper() and not is_shouted
            if (found := self._exactly(words, typed, is_initials)) and words[-1] not in _MARKS:
                is_sure = True
                yield length, 1, found
            elif length <= 4 and all(map(str.isalpha, words)) and (length > 1 or not is_sure):
                yield from ((length, *each) for each in self._roughly(words, typed))

    def _exactly(self, words: Words, typed: str, is_initials: bool) -> Term | None:
        """A name in full beats a word, and a word beats an alias: `me` is not the Middle East."""
        bare = [word for word in words if word not in (".", ",", "&")]
        name = self._lexicon.exactly(bare)
        if not name and words not in self._known and len(bare[-1]) > 3:
            without_and = [word for word in bare if word != "and"] or bare
            possessor = [*bare[:-1], bare[-1].removesuffix("s")]
            name = self._lexicon.exactly(possessor) or self._lexicon.exactly(without_and)
            name = name if "and" not in (words[0], words[-1]) else None
        if name and (
            words not in self._known
            or is_initials
            or "".join(bare) in map(squeezed, (name, local_name(name)))
        ):
            return self._named(typed, (name,))
        return self._word(words, typed.casefold()) if words in self._known else None

    def _roughly(self, words: Words, typed: str) -> Iterator[tuple[float, Term]]:
        """What the words are a part of, or a misspelling of."""
        is_word = [(word,) in self._known and word not in "nsewc" for word in words]
        if is_word[-1] or any(word in NUMBER_WORDS for word in words):
            return
        parts = [n for n, own in self._territories if own[-len(words) :] == words]
        if not (is_word[0] and len(words[0]) < 3):
            parts += self._lexicon.beginning_with(words)
        if parts:
            yield 1.5 if words[1:] else 3, self._named(typed, tuple(dict.fromkeys(parts)))
        elif len("".join(words)) >= _SHORTEST_MISSPELLING:
            names, nearness = self._lexicon.resembling(words)
            # A word beside a name is no misspelling of that name.
            if names and not (words[1:] and self._has_whole_name(words, names[0])):
                term = self._named(typed, names, is_misspelt=True)
                yield 3 + (100 - nearness) / 8, _far_off(term) if nearness < _SURELY_MEANT else term
        # What has been done is no order, so `attacked` is not taken for `attack`.
        if len(words) == 1 and len(words[0]) > _SHORTEST_MISSPELLING and words[0][-2:] != "ed":
            near = process.extractOne(
                words[0], self._single_words, scorer=fuzz.ratio, score_cutoff=_SURELY_MEANT + 2
            )
            if near and (word := self._word((near[0],))).kind != "number":
                yield 3.1 + (100 - near[1]) / 8, word

    def _has_whole_name(self, words: Words, name: str) -> bool:
        return name in (self._lexicon.exactly(words[1:]), self._lexicon.exactly(words[:-1]))

    def _named(self, typed: str, names: Sequence[str], *, is_misspelt: bool = False) -> Term:
        """Of one kind: a territory is likelier than a region, and that than a card."""
        board = self._seen.board
        for kind, among in (("name", board.numbers), ("region", board.regions)):
            if names[0] in among or (not is_misspelt and any(name in among for name in names)):
                return Term(kind, typed, tuple(n for n in names if n in among), 0, is_misspelt)
        return Term("card", typed, tuple(n for n in names if n in self._cards), 0, is_misspelt)


def _far_off(term: Term) -> Term:
    return Term(term.kind, term.typed, term.meanings, is_misspelt=True, is_far_off=True)


def _number(digits: str) -> int:
    if len(digits) > 9:
        raise Refusal(tr("That is too big a number for this game."))
    return int(re.sub("^[−–]", "-", digits).replace(",", ""))


def _tokens(text: str) -> list[str]:
    text = _ARROW.sub(" to ", _without_numbering(without_apostrophes(text)))
    check_characters(text)
    # The full stop of `N. Africa` ends no sentence, and a dash or an emoji is a pause.
    text = re.sub(r"(?<![^\W_])([^\W\d_])\.", r"\1 ", text.replace("；", ";"))
    return _TOKEN.findall(re.sub(r"\s[-–—]+\s|…|[☀-➿🌀-🫿]", ", ", text.replace("\r", "\n")))


def _without_numbering(text: str) -> str:
    """The text with a list's numbers and bullets as breaks, even if it is all on one line."""
    text = re.sub(r"(?im)(^|;)[ \t]{0,5}(?:[-*•]+ |(?:step ?)?(\d{1,3})[.):](?!\d))", "\n\0", text)
    if text.count("\0") == 1 and text.lstrip().startswith("\0"):
        number = 2
        while (later := re.sub(rf"\s{number}[.)]\s", "\n", text, count=1)) != text:
            text, number = later, number + 1
    return text.replace("\0", "")
