"""The small drawings that Middle-earth's map repeats, each round (0, 0)."""

from math import cos, pi, sin

from bot.games.middle_earth import ICONS
from maps.art import Ellipse, Figure, Line, Point, Polygon
from renderer.primitives.geometry import Path, View

INK = "#090e18"
WHITE = "#ffffff"
GOLD = "#ffcc54"
ROCK = "#1d1816"
WATER = "#122033"
RIVER = "#0e2240"
CURRENT = "#3f7fb8"
TIMBER = "#f3ddb0"
_SHADE = "#090e1826"

STEP = Ellipse((0, 0), (3.8, 3.8), GOLD, INK, 1.6)


def _peak(lit: str, shaded: str) -> tuple[Figure, ...]:
    """Dim, and no wider than its range, which has to read as one dark line on a phone."""
    return (
        Polygon(((-9, 6), (0, -9), (9, 6)), shaded),
        Polygon(((-9, 6), (0, -9), (0, 6)), lit),
    )


def _star(radius: float) -> tuple[Point, ...]:
    radii = [radius, radius * 0.36] * 4
    return tuple(
        (round(r * sin(n * pi / 4), 1), round(-r * cos(n * pi / 4), 1)) for n, r in enumerate(radii)
    )


def _bridge(x: float, y: float) -> tuple[Figure, ...]:
    """A deck that runs along the unit vector (x, y)."""

    def at(along: float, across: float) -> Point:
        return round(along * x - across * y, 1), round(along * y + across * x, 1)

    rails = (
        Line(
            tuple(at(a, side * b) for a, b in ((-22, 15), (-16, 12), (16, 12), (22, 15))), INK, 3.5
        )
        for side in (-1, 1)
    )
    return (
        Polygon((at(-21, -12), at(21, -12), at(21, 12), at(-21, 12)), TIMBER),
        *(Line((at(along, -11), at(along, 11)), "#a9855a", 1.2) for along in (-12, -4, 4, 12)),
        *rails,
    )


BRIDGE_TURNS = 8
_CASTLE = (
    *((-16, 15), (-16, -10), (-11, -10), (-11, -5), (-8, -5), (-8, -17), (-3, -17), (-3, -12)),
    *((3, -12), (3, -17), (8, -17), (8, -5), (11, -5), (11, -10), (16, -10), (16, 15)),
)


def _marker_part(shape: Path, colour: str, radius: float) -> Polygon:
    """From the renderer's own shapes, so that the key shows what stands on the board."""
    return Polygon(tuple((round(x, 1), round(y, 1)) for x, y in View(radius).path(shape)), colour)


MOTIFS: dict[str, tuple[Figure, ...]] = {
    "peak": _peak("#8d8275", "#4a413a"),
    "dark peak": _peak("#8a564c", "#452b28"),
    "fir": (
        Polygon(
            (
                (0, -10),
                (4, -2),
                (2, -2),
                (7, 6),
                (1, 6),
                (1, 9),
                (-1, 9),
                (-1, 6),
                (-7, 6),
                (-2, -2),
                (-4, -2),
            ),
            _SHADE,
        ),
    ),
    "tree": (Ellipse((0, -2), (7, 6.5), _SHADE), Line(((0, 5.5), (0, 9)), _SHADE, 2.2)),
    "wave": (Line(((-12, 0), (-6, 3), (0, -1), (6, 3), (12, 0)), "#2c4462", 2),),
    "stronghold": (
        Polygon(_CASTLE, "#b9bfca", INK, 2.4),
        Polygon(((-4, 15), (-4, 5), (0, 1), (4, 5), (4, 15)), INK),
    ),
    "site": (Polygon(_star(17), "#aef4ff", INK, 2.2),),
    "port": (
        Ellipse((0, 0), (14, 14), WATER, WHITE, 2),
        Line(((0, -8), (0, 9)), WHITE, 2.4),
        Line(((-4, -4), (4, -4)), WHITE, 2.2),
        Line(((-8, 2), (-5, 7), (0, 9), (5, 7), (8, 2)), WHITE, 2.2),
    ),
    "die": (
        Polygon(((-12, -12), (12, -12), (12, 12), (-12, 12)), GOLD, INK, 2.4),
        *(Ellipse((x, y), (2.8, 2.8), INK) for x in (-5.5, 5.5) for y in (-5.5, 5.5)),
    ),
    "step": (STEP,),
    "leader": (
        Ellipse((0, 0), (16, 16), INK, WHITE, 2),
        *(_marker_part(shape, "#4a90f5", 11) for shape in ICONS["leader"].shapes),
        *(_marker_part(hole, INK, 11) for hole in ICONS["leader"].holes),
    ),
    "fellowship": tuple(
        _marker_part(shape, f"#{bytes(ink).hex()}", 21) for shape, ink in ICONS["fellowship"].layers
    ),
    "frontier": (Line(((-15, 0), (15, 0)), WHITE, 8),),
    "volcano": (
        Polygon(((-17, 15), (-5, -6), (5, -6), (17, 15)), ROCK, INK, 2),
        Polygon(
            (
                (-5, -6),
                (-9, -14),
                (-3, -11),
                (0, -18),
                (3, -11),
                (9, -14),
                (5, -6),
                (3, 7),
                (0, -1),
                (-4, 3),
            ),
            "#ff8a70",
            INK,
            1,
        ),
    ),
    **{
        f"bridge {turn}": _bridge(cos(turn * pi / BRIDGE_TURNS), sin(turn * pi / BRIDGE_TURNS))
        for turn in range(BRIDGE_TURNS)
    },
}
