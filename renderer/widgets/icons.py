"""Little drawings: the sides' symbols, the tokens and the pictures on cards."""

from typing import NamedTuple

from maps.art import Point
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import BEACON, GOLD, INK, RGB, SIDES
from renderer.primitives.geometry import Box, Path, View, arc, circle, rounded, star


class Icon(NamedTuple):
    """Shapes between -1 and 1, and the shapes that are cut out of them."""

    shapes: tuple[Path, ...]
    holes: tuple[Path, ...] = ()


def _path(numbers: str) -> list[Point]:
    """Read "x,y x,y", in hundredths."""
    pairs = (pair.split(",") for pair in numbers.split())
    return [(int(x) / 100, int(y) / 100) for x, y in pairs]


def _mirrored(numbers: str) -> list[Point]:
    """A shape from its right half."""
    half = _path(numbers)
    return [*half, *((-x, y) for x, y in reversed(half))]


_SKULL = Icon(
    (arc((0, -0.2), 0.88, 0.76, 0, 360), rounded(Box(-0.5, 0.2, 0.5, 0.95), 0.15)),
    (
        circle((-0.37, -0.1), 0.26),
        circle((0.37, -0.1), 0.26),
        _path("0,18 13,45 -13,45"),
        Box(-0.23, 0.66, -0.11, 0.96).corners,
        Box(0.11, 0.66, 0.23, 0.96).corners,
    ),
)
_HEART = [*arc((-0.47, -0.36), 0.5, 0.5, 140, 340), *arc((0.47, -0.36), 0.5, 0.5, 200, 400)]
_HORSE = Icon(
    (
        _path(
            "-48,70 -42,42 -18,14 -6,-12 -30,-6 -52,14 -70,14 -84,-6 -58,-46 -34,-68 -30,-98 "
            "-8,-76 22,-72 50,-50 68,-12 72,30 66,70"
        ),
        rounded(Box(-0.62, 0.77, 0.8, 0.98), 0.06),
    ),
    (circle((-0.33, -0.44), 0.07),),
)
_LOBES = ((0, -0.42), (-0.42, 0.3), (0.42, 0.3))

ICONS = {
    # The same shapes as the emoji in messages.
    "red": Icon((_path("0,-92 100,78 -100,78"),)),
    "blue": Icon((_path("0,-105 92,0 0,105 -92,0"),)),
    "yellow": Icon((View(1.12, 0, 0.08).path(star(5, 0.48)),)),
    "green": Icon((Box(-0.76, -0.76, 0.76, 0.76).corners,)),
    "purple": Icon((circle((0, 0), 0.86),)),
    "orange": Icon(([*_HEART, (0, 0.92)],)),
    "neutral": Icon(
        (circle((0, -0.5), 0.44), _mirrored("0,-20 24,-20 36,42 72,62 72,92 0,92")),
    ),
    "zombies": _SKULL,
    "horde": _SKULL,
    "outbreak": Icon(
        tuple(circle(lobe, 0.55) for lobe in _LOBES),
        (*(circle((x * 1.5, y * 1.5), 0.37) for x, y in _LOBES), circle((0, 0.06), 0.13)),
    ),
    "leader": Icon(
        (_mirrored("0,-95 45,-80 72,-40 76,55 22,98 0,98"),),
        (_mirrored("0,-5 54,-24 54,8 20,24 20,100 0,100"),),
    ),
    "capital": Icon((_mirrored("0,-85 40,-8 95,-58 74,72 0,72"),)),
    "shield": Icon((_mirrored("0,-95 35,-76 80,-70 76,12 48,62 0,98"),)),
    "closed": Icon((circle((0, 0), 0.95),), (Box(-0.65, -0.2, 0.65, 0.2).corners,)),
    "taken": Icon((Box(-0.72, -0.9, -0.46, 0.95).corners, _path("-50,-90 92,-36 -50,22"))),
    "infantry": Icon(
        (
            _path("-17,-100 15,-100 13,-74 25,-69 -15,-69"),
            circle((-0.01, -0.6), 0.145),
            _mirrored("0,-44 25,-42 36,-30 37,14 26,14 24,24 23,88 33,98 7,98 4,30 0,30"),
            _path("47,-100 51,-62 54,50 60,98 42,98 44,50 44,-62"),
            _path("30,-8 52,-16 52,-2 30,8"),
        )
    ),
    "cavalry": _HORSE,
    "artillery": Icon(
        (
            _path("-62,-8 86,-66 97,-42 -46,28"),
            circle((-0.56, 0.1), 0.2),
            _path("-20,20 -100,70 -94,82 0,42"),
            circle((0.05, 0.36), 0.47),
        ),
        tuple(
            [*arc((0.05, 0.36), 0.35, 0.35, a, a + 44), arc((0.05, 0.36), 0.1, 0.1, a + 22, 0)[0]]
            for a in range(8, 360, 60)
        ),
    ),
    "archer": Icon(
        (
            [*arc((-0.3, 0), 0.72, 0.98, -90, 90), *arc((-0.3, 0), 0.54, 0.92, 90, -90)],
            _path("-30,-96 -72,0 -30,96 -26,92 -66,0 -26,-92"),
            _mirrored("0,-4 90,-4 90,4 0,4"),
            _path("66,-18 105,0 66,18"),
            _path("-100,-15 -78,-15 -62,0 -78,15 -100,15 -90,0"),
        )
    ),
    "rider": _HORSE,
    "eagle": Icon(
        (
            _mirrored(
                "0,-32 18,-28 48,-62 105,-82 94,-52 78,-44 94,-38 80,-16 62,-14 74,-2 54,12 "
                "38,8 42,24 17,26 14,44 36,82 14,78 0,96"
            ),
            _path("-13,-24 -13,-56 -2,-70 14,-68 30,-52 13,-50 13,-24"),
        )
    ),
}

# The ring in a burst of light, from the bottom layer up. Nothing else on a board has this outline.
FELLOWSHIP: tuple[tuple[Path, RGB], ...] = (
    (star(12, 0.82), INK),
    (View(0.9).path(star(12, 0.8)), BEACON),
    (circle((0, 0), 0.53), INK),
    (circle((0, 0), 0.44), GOLD),
    (circle((0, 0), 0.25), INK),
)


def draw_icon(canvas: Canvas, name: str, at: Point, radius: float, ink: RGB, paper: RGB) -> None:
    view, icon = View(radius, *at), ICONS[name]
    canvas.fill([view.path(shape) for shape in icon.shapes], ink)
    canvas.fill([view.path(hole) for hole in icon.holes], paper)


def draw_symbol(canvas: Canvas, side: str, at: Point, radius: float, edge: RGB = INK) -> None:
    """A side's symbol in its own colour, edged so that it shows on any background."""
    view = View(radius, *at)
    canvas.fill([view.path(shape) for shape in ICONS[side].shapes], edge, max(0.7, radius / 8))
    draw_icon(canvas, side, at, radius, SIDES[side], edge)
