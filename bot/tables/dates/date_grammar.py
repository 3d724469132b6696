"""Every moment that a typed day, time and zone can mean. No word is ever passed over."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from babel.dates import format_date, format_skeleton

from bot.engine import Option, Refusal
from bot.orders.parsing.tokens import quoted
from bot.tables.clocks.durations import DAY, seconds_in
from bot.tables.dates.time_zones import format_zone, read_zone, tzinfo_of
from languages import listed, spoken, tr

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTH = (
    r"(?<![a-z])(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?(?!\d)"
_YEAR = r"(?:[-/ ]*(?P<year>20[2-9]\d|(?<=[-/ ])2[5-9])\b)?"
_NAMED_DATES = (
    rf"\b(?P<year>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}",
    rf"{_DAY}[-/. ]*(?:of )?{_MONTH}{_YEAR}",
    rf"{_MONTH}[-/ ]*(?:the )?{_DAY}{_YEAR}",
    r"\b(?P<day>\d\d?)(?:st|nd|rd|th)\b",
)
_YEAR_FIRST = (
    r"\b(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:t|\b)",
    r"\b(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?:t|\b)",
)
_EITHER_WAY_ROUND = (
    r"(?<![\d:.])(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b(?!:)",
    r"(?<![\d:.])(\d\d?)[-/](\d\d?)\b(?![:.]\d| ?[ap]m)()",
    r"(?<![\d:.])(\d\d?)\.(\d\d?)\.(?!\d)()",
    # Next to a day this is a time, as in `Sunday 20.05`.
    r"^(\d\d?)\.(0[1-9]|1[0-2])$()",
)
_WEEKDAY = (
    r"\b(?P<next>next )?(?P<name>(?:mon|fri|sun)(?:day)?|tue(?:s|sday)?|wed(?:s|nesday)?"
    r"|thu(?:r|rs|rsday)?|sat(?:urday)?)\b\.?"
)
_OFFSET = r"(?:\b(?:utc|gmt) ?|(?<=\d:\d\d) ?)[-−–+] ?\d[\d:.]*$"
_HOUR = r"(?<![\d:])(?P<hour>\d\d?)"
_TIMES = (
    rf"{_HOUR}(?:[:.]?(?P<minute>[0-5]\d)(?::[0-5]\d)?)? ?(?P<half>[ap])m?\b",
    rf"{_HOUR}[:.h](?P<minute>[0-5]\d)(?::[0-5]\d(?:\.\d+)?)?(?: ?(?:h|hrs)\b)?(?!\d)",
    rf"{_HOUR} ?h\b(?P<minute>)",
    rf"(?:\bat |@ ?){_HOUR}\b(?![ -]*(?:of )?{_MONTH}(?! ?\d))",
)
# Only once the date has been taken out.
_BARE_TIMES = (r"\b(?P<hour>[0-2]\d)(?P<minute>[0-5]\d)(?: ?(?:h|hrs))?\b", rf"{_HOUR}\b")
_FILLER = r"\b(?:at|on|by|in|the|of|this|coming|until|time|o['’]?clock)\b|[@()]|(?<!\S)[-–.]+(?!\S)"
_END_OF_DAY = 23 * 60 + 59
DISCORD_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>", re.IGNORECASE)
_FURTHEST_END = 366 * DAY


class _UnreadableError(Exception):
    pass


class _Unread:
    """What has not been understood yet."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def take(self, *patterns: str) -> re.Match[str] | None:
        for pattern in patterns:
            if match := re.search(pattern, self.rest):
                self.rest = f"{self.rest[: match.start()]} {self.rest[match.end() :]}"
                return match
        return None


def readings_of(typed: str, now: float, own_zone: str | None) -> tuple[list[datetime], str | None]:
    """The moments in order, and the zone if the text names one. The text is in lower case."""
    try:
        return _readings(typed, now, own_zone)
    except _UnreadableError:
        return [], None


