"""Names that players can type, and tell apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, product
from string import ascii_uppercase

from maps.limits import MAX_NAME_LENGTH

_TERRITORY_NUMBER = re.compile(r"t\d+")
# Names go into messages as they are, so nothing in one may format, ping or link.
_MARKUP = re.compile(r"[*_~`|<>@\[\]\\]|:/+|(?<=\.gg)/")
# What Python calls unprintable, but is part of what is seen: the tags that make 🏴 a region's
# flag, the joiners in 👩‍🔬 and in Persian and Indic words, and emoji newer than this Python.
_GLYPH_PARTS = (
    "\U0001f3f4[\U000e0020-\U000e007e]{2,7}\U000e007f"
    "|(?<=[^ \u200c\u200d])[\u200c\u200d]"
    "|[\U0001f000-\U0001faff]"
)
_GLYPH_PART_OR_OTHER = re.compile(f"({_GLYPH_PARTS})|[^ -~]")
# Far longer than any name or title. Working over more would be slow, and it is refused anyway.
_LONGEST_READ = 400
_ORDER_WORDS = frozenset({"all", "blitz", "from", "keep", "neutral", "to", "with"})
# Latin letters whose accents Unicode does not split off.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
# The scripts of South and South-East Asia, and kana. Their marks are vowels, tones and voicing,
# which make another word. Accents, and the optional vowels of Hebrew and Arabic, do not.
_SPELT_WITH_MARKS = (
    range(0x0900, 0x10A0),
    range(0x1700, 0x1800),
    range(0x1900, 0x1AB0),
    range(0x1B00, 0x1C50),
    range(0x3099, 0x309B),
    range(0xA800, 0xAC00),
    range(0x11000, 0x12000),
)
SPELLING_MARKS = frozenset(
    char for char in map(chr, chain(*_SPELT_WITH_MARKS)) if unicodedata.category(char)[0] == "M"
)


def name_key(name: str) -> str:
    """What is left of a name without its case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return "".join(char for char in letters if char.isalnum() or char in SPELLING_MARKS)


def spelling_among(names: Iterable[str]) -> Callable[[str], str]:
    """A function from a name as it was written to the one of these that it means.

    Case, accents, spaces and punctuation make no difference. A name that could mean none of
    them, or several, comes back as it is.
    """
    exact, by_key = set(names), dict[str, list[str]]()
    for name in exact:
        by_key.setdefault(name_key(name[:_LONGEST_READ]), []).append(name)

    def spelling(written: str) -> str:
        key = "" if written in exact else name_key(written[:_LONGEST_READ])
        meant = by_key.get(key, []) if key else []
        return meant[0] if len(meant) == 1 else written

    return spelling


def _without(text: str, is_unwanted: Callable[[str], bool]) -> str:
    """The text without those characters, except where they are part of a glyph."""
    return _GLYPH_PART_OR_OTHER.sub(
        lambda found: found[0] if found[1] or not is_unwanted(found[0]) else "", text
    )


def _printable(text: str) -> str:
    return _without(text, lambda char: not char.isprintable())


def as_seen(text: str) -> str:
    """The text with single, plain spaces, and without the unseen marks that pasting brings."""
    if len(text) > _LONGEST_READ:
        return text
    spaced = re.sub(r"[^\S\r\n]", " ", text)
    seen = _without(spaced, lambda char: unicodedata.category(char) == "Cf")
    return re.sub(" +", " ", seen).strip(" ")


def tidy(text: str, length: int = MAX_NAME_LENGTH) -> str:
    """One short line of printable characters, with single spaces."""
    spaced = " ".join(unicodedata.normalize("NFC", text[: length * 8]).split())
    plain = " ".join(_MARKUP.sub(" ", _printable(spaced)).split())
    # The cut may fall inside an emoji.
    return " ".join(_printable(plain[:length]).split())


def text_problem(text: str, length: int = MAX_NAME_LENGTH) -> str | None:
    """Why this cannot be shown in a message or a picture, if it cannot."""
    if len(text) > length:
        return f"is longer than {length} characters"
    if not text.strip():
        return "is empty"
    if _printable(text) != text:
        return "has a control or invisible character"
    if markup := _MARKUP.search(text):
        return f"has {markup[0]!r}, which Discord would read as formatting, a ping or a link"
    if text != " ".join(text.split()):
        return "has stray spaces"
    return None


def name_problem(name: str) -> str | None:
    """Why this cannot be a name in an order, if it cannot."""
    if problem := text_problem(name):
        return problem
    key = name_key(name)
    if not any(char.isalpha() for char in key):
        return "has no letters (in an order, a bare number is a count)"
    if _TERRITORY_NUMBER.fullmatch(key):
        return "looks like a territory's number"
    if key in _ORDER_WORDS:
        return "is a word that orders use"
    return None


def typeable_names(written: Sequence[str], noun: str) -> list[str]:
    """Mend another game's names: `7` becomes `Area 7`; repeats become `Sea A` and `Sea B`."""
    names = [_typeable(name, noun, number) for number, name in enumerate(written, start=1)]
    uses = Counter(name_key(name) for name in names)
    taken = set(uses)
    suffixes = {key: _letter_suffixes() for key in uses}
    unique = []
    for name in names:
        key = name_key(name)
        if uses[key] > 1:
            candidates = (_suffixed(name, suffix) for suffix in suffixes[key])
            name = next(n for n in candidates if name_key(n) not in taken and not name_problem(n))
            taken.add(name_key(name))
        unique.append(name)
    return unique


def _typeable(written: str, noun: str, number: int) -> str:
    name = tidy(written)
    if name_problem(name) is None:
        return name
    key = name_key(name)
    if _TERRITORY_NUMBER.fullmatch(key):
        # "Area t17" would still hold another territory's number.
        return tidy(f"{noun} {key[1:]}")
    return tidy(f"{noun} {name if key else number}")


def _suffixed(name: str, suffix: str) -> str:
    return f"{name[: MAX_NAME_LENGTH - len(suffix) - 1].rstrip()} {suffix}"


def _letter_suffixes() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))
