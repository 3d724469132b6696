"""What a picture shows. The renderer knows no rules: everything it draws is said here."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from maps.game_map import GameMap
from renderer.primitives.colours import RGB
from renderer.styles import DEFAULT_ICON, STYLES, Icon, SideStyle


class Side(Struct, frozen=True):
    """One entry of the legend. A figure that the viewer may not know is None."""

    # A player's colour, "neutral" or a key of the scene's styles. Holdings and arrows use it too.
    colour: str
    name: str
    # Drawn instead when the font cannot draw the name.
    username: str = ""
    territories: int | None = None
    armies: int | None = None
    cards: int | None = None
    income: int | None = None
    to_move: bool = False
    out: bool = False
    # A word or two, such as "Team 1", "evil · 23 pts" or "winner".
    note: str = ""
    # Of another kind than `cards`, and shown added to them.
    other_cards: int = 0


class Mark(Struct, frozen=True):
    """Something other than armies in a territory, drawn with the scene's icon for its kind."""

    kind: str
    count: int = 1
    # In words, for alt text.
    name: str = ""


class Holding(Struct, frozen=True):
    """One territory. With no side it is empty, or under fog if hidden."""

    side: str | None
    armies: int = 0
    hidden: bool = False
    marks: tuple[Mark, ...] = ()
    # Armies gained or lost in what the picture tells of.
    change: int = 0
    changed_hands: bool = False
    # The sides that have promised not to attack it, where no border's sign can say so.
    spared_by: tuple[str, ...] = ()


_EMPTY = Holding(None)


class Arrow(Struct, frozen=True):
    """A threat is a move that has not happened yet. The ends need not be neighbours.

    An attack that starts where an earlier one of its side ended is drawn as one line with it.
    """

    origin: str
    target: str
    side: str
    kind: Literal["attack", "move", "threat"]


class Throw(Struct, frozen=True):
    """One side's dice, highest first. The bonus is added to the highest."""

    side: str
    dice: tuple[int, ...]
    bonus: int = 0


class Scene(Struct, frozen=True):
    map: GameMap
    # Such as "Round 3".
    caption: str
    # What the sides marked to_move are doing, such as "to attack". The renderer puts their
    # names before it. With nobody to move it stands alone, such as "Game over".
    doing: str
    sides: tuple[Side, ...]
    holdings: dict[str, Holding]
    # The side that holds each whole region, for the regions that somebody does.
    region_holders: dict[str, str] = {}
    arrows: tuple[Arrow, ...] = ()
    # The last roll: the attacker's throw, then the defender's.
    throws: tuple[Throw, ...] = ()
    # The legend's words for territories and armies.
    units: tuple[str, str] = ("lands", "armies")
    # All of the game's, whether in view or not: they decide the palette, which is slow to change.
    icons: Mapping[str, Icon] = {}
    styles: dict[str, SideStyle] = {}
    # The territories that the viewer's buttons name, likeliest first. They are marked in gold.
    offered: tuple[str, ...] = ()
    # The layers of the map's art that belong in this game.
    layers: tuple[str, ...] = ()
    # The borders that neither side may attack across.
    at_peace: tuple[tuple[str, str], ...] = ()
    # The same words as `units`, for one of each.
    single_units: tuple[str, str] = ("land", "army")

    def holding(self, territory: str) -> Holding:
        return self.holdings.get(territory, _EMPTY)

    def shares_of(self, region: str) -> list[tuple[Side, int]]:
        """How many of the region's territories each side is seen to hold, most first."""
        held = Counter(self.holding(t).side for t in self.map.board.regions[region].territories)
        shares = [(side, held[side.colour]) for side in self.sides if held[side.colour]]
        return sorted(shares, key=lambda share: -share[1])

    def icon(self, kind: str) -> Icon:
        return self.icons.get(kind, DEFAULT_ICON)

    def style(self, side: str) -> SideStyle:
        return self.styles.get(side) or STYLES.get(side, STYLES["neutral"])

    def colours(self) -> tuple[RGB, ...]:
        """Those that the game brings."""
        colours = [c for style in self.styles.values() for c in (style.colour, style.arrow_colour)]
        for icon in self.icons.values():
            colours += icon.colour, icon.background, *(colour for _, colour in icon.layers)
        return tuple(filter(None, colours))


class CardFace(Struct, frozen=True):
    """A territory card, or a wild one if it has no territory."""

    territory: str | None
    symbol: str | None
    owned: bool = False
    in_set: bool = False


class Series(Struct, frozen=True):
    """One side's line in the closing chart."""

    side: Side
    armies_by_round: tuple[int, ...]
    # Armies won from the dice above what was to be expected; below it if negative.
    luck: float
    # From 0 to 1, turn by turn. A line that is shorter than the game's was put out.
    chances: tuple[float, ...] = ()
    # Those of the points at which the side had just broken a truce.
    betrayals: tuple[int, ...] = ()
