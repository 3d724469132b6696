"""Typed words in other languages. A catalogue lists what is typed for each English one."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from bot.orders.parsing.tokens import plain, words_of
from languages import Language, available_languages, spoken

# The context of such entries. `typed_words.toml` lists the English.
TYPED = "typed"
LONGEST_SPELLING = 5
Words = tuple[str, ...]
Spellings = dict[Words, str]


def _typed_for(word: str, language: Language) -> list[str]:
    return language.translated(word, [TYPED]).split(",")


def spelt(word: str) -> str:
    """How an order that the bot writes for the reader has that word."""
    typed = spoken().translated(word, [TYPED])
    return word if typed == word else typed.partition(",")[0]


@lru_cache(maxsize=256)
def spellings_of(english: tuple[str, ...], language: Language) -> Spellings:
    """Which of those English words or phrases each of the language's stands for."""
    translated = ((word, _typed_for(word, language)) for word in reversed(english))
    return {words_of(each): word for word, typed in translated if typed != [word] for each in typed}


def other_languages() -> list[Language]:
    return [language for language in available_languages().values() if language is not spoken()]


def likeliest_spellings(
    typed: Sequence[str], english: tuple[str, ...], known: Container[Words]
) -> tuple[Spellings, bool]:
    """Those of the language that has most of the typed words, and whether that is not English.

    The reader's own wins a tie, and English any other. `known` is all that can be said in English.
    """

    def coverage(phrases: Container[Words]) -> int:
        spans = (
            range(start, start + size)
            for start in range(len(typed))
            for size in range(1, LONGEST_SPELLING + 1)
            if start + size <= len(typed) and tuple(typed[start : start + size]) in phrases
        )
        return len({at for span in spans for at in span})

    own, in_english = spellings_of(english, spoken()), coverage(known)
    best = max(
        (spellings_of(english, language) for language in other_languages()),
        key=coverage,
        default=own,
    )
    # One word is as likely to be the beginning of a name.
    if coverage(best) > max(in_english, coverage(own), 1):
        return best, True
    return own, coverage(own) >= in_english


def in_english(text: str, english: Iterable[str]) -> str:
    """The text, with those English words in place of the reader's own for them."""
    if not (spellings := spellings_of(tuple(english), spoken())):
        return text
    longest_first = (r"[ -]+".join(words) for words in sorted(spellings, key=len, reverse=True))
    pattern = rf"(?<![^\W\d])(?:{'|'.join(longest_first)})(?![^\W\d])"
    return re.sub(pattern, lambda found: spellings[words_of(found[0])], plain(text))


def is_off(typed: str) -> bool:
    return in_english(plain(typed.strip()), ["off"]) in ("off", "none", "no", "clear", "-")
