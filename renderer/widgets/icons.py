"""Drawing icons and the sides' symbols, and the pictures on cards."""

from maps.art import Point
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import INK, RGB
from renderer.primitives.geometry import Box, View, arc, circle, polygon, rounded
from renderer.styles import Icon, SideStyle

_HORSE = Icon(
    (
        polygon(
            "-48,70 -42,42 -18,14 -6,-12 -30,-6 -52,14 -70,14 -84,-6 -58,-46 -34,-68 -30,-98 "
            "-8,-76 22,-72 50,-50 68,-12 72,30 66,70"
        ),
        rounded(Box(-0.62, 0.77, 0.8, 0.98), 0.06),
    ),
    (circle((-0.33, -0.44), 0.07),),
)

# By the name of the symbol.
CARD_ICONS = {
    "infantry": Icon(
        (
            polygon("-17,-100 15,-100 13,-74 25,-69 -15,-69"),
            circle((-0.01, -0.6), 0.145),
            polygon(
                "0,-44 25,-42 36,-30 37,14 26,14 24,24 23,88 33,98 7,98 4,30 0,30", mirrored=True
            ),
            polygon("47,-100 51,-62 54,50 60,98 42,98 44,50 44,-62"),
            polygon("30,-8 52,-16 52,-2 30,8"),
        )
    ),
    "cavalry": _HORSE,
    "artillery": Icon(
        (
            polygon("-62,-8 86,-66 97,-42 -46,28"),
            circle((-0.56, 0.1), 0.2),
            polygon("-20,20 -100,70 -94,82 0,42"),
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
            polygon("-30,-96 -72,0 -30,96 -26,92 -66,0 -26,-92"),
            polygon("0,-4 90,-4 90,4 0,4", mirrored=True),
            polygon("66,-18 105,0 66,18"),
            polygon("-100,-15 -78,-15 -62,0 -78,15 -100,15 -90,0"),
        )
    ),
    "rider": _HORSE,
    "eagle": Icon(
        (
            polygon(
                "0,-32 18,-28 48,-62 105,-82 94,-52 78,-44 94,-38 80,-16 62,-14 74,-2 54,12 "
                "38,8 42,24 17,26 14,44 36,82 14,78 0,96",
                mirrored=True,
            ),
            polygon("-13,-24 -13,-56 -2,-70 14,-68 30,-52 13,-50 13,-24"),
        )
    ),
}


def draw_icon(canvas: Canvas, icon: Icon, at: Point, radius: float, ink: RGB, paper: RGB) -> None:
    view = View(radius, *at)
    canvas.fill([view.path(shape) for shape in icon.shapes], ink)
    canvas.fill([view.path(hole) for hole in icon.holes], paper)
    for shape, colour in icon.layers:
        canvas.fill([view.path(shape)], colour)


def draw_symbol(canvas: Canvas, side: SideStyle, at: Point, radius: float, edge: RGB = INK) -> None:
    """A side's symbol in its own colour, edged so that it shows on any background."""
    view = View(radius, *at)
    canvas.fill([view.path(shape) for shape in side.symbol.shapes], edge, max(0.7, radius / 8))
    draw_icon(canvas, side.symbol, at, radius, side.colour, edge)
