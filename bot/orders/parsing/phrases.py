"""Cutting an order into names, numbers and keywords. Names of several words need no quotes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from rapidfuzz import fuzz, process

from bot.orders.parsing.lexicon import Lexicon
from bot.orders.parsing.spellings import LONGEST_SPELLING, Spellings, other_languages, spellings_of
from bot.orders.parsing.tokens import Token, tokenise, words_of
from languages import spoken

# What a keyword means when it means nothing.
FILLER = ""
NUMBER_WORDS = words_of(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)

Fit = Literal["exact", "beginning", "misspelt", "unknown"]


class Part(Struct, frozen=True):
    """One piece of an order, once it is settled what it means. One of its values is set."""

    name: str | None = None
    number: int | None = None
    word: str | None = None
    after_comma: bool = False


class TypedPhrase(Struct, frozen=True):
    """A stretch of what was typed, and everything that it might mean."""

    typed: str
    fit: Fit
    meanings: tuple[Part, ...]

    @property
    def is_doubtful(self) -> bool:
        return self.fit == "misspelt" or len(self.meanings) > 1


def phrases_of(
    order: str, lexicon: Lexicon, keywords: Mapping[str, str], *, is_whole: bool = True
) -> list[TypedPhrase]:
    """The cut that needs the least guessing. `keywords` maps each spelling to its meaning.

    An order from which a player's name has been taken is not whole.
    """
    tokens, english = tokenise(order), (*keywords, *NUMBER_WORDS)
    # Another language's word costs more than a name's beginning: `con` may be the Congo.
    costs = {spoken(): 1.1} | dict.fromkeys(other_languages(), 4)
    spellings = [(cost, spellings_of(english, language)) for language, cost in costs.items()]
    best: dict[int, tuple[float, list[TypedPhrase]]] = {len(tokens): (0, [])}
    for start in reversed(range(len(tokens))):
        cuts = [
            (cost + best[end][0], [phrase, *best[end][1]])
            for end, cost, phrase in (
                *_phrases_at(tokens, start, lexicon, keywords),
                *_translated_at(tokens, start, keywords, spellings, is_whole),
            )
        ]
        best[start] = min(cuts, key=lambda cut: cut[0])
    return [p for p in best[0][1] if not p.meanings or p.meanings[0].word != FILLER]


def _translated_at(
    tokens: list[Token],
    start: int,
    keywords: Mapping[str, str],
    spellings: Sequence[tuple[float, Spellings]],
    is_whole: bool,
) -> Iterator[tuple[int, float, TypedPhrase]]:
    for end in range(start + 1, min(start + LONGEST_SPELLING, len(tokens)) + 1):
        words = tuple(token.text for token in tokens[start:end])
        for cost, known in spellings:
            if english := known.get(words):
                number = None if english in keywords else NUMBER_WORDS.index(english)
                part = Part(None, number, keywords.get(english), tokens[start].after_comma)
                # No order ends on a word such as "with", so there `con` is the Congo for all.
                is_dangling = (
                    is_whole and end == len(tokens) and part.word in (FILLER, "from", "to")
                )
                yield end, cost + 2 * is_dangling, TypedPhrase(" ".join(words), "exact", (part,))


def _phrases_at(
    tokens: list[Token], start: int, lexicon: Lexicon, keywords: Mapping[str, str]
) -> Iterator[tuple[int, float, TypedPhrase]]:
    """Each phrase that could start here: where it ends, how much guessing it takes, and itself."""
    first = tokens[start]

    def named(words: list[str], fit: Fit, names: tuple[str, ...]) -> TypedPhrase:
        meanings = tuple(Part(name, after_comma=first.after_comma) for name in names)
        return TypedPhrase(" ".join(words), fit, meanings)

    def alone(fit: Fit, number: int | None = None, word: str | None = None) -> TypedPhrase:
        return TypedPhrase(first.text, fit, (Part(None, number, word, first.after_comma),))

    def is_plain_word(text: str) -> bool:
        return text.isalpha() and not keywords.get(text) and text not in NUMBER_WORDS

    for end in range(start + 1, min(start + lexicon.longest, len(tokens)) + 1):
        words = [token.text for token in tokens[start:end]]
        if name := lexicon.exactly(words):
            yield end, 1, named(words, "exact", (name,))
        elif not all(map(is_plain_word, words)) or words[-1] in keywords:
            continue
        elif names := lexicon.beginning_with(words):
            # `e angmar` is Eastern Angmar, even where `e` is a word.
            yield end, 2.05 if words[1:] else 3, named(words, "beginning", names)
        else:
            names, nearness = lexicon.resembling(words)
            if names:
                yield end, 5 + (100 - nearness) / 4, named(words, "misspelt", names)

    if first.number is not None:
        yield start + 1, 1, alone("exact", number=first.number)
    elif first.text in keywords:
        # With no piece after it, a Portuguese reader's `no` is their word for "on".
        following = [keywords.get(token.text) for token in tokens[start + 1 : start + 2]]
        is_dangling = keywords[first.text] == "without" and following != ["piece"]
        yield start + 1, 1 + is_dangling, alone("exact", word=keywords[first.text])
    elif first.text in NUMBER_WORDS:
        yield start + 1, 1, alone("exact", number=NUMBER_WORDS.index(first.text))
    elif near := process.extractOne(first.text, list(keywords), scorer=fuzz.ratio, score_cutoff=75):
        yield start + 1, 5 + (100 - near[1]) / 4, alone("misspelt", word=keywords[near[0]])
    else:
        yield start + 1, 30, TypedPhrase(first.text, "unknown", ())
