"""Splitting what was typed into words and numbers, whatever the keyboard did to it."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from bot.engine import Refusal, listed
from maps.names import SPELLING_MARKS

MAX_ORDER_LENGTH = 500
_MOST_DIGITS = 6
_QUOTED_LENGTH = 40
_APOSTROPHES = re.compile("['`´ʼ‘’′]")
_THOUSANDS = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{3})+(?![\d,])")
LETTERS = rf"[^\W\d_](?:[^\W\d_]|[{''.join(sorted(SPELLING_MARKS))}])*"
_WORD = re.compile(rf"\d+|{LETTERS}")
_TOKEN = re.compile(rf"[,;\n]|(?<![^\W_])t\d+|(?<![^\s(,])[-−–]\d+|\d+|{LETTERS}")
_FRACTION_OR_SUM = re.compile(r"\d(?:[./^]|\*+|e)\d")


class Token(Struct, frozen=True):
    text: str
    after_comma: bool = False

    @property
    def number(self) -> int | None:
        return int(self.text) if self.text.lstrip("-").isdecimal() else None


def plain(text: str) -> str:
    """Without letter case, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold()
    return "".join(
        c for c in letters if c in SPELLING_MARKS or unicodedata.category(c) not in ("Mn", "Cf")
    )


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(plain(text)))


def squeezed(text: str) -> str:
    """Only the letters and digits, for telling whether two spellings are one name."""
    return "".join(words_of(text))


def quoted(text: str) -> str:
    """The start of a player's text, in a form that Discord can only show as text."""
    kept = "".join(c if c.isprintable() and c not in "`@<>" else " " for c in text[:200])
    kept = " ".join(kept.split()) or "…"
    return f"`{kept[:_QUOTED_LENGTH]}…`" if len(kept) > _QUOTED_LENGTH else f"`{kept}`"


def check_length(text: str) -> None:
    if len(text) > MAX_ORDER_LENGTH:
        raise Refusal(f"{quoted(text)} is too long. Keep it to {MAX_ORDER_LENGTH} characters.")


def check_characters(order: str) -> None:
    """Refuse what would be misread if only its words and digits were kept."""
    if re.search(r"<[@#]|@everyone|@here", order):
        raise Refusal("That has a mention in it. An order names places, not people or channels.")
    if any(c.isnumeric() and not c.isascii() and not c.isalpha() for c in order):
        raise Refusal("Write numbers with the digits 0 to 9.")
    if _FRACTION_OR_SUM.search(plain(order)):
        raise Refusal(f"{quoted(order)} needs a plain whole number, such as 3.")


def tokenise(order: str) -> list[Token]:
    check_length(order)
    check_characters(order)
    text = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), plain(order))
    tokens, after_comma = [], False
    for piece in _TOKEN.findall(text):
        if piece in ",;\n":
            after_comma = True
            continue
        if sum(map(str.isdecimal, piece)) > _MOST_DIGITS:
            raise Refusal(f"{quoted(piece)} is too big a number for this game.")
        tokens.append(Token(re.sub("^[−–]", "-", piece), after_comma))
        after_comma = False
    return tokens


def named(typed: str, names: Iterable[str], what: str) -> str:
    """The name that was meant, whatever its letter case and punctuation."""
    names = list(names)
    for name in names:
        if squeezed(name) == squeezed(typed[:100]):
            return name
    choices = listed((f"`{name}`" for name in names[:25]), "or")
    advice = f"Choose {choices}." if names else "There are none yet."
    raise Refusal(f"There is no {what} called {quoted(typed)}. {advice}")


def is_off(typed: str) -> bool:
    return typed.strip().casefold() in ("off", "none", "no", "clear", "-")
