"""A region's name, bonus and holder."""

from renderer.layout.board_layout import BonusLabel
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import INK, RGB, SEA, WHITE, legible_on
from renderer.primitives.fonts import fitted
from renderer.primitives.geometry import Box, circle, rounded
from renderer.styles import SideStyle
from renderer.widgets.badges import draw_plate
from renderer.widgets.icons import draw_symbol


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
