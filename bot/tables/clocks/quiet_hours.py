"""The hours in which a player is not disturbed and their clock stands still."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count

from msgspec import Struct

from bot.engine import Refusal
from bot.orders.parsing.tokens import quoted
from bot.tables.dates.time_zones import tzinfo_of
from languages import tr

MOST_QUIET_HOURS = 10
_MINUTES_A_DAY = 24 * 60
_TIME = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?h? *(am|pm)?"
_SPAN = re.compile(rf"(?:from )?{_TIME} *(?:[-–—]|to|until|till) *{_TIME}")

Span = tuple[float, float]


class QuietHours(Struct, frozen=True, forbid_unknown_fields=True):
    zone: str
    # Minutes after midnight on that zone's clocks.
    start: int
    end: int

    def __str__(self) -> str:
        start, end = (f"{at // 60:02}:{at % 60:02}" for at in (self.start, self.end))
        return tr("{start} to {end}", start=start, end=end)

    def spans_from(self, moment: float) -> Iterator[Span]:
        """Every quiet stretch that is not yet over at that moment, without end."""
        zone = tzinfo_of(self.zone)
        today = datetime.combine(datetime.fromtimestamp(moment, zone), time(), zone)
        minutes = (self.end - self.start) % _MINUTES_A_DAY
        for day in count(-1):
            # Sums on a zoned datetime go by the wall clock, which takes care of daylight saving.
            begins = today + timedelta(days=day, minutes=self.start)
            ends = (begins + timedelta(minutes=minutes)).timestamp()
            if ends > moment:
                yield begins.timestamp(), ends

    def over_at(self, moment: float) -> float:
        """The moment itself, unless it falls in quiet hours."""
        begins, ends = next(self.spans_from(moment))
        return ends if begins <= moment else moment


def read_quiet_hours(typed: str) -> tuple[int, int]:
    text = " ".join(typed[:60].casefold().replace(".m.", "m").split())
    match = _SPAN.fullmatch(text.replace("midnight", "0:00").replace("noon", "12:00"))
    start, end = (_minutes(*match.groups()[at : at + 3]) if match else None for at in (0, 3))
    if start is None or end is None:
        raise Refusal(
            tr(
                "{typed} is not a span of hours. Try `22:00-08:00` or `11pm-7am`.",
                typed=quoted(typed),
            )
        )
    if not 0 < (end - start) % _MINUTES_A_DAY <= MOST_QUIET_HOURS * 60:
        raise Refusal(
            tr(
                "Quiet hours last up to {most_quiet_hours} hours a day. Use the 24-hour clock, "
                "or say am and pm: `22:00-08:00`, `11pm-7am`.",
                most_quiet_hours=MOST_QUIET_HOURS,
            )
        )
    return start, end


def _minutes(hours: str, minutes: str | None, half: str | None) -> int | None:
    hour = int(hours)
    if hour > (12 if half else 24):
        return None
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    return hour % 24 * 60 + int(minutes or 0)
