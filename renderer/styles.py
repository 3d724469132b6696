"""How sides and markers look. A game hands in its own through the Scene."""

from collections.abc import Sequence

from msgspec import Struct

from renderer.primitives.colours import FILLS, INK, RGB, WHITE
from renderer.primitives.geometry import Box, Path, View, arc, circle, polygon, star


class Icon(Struct, frozen=True, eq=False):
    """Shapes between -1 and 1, with y running down. Make it once: it is cached by identity."""

    shapes: Sequence[Path] = ()
    holes: Sequence[Path] = ()
    colour: RGB = WHITE
    background: RGB = INK
    # A drawing in several colours, from the bottom up. It stands alone, at twice the size.
    layers: Sequence[tuple[Path, RGB]] = ()
    # Its count is then shown in place of the armies.
    replaces_badge: bool = False
    # A player's piece: large and round, in the colour of the side that holds its territory.
    owned: bool = False


class SideStyle(Struct, frozen=True, eq=False):
    colour: RGB
    symbol: Icon
    hatched: bool = False
    # For a side whose own colour is too dull to follow across its land.
    arrow_colour: RGB | None = None


DEFAULT_ICON = Icon([circle((0, 0), 0.6)])
_HEART = [*arc((-0.47, -0.36), 0.5, 0.5, 140, 340), *arc((0.47, -0.36), 0.5, 0.5, 200, 400)]
# The same shapes as the emoji in messages.
_SYMBOLS: dict[str, list[Path]] = {
    "red": [polygon("0,-92 100,78 -100,78")],
    "blue": [polygon("0,-105 92,0 0,105 -92,0")],
    "yellow": [View(1.12, 0, 0.08).path(star(5, 0.48))],
    "green": [Box(-0.76, -0.76, 0.76, 0.76).corners],
    "purple": [circle((0, 0), 0.86)],
    "orange": [[*_HEART, (0, 0.92)]],
    "pink": [polygon("0,-22 100,-82 100,82 0,22", mirrored=True)],
    "brown": [polygon("-76,-88 8,-88 8,0 72,18 96,48 96,86 -76,86")],
    "neutral": [
        circle((0, -0.5), 0.44),
        polygon("0,-20 24,-20 36,42 72,62 72,92 0,92", mirrored=True),
    ],
}
STYLES = {fill: SideStyle(colour, Icon(_SYMBOLS.get(fill, ()))) for fill, colour in FILLS.items()}
FOG = STYLES["fog"]
