"""Time zones as people name them. One is stored as its IANA name, or as an offset: `UTC+5:30`."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process

from bot.engine import Refusal
from bot.orders.parsing.tokens import quoted, squeezed, words_of
from languages import joined, listed, tr

_OFFSET = re.compile(
    r"(?P<prefix>etc/gmt|utc|gmt)? ?(?P<sign>[-−–+]) ?(?P<hours>[0-9]{1,2}?)"
    r"(?:[:.h]?(?P<minutes>[0-5][0-9])|[.,](?P<fraction>5|75))?"
)
_BRITAIN = ("uk", "united kingdom", "britain", "england", "scotland", "wales")
# People mean the place, daylight saving and all. CST and IST are left out: each means several.
_NICKNAMES = {
    "UTC": ("utc", "gmt", "etc/utc", "etc/gmt"),
    "Europe/London": ("bst", *_BRITAIN),
    "Europe/Paris": ("cet", "cest"),
    "Europe/Athens": ("eet", "eest"),
    "America/New_York": ("et", "est", "edt", "eastern"),
    "America/Chicago": ("ct", "cdt", "central"),
    "America/Denver": ("mt", "mst", "mdt", "mountain"),
    "America/Los_Angeles": ("pt", "pst", "pdt", "pacific"),
    "Australia/Sydney": ("aest", "aedt"),
}
# Of two cities with one name, one that is this many times the size of the other is taken.
_CLEARLY_BIGGER = 2


def _minutes_east(text: str) -> int | None:
    match = _OFFSET.fullmatch(" ".join(text[:60].casefold().split()))
    if not match:
        return None
    minutes = 60 * int(match["hours"]) + int(match["minutes"] or 0)
    minutes += round(60 * float(f"0.{match['fraction'] or 0}"))
    # The signs of the Etc/GMT zones' names are the wrong way round.
    return minutes if (match["sign"] == "+") != (match["prefix"] == "etc/gmt") else -minutes


def read_offset(typed: str) -> str | None:
    """The offset's stored name. None if it is not written as an offset."""
    east = _minutes_east(typed)
    if east is None:
        return None
    if east % 15 or not -12 * 60 <= east <= 14 * 60:
        raise Refusal(
            tr(
                "{typed} is not a time zone: offsets go from `UTC-12` to `UTC+14`, in quarters "
                "of an hour, as in `UTC+5:30`.",
                typed=quoted(typed),
            )
        )
    hours, minutes = divmod(abs(east), 60)
    name = f"UTC{'+' if east > 0 else '-'}{hours}:{minutes:02}".removesuffix(":00")
    return name if east else "UTC"


def format_zone(zone: str) -> str:
    """The zone as it can be typed again. A stored `Etc/GMT-2` is `UTC+2`."""
    return read_offset(zone) or zone


def tzinfo_of(zone: str) -> tzinfo:
    east = _minutes_east(zone)
    return ZoneInfo(zone) if east is None else timezone(timedelta(minutes=east))


class City(NamedTuple):
    name: str
    country: str
    population: int
    zone: str
    # Squeezed, each between two tabs. One string takes far less memory than an index of them.
    other_spellings: str


@cache
def cities_by_name() -> dict[str, list[City]]:
    """The cities by squeezed name, the biggest first."""
    table = files("bot.tables.dates") / "data" / "cities.tsv"
    found: dict[str, list[City]] = {}
    for line in table.read_text("utf-8").splitlines()[1:]:
        name, country, population, zone, others = f"{line}\t".split("\t", 4)
        city = City(name, country, int(population), zone, f"\t{others}")
        found.setdefault(squeezed(name), []).append(city)
    return found


def cities_called(key: str) -> list[City]:
    """The cities with that name or spelling, the biggest first."""
    if key in cities_by_name():
        return cities_by_name()[key]
    spelling = f"\t{key}\t"
    every = (city for cities in cities_by_name().values() for city in cities)
    found = (city for city in every if spelling in city.other_spellings)
    return sorted(found, key=lambda city: -city.population)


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


@cache
def _older_names() -> dict[str, str]:
    """Zones by names such as `US/Eastern` and `Asia/Calcutta`, which devices still show."""
    names = (files("tzdata") / "zones").read_text("utf-8").split()
    return {_key(name): name for name in names if "/" in name and not name.startswith("Etc/")}


@cache
def _countries() -> dict[str, str]:
    """Their codes, by name and by code."""
    codes = {_key(name): code for row in _rows("iso3166.tab") for code in row[:1] for name in row}
    return codes | dict.fromkeys(map(_key, _BRITAIN), "GB") | {"usa": "US"}


def _cities(typed: str) -> list[City]:
    """The cities that `Valencia` or `Valencia, Spain` names: the biggest in each time zone."""
    words = words_of(typed[:60])
    found = cities_called("".join(words))
    for cut in range(1, len(words)):
        if not found and (country := _countries().get("".join(words[cut:]))):
            found = [c for c in cities_called("".join(words[:cut])) if c.country == country]
    by_time: dict[object, City] = {}
    for city in found:
        by_time.setdefault(_offsets(city.zone), city)
    return list(by_time.values())


def _meant(typed: str) -> list[str]:
    """The zones that the text names outright, the likeliest first."""
    key = _key(typed)
    zone = _zones().get(key) or _older_names().get(key)
    return list(dict.fromkeys([*filter(None, [zone]), *(city.zone for city in _cities(typed))]))


def zones_like(typed: str, limit: int) -> list[str]:
    with suppress(Refusal):
        if offset := read_offset(typed):
            return [offset]
    key = _key(typed)
    zones = _zones() | {
        name: cities[0].zone for name, cities in cities_by_name().items() if name not in _zones()
    }
    beginning = [name for name in zones if name.startswith(key)]
    near = process.extract(key, list(zones), scorer=fuzz.ratio, score_cutoff=70, limit=limit)
    similar = (zones[name] for name in beginning + [each[0] for each in near])
    return list(dict.fromkeys([*_meant(typed), *similar]))[:limit]


def read_zone(typed: str) -> str:
    key = _key(typed)
    if zone := read_offset(typed) or _zones().get(key) or _older_names().get(key):
        return zone
    if cities := _cities(typed):
        biggest, *others = cities
        if not others or biggest.population >= _CLEARLY_BIGGER * others[0].population:
            return biggest.zone
        choices = listed((f"`{city.zone}`" for city in cities), "or")
        raise Refusal(
            tr(
                "More than one city is called {typed}. Choose {choices}.",
                typed=quoted(typed),
                choices=choices,
            )
        )
    near = zones_like(typed, 1) if len(typed) > 4 else []
    advice = tr("Name a big city near you, such as `Paris`, or an offset, such as `UTC+5:30`.")
    guess = tr("Did you mean `{zone}`?", zone=near[0]) if near else ""
    raise Refusal(
        joined([tr("{typed} is not a time zone that I know.", typed=quoted(typed)), guess, advice])
    )
