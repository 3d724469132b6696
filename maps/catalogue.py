"""The maps that come with riskbot."""

from functools import cache
from importlib.resources import files

from languages import lazy
from maps.errors import MapError, quote
from maps.game_map import GameMap
from maps.native import parse_native

# For menus, which should not have to load every board.
SUMMARIES = {
    "classic": lazy("The world: 42 territories"),
    "africa": lazy("24 territories: a short game for two to four"),
    "europe": lazy("48 territories, for up to eight"),
    "usa": lazy("The United States: 48 territories, for up to eight"),
    "middle-earth": lazy("64 territories"),
    "pub-crawl": lazy("16 bars, and each borders every other"),
}
BUILT_IN = tuple(SUMMARIES)


@cache
def built_in(name: str) -> GameMap:
    if name not in BUILT_IN:
        raise MapError(f"{quote(name)} is not a built-in map; those are {', '.join(BUILT_IN)}")
    file = files("maps") / "boards" / f"{name}.json"
    return parse_native(file.name, file.read_bytes())
