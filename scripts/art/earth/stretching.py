"""Two ways from the globe to the board. Each gives a function that moves an array of places."""

from collections.abc import Callable, Mapping

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely import Geometry

from scripts.art.earth.design import Mainland, Mass, Place

Stretch = Callable[[np.ndarray], np.ndarray]

# Areas are evened out on a grid of this many cells a side, of which the land spans half.
_CELLS = 384
_STEPS = 16
# In cells. Less would meet the areas sooner, and bend the coasts more.
_BLUR = 3


def pinned(mass: Mass) -> Stretch:
    """A thin-plate spline: the smoothest stretch that takes every pin to its spot."""
    pins, spots = np.array(list(mass.pins), float), np.array(list(mass.pins.values()), float)

    def terms(places: np.ndarray) -> np.ndarray:
        squares = ((places[:, None] - pins) ** 2).sum(axis=2)
        return np.hstack([squares * np.log(squares + 1e-9), np.ones((len(places), 1)), places])

    rows = terms(pins)
    system = np.vstack([rows, np.hstack([rows[:, -3:].T, np.zeros((3, 3))])])
    weights = np.linalg.solve(system, np.vstack([spots, np.zeros((3, 2))]))
    # Not `@`, which can round a ring's first and last point differently, and so leave it open.
    return lambda places: np.einsum("ij,jk->ik", terms(places), weights)


def evened(mainland: Mainland, claimed: Mapping[str, Geometry]) -> Stretch:
    """A cartogram: land flows, a little at a time, out of the territories that are too large."""
    lands = np.array([land.simplify(0.05).segmentize(0.5) for land in claimed.values()])
    steps: list[Stretch] = []

    def take(step: Stretch) -> np.ndarray:
        steps.append(step)
        return shapely.transform(lands, step)

    lands = take(lambda places: _projected(places, mainland.centre))
    left, top, right, bottom = shapely.total_bounds(lands)
    cell = max(right - left, bottom - top) / (_CELLS / 2)
    lands = take(lambda points: (points - (left, top)) / cell + _CELLS / 4)

    room = [mainland.room.get(name, 1) for name in claimed]
    wanted = shapely.area(lands) ** (1 - mainland.evenness) * room
    wanted *= shapely.area(lands).sum() / wanted.sum()
    for _ in range(_STEPS):
        lands = take(_flow(lands, 0.3 * np.log(wanted / shapely.area(lands))))

    bounds, frame = shapely.total_bounds(lands), np.array(mainland.frame)
    scale = (frame[2:] - frame[:2]) / (bounds[2:] - bounds[:2])
    steps.append(lambda points: (points - bounds[:2]) * scale + frame[:2])

    def stretch(points: np.ndarray) -> np.ndarray:
        for step in steps:
            points = step(points)
        return points

    return stretch


def _projected(places: np.ndarray, centre: Place) -> np.ndarray:
    """Lambert's azimuthal equal-area projection, with y running down."""
    east, north = np.radians(places - (centre[0], 0)).T
    sin, cos = np.sin(np.radians(centre[1])), np.cos(np.radians(centre[1]))
    ahead = np.cos(north) * np.cos(east)
    scale = np.sqrt(2 / (1 + sin * np.sin(north) + cos * ahead))
    across, down = np.cos(north) * np.sin(east), sin * ahead - cos * np.sin(north)
    return np.column_stack([across * scale, down * scale])


def _flow(lands: np.ndarray, growth: np.ndarray) -> Stretch:
    """The movement without any swirl whose divergence on each land is its growth."""
    image = Image.new("F", (_CELLS, _CELLS))
    for land, rate in zip(lands, growth, strict=True):
        for part in shapely.get_parts(land):
            ImageDraw.Draw(image).polygon(list(part.exterior.coords), float(rate))
    down, across = np.meshgrid(*[2 * np.pi * np.fft.fftfreq(_CELLS)] * 2, indexing="ij")
    squares = across**2 + down**2
    potential = np.fft.fft2(image) * np.exp(-squares * _BLUR**2 / 2) / -(squares + 1e-12)
    moves = np.dstack([np.fft.ifft2(potential * 1j * wave).real for wave in (across, down)])

    def step(points: np.ndarray) -> np.ndarray:
        cells, within = np.divmod(np.clip(points - 0.5, 0, _CELLS - 2), 1)
        (x, y), (right, low) = cells.astype(int).T, within.T[:, :, None]
        above = moves[y, x] * (1 - right) + moves[y, x + 1] * right
        below = moves[y + 1, x] * (1 - right) + moves[y + 1, x + 1] * right
        return points + above * (1 - low) + below * low

    return step


def rippled(points: np.ndarray, strength: float) -> np.ndarray:
    """Shake the whole board a little, so that borders cut with a ruler wander like real ones."""
    x, y = points.T
    across = 1.6 * np.sin(y / 9 + x / 31) + 0.8 * np.sin(y / 3.7 + x / 13)
    down = 1.3 * np.sin(x / 11 + y / 29) + 0.7 * np.sin(x / 4.3 + y / 17)
    return points + strength * np.column_stack([across, down])
