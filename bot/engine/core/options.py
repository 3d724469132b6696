"""The settings of a game that are chosen in its lobby."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from bot.engine.core.base import Refusal
from languages import Phrase, Wording, listed, tr

_OTHER_SPELLINGS = {
    **dict.fromkeys(("yes", "true"), "on"),
    **dict.fromkeys(("no", "false", "none"), "off"),
}


class Option(Struct, frozen=True):
    name: str
    default: str
    # The values that a menu offers, each with one line on what it does.
    values: Mapping[str, Wording]
    # For an option that takes more than its menu offers: the tidy form of a value, or a Refusal.
    read_other: Callable[[str], str] | None = None
    # What such a value does, with the `value` as an argument.
    other_meaning: Phrase | None = None
    # The value that asks for nothing, so that a game without this option can take it.
    off: str = "off"
    # By the number of players: the value that a lobby suggests, and a sentence on why.
    suggestions: dict[int, tuple[str, Wording]] = {}
    # Given the options and the fewest players that the game can have: whether it does anything.
    applies: Callable[[Mapping[str, str], int], bool] = lambda options, players: True
    # What a game has that was saved before this option existed, if not the default.
    in_older_games: str | None = None

    def read(self, typed: str) -> str:
        squeezed = _squeezed(typed)
        squeezed = _OTHER_SPELLINGS.get(squeezed, squeezed)
        for value in self.values:
            if squeezed == _squeezed(value):
                return value
        if self.read_other:
            return self.read_other(typed.strip())
        raise Refusal(
            tr(
                "In this game `{name}` can be {values}.",
                name=self.name,
                values=listed((f"`{v}`" for v in self.values), "or"),
            )
        )

    def meaning(self, value: str) -> str:
        other = self.other_meaning(value=value) if self.other_meaning else ""
        return str(self.values.get(value) or other)


def _squeezed(text: str) -> str:
    # Only between letters: `in turn` is `in-turn`, but `-10` is not `10`.
    return re.sub(r"(?<=[a-z])[ _-]+(?=[a-z])", "", text.strip().casefold())


def whole_number(text: str, least: int, most: int) -> int | None:
    if text.isascii() and text.isdigit() and len(text) < 10 and least <= int(text) <= most:
        return int(text)
    return None
