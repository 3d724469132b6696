"""Which pixels of a picture belong to which territory.

The answer is a picture in mode L, whose value n means the nth territory, and 0 none.
"""

from collections.abc import Sequence

from PIL import Image, ImageChops

from maps.art import Point

_MOST_AREAS = 255
_WHITE = 235
# A point can miss its area by a little, or land on a name.
_NEARBY = sorted(
    ((dx, dy) for dx in range(-4, 5) for dy in range(-4, 5)), key=lambda d: d[0] ** 2 + d[1] ** 2
)
# Less than this, and the white is a painted scene's dots or clouds, not its territories.
_LEAST_SHARE_FOUND = 0.8
_LEAST_SHARE_COVERED = 0.05
_MOST_RUNS = 200_000

# Pixels from one offset into the picture up to another, within one row.
Run = tuple[int, int]


def is_grey(image: Image.Image) -> bool:
    red, green, blue = image.split()
    return red.tobytes() == green.tobytes() == blue.tobytes()


def grey_areas(grey: Image.Image, numbers: Sequence[int]) -> Image.Image:
    """Domination's way: the blue channel is the country's number, and 255 is no country."""
    labels = {number: label for label, number in enumerate(numbers[:_MOST_AREAS], start=1)}
    return grey.getchannel("B").point([labels.get(value, 0) for value in range(255)] + [0])


def white_areas(picture: Image.Image, points: Sequence[Point]) -> Image.Image | None:
    """Conquest's way: the outlined white area round each point, if the picture is of that kind."""
    if len(points) > _MOST_AREAS:
        return None
    width, height = picture.size
    red, green, blue = picture.split()
    darkest = ImageChops.darker(ImageChops.darker(red, green), blue)
    white = darkest.point([int(value >= _WHITE) for value in range(256)]).tobytes()
    if white.count(b"\0\1") > _MOST_RUNS:
        return None

    unfilled = bytearray(white)
    labels = bytearray(len(white))
    found: dict[int, list[Run]] = {}
    for label, point in enumerate(points, start=1):
        seed = _white_near(point, white, width, height)
        if seed is None:
            continue
        if not unfilled[seed]:
            # Two points in one area: an outline leaks, and the area is neither's.
            _paint(labels, found.pop(labels[seed], []), 0)
            continue
        runs = _flood(unfilled, seed, width)
        if not _is_background(runs, width, height):
            found[label] = runs
            _paint(labels, runs, label)

    covered = 1 - labels.count(0) / len(labels)
    if len(found) < _LEAST_SHARE_FOUND * len(points) or covered < _LEAST_SHARE_COVERED:
        return None
    return Image.frombytes("L", picture.size, bytes(labels))


def _white_near(point: Point, white: bytes, width: int, height: int) -> int | None:
    for dx, dy in _NEARBY:
        x, y = int(point[0]) + dx, int(point[1]) + dy
        if 0 <= x < width and 0 <= y < height and white[y * width + x]:
            return y * width + x
    return None


def _flood(unfilled: bytearray, seed: int, width: int) -> list[Run]:
    """Clear the area round the seed, a run at a time: Pillow's fill goes pixel by pixel."""
    runs = []
    seeds = [seed]
    while seeds:
        seed = seeds.pop()
        if not unfilled[seed]:
            continue
        row = seed - seed % width
        start = max(unfilled.rfind(0, row, seed) + 1, row)
        end = unfilled.find(0, seed, row + width)
        end = row + width if end < 0 else end
        unfilled[start:end] = bytes(end - start)
        runs.append((start, end))
        for shift in (-width, width):
            at, stop = start + shift, end + shift
            while at >= 0 and (at := unfilled.find(1, at, stop)) >= 0:
                seeds.append(at)
                at = unfilled.find(0, at, stop)
    return runs


def _is_background(runs: list[Run], width: int, height: int) -> bool:
    return (
        min(runs)[0] < width
        and max(runs)[1] > width * (height - 1)
        and any(start % width == 0 for start, _ in runs)
        and any(end % width == 0 for _, end in runs)
    )


def _paint(labels: bytearray, runs: list[Run], label: int) -> None:
    for start, end in runs:
        labels[start:end] = bytes([label]) * (end - start)
