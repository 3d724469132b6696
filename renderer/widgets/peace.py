"""The sign of a truce."""

from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import INK, RGB, WHITE
from renderer.primitives.geometry import View, circle
from renderer.primitives.sprite import Sprite, cached_sprite

_SPOKES = [((0, -1), (0, 1)), ((-0.7, 0.7), (0, 0), (0.7, 0.7))]


@cached_sprite
def peace_sign(height: int, paper: RGB = WHITE) -> Sprite:
    canvas, radius = Canvas((height, height)), height / 2
    middle, line = (radius, radius), max(1.5, height / 10)
    canvas.fill([circle(middle, radius - 0.5)], WHITE)
    canvas.fill([circle(middle, radius - line * 0.8)], INK)
    canvas.fill([circle(middle, radius - line * 1.7)], paper)
    view = View(radius - line * 1.2, *middle)
    canvas.stroke([view.path(spoke) for spoke in _SPOKES], INK, line)
    return Sprite.of(canvas, WHITE)
