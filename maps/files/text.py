"""Text files as people save them: any common encoding, any line ending."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from maps.errors import MapError, quote, shorten
from maps.limits import MAX_TEXT_BYTES, MEGABYTE

_BYTE_LINE_END = re.compile(rb"[\r\n]|\Z")
_ACCENTED = re.compile(r"\w[\u0300-\u036f]{1,4}")
_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")
_HEADING = re.compile(r"\[([^\[\]]*)\][\s,]*(?:(?:;|#|//).*)?")
_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:\.0*)?")
# Left by DOS editors, by joining files, and by pasting from web pages.
_INVISIBLE = dict.fromkeys(map(ord, "\x00\x1a\ufeff\u200b"))


class SourceLine(NamedTuple):
    text: str
    where: str

    def refusal(self, problem: str) -> MapError:
        return MapError(problem, self.where)

    def number(self, field: str, meaning: str) -> int:
        if match := _NUMBER.fullmatch(field):
            return int(match[1])
        raise self.refusal(f"{meaning} must be a whole number, not {quote(field)}")


# A file's lines under each heading, in lower case. Those before any heading are under "".
Sections = dict[str, list[SourceLine]]


def decode_text(data: bytes) -> str:
    """With one spelling for each accented letter, and no unbreakable spaces."""
    text = data.decode(json.detect_encoding(data), "riskbot-1252")
    # Sorting a heap of accents takes quadratic time, and no real letter has that many.
    text = _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)
    return text.replace("\xa0", " ")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Only to the end of the line: a file edited on two machines can hold both encodings."""
    assert isinstance(error, UnicodeDecodeError)
    end = next(_BYTE_LINE_END.finditer(error.object, error.end)).start()
    return error.object[error.start : end].decode("cp1252", "replace"), end


codecs.register_error("riskbot-1252", _as_windows_1252)


def read_sections(name: str, data: bytes) -> Sections:
    if len(data) > MAX_TEXT_BYTES:
        raise MapError(
            f"too large for a text file; the limit is {MAX_TEXT_BYTES // MEGABYTE} MB", name
        )
    sections: Sections = {"": []}
    lines = sections[""]
    for line in _lines(name, data):
        if heading := _HEADING.fullmatch(line.text):
            lines = sections.setdefault(heading[1].strip().casefold(), [])
        else:
            lines.append(line)
    return sections


def _lines(name: str, data: bytes) -> Iterator[SourceLine]:
    name = shorten(name)
    whole = decode_text(data).translate(_INVISIBLE)
    for number, raw in enumerate(_LINE_END.split(whole), start=1):
        text = raw.strip()
        if text.strip(", \t") and not _is_comment(text):
            yield SourceLine(text, f"{name}, line {number}")


def _is_comment(text: str) -> bool:
    # A territory may be called "#1", so that mark needs a space or another after it.
    return text.startswith((";", "//", "# ", "#\t", "##")) or text == "#"
