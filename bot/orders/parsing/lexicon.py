"""Finding what a few typed words name: exactly, by their beginning, or by a near miss."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.orders.parsing.spellings import other_languages, spellings_of
from bot.orders.parsing.tokens import words_of
from languages import Language, spoken
from languages.phrases import ALIASES, NAME, SHORT
from maps.board import Board

# Each thing's name, with the other ways to write it.
Names = tuple[tuple[str, tuple[str, ...]], ...]

_NEAR_ENOUGH = 66
# Several words have to be nearer, or a name would swallow the word after it.
_NEAR_ENOUGH_TOGETHER = 80
_SPACE_BESIDE_A_LETTER = re.compile(r"(?<!\d) | (?!\d)")


def _joined(words: Sequence[str]) -> str:
    """Spaces make no difference, except between digits: `t1 7` is not `t17`."""
    return _SPACE_BESIDE_A_LETTER.sub("", " ".join(words))


class Lexicon:
    """A name in the reader's language comes before English, and that before any other."""

    def __init__(self, spellings: Names) -> None:
        self._exact: dict[str, str] = {}
        self._by_initial: dict[str, list[tuple[str, tuple[str, ...], str]]] = {}
        own = [
            (name, words_of(spelling))
            for form in (NAME, ALIASES)
            for name, _ in spellings
            for spelling in (spoken().find(name, [form]) or "").split(",")
        ]
        written = own + [(name, words_of(w)) for name, others in spellings for w in (name, *others)]
        articles = {("the",), *spellings_of(("the",), spoken())}
        unarticled = [(name, words[1:]) for name, words in written if words[:1] in articles]
        for name, words in written + unarticled:
            if joined := _joined(words):
                self._exact.setdefault(joined, name)
                if words[0] != "t" or not joined[1:].isdigit():
                    self._by_initial.setdefault(joined[0], []).append((joined, words, name))
        self._spelt_out = [joined for each in self._by_initial.values() for joined, _, _ in each]
        # The channel may have another language than the reader, who types what its map shows.
        foreign = [
            (name, words_of(language.translated(name, [form])))
            for form in (NAME, SHORT)
            for language in (spoken(), *other_languages())
            for name, _ in spellings
        ]
        for name, words in foreign:
            self._exact.setdefault(_joined(words), name)
        self._exact.pop("", None)
        self.longest = max((len(words) for _, words in written + foreign), default=1) + 1

    def exactly(self, words: Sequence[str]) -> str | None:
        return self._exact.get(_joined(words))

    def beginning_with(self, words: Sequence[str]) -> tuple[str, ...]:
        """`north af` and `nor af` both begin North Africa."""
        typed = "".join(words)
        found = [
            name
            for joined, own_words, name in self._by_initial.get(typed[0], ())
            if joined.startswith(typed)
            or (1 < len(words) <= len(own_words) and all(map(str.startswith, own_words, words)))
        ]
        return tuple(dict.fromkeys(found))

    def resembling(self, words: Sequence[str]) -> tuple[tuple[str, ...], float]:
        """The likeliest names, and how near the best of them is, from 0 to 100."""
        typed = "".join(words)
        cutoff = _NEAR_ENOUGH_TOGETHER if len(words) > 1 else _NEAR_ENOUGH
        near = process.extract(
            typed, self._spelt_out, scorer=fuzz.ratio, score_cutoff=cutoff, limit=6
        )
        best = near[0][1] if near else 0
        names = [self._exact[spelling] for spelling, score, _ in near if score > best - 12]
        return tuple(dict.fromkeys(names)), best


@lru_cache(maxsize=64)
def _lexicon(spellings: Names, language: Language) -> Lexicon:
    return Lexicon(spellings)


def lexicon_of(board: Board, others: Iterable[str] = ()) -> Lexicon:
    """The board's territories, by name, alias and number, and any other names given."""
    return _lexicon((*board.spellings, *((name, ()) for name in others)), spoken())