def _readings(typed: str, now: float, own_zone: str | None) -> tuple[list[datetime], str | None]:
    tidy = re.sub(r"(?<![a-z])([ap])\.m\b\.?", r"\1m", typed.replace(",", " "))
    text = _Unread(" ".join(re.sub(r"(?<=\d)z$", " utc", tidy).split()))
    offset = text.take(_OFFSET)
    numeric = text.take(*_YEAR_FIRST) or text.take(*_EITHER_WAY_ROUND)
    clock = text.take(*_TIMES)
    written = numeric or text.take(*_NAMED_DATES)
    bare = None if clock else text.take(*_BARE_TIMES)
    weekday = text.take(_WEEKDAY)
    relative = text.take(r"\b(?:today|tonight|(?:day after )?tomorrow)\b")
    part = text.take(r"\b(?:noon|midday|midnight|morning|afternoon|evening|night)\b")
    has_day = written or weekday or relative
    if not (has_day or clock or part) or (written and relative):
        raise _UnreadableError
    named = _zone(offset[0] if offset else "", text.rest)
    zone = tzinfo_of(named or own_zone or "UTC")
    today = datetime.fromtimestamp(now, zone).date()
    own_today = datetime.fromtimestamp(now, tzinfo_of(own_zone)).date() if own_zone else today

    # Each list is one reading. Of its days, the first that is still to come is meant.
    if written:
        readings = _dates(written, today)
    elif relative:
        ahead = ("tomorrow" in relative[0]) + ("after" in relative[0])
        readings = [[own_today + timedelta(ahead)]]
    elif weekday and weekday["next"]:
        readings = _next_weekday(_WEEKDAYS.index(weekday["name"][:3]), own_today)
    else:
        readings = [[today + timedelta(ahead) for ahead in range(8)]]
    if weekday:
        readings = _on_weekday(readings, weekday["name"], exactly=bool(written))

    tonight = "night" if relative and relative[0] == "tonight" else ""
    moments = set()
    for minutes in _minutes(clock or bare, part[0] if part else tonight):
        for days in readings:
            each = [
                datetime.combine(day, time(), zone) + timedelta(minutes=minutes) for day in days
            ]
            moments.add(next((moment for moment in each if moment.timestamp() > now), each[0]))
    if bare and weekday and not (written or relative or part) and len(bare[0]) <= 2:
        # `Sunday 18` may be Sunday the 18th, if there is one.
        for day in _days_numbered(int(bare[0]), None, None, today)[:2]:
            if _WEEKDAYS[day.weekday()] == weekday["name"][:3] and 0 <= (day - today).days < 31:
                moments.add(datetime.combine(day, time(23, 59), zone))
    return sorted(moments), named


def _zone(offset: str, rest: str) -> str | None:
    name = " ".join(re.sub(_FILLER, " ", rest).split())
    if name and (offset or re.search(r"\d", name)):
        raise _UnreadableError
    if offset:
        return read_zone(offset)
    try:
        return read_zone(name) if name else None
    except Refusal as refusal:
        advice = tr("Write the end as in `Sunday 20:00`, `5 Jan 8pm GMT-5` or `in 3 days`.")
        raise Refusal(
            tr(
                "I cannot read all of that date. {advice}\n{refusal}",
                advice=advice,
                refusal=refusal,
            )
        ) from refusal


def _dates(written: re.Match[str], today: date) -> list[list[date]]:
    if parts := written.groupdict():
        name, year = parts.get("month"), parts.get("year")
        month = (int(name) if name.isdigit() else _MONTHS.index(name[:3]) + 1) if name else None
        pairs = {(int(parts["day"]), month)}
    else:
        one, other, year = written.groups()
        pairs = {(int(one), int(other)), (int(other), int(one))}
    full_year = int(year) + 2000 * (len(year) == 2) if year else None
    return [days for pair in pairs if (days := _days_numbered(*pair, full_year, today))]


