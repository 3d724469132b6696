"""What a page in boards/ says about its board.

Places are (longitude, latitude). Points and lengths are in the board's pixels, with y running down.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from maps.art import Point, RegionArt

Place = tuple[float, float]
Pair = tuple[str, str]
Barrier = Literal["mountains", "desert", "river"]


class DesignError(Exception):
    """The page asks for a board that could not be read, or would change a finished one."""


class Claim(NamedTuple):
    """Land for a territory. Claims are met in order, each from what the earlier ones left."""

    territory: str
    # With commas between: Natural Earth's three-letter codes, the names of its subregions, and
    # states such as US-TX.
    countries: str
    # Only the part inside this outline.
    within: tuple[Place, ...] = ()


class Mass(NamedTuple):
    """Territories that are stretched as one piece, pinned to the board at three places or more."""

    territories: tuple[str, ...]
    pins: dict[Place, tuple[int, int]]


class Mainland(NamedTuple):
    """Every territory that is in no Mass. The small ones are swollen and the large ones shrunk."""

    # The middle of the projection.
    centre: Place
    # What it fills: left, top, right, bottom.
    frame: tuple[int, int, int, int]
    # From 0, for true areas, to 1, for equal ones.
    evenness: float
    # More room than that, or less, for a long name or an awkward shape.
    room: dict[str, float]


class Wrap(NamedTuple):
    """A lane that leaves by the left edge and comes back by the right."""

    ends: Pair
    near: tuple[Point, Point]
    height: int


class Rules(NamedTuple):
    """All but the borders, which are read off the land, and the cards, which are dealt."""

    title: str
    # Each region's bonus and territories, and each territory's other names with commas between.
    regions: dict[str, tuple[int, dict[str, str]]]
    # Needed if the missions that the engine picks by size would all ask for the same region.
    missions: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Design:
    size: tuple[int, int]
    # With none, they are taken from the board's file.
    rules: Rules | None = None
    claims: tuple[Claim, ...]
    mainland: Mainland | None = None
    masses: tuple[Mass, ...] = ()
    # Lanes, between the shores nearest to two points. With None, the shores are picked.
    crossings: dict[Pair, tuple[Point, Point] | None]
    wrap: Wrap | None = None
    # Territories that touch, but do not border each other.
    barriers: dict[Barrier, tuple[Pair, ...]] = field(default_factory=dict)
    regions: dict[str, RegionArt]
    compass: Point
    # The middle of the key to the barriers, which is about 200 wide and 70 high.
    key: Point | None = None
    # Names as the picture writes them, where that differs.
    labels: dict[str, str] = field(default_factory=dict)
    # Land too thin to hold a colour grows into the sea by this much.
    fattened: dict[str, float] = field(default_factory=dict)
    # The least gap between territories that have no land border.
    strait: float = 11
    # How much ruled borders wander.
    ripple: float = 1
    badge_height: int = 46
    label_size: int = 19

    @property
    def lanes(self) -> set[frozenset[str]]:
        wrapping = [self.wrap.ends] if self.wrap else []
        return {frozenset(ends) for ends in (*self.crossings, *wrapping)}

    @property
    def barred(self) -> dict[frozenset[str], Barrier]:
        return {frozenset(pair): kind for kind, pairs in self.barriers.items() for pair in pairs}


def box(west: float, south: float, east: float, north: float) -> tuple[Place, ...]:
    return (west, south), (east, south), (east, north), (west, north)
