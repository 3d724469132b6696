"""The whole map, with the turn above it and the legend below."""

from PIL import Image

from renderer.board.board_cache import prepared_board
from renderer.layout.board_layout import HEADER_HEIGHT, LEGEND_HEIGHT
from renderer.primitives.palette import using_colours
from renderer.primitives.png import as_png
from renderer.scene import Scene
from renderer.widgets.header import draw_header
from renderer.widgets.legend import draw_legend


def draw_map(scene: Scene) -> bytes:
    """A PNG, 1600 pixels on its longer side."""
    return as_png(compose(scene))


def compose(scene: Scene) -> Image.Image:
    with using_colours(scene.colours()):
        frame = prepared_board(scene.map).draw(scene, HEADER_HEIGHT, LEGEND_HEIGHT)
        draw_header(frame, scene)
        draw_legend(frame, scene)
    return frame
