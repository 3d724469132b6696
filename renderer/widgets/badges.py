"""What stands on a territory: its badge with the count, and the marks beside that."""

from PIL import Image

from maps.art import Point
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import (
    FILLS,
    GAIN,
    GOLD,
    INK,
    LOSS,
    MUTED,
    RGB,
    TOXIC,
    WHITE,
    legible_on,
)
from renderer.primitives.fonts import CAP_HEIGHT, fitted, width_of
from renderer.primitives.geometry import Box, View, rounded
from renderer.primitives.sprite import Sprite, stored
from renderer.scene import Holding
from renderer.widgets.icons import FELLOWSHIP, draw_icon, draw_symbol

# The size of the digits and the width of the badge, in badge heights, for 1, 2, 3 and more digits.
_FIGURES = (1.0, 1.0, 0.92, 0.72)
_WIDTHS = (1.5, 1.92, 2.25, 2.25)
WIDEST = max(_WIDTHS)
_SYMBOL_ROOM = 0.72
_MARK_HEIGHT = 0.7
# The colour of each mark, and of the plate behind it.
_MARKS = {
    "outbreak": (TOXIC, INK),
    "leader": (WHITE, INK),
    "capital": (GOLD, INK),
    "shield": (MUTED, INK),
    "closed": (FILLS["red"], WHITE),
    "taken": (INK, WHITE),
}


def fill_of(holding: Holding) -> str:
    return holding.side or ("fog" if holding.hidden else "empty")


def short(number: int) -> str:
    if abs(number) < 100_000:
        return str(number)
    return f"{number // 1000}k" if abs(number) < 10_000_000 else f"{number:.0e}".replace("+", "")


def _count(holding: Holding) -> tuple[str, bool]:
    """What the badge says, and whether that is a horde's points."""
    for token in holding.tokens:
        if token.kind == "horde":
            return short(token.count), True
    return "" if holding.side is None else "?" if holding.hidden else short(holding.armies), False


def badge_width(holding: Holding, height: int) -> int:
    count, _ = _count(holding)
    return int(height * _WIDTHS[min(len(count), len(_WIDTHS)) - 1]) if count else height


def draw_badge(frame: Image.Image, at: Point, holding: Holding, height: int, solid: bool) -> None:
    """A solid badge is in its owner's colour, for a territory that has no land to fill."""
    fill, (count, horde) = fill_of(holding), _count(holding)
    if count:
        _badge(fill, count, horde, height, solid).centre(frame, at)
    elif solid or fill == "fog":
        _blank(fill, height).centre(frame, at)


@stored
def _badge(fill: str, count: str, horde: bool, height: int, solid: bool) -> Sprite:
    digits = min(len(count), len(_WIDTHS)) - 1
    paper = INK if horde else FILLS[fill] if solid else WHITE
    plate = _plate("horde" if horde else fill, fill, digits, height, paper)
    image = plate.image.copy()
    figures = _figures(count, digits, height, TOXIC if horde else legible_on(paper), paper)
    figures.centre(image, (plate.width // 2 + height * (_SYMBOL_ROOM - 0.13) / 2, height // 2))
    return plate._replace(image=image)


def draw_plate(canvas: Canvas, box: Box, paper: RGB, edge: RGB = INK) -> None:
    border = max(1, box.height / 20)
    canvas.fill([rounded(box, box.height * 0.32)], edge)
    canvas.fill([rounded(box.grown(-border), box.height * 0.32 - border)], paper)


@stored
def _plate(symbol: str, fill: str, digits: int, height: int, paper: RGB) -> Sprite:
    canvas = Canvas((int(height * _WIDTHS[digits]), height))
    draw_plate(canvas, Box(0, 0, *canvas.size), paper, TOXIC if symbol == "horde" else INK)
    at, radius = (height * 0.43, height / 2), height * 0.26
    if symbol == "horde":
        draw_icon(canvas, symbol, at, radius * 1.1, TOXIC, paper)
    elif paper == WHITE:
        draw_symbol(canvas, symbol, at, radius)
    else:
        draw_icon(canvas, symbol, at, radius, legible_on(paper), paper)
    return Sprite.of(canvas, FILLS[fill] if paper == WHITE else INK)


@stored
def _figures(count: str, digits: int, height: int, ink: RGB, paper: RGB) -> Sprite:
    room = height * (_WIDTHS[digits] - _SYMBOL_ROOM - 0.12)
    count, size = fitted(count, height * _FIGURES[digits], room, least=0.4)
    canvas = Canvas((int(width_of(count, size)) + 1, int(size * CAP_HEIGHT) + 3))
    canvas.write((canvas.size[0] / 2, canvas.size[1] / 2), count, size, ink)
    return Sprite.of(canvas, paper)._replace(mask=canvas.image.getchannel("A").point(bool, "1"))


@stored
def _blank(fill: str, height: int) -> Sprite:
    canvas = Canvas((height, height))
    box = Box(0, 0, height, height).grown(-height * (0.08 if fill == "fog" else 0.2))
    draw_plate(canvas, box, FILLS[fill], MUTED if fill == "fog" else INK)
    if fill == "fog":
        canvas.write(box.centre, "?", height * 0.7, MUTED)
    return Sprite.of(canvas, FILLS["fog"])


def marks_of(holding: Holding, badge_height: int) -> list[Sprite]:
    height = max(12, round(badge_height * _MARK_HEIGHT))
    marks = [
        _fellowship(round(height * 2.2))
        if token.kind == "fellowship"
        else _token(token.kind, token.count, round(height * 1.15))
        for token in holding.tokens
        if token.kind != "horde"
    ]
    if holding.change:
        gain = holding.change > 0
        text = f"{'+' if gain else '−'}{short(abs(holding.change))}"
        marks.append(chip(text, height, WHITE, GAIN if gain else LOSS))
    if holding.changed_hands:
        marks.append(_token("taken", 1, height))
    return marks


@stored
def chip(text: str, height: int, ink: RGB, paper: RGB) -> Sprite:
    size = height * 0.88
    canvas = Canvas((int(width_of(text, size) + height * 0.42), height))
    box = Box(0, 0, *canvas.size)
    draw_plate(canvas, box, paper, ink)
    canvas.write(box.centre, text, size, ink)
    return Sprite.of(canvas)


@stored
def _fellowship(height: int) -> Sprite:
    canvas, view = Canvas((height, height)), View(height / 2, height / 2, height / 2)
    for shape, colour in FELLOWSHIP:
        canvas.fill([view.path(shape)], colour)
    return Sprite.of(canvas)._replace(fringe=height // 6)


@stored
def _token(kind: str, count: int, height: int) -> Sprite:
    ink, paper = _MARKS[kind]
    number, size = short(count) if count > 1 else "", height * 0.8
    canvas = Canvas((height + int(width_of(number, size) * 1.1), height))
    draw_plate(canvas, Box(0, 0, *canvas.size), paper, ink)
    draw_icon(canvas, kind, (height / 2, height / 2), height * 0.35, ink, paper)
    canvas.write((height * 0.88, height / 2), number, size, ink, align=0)
    return Sprite.of(canvas)
