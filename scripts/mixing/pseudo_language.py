"""A pseudo-language, which shows up any text that has not come from a catalogue.

It is English with a dot under each vowel. The dots are taken off again as a message reaches the
offline Discord, so whatever plays the game reads English.
"""

import calendar
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from simcord.http import router

from bot.chat.languages import Languages
from bot.features.computers.players import COMPUTER_NAMES
from languages import ENGLISH, Language
from maps.catalogue import BUILT_IN
from renderer.primitives.canvas import Canvas
from scripts.translating.extraction import entries

_DOTTED, _PLAIN = "ạẹịọụẠẸỊỌỤ", "aeiouAEIOU"
_ADD_DOTS, _REMOVE_DOTS = str.maketrans(_PLAIN, _DOTTED), str.maketrans(_DOTTED, _PLAIN)
# Arguments, code, Discord's own marks, commands and links.
_NOT_WORDS = re.compile(
    r"(\{[^}]*\}|```.*?```|`[^`]*`|<[^>]*>|https://\S+|(?<!\w)/(?:risk\w* )?[a-z]+)", re.DOTALL
)
_SHOWN = ("content", "label", "description", "placeholder", "title", "name")
# Babel words lists, durations and dates, and computer players have names.
_FROM_ELSEWHERE = {
    *("and", "or", "day", "days", "hour", "hours", "minute", "minutes"),
    *(*calendar.month_name, *calendar.day_name, "UTC"),
    *("Simple", "Strong", "Expert", *COMPUTER_NAMES),
    # Ids that are typed after `game:` and `map=`.
    *("zombies", "drunken", "middle", "earth", "pub", "crawl", *BUILT_IN),
}


class _PseudoLanguage(Language):
    def __reduce__(self) -> str:
        return "PSEUDO"

    def translated(
        self, message: str, contexts: Iterable[str], plural: str = "", count: int = 1
    ) -> str:
        english = ENGLISH.translated(message, (), plural, count)
        if not any((message, context) in _entries() for context in contexts):
            return english
        parts = enumerate(_NOT_WORDS.split(english))
        return "".join(part if index % 2 else part.translate(_ADD_DOTS) for index, part in parts)


PSEUDO = _PseudoLanguage("en")
_entries = cache(entries)


@contextmanager
def pseudo_language(typed: Iterable[str] = ()) -> Iterator[dict[str, str]]:
    """Everybody reads it within. Yields each word that has bypassed it, with where it stood.

    `typed` are the names and lines that players bring, which stay as they are.
    """
    bypassed: dict[str, str] = {}
    dispatch, write = router.dispatch, Canvas.write
    own = set(re.findall(r"\w+", " ".join(typed)))

    def note(text: str) -> None:
        for word in set(re.findall(r"\w+", _NOT_WORDS.sub(" ", text))) - own - _FROM_ELSEWHERE:
            if set(word) & set(_PLAIN):
                bypassed.setdefault(word, text)

    def texts_in(value: object, key: str = "") -> Iterator[str]:
        if isinstance(value, dict):
            yield from (text for name, each in value.items() for text in texts_in(each, name))
        elif isinstance(value, list):
            yield from (text for each in value for text in texts_in(each))
        elif isinstance(value, str) and key in _SHOWN:
            yield value

    def send(backend, method, path, **request):
        if (body := request.get("json")) and not path.endswith("/commands"):
            # Controls that are sent by themselves are those that Discord has already.
            is_resent = "components" in body.get("data", body) and "content" not in str(body)
            for text in () if is_resent and "title" not in str(body) else texts_in(body):
                note(text)
            request["json"] = json.loads(
                json.dumps(body, ensure_ascii=False).translate(_REMOVE_DOTS)
            )
        return dispatch(backend, method, path, **request)

    def draw(canvas, at, text, *style, **options):
        # A player's name may have been cut short.
        note(re.sub(r"\w+…$", "", text) if len(text) > 1 else "")
        write(canvas, at, text, *style, **options)

    async def chosen(*_: object) -> Language:
        return PSEUDO

    with (
        patch.object(router, "dispatch", send),
        patch.object(Canvas, "write", draw),
        patch.multiple(Languages, of_person=chosen, of_server=chosen),
    ):
        yield bypassed
