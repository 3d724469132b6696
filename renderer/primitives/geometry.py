"""Points, boxes and curves."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, dist, radians, sin
from typing import NamedTuple

from maps.art import Point

Path = Sequence[Point]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def around(cls, paths: Iterable[Path]) -> "Box":
        xs, ys = zip(*(point for path in paths for point in path), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Path:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        left, top, right, bottom = self
        if other.left >= right or other.right <= left or other.top >= bottom or other.bottom <= top:
            return 0
        across = min(right, other.right) - max(left, other.left)
        return across * (min(bottom, other.bottom) - max(top, other.top))

    def pixels(self, size: tuple[int, int]) -> tuple[int, int, int, int] | None:
        """The whole pixels that it covers in an image of this size, if any."""
        left, top = max(0, int(self.left)), max(0, int(self.top))
        right, bottom = min(size[0], int(self.right) + 1), min(size[1], int(self.bottom) + 1)
        return (left, top, right, bottom) if left < right and top < bottom else None


class View(NamedTuple):
    """A change of scale, and then a shift."""

    scale: float
    x: float = 0
    y: float = 0

    @classmethod
    def centred(cls, on: Point, scale: float, at: Point) -> "View":
        return cls(scale, at[0] - on[0] * scale, at[1] - on[1] * scale)

    @property
    def inverse(self) -> "View":
        return View(1 / self.scale, -self.x / self.scale, -self.y / self.scale)

    def point(self, point: Point) -> Point:
        return point[0] * self.scale + self.x, point[1] * self.scale + self.y

    def path(self, path: Path) -> list[Point]:
        scale, left, top = self
        return [(x * scale + left, y * scale + top) for x, y in path]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def heading(start: Point, end: Point) -> Point:
    length = dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1, 0)


def arc(centre: Point, across: float, down: float, start: float, end: float) -> list[Point]:
    """Part of an ellipse. Degrees run clockwise from the right."""
    steps = max(4, round(abs(end - start) / (6 if max(across, down) > 12 else 15)))
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(centre[0] + across * cos(angle), centre[1] + down * sin(angle)) for angle in angles]


def circle(centre: Point, radius: float) -> list[Point]:
    return arc(centre, radius, radius, 0, 360)


def rounded(box: Box, radius: float) -> list[Point]:
    radius = min(radius, box.width / 2, box.height / 2)
    return [
        point
        for corner, start in zip(box.grown(-radius).corners, (180, 270, 0, 90), strict=True)
        for point in arc(corner, radius, radius, start, start + 90)
    ]


def polygon(corners: str, *, mirrored: bool = False) -> list[Point]:
    """Read "x,y x,y", in hundredths. Of a mirrored shape, give only the right half."""
    pairs = (pair.split(",") for pair in corners.split())
    points = [(int(x) / 100, int(y) / 100) for x, y in pairs]
    return [*points, *((-x, y) for x, y in reversed(points) if mirrored)]


def star(points: int, inner: float) -> list[Point]:
    """Of radius 1 round the origin, with a point upwards."""
    spokes = ((radians(180 * n / points), inner if n % 2 else 1) for n in range(2 * points))
    return [(length * sin(angle), -length * cos(angle)) for angle, length in spokes]


def arrowhead(tip: Point, direction: Point, length: float, spread: float = 0.55) -> list[Point]:
    dx, dy = direction
    x, y = tip[0] - dx * length, tip[1] - dy * length
    wing = length * spread
    return [tip, (x - dy * wing, y + dx * wing), (x + dy * wing, y - dx * wing)]


def bowed(start: Point, end: Point, rise: float, steps: int = 32) -> list[Point]:
    """A curve whose middle stands this far to the traveller's left of the straight line."""
    dx, dy = heading(start, end)
    line = ((between(start, end, n / steps), n / steps) for n in range(steps + 1))
    lifted = ((point, 4 * rise * share * (1 - share)) for point, share in line)
    return [(x + dy * lift, y - dx * lift) for (x, y), lift in lifted]


def smoothed(path: Path) -> list[Point]:
    """A Catmull-Rom curve through the points."""
    if len(path) < 3:
        return list(path)
    padded = [complex(*point) for point in (path[0], *path, path[-1])]
    curve = []
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        for t in (step / 8 for step in range(8)):
            z = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
            curve.append((z.real, z.imag))
    return [*curve, path[-1]]


def length_of(path: Path) -> float:
    return sum(dist(start, end) for start, end in pairwise(path))


def evenly(path: Path, step: float) -> list[Point]:
    """Points about this far apart along the path, from its start to its end."""
    length = length_of(path)
    count = max(1, round(length / step))
    points, gap, walked = [path[0]], length / count, 0.0
    for start, end in pairwise(path):
        side = dist(start, end)
        while len(points) < count and len(points) * gap < walked + side:
            points.append(between(start, end, (len(points) * gap - walked) / side))
        walked += side
    return [*points, path[-1]]


def corners_cut(path: Path) -> list[Point]:
    """Two rounds of Chaikin's method. The ends stay where they are."""
    for _ in range(2):
        cuts = (between(*side, share) for side in pairwise(path) for share in (0.25, 0.75))
        path = [path[0], *cuts, path[-1]]
    return list(path)


def dashed(path: Path, dash: float, gap: float) -> list[list[Point]]:
    # Art comes from strangers too: a tiny dash on a long line must not take for ever.
    stretch = max(1, length_of(path) / (dash + gap) / 2000)
    dashes, drawing, left = [[path[0]]], True, dash * stretch
    for start, end in pairwise(path):
        while (length := dist(start, end)) > left:
            start = between(start, end, left / length)
            if drawing:
                dashes[-1].append(start)
            else:
                dashes.append([start])
            drawing = not drawing
            left = (dash if drawing else gap) * stretch
        left -= length
        if drawing:
            dashes[-1].append(end)
    return dashes
