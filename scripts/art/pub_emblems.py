"""The painted sign of each bar, drawn round (0, 0) to fit a circle of radius 36."""

from math import cos, pi, sin

from maps.art import Ellipse, Figure, Line, Point, Polygon

INK = "#090e18"
WHITE = "#ffffff"
GOLD = "#ffcc54"
CREAM = "#f3e3bd"
ORANGE = "#ec8c1c"
BROWN = "#a06a3c"
GREY = "#a4b2c8"
GREEN = "#8fce5a"
PINK = "#ff7ac8"
CYAN = "#7fe3ff"


def _points(numbers: tuple[float, ...]) -> tuple[Point, ...]:
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def patch(colour: str, *numbers: float) -> Polygon:
    return Polygon(_points(numbers), colour)


def stroke(colour: str, width: float, *numbers: float, smooth: bool = False) -> Line:
    return Line(_points(numbers), colour, width, smooth=smooth)


def blob(colour: str, x: float, y: float, across: float, down: float = 0) -> Ellipse:
    return Ellipse((x, y), (across, down or across), colour)


def ring(colour: str, width: float, x: float, y: float, radius: float) -> Ellipse:
    return Ellipse((x, y), (radius, radius), None, colour, width)


def polar(radius: float, angle: float) -> Point:
    return round(radius * cos(angle), 1), round(radius * sin(angle), 1)


def _mirror(figure: Figure) -> Figure:
    match figure:
        case Polygon(points, fill):
            return Polygon(tuple((-x, y) for x, y in points), fill)
        case Line(points, colour, width, _, smooth):
            return Line(tuple((-x, y) for x, y in points), colour, width, smooth=smooth)
        case Ellipse((x, y), radii, fill, outline, width):
            return Ellipse((-x, y), radii, fill, outline, width)
    raise TypeError(figure)


def pair(*figures: Figure) -> tuple[Figure, ...]:
    """Each figure, and its twin on the other side."""
    return tuple(twin for figure in figures for twin in (figure, _mirror(figure)))


