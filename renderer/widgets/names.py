"""Territories' names, and the gold that marks a territory which a button offers."""

from renderer.primitives.canvas import Canvas, Size
from renderer.primitives.colours import FILLS, GOLD, INK, RGB
from renderer.primitives.fonts import Name
from renderer.primitives.geometry import Box, rounded
from renderer.primitives.sprite import Sprite, cached_sprite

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
    canvas.write(Box(0, 0, *canvas.size).centre, text, size, ink, edge)
    return Sprite.of(canvas, edge)


@cached_sprite
def offered_name(text: str, size: float) -> Sprite:
    canvas = _canvas_for(text, size, size * PLATE_MARGIN + 4, size * PLATE_MARGIN + 2, 8)
    box = Box(0, 0, *canvas.size)
    canvas.fill([rounded(box, size / 3)], INK)
    canvas.fill([rounded(box.grown(-2), size / 3 - 2)], GOLD)
    canvas.write((box.centre[0], box.centre[1] - size / 20), text, size, INK)
    return Sprite.of(canvas)


@cached_sprite
def offered_halo(badge: Size, thickness: int) -> Sprite:
    """To go behind a badge of this size."""
    canvas = Canvas((badge[0] + 2 * thickness + 4, badge[1] + 2 * thickness + 4))
    box, radius = Box(0, 0, *canvas.size), min(badge) * 0.3 + thickness
    canvas.fill([rounded(box, radius + 2)], INK)
    canvas.fill([rounded(box.grown(-2), radius)], GOLD)
    return Sprite.of(canvas)
