"""Words and name tags on the flat bands above and below the map."""

from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import INK, MUTED, RGB, WHITE, legible_on
from renderer.primitives.fonts import fitted, width_of
from renderer.primitives.geometry import Box, circle, rounded
from renderer.primitives.sprite import Sprite, cached_sprite
from renderer.styles import FOG, SideStyle
from renderer.widgets.icons import draw_icon, draw_symbol


def words(text: str, size: int, ink: RGB, paper: RGB, room: int = 1600) -> Sprite:
    """One line on a solid background, with the middle of its capitals halfway down."""
    # Kept by what fits, since the room changes with every roll of the dice.
    return _line(*fitted(text, size, room, least=0.6), int(size * 1.16), ink, paper)


@cached_sprite
def _line(text: str, size: float, height: int, ink: RGB, paper: RGB) -> Sprite:
    canvas = Canvas((int(width_of(text, size)) + 2, height), paper)
    canvas.write(canvas.box.centre, text, size, ink)
    return Sprite.of(canvas)


def draw_symbol_disc(canvas: Canvas, side: SideStyle, box: Box) -> None:
    """A side's symbol on a white disc, as it is on that side's badges."""
    radius = min(box.width, box.height) * 0.39
    canvas.fill([circle(box.centre, radius)], WHITE)
    draw_symbol(canvas, side, box.centre, radius * 0.62)


@cached_sprite
def symbol_disc(side: SideStyle, size: int) -> Sprite:
    """In the side's colour. Fog has no symbol, and gets a question mark."""
    canvas, middle = Canvas((size, size)), (size / 2, size / 2)
    canvas.fill([circle(middle, size / 2)], INK)
    canvas.fill([circle(middle, size * 0.46)], side.colour)
    if side is FOG:
        canvas.write(middle, "?", size * 0.8, MUTED)
    else:
        draw_icon(canvas, side.symbol, middle, size * 0.27, legible_on(side.colour), side.colour)
    return Sprite.of(canvas)


def name_tag(side: SideStyle, name: str, height: int, room: int) -> Sprite:
    """Only the symbol, if there is too little room for a name worth reading."""
    name, size = fitted(name, height * 0.76, room - height * 1.3)
    if not name or room <= height * 2.6:
        return _blank_tag(side, height)
    return _named_tag(side, name, size, height)


@cached_sprite
def _named_tag(side: SideStyle, name: str, size: float, height: int) -> Sprite:
    width = int(width_of(name, size) + height * 1.3)
    # Nearly every turn needs a new tag, and its round shapes take longer to draw than its name.
    canvas = Canvas((width, height), side.colour)
    canvas.write((height * 1.03, height / 2), name, size, legible_on(side.colour), align=0)
    tag = Sprite.of(canvas)
    wide = _blank_tag(side, height, 2).image
    tag.image.paste(wide.crop((0, 0, height, height)))
    corner = int(height * 0.25)
    tag.image.paste(wide.crop((2 * height - corner, 0, 2 * height, height)), (width - corner, 0))
    return tag


@cached_sprite
def _blank_tag(side: SideStyle, height: int, squares: int = 1) -> Sprite:
    canvas = Canvas((height * squares, height), INK)
    canvas.fill([rounded(canvas.box, height * 0.3)], side.colour)
    draw_symbol_disc(canvas, side, Box(0, 0, height, height))
    return Sprite.of(canvas)
