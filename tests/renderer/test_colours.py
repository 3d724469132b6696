"""The owners' colours stay apart for people who see colour differently."""

from itertools import combinations
from math import dist

import pytest

from renderer import COLOURS
from renderer.primitives.colours import SEA
from tests.renderer.pictures import ALL_FILLS

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB, to three places.
VISION = {
    "ordinary": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
# To XYZ, as shares of daylight white.
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def as_seen(colour, vision):
    """In CIELAB, where two colours about 2 apart can just be told from each other."""
    linear = [c / 3294.6 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    xyz = times(TO_XYZ, times(VISION[vision], linear))
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("vision", VISION)
def test_every_kind_of_land_and_the_sea_stay_apart(vision):
    seen = {name: as_seen(colour, vision) for name, colour in {**ALL_FILLS, "sea": SEA}.items()}

    assert [(a, b) for a, b in combinations(seen, 2) if dist(seen[a], seen[b]) < 15] == []


def test_the_simulation_does_confuse_an_ordinary_red_and_green():
    red, green = (200, 60, 40), (110, 130, 30)

    assert dist(as_seen(red, "ordinary"), as_seen(green, "ordinary")) > 60
    assert dist(as_seen(red, "deuteranopia"), as_seen(green, "deuteranopia")) < 15


@pytest.mark.parametrize("vision", VISION)
def test_players_stay_further_apart_and_so_do_pink_and_brown_from_everything(vision):
    seen = {name: as_seen(colour, vision) for name, colour in {**ALL_FILLS, "sea": SEA}.items()}
    pairs = [p for p in combinations(seen, 2) if {*p} <= {*COLOURS} or {*p} & {"pink", "brown"}]

    assert [(a, b) for a, b in pairs if dist(seen[a], seen[b]) < 21] == []
