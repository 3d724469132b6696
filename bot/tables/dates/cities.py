"""Cities of 300,000 people or more, from GeoNames. The table is read when it is first needed."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.orders.parsing.tokens import squeezed


class City(NamedTuple):
    name: str
    country: str
    population: int
    zone: str
    # Squeezed, each between two tabs. One string takes far less memory than an index of them.
    other_spellings: str


@cache
def cities_by_name() -> dict[str, list[City]]:
    """By squeezed name, the biggest first."""
    table = files("bot.tables.dates") / "data" / "cities.tsv"
    found: dict[str, list[City]] = {}
    for line in table.read_text("utf-8").splitlines()[1:]:
        name, country, population, zone, others = f"{line}\t".split("\t", 4)
        city = City(name, country, int(population), zone, f"\t{others}")
        found.setdefault(squeezed(name), []).append(city)
    return found


def cities_called(key: str) -> list[City]:
    """The biggest first."""
    if key in cities_by_name():
        return cities_by_name()[key]
    spelling = f"\t{key}\t"
    every = (city for cities in cities_by_name().values() for city in cities)
    found = (city for city in every if spelling in city.other_spellings)
    return sorted(found, key=lambda city: -city.population)
