"""The whole map, with the turn above it and the legend below."""

from PIL import Image

from renderer.header import draw_header
from renderer.layout import HEADER_HEIGHT, LEGEND_HEIGHT
from renderer.legend import draw_legend
from renderer.png import as_png
from renderer.scene import Scene
from renderer.sheet import sheet_for


def draw_map(scene: Scene) -> bytes:
    """A PNG, 1600 pixels on its longer side."""
    return as_png(compose(scene))


def compose(scene: Scene) -> Image.Image:
    frame = sheet_for(scene.map).draw(scene, HEADER_HEIGHT, LEGEND_HEIGHT)
    draw_header(frame, scene)
    draw_legend(frame, scene)
    return frame
