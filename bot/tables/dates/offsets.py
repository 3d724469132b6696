"""A zone is stored as its IANA name, or as a fixed offset such as `UTC+5:30`."""

import re
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from bot.engine import Refusal
from bot.orders.parsing.tokens import quoted

_OFFSET = re.compile(
    r"(?P<prefix>etc/gmt|utc|gmt)? ?(?P<sign>[-−–+]) ?(?P<hours>[0-9]{1,2}?)"
    r"(?:[:.h]?(?P<minutes>[0-5][0-9])|[.,](?P<fraction>5|75))?"
)


def _minutes_east(text: str) -> int | None:
    match = _OFFSET.fullmatch(" ".join(text[:60].casefold().split()))
    if not match:
        return None
    minutes = 60 * int(match["hours"]) + int(match["minutes"] or 0)
    minutes += round(60 * float(f"0.{match['fraction'] or 0}"))
    # The signs of the Etc/GMT zones' names are the wrong way round.
    return minutes if (match["sign"] == "+") != (match["prefix"] == "etc/gmt") else -minutes


def read_offset(typed: str) -> str | None:
    """None if it is not written as an offset."""
    east = _minutes_east(typed)
    if east is None:
        return None
    if east % 15 or not -12 * 60 <= east <= 14 * 60:
        raise Refusal(
            f"{quoted(typed)} is not a time zone: offsets go from `UTC-12` to `UTC+14`, "
            "in quarters of an hour, as in `UTC+5:30`."
        )
    hours, minutes = divmod(abs(east), 60)
    name = f"UTC{'+' if east > 0 else '-'}{hours}:{minutes:02}".removesuffix(":00")
    return name if east else "UTC"


def format_zone(zone: str) -> str:
    """As it can be typed again. A stored `Etc/GMT-2` is `UTC+2`."""
    return read_offset(zone) or zone


def tzinfo_of(zone: str) -> tzinfo:
    east = _minutes_east(zone)
    return ZoneInfo(zone) if east is None else timezone(timedelta(minutes=east))
