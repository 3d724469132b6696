"""The builder for positions of Middle-earth."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine import Game
from bot.engine.variants.middle_earth.adventures.hands import AdventureDeck
from bot.engine.variants.middle_earth.fellowship import Journey
from bot.engine.variants.middle_earth.leaders import LeaderPositions
from bot.engine.variants.middle_earth.scoring import CardPoints
from bot.engine.variants.middle_earth.sides import Allegiance
from tests.engine.positions import RED, board_named, position

MAP = board_named("middle-earth")


def middle_earth(
    *,
    leaders: Mapping[str, int] = {},
    adventures: Sequence[str] = (),
    deck: Sequence[str] = (),
    fellowship: str = "The Shire",
    good: Sequence[str] = (RED,),
    points: Mapping[str, int] = {},
    **details: Any,
) -> Game:
    """As `position`. `adventures` is red's hand, and the `deck` is drawn from the front."""
    ledgers = [
        Allegiance(tuple(good)),
        LeaderPositions(dict(leaders)),
        AdventureDeck(tuple(deck), {RED: tuple(adventures)}),
        Journey(MAP.paths["fellowship"].index(fellowship)),
        CardPoints(dict(points)),
    ]
    return position("middle-earth", ledgers=ledgers, **details)
