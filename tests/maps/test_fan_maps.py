"""Real maps made by players. They are other people's work, so they live outside the project."""

import csv
import io
from pathlib import Path

import pytest
from PIL import Image

from maps.loading import load_map
from renderer import COLOURS, Holding, Scene, Side, draw_map
from renderer.layout.board_layout import whole_map
from renderer.primitives.colours import SIDES
from tests.renderer.test_close_view import assert_names_can_be_read
from tests.renderer.test_derived_borders import assert_borders_are_true

FOLDER = Path(__file__).parents[3] / "shared" / "map-files"
WITH_PICTURES = ("risk.map", "google.map", "South America.map")
HARD_TO_DRAW = ("canada", "europass", "lotr", "tube")

if not FOLDER.is_dir():
    pytest.skip("the collection of fan maps is not here", allow_module_level=True)

with (FOLDER / "SOURCES.tsv").open(encoding="utf-8") as table:
    ROWS = {row["file"]: row for row in csv.DictReader(table, delimiter="\t") if row["territories"]}


@pytest.mark.parametrize("file", ROWS)
def test_a_fan_map_loads_with_its_known_counts(file):
    game_map = load_map(str(FOLDER / file))
    board = game_map.board

    assert len(board.names) == int(ROWS[file]["territories"])
    assert len(board.regions) == int(ROWS[file]["regions"])
    assert sum(map(len, board.neighbours.values())) == int(ROWS[file]["directed_borders"])
    traced = {bool(plot.shapes) for plot in game_map.art.plots.values()}
    assert traced == {file.endswith(WITH_PICTURES)}


@pytest.mark.parametrize("file", ROWS)
def test_a_fan_map_can_be_drawn(file):
    game_map = load_map(str(FOLDER / file))
    holdings = {name: Holding(COLOURS[n % 6], n) for name, n in game_map.board.numbers.items()}
    sides = tuple(Side(colour, colour.title()) for colour in COLOURS[:6])

    picture = Image.open(io.BytesIO(draw_map(Scene(game_map, "Round 1", "", sides, holdings))))

    assert max(picture.size) == 1600
    assert {SIDES[colour] for colour in COLOURS[:6]} <= {
        c for _, c in picture.convert("RGB").getcolors()
    }


@pytest.mark.parametrize(
    "file",
    [
        *(f for f in ROWS if f.endswith(WITH_PICTURES)),
        *(f"hard-to-draw/{n}.map" for n in HARD_TO_DRAW),
    ],
)
def test_a_fan_map_with_shapes_has_true_borders_and_can_be_read(file):
    game_map = load_map(str(FOLDER / file))

    layout = whole_map(game_map)

    assert_borders_are_true(layout)
    assert set(layout.labels) == set(game_map.board.names)
    assert set(layout.region_names) == set(game_map.board.regions)
    assert layout.badge_height * 400 / layout.size[0] >= 8
    assert_names_can_be_read(game_map, layout, game_map.board.names[5:6])
