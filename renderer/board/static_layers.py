"""The parts of a board that never change: what lies under the owners' colours, and over them."""

from collections.abc import Sequence
from io import BytesIO
from math import dist

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from renderer.board.border_lines import draw_border_lines
from renderer.board.decoration import decorate
from renderer.layout.board_layout import Layout
from renderer.primitives.canvas import Canvas, Size, closed, coverage
from renderer.primitives.colours import INK, MUTED, RGB, SEA, WHITE, mix, parse
from renderer.primitives.geometry import Box, Path, View, arrowhead, between, heading

# Tables that turn a blur into flat bands, which pack far smaller than a gradient.
_HALO = [0] * 5 + [44] * 29 + [97] * 222
_BEVEL = [0] * 10 + [255] * 246
_FRINGE = [0] + [255] * 70 + [0] * 185
_TONES = [mix(SEA, MUTED, step / 20) for step in range(4)]

_TINT, _RINGS = 0.15, 24
_EDGE = [0] + [150] * 255


def backdrop(layout: Layout) -> Image.Image:
    art = layout.art
    canvas = Canvas(layout.size, parse(art.background)[:3], layout.shades)
    if layout.is_graph:
        _draw_region_background(canvas, layout, parse(art.background)[:3])
    else:
        if art.picture is not None:
            _draw_picture(canvas, layout, art.picture)
        _draw_halos(canvas, layout)
    decorate(canvas, art.under, art.motifs, layout.view)
    return canvas.image


def overlay(layout: Layout) -> Image.Image:
    canvas = Canvas(layout.size, shades=layout.shades)
    _draw_outlines(canvas, layout)
    decorate(canvas, layout.art.over, layout.art.motifs, layout.view)
    draw_border_lines(canvas, layout)
    for name in layout.in_view:
        if anchor := layout.art.plots[name].anchor:
            # A speech bubble's tail, which nobody takes for a lane.
            spot, badge = layout.view.point(anchor), layout.badges[name]
            length = max(1, dist(spot, badge))
            tail = arrowhead(spot, heading(badge, spot), length, layout.badge_height / 4 / length)
            canvas.fill([tail], INK, 1.5)
            canvas.fill([tail], WHITE, 0.3)
    return canvas.image


def _draw_picture(canvas: Canvas, layout: Layout, data: bytes) -> None:
    art, view = layout.art, layout.view
    whole = Box(*view.point((0, 0)), *view.point((art.width, art.height)))
    if (shown := whole.pixels(layout.size)) is None:
        return
    left, top, right, bottom = shown
    with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as picture:
        across, down = picture.width / whole.width, picture.height / whole.height
        source = (
            max(0, (left - whole.left) * across),
            max(0, (top - whole.top) * down),
            min(picture.width, (right - whole.left) * across),
            min(picture.height, (bottom - whole.top) * down),
        )
        size = right - left, bottom - top
        part = picture.convert("RGBA").resize(size, Image.Resampling.BICUBIC, source)
    if layout.has_shapes:
        part = _subdued(part, _offshore(layout).crop(shown))
    canvas.lay(part, (left, top))


def _offshore(layout: Layout) -> Image.Image:
    """A mask of what lies near the land, but not on it."""
    eighth, size = View(1 / 8), (layout.size[0] // 8 + 1, layout.size[1] // 8 + 1)
    land = _mask(size, [eighth.path(s) for shapes in layout.shapes.values() for s in shapes])
    return land.filter(ImageFilter.BoxBlur(5)).point(_FRINGE).resize(layout.size)


def _subdued(picture: Image.Image, offshore: Image.Image) -> Image.Image:
    """Behind filled land, a purple sea or an orange country would be taken for a player's."""
    grey = picture.convert("L").filter(ImageFilter.BoxBlur(1))
    counts = grey.histogram(offshore)
    # The commonest tone offshore is the sea, be it pale or dark. The rest stands out from it.
    sea = max(range(256), key=lambda level: sum(counts[max(0, level - 8) : level + 9]))
    tones = [_TONES[min(abs(level - sea) // 28, len(_TONES) - 1)] for level in range(256)]
    bands = [grey.point([tone[band] for tone in tones]) for band in range(3)]
    return Image.merge("RGBA", [*bands, picture.getchannel("A")])


def _land_by_region(layout: Layout) -> dict[str, list[Path]]:
    land = {
        region: [shape for name in about.territories for shape in layout.shapes.get(name, ())]
        for region, about in layout.board.regions.items()
    }
    return {region: shapes for region, shapes in land.items() if shapes}


def _draw_halos(canvas: Canvas, layout: Layout) -> None:
    colours, height = layout.region_colours, layout.badge_height
    land, spread = _land_by_region(layout), height / 4.6
    for region, shapes in land.items():
        if box := Box.around(shapes).grown(spread * 3).pixels(layout.size):
            # Blurred small and then enlarged, which is quicker and looks the same.
            size, third = (box[2] - box[0], box[3] - box[1]), View(1 / 3, -box[0] / 3, -box[1] / 3)
            mask = _mask((size[0] // 3 + 1, size[1] // 3 + 1), list(map(third.path, shapes)))
            mask = mask.filter(ImageFilter.GaussianBlur(spread / 3))
            mask = mask.resize(size, Image.Resampling.BILINEAR, (0, 0, size[0] / 3, size[1] / 3))
            canvas.image.paste(colours[region], box[:2], mask.point(_HALO))
    for region, shapes in land.items():
        canvas.stroke(closed(shapes), colours[region], height / 5.5)


def _draw_outlines(canvas: Canvas, layout: Layout) -> None:
    shapes = [shape for shapes in layout.shapes.values() for shape in shapes]
    if not shapes:
        return
    width = max(1.5, layout.badge_height / 18)
    lines = _mask(layout.size, [], closed(shapes), width)
    if not layout.is_crowded:
        bevel = lines.filter(ImageFilter.BoxBlur(width * 2.2)).point(_BEVEL)
        canvas.paint(ImageChops.multiply(bevel, _mask(layout.size, shapes)), (0, 0), (*INK, 38))
    canvas.paint(lines, (0, 0), INK)

    # A frontier is where the outlines of two regions run together.
    seen, frontier = Image.new("L", layout.size), Image.new("L", layout.size)
    for region in _land_by_region(layout).values():
        if covered := coverage(layout.size, (), closed(region), max(4, width * 1.7)):
            mask, (left, top) = covered
            box = left, top, left + mask.width, top + mask.height
            frontier.paste(255, box, ImageChops.darker(seen.crop(box), mask))
            seen.paste(255, box, mask)
    if drawn := frontier.getbbox():
        margin = Box(*drawn).grown(width * 2).pixels(layout.size) or drawn
        frontier = frontier.crop(margin)
        edge = frontier.filter(ImageFilter.BoxBlur(width * 0.7)).point(lambda v: min(255, v * 4))
        canvas.paint(edge, margin[:2], INK)
        canvas.paint(frontier, margin[:2], WHITE)


def _mask(
    size: Size, shapes: list[Path], lines: Sequence[Path] = (), width: float = 0
) -> Image.Image:
    mask = Image.new("L", size)
    if covered := coverage(size, shapes, lines, width):
        mask.paste(*covered)
    return mask


def _draw_region_background(canvas: Canvas, layout: Layout, background: RGB) -> None:
    """Under a graph: a dim patch for each region, so that the badges stay the brightest."""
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
