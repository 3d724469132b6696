"""The maps that come with riskbot."""

from functools import cache
from importlib.resources import files

from maps.errors import MapError, quote
from maps.game_map import GameMap
from maps.native import parse_native

BUILT_IN = ("classic", "pub-crawl", "middle-earth")


@cache
def built_in(name: str) -> GameMap:
    if name not in BUILT_IN:
        raise MapError(f"{quote(name)} is not a built-in map; those are {', '.join(BUILT_IN)}")
    file = files("maps") / "boards" / f"{name}.json"
    return parse_native(file.name, file.read_bytes())
