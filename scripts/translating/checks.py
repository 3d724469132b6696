"""What can be wrong with a catalogue."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from babel.messages import Catalog, Message

from bot.orders.parsing.spellings import TYPED
from bot.orders.parsing.tokens import squeezed
from languages.phrases import ALIASES, NAME, PLACEHOLDER
from maps.catalogue import BUILT_IN, built_in
from scripts.translating.extraction import LONGEST_MESSAGE, Entry

Entries = Mapping[tuple[str, str], Entry]
# What Discord or the bot reads in a message, and a translation therefore has to keep.
_KEPT = {
    "its commands": r"(?<=`)/risk(?:mod)?(?: league| map)? [a-z]+|(?<![\w/}])/[a-z]+",
    "its opening mark": r"\A(?:-# |#+ )?(?:[^\w\s\x00-\xff…][️]? )?",
    "its bold parts": r"\*\*",
    "its lines": r"\n",
    "its closing dots": r"…\Z",
}


def key_of(message: Message) -> tuple[str, str]:
    return _texts(message.id)[0], message.context or ""


def is_variant(message: Message, wanted: Entries) -> bool:
    """Whether it is a second translation: a case, a short name, or one for a game's own noun."""
    text, context = key_of(message)
    return bool(context) and any(text == other for other, _ in wanted)


def faults_in(catalogue: Catalog, wanted: Entries) -> Iterator[str]:
    given = {key_of(message): message for message in catalogue if message.id}
    by_text = {entry.message: entry for entry in wanted.values()}
    forms = {context for _, context in given}
    for key in wanted.keys() - given.keys():
        yield f"{key[0]!r} is missing"
    for key, message in given.items():
        entry = wanted.get(key)
        if not entry and key[1] and key[0] in by_text:
            entry = by_text[key[0]]._replace(limit=LONGEST_MESSAGE)
        if entry is None or _texts(message.id)[1:] != ([entry.plural] if entry.plural else []):
            yield f"{key[0]!r} is stale"
        elif message.fuzzy or not all(_texts(message.string)):
            yield f"{key[0]!r} is not translated"
        elif entry.plural and len(message.string) != catalogue.num_plurals:
            yield f"{key[0]!r} needs {catalogue.num_plurals} plural forms"
        else:
            for text in _texts(message.string):
                yield from (f"{text!r} {fault}" for fault in _faults(entry, text, forms))
    yield from _ambiguities({key: str(message.string) for key, message in given.items()})


def _texts(either: object) -> list[str]:
    return [either] if isinstance(either, str) else list(either or [""])


def _faults(entry: Entry, text: str, forms: set[str]) -> Iterator[str]:
    english = entry.plural or entry.message
    theirs, ours = (dict(PLACEHOLDER.findall(each)) for each in (text, english))
    if theirs.keys() | {"count"} != ours.keys() | {"count"}:
        yield f"has other arguments than {english!r}"
    if len(set(PLACEHOLDER.findall(text))) > len(theirs):
        yield "has one argument in two forms"
    for name, form in theirs.items():
        if form != ours.get(name, form) and (ours[name] or form not in forms):
            yield f"asks for an unknown form of {name}"
    if len(text) > entry.limit:
        yield f"is longer than {entry.limit} characters"
    for what, pattern in _KEPT.items() if entry.context != TYPED else ():
        if sorted(re.findall(pattern, text)) != sorted(re.findall(pattern, english)):
            yield f"does not keep {what}"


def _ambiguities(translations: Mapping[tuple[str, str], str]) -> Iterator[str]:
    for board in (built_in(key).board for key in BUILT_IN):
        places = defaultdict(set)
        for name in (*board.names, *board.regions):
            aliases = translations.get((name, ALIASES), "").split(",")
            for spelling in filter(None, (translations.get((name, NAME), name), *aliases)):
                places[squeezed(spelling)].add(name)
        for names in (names for names in places.values() if len(names) > 1):
            yield f"{' and '.join(sorted(names))} have the same name"