def _days_numbered(day: int, month: int | None, year: int | None, today: date) -> list[date]:
    found = []
    for in_year in (today.year, today.year + 1) if year is None else (year,):
        for in_month in range(1, 13) if month is None else (month,):
            with suppress(ValueError):
                found.append(date(in_year, in_month, day))
    # Far from now, only the refusal matters, and sums on such dates can overflow.
    return [each for each in found if 1970 < each.year < 9000 and (year or each >= today)]


def _next_weekday(weekday: int, today: date) -> list[list[date]]:
    """The days that "next" may mean: later in this week, it may be that one or the one after."""
    coming = today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    return [[coming], [coming + timedelta(7)]] if weekday > today.weekday() else [[coming]]


def _on_weekday(readings: list[list[date]], name: str, *, exactly: bool) -> list[list[date]]:
    kept = [
        [day for day in (days[:1] if exactly else days) if _WEEKDAYS[day.weekday()] == name[:3]]
        for days in readings
    ]
    if readings and not any(kept):
        day = readings[0][0]
        named = format_skeleton("MMMMd", datetime.combine(day, time()), locale=spoken().locale)
        weekday = format_date(day, "EEEE", spoken().locale)
        raise Refusal(
            tr(
                "{named} is a {weekday}. Give either the weekday or the date.",
                named=named,
                weekday=weekday,
            )
        )
    return [days for days in kept if days]


def _minutes(clock: re.Match[str] | None, part_of_day: str) -> list[int]:
    """Each time that can be meant, in minutes after the day's start."""
    parts = clock.groupdict() if clock else {}
    if part_of_day in ("noon", "midday", "midnight"):
        if parts and (int(parts["hour"]) != 12 or int(parts.get("minute") or 0)):
            raise _UnreadableError
        return [_END_OF_DAY if part_of_day == "midnight" else 12 * 60]
    if not parts:
        return [_END_OF_DAY] if part_of_day in ("", "night") else []
    hour, minute, half = int(parts["hour"]), int(parts.get("minute") or 0), parts.get("half")
    if hour * 60 + minute > 24 * 60 or (half == "a" and hour > 12):
        raise _UnreadableError
    early = hour % 12 * 60 + minute
    if part_of_day == "night" and hour <= 12 and half != "p" and early < 6 * 60:
        return [early + 24 * 60]
    if hour > 12 or (not half and parts["hour"].startswith("0")):
        return [hour * 60 + minute]
    if half or part_of_day:
        return [early + 12 * 60 * (half == "p" if half else part_of_day != "morning")]
    # With its minutes, or an h, it is on the 24-hour clock.
    return [hour * 60 + minute] if "minute" in parts else [early or 24 * 60, early + 12 * 60]


def ends_option(now: float, zone: str | None) -> Option:
    def read_date(typed: str) -> str:
        readings, named_zone = _end_dates(" ".join(typed.casefold().split()), now, zone)
        if not readings:
            dates = ["`Sunday 20:00`", "`5 Jan 8pm`", "`2030-01-05 20:00`", "`in 3 days`"]
            examples = listed(dates, "or")
            raise Refusal(
                tr(
                    "I cannot read {typed} as a date. Try {examples}.",
                    typed=quoted(typed),
                    examples=examples,
                )
            )
        possible = [each for each in readings if now < each.timestamp() < now + _FURTHEST_END]
        if not possible:
            raise Refusal(tr("`ends` has to be in the future, and within a year."))
        if len(possible) > 1:
            suffix = f" {format_zone(named_zone)}" if named_zone else ""
            choices = (f"`ends={each:%a} {each.day} {each:%b %H:%M}{suffix}`" for each in possible)
            raise Refusal(
                tr(
                    "{typed} can mean different times. Say {choices}.",
                    typed=quoted(typed),
                    choices=listed(choices, "or"),
                )
            )
        return possible[0].astimezone(UTC).isoformat(timespec="minutes")

    return Option("ends", "off", {"off": tr("No end date")}, read_date)


def _end_dates(text: str, now: float, zone: str | None) -> tuple[list[datetime], str | None]:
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
