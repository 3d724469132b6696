"""The languages that there are catalogues for, and the one that is being spoken."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


class Language:
    def __init__(self, code: str, compiled: Traversable | None = None) -> None:
        # As Discord writes it: "de" or "pt-BR".
        self.code = code
        self._compiled = compiled

    def __reduce__(self) -> tuple[object, ...]:
        return language_for, (self.code,)

    @cached_property
    def locale(self) -> Locale:
        # The English is British, with no comma before a list's "and".
        return Locale.parse("en-GB" if self.code == "en" else self.code, sep="-")

    @cached_property
    def translations(self) -> NullTranslations:
        if not self._compiled:
            return NullTranslations()
        return GNUTranslations(BytesIO(self._compiled.read_bytes()))

    @property
    def name(self) -> str:
        """What the language calls itself."""
        return Locale(self.locale.language).get_display_name() or self.code

    def find(
        self, message: str, contexts: Iterable[str], plural: str = "", count: int = 1
    ) -> str | None:
        """In the first of those contexts that has a translation. An empty one is no context."""
        catalogue = self.translations
        for context in contexts if message else ():
            key = f"{context}\x04{message}" if context else message
            found = catalogue.ngettext(key, key, count) if plural else catalogue.gettext(key)
            if found != key:
                return found
        return None

    def translated(
        self, message: str, contexts: Iterable[str], plural: str = "", count: int = 1
    ) -> str:
        """The same, or else the English."""
        english = plural if plural and count != 1 else message
        return self.find(message, contexts, plural, count) or english


ENGLISH = Language("en")
_spoken = ContextVar("language", default=ENGLISH)
spoken = _spoken.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def available_languages() -> dict[str, Language]:
    """By code, with English first."""
    compiled = _catalogues_in(files("languages") / "catalogues", ".mo")
    return {"en": ENGLISH} | {code: Language(code, compiled[code]) for code in sorted(compiled)}


def language_for(locale: str) -> Language:
    """The nearest to one of Discord's locales: `es-419` gets Spanish, and `ja` English."""
    known = available_languages()
    return known.get(locale) or known.get(locale.partition("-")[0], ENGLISH)


def add_catalogues(folder: Traversable) -> None:
    """Add another package's translations: a `.po` file for each language, named by its code."""
    for code, source in _catalogues_in(folder, ".po").items():
        if language := available_languages().get(code):
            write_mo(compiled := BytesIO(), read_po(BytesIO(source.read_bytes())))
            language.translations.add_fallback(GNUTranslations(BytesIO(compiled.getvalue())))


def _catalogues_in(folder: Traversable, suffix: str) -> dict[str, Traversable]:
    return {f.name.removesuffix(suffix): f for f in folder.iterdir() if f.name.endswith(suffix)}