EMBLEMS: dict[str, tuple[Figure, ...]] = {
    "Toucans": (
        blob(GREY, -13, 4, 15, 23),
        blob(WHITE, -8, -5, 10, 14),
        patch(ORANGE, -3, -17, 12, -18, 24, -12, 31, 2, 18, -3, -3, -2),
        patch(GOLD, -3, -17, 12, -18, 21, -13, -3, -10),
        blob(INK, -10, -10, 3),
        stroke(BROWN, 4, -22, 25, 8, 25),
    ),
    "The Capt's Lounge": (
        *(Line((polar(29, n * pi / 4), polar(-29, n * pi / 4)), GOLD, 4) for n in range(4)),
        ring(BROWN, 7, 0, 0, 19),
        blob(BROWN, 0, 0, 7),
    ),
    "The Wonky Donkey": (
        patch(GREY, -10, -6, -19, -19, -17, -30, -6, -21, -2, -9),
        patch(GREY, 3, -10, 11, -24, 24, -20, 28, -8, 16, -15, 11, -4),
        blob(GREY, 0, 4, 13, 18),
        blob(CREAM, 0, 19, 13, 10),
        *pair(blob(INK, 5, 19, 2), blob(WHITE, 6, -1, 4.5)),
        blob(INK, -5, -2, 2.2),
        blob(INK, 7, 1, 2.2),
    ),
    "Last Orders": (
        ring(GOLD, 3, 0, -24, 4),
        blob(BROWN, 3, 21, 6),
        blob(GOLD, 0, -7, 14),
        patch(GOLD, -14, -7, 14, -7, 16, 8, 24, 18, -24, 18, -16, 8),
        stroke(WHITE, 3, -7, -11, -9, 5),
    ),
    "The Rusty Anchor": (
        ring(ORANGE, 4, 0, -22, 6),
        stroke(ORANGE, 6, 0, -14, 0, 25),
        stroke(ORANGE, 5, -12, -8, 12, -8),
        stroke(ORANGE, 6, -22, 8, -14, 21, 0, 26, 14, 21, 22, 8, smooth=True),
        *pair(patch(ORANGE, 25, -1, 28, 14, 14, 10)),
    ),
    "Neon Moose": (
        *pair(
            stroke(CYAN, 3.5, 7, -8, 21, -9, 28, -17),
            stroke(CYAN, 3.5, 12, -9, 10, -25),
            stroke(CYAN, 3.5, 19, -10, 19, -23),
            blob(PINK, 4, 2, 2),
        ),
        Polygon(
            _points((-8, -7, 8, -7, 11, 4, 8, 12, 12, 22, 6, 28, -6, 28, -12, 22, -8, 12, -11, 4)),
            None,
            PINK,
            3.5,
        ),
    ),
    "The Pickled Egg": (
        patch(GREEN, -14, -19, 14, -19, 20, -11, 20, 22, 16, 26, -16, 26, -20, 22, -20, -11),
        stroke(GOLD, 7, -14, -23, 14, -23),
        blob(WHITE, 0, 7, 12, 13),
        blob(WHITE, 0, 2, 10, 14),
        blob(ORANGE, 0, 8, 6),
    ),
    "Dizzy's": (Line(tuple(polar(2 + n * 0.46, n * 0.3) for n in range(60)), PINK, 4.5),),
    "The Sly Fox": (
        patch(ORANGE, -21, -25, -7, -12, 7, -12, 21, -25, 22, -3, 27, 5, 0, 27, -27, 5, -22, -3),
        *pair(patch(WHITE, 27, 5, 0, 27, 8, 8), stroke(INK, 3, 6, 2, 15, -2)),
        blob(INK, 0, 23, 4),
    ),
    "Hops & Dreams": (
        ring(GOLD, 5, 15, 6, 10),
        patch(GOLD, -20, -12, 12, -12, 12, 25, -20, 25),
        *(stroke(ORANGE, 3, x, 1, x, 18) for x in (-12, -4, 4)),
        *(blob(WHITE, x, y, 8) for x, y in ((-16, -14), (-5, -19), (8, -14), (-4, -11))),
    ),
    "The Velvet Owl": (
        blob(BROWN, 0, 4, 22, 25),
        blob(CREAM, 0, 17, 11, 10),
        *pair(patch(BROWN, 20, -26, 21, -5, 3, -18), blob(GOLD, 10, -5, 9), blob(INK, 9, -5, 4)),
        patch(ORANGE, -4, 2, 4, 2, 0, 11),
    ),
    "Gin Palace": (
        patch(CYAN, -22, -18, 22, -18, 0, 6),
        stroke(WHITE, 3, 0, 6, -23, -19, 23, -19, 0, 6, 0, 25),
        stroke(WHITE, 4, -11, 26, 11, 26),
        stroke(BROWN, 2.5, -2, -5, 12, -29),
        blob(GREEN, 2, -11, 5),
    ),
    "The Jolly Otter": (
        *pair(blob(BROWN, 19, -14, 6)),
        blob(BROWN, 0, 1, 24, 22),
        blob(CREAM, 0, 11, 16, 11),
        blob(INK, 0, 4, 5.5, 4),
        stroke(INK, 2.2, -8, 12, 0, 17, 8, 12, smooth=True),
        *pair(
            blob(INK, 10, -6, 3),
            stroke(WHITE, 1.6, 15, 8, 30, 5),
            stroke(WHITE, 1.6, 15, 12, 28, 15),
        ),
    ),
    "Blue Lantern": (
        ring(GREY, 3, 0, -25, 4),
        patch("#4a90f5", -17, -10, 17, -10, 12, 22, -12, 22),
        blob(CYAN, 0, 7, 7, 10),
        blob(WHITE, 0, 9, 3, 5),
        patch(GREY, -22, -9, 0, -22, 22, -9),
        stroke(GREY, 5, -13, 24, 13, 24),
    ),
    "The Foggy Goat": (
        *pair(
            stroke(GOLD, 4.5, 5, -12, 10, -25, 19, -23, smooth=True),
            patch(CREAM, 10, -11, 27, -7, 11, -1),
        ),
        patch(WHITE, -12, -13, 12, -13, 12, 0, 7, 17, 3, 19, 0, 31, -3, 19, -7, 17, -12, 0),
        *pair(blob(INK, 6, -4, 2.4)),
        patch(INK, -4, 10, 4, 10, 0, 15),
        *pair(stroke(GREY, 3, 15, 10, 29, 10), stroke(GREY, 3, 11, 19, 23, 19)),
    ),
    "Karaoke Cave": (
        stroke(PINK, 9, -2, 0, -17, 21),
        blob(GREY, 5, -11, 14),
        stroke(INK, 2.5, -7, -9, 8, 2),
        blob(WHITE, 8, -16, 4),
        blob(GOLD, 13, 21, 5, 4),
        stroke(GOLD, 2.5, 17, 20, 17, 6, 24, 9),
    ),
}
