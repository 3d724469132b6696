from random import Random

import pytest
from PIL import Image, ImageDraw

from maps.importers.tracing import trace
from tests.maps.geometry import bounds


def blank():
    image = Image.new("L", (100, 80))
    return image, ImageDraw.Draw(image)


def test_islands_come_largest_first_and_stray_pixels_are_dropped():
    image, draw = blank()
    draw.rectangle((5, 5, 14, 14), 1)
    draw.rectangle((40, 40, 99, 79), 1)
    draw.point((30, 20), 1)

    mainland, island = trace(image)[1]

    assert bounds(mainland) == (39, 39, 100, 80)
    assert bounds(island) == (4, 4, 16, 16)


def test_an_enclave_lies_on_top_of_the_land_round_it():
    image, draw = blank()
    draw.ellipse((10, 5, 90, 75), 1)
    draw.ellipse((40, 30, 60, 50), 2)

    shapes = trace(image)

    assert [len(shapes[1]), len(shapes[2])] == [1, 1]
    assert bounds(shapes[2][0]) == pytest.approx((40, 30, 61, 51), abs=1)


def test_neighbours_share_their_border_exactly_though_a_line_parted_them():
    image, draw = blank()
    draw.rectangle((10, 10, 90, 70), 1)
    border = [(50, 10), (35, 30), (62, 48), (50, 70)]
    draw.polygon([*border, (90, 70), (90, 10)], 2)
    draw.line(border, 0)

    shapes = trace(image)
    west, east = ({point for point in shapes[n][0] if 12 < point[1] < 68} for n in (1, 2))

    assert len(west) >= 2
    assert west == east


def test_noise_is_not_traced():
    assert trace(Image.frombytes("L", (400, 400), Random(0).randbytes(400 * 400))) == {}
