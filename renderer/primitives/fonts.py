"""The bundled font: what it can draw, and how much room that takes."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

from languages import capitalised, local_name
from maps.art import Point
from renderer.primitives.geometry import Box
from renderer.scene import Side

_FILE = Path(__file__).parents[1] / "fonts" / "RobotoCondensed-Bold.ttf"
# Of digits and capitals, as a share of the size.
CAP_HEIGHT = 0.71


class Name(NamedTuple):
    at: Point
    text: str
    size: float

    @property
    def box(self) -> Box:
        lines = self.text.count("\n") + 1
        return Box.at(self.at, width_of(self.text, self.size), lines * int(self.size))


def font(size: float) -> ImageFont.FreeTypeFont:
    return _font(min(600, max(1, int(size))))


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has, so pictures match everywhere.
    return ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def width_of(text: str, size: float) -> float:
    return max(font(size).getlength(line) for line in text.split("\n"))


def fitted(text: str, size: float, room: float, least: float = 0.7) -> tuple[str, float]:
    """Shrink one line to fit, but only to this share of its size: after that, cut it short."""
    smallest = size * least
    while width_of(text, size) > room and size - 1 >= smallest:
        size -= 1
    if width_of(text, size) <= room:
        return text, size
    text = text[:200]
    while text and width_of(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text.rstrip()}…", size


def wrapped(text: str, size: float, room: float) -> str:
    """Break text that is too wide into the two most even lines."""
    if width_of(text, size) <= room:
        return text
    gaps = (gap.end() for gap in re.finditer(r"[ -](?=\S)", text))
    breaks = (f"{text[:gap].rstrip()}\n{text[gap:]}" for gap in gaps)
    return min(breaks, key=lambda lines: width_of(lines, size), default=text)


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    # Loose accents would pile up outside the line, and control characters show nothing.
    if unicodedata.category(character)[0] in "CM":
        return False
    missing = bytes(font(16).getmask("\uffff"))
    return character == " " or bytes(font(16).getmask(character)) != missing


@lru_cache(maxsize=1024)
def drawable(*choices: str) -> str:
    """The first choice that is not blank and would show no empty boxes."""
    tidied = (" ".join(unicodedata.normalize("NFC", choice).split()) for choice in choices)
    return next((text for text in tidied if text and all(map(_has_glyph, text))), "")


def without_emoji(text: str) -> str:
    """The words of a map's name or title. The font would show its emoji as empty boxes."""
    if text.isascii():
        return text
    kept = (char for char in text if _has_glyph(char) or not _is_emoji_part(char))
    return " ".join("".join(kept).split())


def _is_emoji_part(character: str) -> bool:
    is_selector = "\ufe00" <= character <= "\ufe0f"
    return is_selector or unicodedata.category(character) in ("So", "Sk", "Me", "Cf", "Cn")


def name_of(side: Side) -> str:
    return drawable(side.name, side.username, capitalised(local_name(side.colour)))
