"""Territories' names, regions' bonus labels, and the gold that marks what a button offers."""

from renderer.layout.board_layout import BonusLabel
from renderer.primitives.canvas import Canvas, Size
from renderer.primitives.colours import FILLS, GOLD, INK, RGB, SEA, WHITE, legible_on
from renderer.primitives.fonts import Name, fitted
from renderer.primitives.geometry import Box, circle, rounded
from renderer.primitives.sprite import Sprite, cached_sprite
from renderer.styles import SideStyle
from renderer.widgets.badges import draw_plate
from renderer.widgets.icons import draw_symbol

# Round an offered name, as a share of its size.
PLATE_MARGIN = 0.16


def _canvas_for(text: str, size: float, across: float, down: float, shades: int) -> Canvas:
    box = Name((0, 0), text, size).box
    return Canvas((int(box.width / 2 + across) * 2, int(box.height / 2 + down) * 2), shades=shades)


@cached_sprite
def name_on_land(text: str, size: float, ink: RGB, shades: int) -> Sprite:
    """Edged so that it shows on any owner's colour. Dark ink is for pale, empty land."""
    canvas = _canvas_for(text, size, size / 6 + 2, size / 4 + 2, shades)
    edge = FILLS["empty"] if ink == INK else INK
    canvas.write(canvas.box.centre, text, size, ink, edge)
    return Sprite.of(canvas, edge)


@cached_sprite
def offered_name(text: str, size: float) -> Sprite:
    canvas = _canvas_for(text, size, size * PLATE_MARGIN + 4, size * PLATE_MARGIN + 2, 8)
    box = canvas.box
    canvas.fill([rounded(box, size / 3)], INK)
    canvas.fill([rounded(box.grown(-2), size / 3 - 2)], GOLD)
    canvas.write((box.centre[0], box.centre[1] - size / 20), text, size, INK)
    return Sprite.of(canvas)


@cached_sprite
def offered_halo(badge: Size, thickness: int) -> Sprite:
    """To go behind a badge of this size."""
    canvas = Canvas((badge[0] + 2 * thickness + 4, badge[1] + 2 * thickness + 4))
    box, radius = canvas.box, min(badge) * 0.3 + thickness
    canvas.fill([rounded(box, radius + 2)], INK)
    canvas.fill([rounded(box.grown(-2), radius)], GOLD)
    return Sprite.of(canvas)


def draw_bonus_label(
    label: BonusLabel, bonus: int, colour: RGB, holder: SideStyle | None
) -> Canvas:
    """In the region's own colour, until somebody holds it and it takes theirs."""
    width, height = int(label.box.width), int(label.box.height)
    canvas, box = Canvas((width, height)), Box(0, 0, width, height)
    paper = holder.colour if holder else SEA
    # A dark edge, for where it lies on land of the same colour.
    canvas.fill([rounded(box, height * 0.32)], INK)
    box = box.grown(-height / 24)
    draw_plate(canvas, box, paper, colour)
    tab = box._replace(left=width - height * 1.25)
    canvas.fill([rounded(tab, box.height * 0.32)], colour)
    canvas.write(tab.centre, *fitted(f"{bonus:+}", height * 0.88, tab.width - 7, 0.4), INK)
    left = height * 0.1
    if holder:
        left, centre = height * 0.95, (height * 0.55, height / 2)
        canvas.fill([circle(centre, height * 0.39)], WHITE)
        draw_symbol(canvas, holder, centre, height * 0.25)
    ink = legible_on(paper) if holder else colour
    canvas.write(((left + tab.left) / 2, height / 2), label.text, label.size, ink)
    return canvas
