"""What every typed offer may hold: a player's name, and a line in its maker's own words."""

import re

from bot.engine import Refusal, mention
from bot.orders.parsing.tokens import check_length, quoted, squeezed
from bot.tables import Seat, Table
from bot.tables.proposals import LONGEST_LINE
from languages import listed, local_name, tr

QUOTES = '"“”„«»'
USER_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
# A name that follows one of these is the player who is meant, whatever else looks like one.
_BEFORE_A_PLAYER = ("with", "to", "from")


def split_line(table: Table, text: str, starts: str = QUOTES) -> tuple[str, str]:
    """The order, and the line that follows the first of those marks."""
    check_length(text)
    marked = [s.name for s in table.seats if set(s.name) & set(starts) and s.name.strip(starts)]
    for found in re.finditer("|".join([*map(re.escape, marked), f"([{starts}])"]), text):
        if found[1]:
            line = " ".join(text[found.end() :].split()).strip(f"{QUOTES} ")
            if len(line) > LONGEST_LINE:
                raise Refusal(
                    tr(
                        "Your line has {line} characters. Keep it to {longest_line}.",
                        line=len(line),
                        longest_line=LONGEST_LINE,
                    )
                )
            return text[: found.start()], line
    return text, ""


def take_player(table: Table, text: str, keywords: set[str]) -> tuple[str | None, str]:
    """The player who is named, by name, mention or colour, and the rest of the text."""
    words = re.findall(r"<@!?[0-9]+>|[^\s,;<]+|[,;<]", text)
    found = [
        (start, end, colours)
        for start in range(len(words))
        for end in range(min(start + 8, len(words)), start, -1)
        if (colours := _called(table, words[start:end], keywords))
    ]
    if not found:
        return None, text
    marked = [each for each in found if each[0] and words[each[0] - 1].lower() in _BEFORE_A_PLAYER]
    start, end, colours = (marked or found)[0]
    if len(colours) > 1:
        which = listed((f"{mention(colour)} ({local_name(colour)})" for colour in colours), "or")
        raise Refusal(
            tr(
                "{typed} could be {which}. Mention them.",
                typed=quoted(" ".join(words[start:end])),
                which=which,
            )
        )
    return colours[0], " ".join(words[:start] + words[end:])


def _called(table: Table, words: list[str], keywords: set[str]) -> list[str]:
    typed = " ".join(words)
    if user := USER_MENTION.fullmatch(typed):
        if not (colour := table.colour_of(int(user[1]))):
            raise Refusal(
                tr(
                    "That member is not playing in this game. Choose {players}.",
                    players=players(table),
                )
            )
        return [colour]
    key = squeezed(re.sub(r"['’]s$", "", typed))
    if USER_MENTION.search(typed) or (key in keywords and len(words) == 1):
        return []

    def is_called(seat: Seat) -> bool:
        names = seat.colour, local_name(seat.colour), seat.name, seat.username
        return typed.lstrip("@") == seat.name or bool(key and key in map(squeezed, names))

    by_a_word = [s for s in table.seats if key and key in map(squeezed, s.name.split())]
    named = list(filter(is_called, table.seats)) or ([] if key.isdigit() else by_a_word)
    return [seat.colour for seat in named]


def players(table: Table, but: str | None = None) -> str:
    return listed((mention(p) for p in table.started().living if p != but), "or")
