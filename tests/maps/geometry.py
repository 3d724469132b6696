"""Reading a map's shapes back as pixels."""

from PIL import Image, ImageDraw


def owners(art):
    """A picture in which each pixel is the number of the territory that it lies in, or 0."""
    image = Image.new("L", (art.width, art.height))
    for number, plot in enumerate(art.plots.values(), start=1):
        for shape in plot.shapes:
            ImageDraw.Draw(image).polygon(shape, number)
    return image


def bounds(shape):
    xs, ys = zip(*shape, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
