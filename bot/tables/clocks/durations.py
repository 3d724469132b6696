"""Lengths of time, as people type them and as we say them."""

import re
from functools import lru_cache

from bot.engine import Refusal
from bot.orders.parsing.spellings import in_english
from bot.orders.parsing.tokens import quoted
from languages import Duration, listed, tr

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * DAY),
}
_AMOUNT = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,2})?|an?\b|one\b) *-?([a-z]+)(?:[ ,]|and\b)*")


def seconds_in(typed: str) -> int | None:
    """The seconds in `24h`, `1 day`, `90 min`, `1h 30m` or `1.5 hours`. Otherwise None."""
    return seconds_in_english(in_english(typed[:60], ("minutes", "hours", "days", "weeks")))


@lru_cache(maxsize=64)
def seconds_in_english(text: str) -> int | None:
    """The same for a stored clock, which is English whoever reads it."""
    text = " ".join(text.casefold().split()).rstrip(".")
    text = re.sub(r"(?<=[0-9]h)([0-5][0-9])$", r"\1m", text)
    amounts = _AMOUNT.findall(text)
    if not amounts or _AMOUNT.sub("", text) or any(unit not in _UNITS for _, unit in amounts):
        return None
    return round(sum(_number(count) * _UNITS[unit] for count, unit in amounts))


def _number(count: str) -> float:
    return 1 if count.isalpha() else float(count.replace(",", "."))


def read_duration(typed: str, least: int, most: int) -> int:
    seconds = seconds_in(typed)
    if seconds is None:
        examples = listed(["`24h`", "`1 day`", "`90 min`"], "or")
        raise Refusal(
            tr(
                "{typed} is not a length of time. Give its unit, as in {examples}.",
                typed=quoted(typed),
                examples=examples,
            )
        )
    if not least <= seconds <= most:
        raise Refusal(
            tr(
                "{typed} is out of range: choose {least} to {most}.",
                typed=quoted(typed),
                least=format_duration(least),
                most=format_duration(most),
            )
        )
    return seconds


def format_duration(seconds: float) -> str:
    return str(Duration(seconds))
