"""The patterns that tell hatched land and fog from a plain colour."""

from PIL import Image, ImageDraw

from renderer.primitives.canvas import Corner, Size
from renderer.primitives.colours import INK, WHITE, mix
from renderer.styles import FOG, SideStyle

_PITCH = 14


def swatch(
    fill: SideStyle, size: Size, corner: Corner = (0, 0), dimmed: bool = False
) -> Image.Image:
    """A rectangle of one kind of land. Patterns line up between swatches, given their corners."""
    colour = mix(fill.colour, INK, 0.62) if dimmed else fill.colour
    image = Image.new("RGBA", size, colour)
    pen, (width, height) = ImageDraw.Draw(image), size
    if fill.hatched:
        for x in range(-(sum(corner) % _PITCH), width + height + _PITCH, _PITCH):
            pen.line((x + 4, -4, x - height - 4, height + 4), mix(colour, INK, 0.45), 4)
    elif fill is FOG:
        speck = mix(colour, WHITE, 0.15 if dimmed else 0.3)
        for y in range(-(corner[1] % _PITCH), height, _PITCH):
            for x in range(-(corner[0] % _PITCH), width, _PITCH):
                pen.rectangle((x, y, x + 1, y + 1), speck)
                pen.rectangle((x + 7, y + 7, x + 8, y + 8), speck)
    return image
