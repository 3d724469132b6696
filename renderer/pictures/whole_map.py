"""The whole map, with the turn above it and the legend below."""

from PIL import Image

from renderer.board.board_cache import prepared_board
from renderer.layout.board_layout import HEADER_HEIGHT
from renderer.primitives.palette import using_colours
from renderer.primitives.png import as_png
from renderer.scene import Scene
from renderer.widgets.header import draw_header
from renderer.widgets.legend import draw_legend, legend_height


def draw_map(scene: Scene) -> bytes:
    """A PNG, 1600 pixels on its longer side."""
    return as_png(compose(scene))


def compose(scene: Scene, most_sides: int = 0) -> Image.Image:
    """An animation's frames are all one size, so each leaves room for its longest legend."""
    with using_colours(scene.colours()):
        board = prepared_board(scene)
        width, height = board.layout.size
        above = width, HEADER_HEIGHT + height + board.layout.key_height
        legend = legend_height(most_sides or len(scene.sides), above)
        frame = board.draw(scene, HEADER_HEIGHT, legend)
        draw_header(frame, scene)
        draw_legend(frame, scene, legend)
    return frame
