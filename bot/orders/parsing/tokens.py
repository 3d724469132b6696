"""Splitting what was typed into words and numbers, whatever the keyboard did to it."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from bot.engine import Refusal
from languages import Phrase, joined, listed, tr
from maps.names import SPELLING_MARKS

MAX_ORDER_LENGTH = 500
_MOST_DIGITS = 6
_QUOTED_LENGTH = 40
# As in `l'Inde` and `j'attaque`, which are two words each.
_ELISION = re.compile(r"(?i)\b([cdjlmnst]|qu|jusqu)['´ʼ‘’](?=[aeiouhàâéèêîô])")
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


def without_apostrophes(text: str) -> str:
    return _APOSTROPHES.sub("", _ELISION.sub(r"\1 ", text))


def plain(text: str) -> str:
    """Without letter case, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", without_apostrophes(text)).casefold()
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
        raise Refusal(
            tr(
                "{typed} is too long. Keep it to {max_order_length} characters.",
                typed=quoted(text),
                max_order_length=MAX_ORDER_LENGTH,
            )
        )


def check_characters(order: str) -> None:
    """Refuse what would be misread if only its words and digits were kept."""
    if re.search(r"<[@#]|@everyone|@here", order):
        raise Refusal(
            tr("That has a mention in it. An order names places, not people or channels.")
        )
    if any(c.isnumeric() and not c.isascii() and not c.isalpha() for c in order):
        raise Refusal(tr("Write numbers with the digits 0 to 9."))
    if _FRACTION_OR_SUM.search(plain(order)):
        raise Refusal(tr("{typed} needs a plain whole number, such as 3.", typed=quoted(order)))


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
            raise Refusal(tr("{typed} is too big a number for this game.", typed=quoted(piece)))
        tokens.append(Token(re.sub("^[−–]", "-", piece), after_comma))
        after_comma = False
    return tokens


def named(typed: str, names: Iterable[str], unknown: Phrase) -> str:
    """The name that was meant, whatever its case and punctuation. `unknown` refuses a `name`."""
    names = list(names)
    for name in names:
        if squeezed(name) == squeezed(typed[:100]):
            return name
    choices = listed((f"`{name}`" for name in names[:25]), "or")
    advice = tr("Choose {choices}.", choices=choices) if names else tr("There are none yet.")
    raise Refusal(joined([unknown(name=quoted(typed)), advice]))
