"""The borders in Middle-earth's picture are the borders in its rules."""

from collections import defaultdict
from itertools import combinations
from math import dist

import pytest
from PIL import Image, ImageChops, ImageDraw

from maps.art import Ellipse, Line, Stamp
from maps.catalogue import built_in
from scripts.art.middle_earth_motifs import RIVER, ROCK
from tests.maps.geometry import owners

BOARD = built_in("middle-earth").board
ART = built_in("middle-earth").art.with_layers(["middle-earth"])
NAMES = (None, *ART.plots)
BORDERS = {frozenset((here, there)) for here in BOARD.names for there in BOARD.neighbours[here]}
LANES = {frozenset(lane.ends) for lane in ART.lanes}
# In pixels: wide enough to be seen on a phone.
PLAIN_GAP = 40


def stamped(motif):
    stamps = [stamp for stamp in ART.over if isinstance(stamp, Stamp)]
    return [at for stamp in stamps if stamp.motif.startswith(motif) for at in stamp.at]


def painted(colour):
    image = Image.new("1", (ART.width, ART.height))
    pen = ImageDraw.Draw(image)
    for line in ART.over:
        if isinstance(line, Line) and line.colour == colour:
            pen.line(line.points, 1, round(line.width))
            for point in line.points:
                pen.circle(point, line.width / 2, 1)
    return image


@pytest.fixture(scope="module")
def lands():
    return owners(ART)


@pytest.fixture(scope="module")
def frontiers(lands):
    """The pixels along which each pair of territories touches."""
    found = defaultdict(set)
    for dx, dy in ((1, 0), (0, 1)):
        beside = lands.crop((dx, dy, ART.width + dx, ART.height + dy))
        differs = ImageChops.difference(lands, beside).point(bool).tobytes()
        at = -1
        while (at := differs.find(1, at + 1)) >= 0:
            point = at % ART.width, at // ART.width
            pair = frozenset(NAMES[image.getpixel(point)] for image in (lands, beside))
            if None not in pair:
                found[pair].add(point)
    return found


@pytest.fixture(scope="module")
def open_ground(frontiers):
    barriers = ImageChops.logical_or(painted(RIVER), painted(ROCK))
    return {
        pair: [point for point in points if not barriers.getpixel(point)]
        for pair, points in frontiers.items()
    }


@pytest.fixture(scope="module")
def bridged(frontiers):
    return {
        pair
        for bridge in stamped("bridge")
        for pair, points in frontiers.items()
        if any(dist(bridge, point) < 3 for point in points)
    }


def test_open_ground_bridges_and_lanes_are_exactly_the_borders(open_ground, bridged):
    by_land = {pair for pair, points in open_ground.items() if points}

    assert (len(by_land), len(bridged), len(LANES)) == (78, 18, 5)
    assert by_land | bridged | LANES == BORDERS


def test_no_way_across_open_ground_is_too_narrow_to_see(open_ground):
    narrow = {pair for pair, points in open_ground.items() if 0 < len(points) < PLAIN_GAP}

    assert narrow == set()


def test_every_bridge_is_over_a_river():
    rivers = painted(RIVER)

    assert all(rivers.getpixel(bridge) for bridge in stamped("bridge"))


def test_each_lane_runs_over_the_sea_from_one_shore_to_the_other(lands):
    for lane in ART.lanes:
        [(first, *middle, last)] = lane.strokes
        for name, shore in zip(lane.ends, (first, last), strict=True):
            assert min(dist(shore, point) for point in ART.plots[name].shapes[0]) < 4
        assert not any(map(lands.getpixel, middle))


@pytest.mark.parametrize("feature", ["stronghold", "site", "port", "die"])
def test_each_feature_is_marked_in_its_own_territory(lands, feature):
    marked = [NAMES[lands.getpixel(at)] for at in stamped(feature)]

    assert marked == [name for name in BOARD.names if feature in BOARD.territories[name].features]


def test_the_footsteps_follow_the_fellowships_path(lands):
    steps = [figure.centre for figure in ART.over if isinstance(figure, Ellipse)]
    walked = [NAMES[lands.getpixel(at)] for at in steps]

    assert tuple(dict.fromkeys(walked)) == BOARD.paths["fellowship"]


def test_no_bridge_or_mark_is_hidden_by_another_or_by_the_widest_badge():
    marks = [
        at for motif in ("bridge", "stronghold", "site", "port", "die") for at in stamped(motif)
    ]
    across, down = ART.badge_height * 2.25 / 2 + 8, ART.badge_height / 2 + 8

    assert min(dist(*pair) for pair in combinations(marks, 2)) > 24
    for name, plot in ART.plots.items():
        x, y = plot.badge
        assert not [at for at in marks if abs(at[0] - x) < across and abs(at[1] - y) < down], name
