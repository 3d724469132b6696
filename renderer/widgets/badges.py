"""What stands on a territory: its badge with the count, and the marks beside that."""

from typing import NamedTuple

from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import GAIN, INK, LOSS, MUTED, RGB, WHITE, legible_on, mix
from renderer.primitives.fonts import CAP_HEIGHT, fitted, width_of
from renderer.primitives.geometry import Box, polygon, rounded
from renderer.primitives.sprite import Sprite, cached_sprite
from renderer.scene import Holding, Scene
from renderer.styles import FOG, Icon, SideStyle
from renderer.widgets.icons import draw_icon, draw_symbol
from renderer.widgets.peace import peace_sign

# The size of the digits and the width of the badge, in badge heights, for 1, 2, 3 and more digits.
_FIGURES = (1.0, 1.0, 0.92, 0.72)
_WIDTHS = (1.5, 1.92, 2.25, 2.25)
WIDEST = max(_WIDTHS)
_SYMBOL_ROOM = 0.72
_MARK_HEIGHT = 0.7
_FLAG = Box(-0.72, -0.9, -0.46, 0.95).corners, polygon("-50,-90 92,-36 -50,22")
_CHANGED_HANDS = Icon(_FLAG, colour=INK, background=WHITE)


class _Build(NamedTuple):
    """How a badge shows strength: by its size, by turning dark, and by plates piled behind it."""

    least_armies: int
    scale: float
    dark: bool = False
    pile: int = 0


_PLAIN, _CRAMPED = _Build(5, 1), _Build(10, 1, True)
_BUILDS = (
    _Build(100, 1, True, 3),
    _Build(50, 1.14, True, 2),
    _Build(20, 1.14, True, 1),
    _Build(10, 1.06, True),
    _PLAIN,
    _Build(2, 0.9),
    _Build(0, 0.76),
)
_BUILD_FOR = [
    next(build for build in _BUILDS if armies >= build.least_armies)
    for armies in range(_BUILDS[0].least_armies + 1)
]
# A badge is not shrunk past this for being weak.
_SMALLEST = 28


def fill_of(scene: Scene, holding: Holding) -> SideStyle:
    return scene.style(holding.side or ("fog" if holding.hidden else "empty"))


def short(number: int) -> str:
    if abs(number) < 100_000:
        return str(number)
    return f"{number // 1000}k" if abs(number) < 10_000_000 else f"{number:.0e}".replace("+", "")


def _count(scene: Scene, holding: Holding) -> tuple[str, Icon | None]:
    """What the badge says, and the icon that has taken it over, if any."""
    for mark in holding.marks:
        if (icon := scene.icon(mark.kind)).replaces_badge:
            return short(mark.count), icon
    return "" if holding.side is None else "?" if holding.hidden else short(holding.armies), None


def badge_of(
    scene: Scene, holding: Holding, height: int, solid: bool, grows: bool = True
) -> Sprite | None:
    """A solid badge is in its owner's colour, for a territory that has no land to fill."""
    fill, (count, icon) = fill_of(scene, holding), _count(scene, holding)
    if not count:
        return _blank(fill, height) if solid or fill is FOG else None
    armies = _PLAIN.least_armies if icon or holding.hidden else holding.armies
    build = _BUILD_FOR[min(max(armies, 0), len(_BUILD_FOR) - 1)]
    return _badge(fill, count, icon, height, solid, _CRAMPED if build.dark and not grows else build)


