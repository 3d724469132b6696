"""What must hold on every built-in board."""

from io import BytesIO
from itertools import combinations, groupby
from math import dist

import pytest
from PIL import Image

from maps.catalogue import BUILT_IN, built_in
from renderer import Holding, draw_map
from renderer.layout.arrow_paths import ArrowPathFinder
from renderer.primitives.colours import INK, SIDES, WHITE
from renderer.primitives.geometry import Box, between
from tests.renderer.pictures import (
    ALL_FILLS,
    PLAYERS,
    board_picture,
    changed_part,
    colours_in,
    colours_on_land,
    cut,
    layout_of,
    scene,
    territory_at,
)

pytestmark = pytest.mark.parametrize("board", BUILT_IN)


def commonest_fill(colours):
    return max(ALL_FILLS, key=lambda fill: colours[ALL_FILLS[fill]])


def test_a_frame_is_a_small_palette_png_with_1600_pixels_on_its_longer_side(board):
    png = draw_map(scene(built_in(board), sides=PLAYERS[:6], armies=27))

    picture = Image.open(BytesIO(png))
    assert (picture.format, picture.mode, max(picture.size)) == ("PNG", "P", 1600)
    assert len(png) <= 300_000


@pytest.mark.parametrize(("armies", "shift"), [(1, 0), (8888, 3)])
@pytest.mark.slow
def test_every_territory_has_its_owners_colour(board, armies, shift):
    drawn = scene(built_in(board), armies=armies, shift=shift)

    picture = board_picture(drawn)

    for name, holding in drawn.holdings.items():
        colours = colours_on_land(picture, layout_of(board), name)
        assert commonest_fill(colours) == holding.side, name
        # Six pixels square on a phone.
        assert colours[SIDES[holding.side]] > 24 * 24, name


def test_zombie_neutral_empty_and_fogged_land_each_look_their_own(board):
    game_map = built_in(board)
    kinds = {
        "zombies": Holding("zombies", 2),
        "neutral": Holding("neutral", 2),
        "empty": Holding(None),
        "fog": Holding(None, hidden=True),
    }
    places = dict(zip(game_map.board.names, kinds, strict=False))

    picture = board_picture(scene(game_map, {name: kinds[kind] for name, kind in places.items()}))

    for name, kind in places.items():
        assert commonest_fill(colours_on_land(picture, layout_of(board), name)) == kind


def test_every_badge_sits_in_or_points_to_its_own_territory(board):
    layout = layout_of(board)
    for name, plot in layout.art.plots.items():
        assert territory_at(board, layout.view.point(plot.anchor or plot.badge)) == name


@pytest.mark.parametrize(("armies", "least_height"), [(8, 27), (888, 25), (8888, 19)])
@pytest.mark.slow
def test_every_badge_shows_its_owners_symbol_and_all_of_its_digits(board, armies, least_height):
    layout, drawn = layout_of(board), scene(built_in(board), armies=armies)

    picture = board_picture(drawn)

    for name, holding in drawn.holdings.items():
        box = layout.badge_box(name, 1.5 if armies < 10 else 2.25)
        symbol_ends = box.left + box.height * 0.76
        colours = colours_in(picture, Box(box.left + 5, box.top + 5, symbol_ends, box.bottom - 5))
        assert colours[WHITE if armies < 10 else INK] > 50 and colours[SIDES[holding.side]] > 50
        edge = box.height / 8
        inside = Box(symbol_ends, box.top + edge, box.right - edge, box.bottom - edge)
        digits = cut(picture, inside).convert("L")
        ink = digits.point(lambda grey: 255 * (grey < 60 if armies < 10 else grey > 200))
        # Across the middle, and down the left half, to miss the badge's rounded corners.
        columns, _ = ink.crop((0, 10, ink.width, ink.height - 10)).getprojection()
        _, rows = ink.crop((0, 0, ink.width // 2, ink.height)).getprojection()
        assert sum(inked for inked, _ in groupby(columns)) == len(str(armies)), name
        assert sum(rows) >= least_height, name


def test_a_count_of_any_size_stays_within_the_room_kept_for_its_badge(board):
    game_map, layout = built_in(board), layout_of(board)
    name = game_map.board.names[5]
    small = board_picture(scene(game_map, {name: Holding("red", 1)}))

    for armies in (999, 99_999, 1_234_567, 10**30):
        changed = changed_part(
            small, board_picture(scene(game_map, {name: Holding("red", armies)}))
        )
        room = layout.badge_box(name).grown(1.5)
        # A big stack's pile rises above it.
        assert all(map(room._replace(top=room.top - room.height / 2).holds, changed.corners))


def test_no_name_badge_or_bonus_label_overlaps_another_or_leaves_the_picture(board):
    layout = layout_of(board)
    boxes = {f"{name}'s badge": layout.badge_box(name) for name in layout.board.names}
    boxes |= {f"{name}'s name": layout.label_boxes[name] for name in layout.board.names}
    boxes |= {
        f"{name}'s bonus label": layout.bonus_labels[name].box for name in layout.board.regions
    }
    page = Box(0, 0, layout.size[0], layout.size[1] + layout.key_height)

    assert [(a, b) for a, b in combinations(boxes, 2) if boxes[a].overlap(boxes[b])] == []
    assert [name for name, box in boxes.items() if not all(map(page.holds, box.corners))] == []


def test_an_arrow_over_any_border_has_its_head_in_the_open(board):
    layout = layout_of(board)
    finder = ArrowPathFinder(layout)
    boxes = [*layout.label_boxes.values(), *(layout.badge_box(n, 1.92) for n in layout.badges)]

    for origin, targets in layout.board.neighbours.items():
        for target in targets:
            *_, before, _, tip = finder.find(origin, target, layout.badge_box(target, 1.92))[-1]
            head = between(tip, before, layout.badge_height * 0.45 / dist(tip, before))
            assert not any(box.holds(head) for box in boxes), (origin, target)


def test_no_name_sits_on_another_territory(board):
    for name, label in layout_of(board).labels.items():
        assert territory_at(board, label.at) in (name, None)
