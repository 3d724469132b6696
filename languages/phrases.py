"""A message with its arguments, and how it is worded."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, cast

from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol
from babel.units import format_unit
from msgspec import Struct

from languages.catalogue import Language, spoken

# The context of the ids that are shown as names, such as those of territories, cards and colours.
NAME = "name"
# That of a name's shorter form, for a map.
SHORT = "short"
# That of the other names that may be typed for it, parted by commas.
ALIASES = "aliases"
# The context of a game's own nouns. A message can have a translation of its own for each.
NOUN = "noun"
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]+))?\}")
_NUMBER_FORM = re.compile(r"\+?,?(?:\.[0-9]f)?")
# An edited export could otherwise nest phrases until they fill the memory.
_LONGEST_ARGUMENT, _MOST_PLACEHOLDERS = 20_000, 20
# By code: the message, and its plural.
_CODED: dict[str, tuple[str, str]] = {}


class _Unworded(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag=True, dict=True
):
    def worded(self, form: str = "") -> str:
        """In the language being spoken. A translator may ask for a `form`, such as a case."""
        raise NotImplementedError

    def __str__(self) -> str:
        text = _Worded(self._plainly())
        text.source = self
        return text

    def _plainly(self) -> str:
        """In no form. It is kept, or each sentence would word all its parts once more."""
        # Not a `cached_property`, whose lock costs as much as the wording.
        kept: dict[Language, str] = vars(self).setdefault("_by_language", {})
        if (language := spoken()) not in kept:
            kept[language] = self.worded()
        return kept[language]

    def __format__(self, spec: str) -> str:
        return format(self._plainly(), spec)


class Phrase(_Unworded, frozen=True):
    """A message that is worded only by `str`. It can be a constant, be pickled, or be stored."""

    # The English, or a code that stands for it.
    message: str
    # The English for any `count` but 1.
    plural: str = ""
    context: str = ""
    arguments: dict[str, Argument] = {}

    def __hash__(self) -> int:
        return hash(self.message)

    def __call__(self, **arguments: object) -> Phrase:
        """With these arguments too."""
        added = {name: _argument(value) for name, value in arguments.items()}
        return Phrase(self.message, self.plural, self.context, self.arguments | added)

    def worded(self, form: str = "") -> str:
        message, plural = _CODED.get(self.message) or (self.message, self.plural)
        count = self.arguments.get("count")
        count, language = count if isinstance(count, int) else 1, spoken()
        own_form = form and language.find(message, [form], plural, count)
        text = own_form or language.translated(
            message, (*self._nouns(), self.context), plural, count
        )
        text = self._filled(text) if self.arguments else text
        return text if own_form else _in_form(text, form)

    def _nouns(self) -> Iterator[str]:
        for value in self.arguments.values():
            if isinstance(value, Phrase) and value.context == NOUN:
                yield value.message.removeprefix("{count} ")

    def _filled(self, text: str) -> str:
        """Each argument is worded once, so nested phrases take time in step with their size."""
        worded: dict[str, str] = {}

        def fill(placeholder: re.Match[str]) -> str:
            name, form = placeholder.groups("")
            if name not in worded:
                value = self.arguments.get(name, placeholder[0])
                worded[name] = _worded(value, form)[:_LONGEST_ARGUMENT]
            return worded[name]

        return PLACEHOLDER.sub(fill, text, _MOST_PLACEHOLDERS)


class Several(_Unworded, frozen=True):
    """A list with "and" or "or" before its last item, or items with one mark between them."""

    items: tuple[Argument, ...]
    joint: str

    def worded(self, form: str = "") -> str:
        is_list = self.joint in ("and", "or", ", ")
        items = [
            _worded(item, form if is_list or not n else "") for n, item in enumerate(self.items)
        ]
        if self.joint not in ("and", "or") or len(items) < 2:
            return self.joint.join(items)
        # Babel does not know that Spanish has `e` for `y` before an i.
        if joint := spoken().find(self.joint, [f"before {items[-1][:1].lower()}"]):
            return f"{', '.join(items[:-1])} {joint} {items[-1]}"
        return format_list(items, "or" if self.joint == "or" else "standard", spoken().locale)


class Duration(_Unworded, frozen=True):
    """A length of time, in its two largest units."""

    seconds: float

    def worded(self, form: str = "") -> str:
        left, parts = round(self.seconds / 60), []
        for unit, size in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
            count, left = divmod(left, size)
            if count:
                parts.append(format_unit(count, f"duration-{unit}", locale=spoken().locale))
        return _in_form(" ".join(parts[:2]) or tr("under a minute"), form)


Argument = str | int | float | Phrase | Several | Duration
# A plain string, as from another package's game, is shown as it is.
Wording = str | Phrase | Several | Duration


class _Worded(str):
    """Text that knows its source, so that it can be stored, or take a form in another message."""

    source: _Unworded

    def __str__(self) -> str:
        return self


def _argument(value: object) -> Argument:
    if isinstance(value, _Worded):
        return cast(Argument, value.source)
    return value if isinstance(value, Argument) else str(value)


def _worded(value: Argument, form: str) -> str:
    if isinstance(value, _Unworded):
        return value.worded(form) if form else value._plainly()
    if not form:
        return str(value)
    if isinstance(value, str) or not _NUMBER_FORM.fullmatch(form):
        return _in_form(str(value), form)
    locale = spoken().locale
    marks = {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)}
    return format(value, form).translate(marks)


def _in_form(text: str, form: str) -> str:
    """For text with no translation of its own in that form, such as a name on a server's map."""
    pattern = form and spoken().find(_ANY_NAME.message, [form])
    return pattern.replace(_ANY_NAME.message, text) if pattern else text