@cached_sprite
def _badge(
    fill: SideStyle, count: str, icon: Icon | None, height: int, solid: bool, build: _Build
) -> Sprite:
    height = max(round(height * build.scale), min(height, _SMALLEST))
    digits = min(len(count), len(_WIDTHS)) - 1
    paper = icon.background if icon else fill.colour if solid else INK if build.dark else WHITE
    plate = _plate(fill, icon, digits, height, paper, build)
    image = plate.image.copy()
    figures = _figures(count, digits, height, icon.colour if icon else legible_on(paper), paper)
    x = plate.width // 2 + height * (_SYMBOL_ROOM - 0.13) / 2
    figures.centre(image, (x, plate.height - height + height // 2))
    return plate._replace(image=image)


def draw_plate(canvas: Canvas, box: Box, paper: RGB, edge: RGB = INK, border: float = 0) -> None:
    border = border or max(1, box.height / 20)
    canvas.fill([rounded(box, box.height * 0.32)], edge)
    canvas.fill([rounded(box.grown(-border), box.height * 0.32 - border)], paper)


@cached_sprite
def _plate(
    fill: SideStyle, icon: Icon | None, digits: int, height: int, paper: RGB, build: _Build
) -> Sprite:
    width, step = int(height * _WIDTHS[digits]), round(height / 7)
    canvas = Canvas((width, height + build.pile * step))
    for layer in range(build.pile, 0, -1):
        top, inset = (build.pile - layer) * step, layer * step * 0.9
        draw_plate(canvas, Box(inset, top, width - inset, top + height), WHITE)
    box = Box(0, build.pile * step, *canvas.size)
    if build.dark:
        canvas.fill([rounded(box, height * 0.32)], INK)
        draw_plate(canvas, box.grown(-1), paper, WHITE, max(1, height / 18))
    else:
        draw_plate(canvas, box, paper, icon.colour if icon else INK)
    at, radius = (height * 0.43, box.centre[1]), height * 0.26
    if icon:
        draw_icon(canvas, icon, at, radius * 1.1, icon.colour, paper)
    elif paper == fill.colour:
        draw_icon(canvas, fill.symbol, at, radius, legible_on(paper), paper)
    else:
        draw_symbol(canvas, fill, at, radius * (0.9 if build.dark else 1), legible_on(paper))
    return Sprite.of(canvas, fill.colour if paper == WHITE else INK)


@cached_sprite
def _figures(count: str, digits: int, height: int, ink: RGB, paper: RGB) -> Sprite:
    room = height * (_WIDTHS[digits] - _SYMBOL_ROOM - 0.12)
    count, size = fitted(count, height * _FIGURES[digits], room, least=0.4)
    canvas = Canvas((int(width_of(count, size)) + 1, int(size * CAP_HEIGHT) + 3))
    canvas.write(canvas.box.centre, count, size, ink)
    return Sprite.of(canvas, paper)._replace(mask=canvas.image.getchannel("A").point(bool, "1"))


@cached_sprite
def _blank(fill: SideStyle, height: int) -> Sprite:
    canvas = Canvas((height, height))
    box = Box(0, 0, height, height).grown(-height * (0.08 if fill is FOG else 0.2))
    draw_plate(canvas, box, fill.colour, MUTED if fill is FOG else INK)
    if fill is FOG:
        canvas.write(box.centre, "?", height * 0.7, MUTED)
    return Sprite.of(canvas, FOG.colour)


def marks_of(scene: Scene, holding: Holding, badge_height: int) -> list[Sprite]:
    if not (holding.marks or holding.change or holding.changed_hands or holding.spared_by):
        return []
    height, marks = max(12, round(badge_height * _MARK_HEIGHT)), []
    for mark in holding.marks:
        icon = scene.icon(mark.kind)
        if icon.owned:
            marks += [_piece(icon, fill_of(scene, holding), mark.count, round(height * 1.95))]
        elif icon.layers:
            marks.append(_large_icon(icon, round(height * 2.2)))
        elif not icon.replaces_badge:
            marks.append(_icon_chip(icon, mark.count, round(height * 1.15)))
    for side in holding.spared_by:
        marks.append(peace_sign(round(height * 1.6), scene.style(side).colour))
    if holding.change:
        gain = holding.change > 0
        text = f"{'+' if gain else '−'}{short(abs(holding.change))}"
        marks.append(chip(text, height, WHITE, GAIN if gain else LOSS))
    if holding.changed_hands:
        marks.append(_icon_chip(_CHANGED_HANDS, 1, height))
    return marks


@cached_sprite
def chip(text: str, height: int, ink: RGB, paper: RGB) -> Sprite:
    size = height * 0.88
    canvas = Canvas((int(width_of(text, size) + height * 0.42), height))
    draw_plate(canvas, canvas.box, paper, ink)
    canvas.write(canvas.box.centre, text, size, ink)
    return Sprite.of(canvas)


@cached_sprite
def _large_icon(icon: Icon, height: int) -> Sprite:
    canvas = Canvas((height, height))
    draw_icon(canvas, icon, (height / 2, height / 2), height / 2, icon.colour, icon.background)
    return Sprite.of(canvas)._replace(fringe=height // 6)


@cached_sprite
def _piece(icon: Icon, owner: SideStyle, count: int, height: int) -> Sprite:
    """On black, because the land under it has its owner's colour too."""
    number, size = short(count) if count > 1 else "", height * 0.62
    canvas = Canvas((height + int(width_of(number, size)), height))
    box, ink = canvas.box, mix(owner.colour, WHITE, 0.5 * (sum(owner.colour) < 200))
    for inset, colour in ((0, INK), (0.03, WHITE), (0.09, INK)):
        canvas.fill([rounded(box.grown(-height * inset), height)], colour)
    draw_icon(canvas, icon, (height / 2, height * 0.49), height * 0.32, ink, INK)
    canvas.write((height * 0.79, height / 2), number, size, WHITE, align=0)
    return Sprite.of(canvas)._replace(fringe=height // 12)


@cached_sprite
def _icon_chip(icon: Icon, count: int, height: int) -> Sprite:
    ink, paper = icon.colour, icon.background
    number, size = short(count) if count > 1 else "", height * 0.8
    canvas = Canvas((height + int(width_of(number, size) * 1.1), height))
    draw_plate(canvas, canvas.box, paper, ink)
    draw_icon(canvas, icon, (height / 2, height / 2), height * 0.35, ink, paper)
    canvas.write((height * 0.88, height / 2), number, size, ink, align=0)
    return Sprite.of(canvas)
