"""The ground under a graph: a dim patch for each region, so that the badges stay the brightest."""

from math import dist

from PIL import Image, ImageDraw, ImageFilter

from renderer.layout.board_layout import Layout
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import RGB, mix
from renderer.primitives.geometry import Box, between

_TINT, _RINGS = 0.15, 24
_EDGE = [0] + [150] * 255


def draw_region_background(canvas: Canvas, layout: Layout, background: RGB) -> None:
    board, badges = layout.board, layout.badges
    spread = layout.badge_height * 1.2 + 24 * layout.zoom
    page = Box(0, 0, *layout.size).grown(spread)
    tints = {name: mix(background, ink, _TINT) for name, ink in layout.region_colours.items()}
    seeds = []
    for name, at in badges.items():
        region = board.region_of.get(name, "")
        tint = tints.get(region, background)
        seeds.append((at, tint))
        # Fill the gap to a neighbour of the same region, unless it is so far that others intervene.
        for other in board.neighbours[name][:8]:
            near = spread * 1.4 < dist(at, badges[other]) < spread * 4.5
            if near and board.region_of.get(other) == region:
                seeds.append((between(at, badges[other], 0.33), tint))
    seeds = [seed for seed in seeds if page.holds(seed[0])]

    # Ever smaller discs leave each pixel in the tint of the seed nearest to it.
    ground = Image.new("RGB", layout.size, background)
    pen, rings = ImageDraw.Draw(ground), min(_RINGS, 12_000 // max(1, len(seeds)) + 2)
    for ring in range(rings, rings // 6, -1):
        radius = spread * ring / rings
        for (x, y), tint in seeds:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), tint)
    canvas.image.paste(ground)
    edges = ground.filter(ImageFilter.FIND_EDGES).convert("L").point(_EDGE)
    canvas.image.paste(mix(background, (0, 0, 0), 0.8), (0, 0), edges)
