"""Messages in the reader's language. English is the source, and each other language is a catalogue.

Whoever knows the reader says so with `speaking`. Everything within is then worded for them.
"""

from languages.catalogue import (
    ENGLISH,
    Language,
    add_catalogues,
    available_languages,
    language_for,
    speaking,
    spoken,
)
from languages.phrases import (
    COLON,
    Duration,
    Phrase,
    Wording,
    capitalised,
    coded,
    for_storage,
    joined,
    lazy,
    listed,
    local_name,
    local_names,
    tr,
    translatable,
)

__all__ = [
    "COLON",
    "ENGLISH",
    "Duration",
    "Language",
    "Phrase",
    "Wording",
    "add_catalogues",
    "available_languages",
    "capitalised",
    "coded",
    "for_storage",
    "joined",
    "language_for",
    "lazy",
    "listed",
    "local_name",
    "local_names",
    "speaking",
    "spoken",
    "tr",
    "translatable",
]
