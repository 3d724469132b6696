"""Drawing icons and the sides' symbols."""

from maps.art import Point
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import INK, RGB
from renderer.primitives.geometry import View
from renderer.styles import Icon, SideStyle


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
