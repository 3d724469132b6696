"""Time zones, by the names that people give them."""

import re
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process

from bot.engine import Refusal
from bot.orders.parsing.tokens import quoted, squeezed

# People mean the place, daylight saving and all. CST and IST are left out: each means several.
_NICKNAMES = {
    "UTC": ("utc", "gmt"),
    "Europe/London": ("uk", "bst", "united kingdom", "britain", "england", "scotland", "wales"),
    "Europe/Paris": ("cet", "cest"),
    "Europe/Athens": ("eet", "eest"),
    "America/New_York": ("et", "est", "edt", "eastern"),
    "America/Chicago": ("ct", "cdt", "central"),
    "America/Denver": ("mt", "mst", "mdt", "mountain"),
    "America/Los_Angeles": ("pt", "pst", "pdt", "pacific"),
    "Australia/Sydney": ("aest", "aedt"),
}
_OFFSET = re.compile(r"(?:utc|gmt) *([-−+]) *(1[0-2]|0?[1-9])(?::00)?")


def _key(name: str) -> str:
    return squeezed(name[:60])


def _rows(table: str) -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / table).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _zones() -> dict[str, str]:
    """Zones by full name, by city, by nickname, and by country where it keeps one time."""
    in_country: dict[str, list[str]] = {}
    for country, _, zone, *_ in _rows("zone.tab"):
        in_country.setdefault(country, []).append(zone)
    names = sorted(zone for zones in in_country.values() for zone in zones)
    countries = {
        _key(name): in_country[code][0]
        for code, name in _rows("iso3166.tab")
        if len({_offsets(zone) for zone in in_country.get(code, ())}) == 1
    }
    cities = {_key(name.split("/")[-1]): name for name in names}
    nicknames = {_key(name): zone for zone, each in _NICKNAMES.items() for name in each}
    return nicknames | countries | cities | {_key(name): name for name in names}


def _offsets(zone: str) -> tuple[object, ...]:
    seasons = (datetime(2030, month, 1, tzinfo=UTC) for month in (1, 7))
    return tuple(moment.astimezone(ZoneInfo(zone)).utcoffset() for moment in seasons)


def zones_like(typed: str, limit: int) -> list[str]:
    key, zones = _key(typed), _zones()
    beginning = sorted(
        (name for name in zones if name.startswith(key)), key=lambda name: name != key
    )
    near = process.extract(key, list(zones), scorer=fuzz.ratio, score_cutoff=70, limit=limit)
    return list(dict.fromkeys(zones[name] for name in beginning + [each[0] for each in near]))[
        :limit
    ]


def read_zone(typed: str) -> str:
    if offset := _OFFSET.fullmatch(typed.strip().casefold()):
        # The signs of these zones' names are the wrong way round.
        return f"Etc/GMT{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    if zone := _zones().get(_key(typed)):
        return zone
    near = zones_like(typed, 1) if len(typed) > 4 else []
    advice = f"Did you mean `{near[0]}`?" if near else "Name a big city, such as `Europe/Paris`."
    raise Refusal(f"{quoted(typed)} is not a time zone that I know. {advice}")