def lazy(message: str, plural: str = "", /, *, context: str = "", **arguments: object) -> Phrase:
    """A message for a reader who is not yet known. With a `plural`, it takes a `count`."""
    return Phrase(message, plural, context, {k: _argument(v) for k, v in arguments.items()})


def tr(message: str, plural: str = "", /, *, context: str = "", **arguments: object) -> str:
    """The same, worded now."""
    return str(lazy(message, plural, context=context, **arguments))


# Translators: Under a form's context, this gives that form of any name, as in "em {name}".
_ANY_NAME = lazy("{name}")
# Translators: It stands between a heading and its text.
COLON = lazy(":")


def coded(code: str, message: str, plural: str = "") -> Phrase:
    """A message that is stored as its code, so that its English can change."""
    _CODED[f"reason.{code}"] = message, plural
    return Phrase(f"reason.{code}")


def for_storage(text: Wording) -> Wording:
    """What the text was worded from, for a later reader who may have another language."""
    source = _argument(text)
    assert not isinstance(source, int | float)
    return source


def translatable(name: str) -> str:
    """Mark an id as one that `local_name` is to have a translation for."""
    return name


def local_name(name: str) -> str:
    """What the reader calls a territory, a region, a card or a colour."""
    return str(_name(name))


@lru_cache(maxsize=2048)
def _name(name: str) -> Phrase:
    return Phrase(name, context=NAME)


def listed(items: Iterable[Wording], last_word: str = "and") -> str:
    """The items as a list in a sentence."""
    *others, last = parts = tuple(map(_argument, items)) or ("",)
    if last_word in ("and", "or") or not others:
        return str(Several(parts, last_word))
    return f"{Several(tuple(others), ', ')} {last_word} {last}"


def local_names(names: Iterable[str], last_word: Literal["and", "or"] = "and") -> str:
    return listed(map(_name, names), last_word)


def joined(items: Iterable[Wording], mark: str = " ") -> str:
    """Those of the items that are not empty, with that mark between them."""
    return str(Several(tuple(_argument(item) for item in items if item), mark))


def capitalised(text: Wording) -> str:
    worded = str(text)
    return worded[:1].upper() + worded[1:]
