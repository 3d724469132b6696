"""The option `ends`: a date as people type it, read in their own time zone."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil import parser as dates

from bot.engine import Option, Refusal
from bot.orders.parsing.tokens import quoted
from bot.service.clocks.durations import seconds_in

_FURTHEST_END = timedelta(days=366)


def ends_option(now: float, zone: str | None) -> Option:
    def read_date(typed: str) -> str:
        here = datetime.fromtimestamp(now, ZoneInfo(zone or "UTC"))
        moment = _moment(typed.casefold(), here)
        if not moment:
            examples = "`Sunday 20:00`, `5 Jan 8pm`, `2030-01-05 20:00` or `in 3 days`"
            raise Refusal(f"I cannot read {quoted(typed)} as a date. Try {examples}.")
        if not here < moment < here + _FURTHEST_END:
            raise Refusal("`ends` has to be in the future, and within a year.")
        return moment.astimezone(UTC).isoformat(timespec="minutes")

    return Option("ends", "off", {"off": "No end date"}, read_date)


def _moment(typed: str, here: datetime) -> datetime | None:
    if seconds := seconds_in(typed.removeprefix("in ")):
        return here + timedelta(seconds=min(seconds, _FURTHEST_END.total_seconds()))
    # 01/02 is a different day in different countries, and a zone's initials can mean several.
    if typed.isdigit() or re.search(r"\d/\d|\d\.\d+\.|\b[a-z]{1,2}[sde]t\b", typed):
        return None
    day = here + timedelta(days="tomorrow" in typed)
    text = re.sub("today|tonight|tomorrow|next", "", typed).upper().strip()
    has_time = re.search(r"\d:\d|\d *[AP]M", text)
    default = day.replace(hour=0 if has_time else 23, minute=0 if has_time else 59, second=0)
    try:
        moment = dates.parse(text, default=default) if text else default
        if moment <= here and not re.search(r"\d{4}|today|tonight", typed):
            # Without a date or a year, it is the next one that is meant.
            later = (default + timedelta(days=1), default.replace(year=here.year + 1, day=1))
            moment = next((m for d in later if (m := dates.parse(text, default=d)) > here), moment)
    except (ValueError, OverflowError):
        return None
    return moment
