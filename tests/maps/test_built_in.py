import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from maps.catalogue import BUILT_IN, SUMMARIES, built_in
from maps.errors import MapError
from maps.loading import decode_map, encode_map


@pytest.mark.parametrize(
    ("name", "territories", "borders", "bonuses", "cards"),
    [
        ("classic", 42, 83, [5, 2, 5, 3, 7, 2], [14, 14, 14]),
        ("pub-crawl", 16, 16 * 15 // 2, [], [0, 0, 0]),
        ("middle-earth", 64, 101, [3, 7, 2, 4, 5, 4, 7, 2, 2], [22, 21, 21]),
        ("africa", 24, 44, [2, 3, 4, 2, 4], [8, 8, 8]),
        ("europe", 48, 87, [2, 4, 2, 4, 6, 3, 4, 6], [16, 16, 16]),
        ("usa", 48, 84, [3, 4, 3, 5, 3, 6, 4, 2], [16, 16, 16]),
    ],
)
def test_a_board_has_its_known_counts(name, territories, borders, bonuses, cards):
    board = built_in(name).board
    ways = {(here, there) for here in board.names for there in board.neighbours[here]}
    dealt = Counter(territory.card for territory in board.territories.values())

    assert len(board.names) == territories
    assert f"{territories} " in str(SUMMARIES[name])
    assert ways == {(there, here) for here, there in ways}
    assert len(ways) == 2 * borders
    assert [region.bonus for region in board.regions.values()] == bonuses
    assert len(board.region_of) == (territories if bonuses else 0)
    assert [dealt[symbol] for symbol in board.card_symbols] == cards


def test_middle_earth_has_its_features_and_a_path_that_can_be_walked():
    board = built_in("middle-earth").board
    features = [territory.features for territory in board.territories.values()]
    path = board.paths["fellowship"]

    assert Counter(name for found in features for name in found) == {
        "side": 32,
        "stronghold": 11,
        "site": 22,
        "port": 5,
        "die": 6,
    }
    assert sum(found.get("side") == "good" for found in features) == 16
    assert (path[0], path[-1], len(path)) == ("The Shire", "Mount Doom", 17)
    assert all(there in board.neighbours[here] for here, there in pairwise(path))


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_map_survives_being_stored(name):
    stored = decode_map(encode_map(built_in(name)))

    assert (stored.board, stored.art) == (built_in(name).board, built_in(name).art)


def test_only_listed_names_are_built_in():
    with pytest.raises(MapError, match="not a built-in map"):
        built_in("../boards/classic")


def test_the_built_in_maps_load_without_pillow():
    program = "import sys, maps.catalogue as c; c.built_in('classic'); exit('PIL' in sys.modules)"

    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path(__file__).parents[2])
