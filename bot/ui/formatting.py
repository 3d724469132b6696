"""Naming players and times in a message, and keeping it within Discord's limits."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from babel.dates import format_date

from bot.engine import Game, mention
from bot.games.registry import unit_named
from bot.tables import Seat, Table
from bot.tables.table import STAND_INS
from languages import Wording, capitalised, lazy, local_name, spoken, tr

MESSAGE_LIMIT = 2000
_SEE_THE_LOG = lazy("`/log` has it all")
NAMES_TOO_LONG = lazy("their names are too long to show")
# Each colour has a shape too, the same as on the map.
SYMBOLS = {
    "red": "🔺",
    "blue": "🔷",
    "yellow": "⭐",
    "green": "🟩",
    "purple": "🟣",
    "orange": "🧡",
    "pink": "🎀",
    "brown": "🥾",
    "neutral": "⚪",
}
_MENTION = re.compile(r"(?<!\\)<([\w -]+)>")
_USER_MENTION = re.compile(r"<@([0-9]+)>")
_ZERO_WIDTH_SPACE = "\u200b"
_ESCAPES = {ord(mark): f"\\{mark}" for mark in "\\*_~`|<>[]#"} | {
    ord(mark): mark + _ZERO_WIDTH_SPACE for mark in "@:/"
}
_BOLD = re.compile(r"(\*\*(?:\\.|[^*\\\n])+\*\*)")
_JOINER = "\u200d"


def as_text(name: str) -> str:
    """A name that Discord can only show as it is: no markdown, pings or links."""
    visible = "".join([c for c in name if c == _JOINER or unicodedata.category(c)[0] != "C"])
    return visible.translate(_ESCAPES).strip() or "?"


def format_name(name: str) -> str:
    """A member's name. A mention that pings nobody can show as "@unknown-user"."""
    return f"**{as_text(shown_name(name))}**"


def shown_name(name: str) -> str:
    return local_name(name) if name in STAND_INS else name


def colour_name(owner: str) -> str:
    return capitalised(local_name(owner))


def plain_name(table: Table, owner: str) -> str:
    names = [seat.name for seat in table.seats if seat.colour == owner]
    return shown_name(names[0]) if names else colour_name(owner)


def holder_of(seat: Seat, number: int) -> str:
    """What stands for one of the seat's holders in a mention. The present one has its colour."""
    return seat.colour if number == len(seat.earlier) else f"{seat.colour} {number}"


def holders_at(table: Table, entry: int) -> dict[str, str]:
    """By colour, who held at that entry each of the seats that have changed hands since."""
    held = {seat.colour: holder_of(seat, seat.holder_at(entry)) for seat in table.seats}
    return {colour: holder for colour, holder in held.items() if holder != colour}


def credited(line: str, holders: Mapping[str, str]) -> str:
    """The line with these holders mentioned in place of their seats' present players."""
    return _MENTION.sub(lambda found: mention(holders.get(found[1], found[1])), line)


def with_names(table: Table, text: str) -> str:
    """Put names and symbols in for the engine's mentions, and names for those of members."""
    earlier = {
        holder_of(seat, number): (seat.colour, holder.name)
        for seat in table.seats
        for number, holder in enumerate(seat.earlier)
    }

    def name(match: re.Match[str]) -> str:
        owner, shown = earlier.get(match[1]) or (match[1], plain_name(table, match[1]))
        sides = unit_named(table.game_name).sides
        symbol = sides[owner][0] if owner in sides else SYMBOLS.get(owner)
        return f"{symbol} {format_name(shown)}" if symbol else match[0]

    def person(match: re.Match[str]) -> str:
        known = table.name_of(int(match[1]))
        return format_name(known) if known else match[0]

    return _MENTION.sub(name, _USER_MENTION.sub(person, text))


def without_emoji(text: str) -> str:
    """What is in bold stays as it is, because a player's name may be nothing but emoji."""

    def plain(part: str) -> str:
        part = part.replace("⚠️", tr("Warning:")).replace("→", tr("to"))
        kept = ("\0" if unicodedata.category(c) == "So" or c == "\ufe0f" else c for c in part)
        return re.sub("\0+ ?", "", "".join(kept))

    parts = _BOLD.split(text)
    return "".join(part if index % 2 else plain(part) for index, part in enumerate(parts))


def names_players(text: str) -> bool:
    return bool(_MENTION.search(text) or _USER_MENTION.search(text))


def label_of(table: Table) -> str:
    return f"#{table.id} {table.title}"


def format_round(game: Game) -> str:
    return format_round_number(game.round)


def format_round_number(number: int) -> str:
    return tr("round {round}", round=number) if number else tr("set-up")


def timestamp(moment: float, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{int(moment)}:{style}>"


def length(text: str) -> int:
    """Counted in UTF-16 units, the strictest way in which Discord might count it."""
    return len(text.encode("utf-16-le")) // 2


def fitted(lines: Sequence[str], room: int, advice: Wording = _SEE_THE_LOG) -> list[str]:
    """The lines, less as many from the middle as it takes to fit."""
    sizes = [length(line) + 1 for line in lines]
    if sum(sizes) <= room:
        return list(lines)
    room -= len(str(advice)) + 40
    head = tail = 0
    while True:
        from_head = head <= tail // 2
        room -= sizes[head if from_head else -tail - 1]
        if room < 0:
            break
        head, tail = head + from_head, tail + (not from_head)
    gap = tr("-# … {number} more: {advice}.", number=len(lines) - head - tail, advice=advice)
    return [*lines[:head], gap, *lines[len(lines) - tail :]]


def message(
    table: Table, story: Sequence[str], above: Sequence[str] = (), below: Sequence[str] = ()
) -> str:
    """One message. The story is what gives way if it is too long."""
    top, middle, bottom = (
        [with_names(table, line) for line in part] for part in (above, story, below)
    )
    bottom = fitted(bottom, MESSAGE_LIMIT * 2 // 3, tr("see `/status` and `/cards`"))
    room = MESSAGE_LIMIT - length("\n".join(top + bottom)) - 1
    return "\n".join([*top, *fitted(middle, room), *bottom])


def pages(lines: Sequence[str], room: int = MESSAGE_LIMIT) -> list[str]:
    """All of the lines, in as many messages as it takes."""
    filled = [""]
    for line in lines:
        # A line longer than a page is cut where a list of names allows.
        for piece in (
            re.findall(r".{1,900}(?:, |$)|.{1,900}", line) if length(line) > room else [line]
        ):
            if length(filled[-1]) + length(piece) + 1 > room:
                filled.append("")
            filled[-1] += piece + "\n"
    return [page.rstrip() for page in filled]


def format_day(moment: float) -> str:
    return format_date(datetime.fromtimestamp(moment, UTC), "long", spoken().locale)
