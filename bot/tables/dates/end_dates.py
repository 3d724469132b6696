"""The option `ends`: a date as people type it, read in their own time zone."""

import re
from datetime import UTC, datetime, timedelta

from bot.engine import Option, Refusal, listed
from bot.orders.parsing.tokens import quoted
from bot.tables.clocks.durations import DAY, seconds_in
from bot.tables.dates.date_grammar import readings_of
from bot.tables.dates.offsets import format_zone, tzinfo_of

DISCORD_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>", re.IGNORECASE)
_FURTHEST_END = 366 * DAY


def ends_option(now: float, zone: str | None) -> Option:
    def read_date(typed: str) -> str:
        readings, named_zone = _readings(" ".join(typed.casefold().split()), now, zone)
        if not readings:
            examples = "`Sunday 20:00`, `5 Jan 8pm`, `2030-01-05 20:00` or `in 3 days`"
            raise Refusal(f"I cannot read {quoted(typed)} as a date. Try {examples}.")
        possible = [each for each in readings if now < each.timestamp() < now + _FURTHEST_END]
        if not possible:
            raise Refusal("`ends` has to be in the future, and within a year.")
        if len(possible) > 1:
            suffix = f" {format_zone(named_zone)}" if named_zone else ""
            choices = (f"`ends={each:%a} {each.day} {each:%b %H:%M}{suffix}`" for each in possible)
            raise Refusal(f"{quoted(typed)} can mean different times. Say {listed(choices, 'or')}.")
        return possible[0].astimezone(UTC).isoformat(timespec="minutes")

    return Option("ends", "off", {"off": "No end date"}, read_date)


def _readings(text: str, now: float, zone: str | None) -> tuple[list[datetime], str | None]:
    if stamp := DISCORD_TIMESTAMP.fullmatch(text):
        return [datetime.fromtimestamp(int(stamp[1]), UTC)], None
    if seconds := seconds_in(text.removeprefix("in ").removesuffix(" from now")):
        here = datetime.fromtimestamp(now, tzinfo_of(zone or "UTC"))
        # Days keep the time of day across a change of the clocks. Hours are counted as they pass.
        start = (
            here if seconds % DAY == 0 and re.search(r"[\d ][dw]", text) else here.astimezone(UTC)
        )
        later = (start + timedelta(seconds=min(seconds, 2 * _FURTHEST_END))).astimezone(here.tzinfo)
        as_time_of_day = readings_of(text, now, zone)[0] if re.fullmatch(r"\d+h\d\d", text) else []
        return sorted({later, *as_time_of_day}), None
    return readings_of(text, now, zone)
