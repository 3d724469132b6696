"""The maps that come with riskbot."""

from functools import cache
from importlib.resources import files

import msgspec

from maps.game_map import GameMap

BUILT_IN = ("classic", "pub-crawl", "middle-earth")


@cache
def built_in(name: str) -> GameMap:
    return msgspec.json.decode(
        (files("maps") / "boards" / f"{name}.json").read_bytes(), type=GameMap
    )
