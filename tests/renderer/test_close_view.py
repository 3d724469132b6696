"""What a player is deciding about can be read on a phone."""

from random import Random

import pytest
from PIL import Image

from maps.art import Art, Plot
from maps.catalogue import BUILT_IN, built_in
from renderer import Arrow, Holding, Side, draw_close_view, needs_close_view
from renderer.layout.close_layout import Windows
from renderer.primitives.colours import GOLD, SIDES
from renderer.primitives.geometry import Box
from tests.renderer.pictures import colours_in, cut, layout_of, opened, scene
from tests.renderer.test_any_map import grid, pair

PHONE = 400
WORLD = built_in("classic")


def close_view(game_map, whole, focus, offered=(), **fields):
    """The picture from its header down, so that the layout's positions are its pixels."""
    picture = opened(draw_close_view(scene(game_map, offered=offered, **fields), focus))
    layout = Windows(whole).layout(focus, offered)
    return picture.crop((0, round(48 * layout.scale), *picture.size)), layout


def height_on_a_phone(picture, label, dark):
    """The rows of pixels that a name's first line reaches into, once the picture is shrunk."""
    scale, box = PHONE / picture.width, label.box
    small = picture.resize((PHONE, round(picture.height * scale)), Image.Resampling.BOX)
    middle = box.top + label.size / 2
    # The first line alone, and not the edge of its plate.
    line = Box(box.left, middle - label.size * 0.48, box.right, middle + label.size * 0.45)
    letters = cut(small, Box(*(edge * scale for edge in line)))
    if dark:
        ink = letters.getchannel("R").point(lambda red: 255 * (red < 170))
    else:
        ink = letters.convert("L").point(lambda grey: 255 * (grey > 130))
    rows = "".join(map(str, ink.getprojection()[1]))
    return max(map(len, rows.split("0")))


def assert_names_can_be_read(game_map, whole, subjects):
    """Offered names are dark on gold. The rest are white, which is measured on dark land."""
    dark_land = dict.fromkeys(game_map.board.names, Holding("purple", 3))
    for subject in subjects:
        offered = game_map.board.neighbours[subject][:3]
        picture, layout = close_view(game_map, whole, [subject], offered, holdings=dark_land)
        assert {subject, *offered} & set(layout.in_view) <= set(layout.labels)
        assert subject in layout.labels
        for name, label in layout.labels.items():
            assert height_on_a_phone(picture, label, name in offered) >= 9, name


@pytest.mark.parametrize("board", [name for name in BUILT_IN if needs_close_view(built_in(name))])
def test_names_are_at_least_nine_pixels_high_on_a_phone(board):
    subjects = Random(board).sample(built_in(board).board.names, 4)
    assert_names_can_be_read(built_in(board), layout_of(board), subjects)


def test_only_what_is_offered_is_gold():
    picture, layout = close_view(WORLD, layout_of("classic"), ["Egypt"], ("Congo", "Middle East"))
    gold = {n for n, box in layout.label_boxes.items() if colours_in(picture, box)[GOLD] > 300}
    assert gold == {"Congo", "Middle East"}


def test_what_is_offered_far_away_is_listed_below_and_dotted_on_the_inset():
    def below(*offered):
        picture, layout = close_view(WORLD, layout_of("classic"), ["Peru"], offered)
        assert "Japan" not in layout.in_view
        inset, notes = Box(0, layout.size[1], 216, picture.height), Box(222, 0, *picture.size)
        return colours_in(picture, inset), colours_in(picture, notes._replace(top=inset.top))

    (inset, notes), (marked_inset, marked_notes) = below(), below("Japan")

    assert all(inset[colour] > 100 for colour in list(SIDES.values())[:6])
    assert inset[GOLD] == notes[GOLD] == 0
    assert marked_inset[GOLD] > 20 and marked_notes[GOLD] > 500


def test_the_subject_is_not_pushed_to_the_edge_by_what_else_is_offered():
    layout = Windows(layout_of("europe")).layout(["Hungary"], ["Burgundy", "Sardinia"])
    assert Box(0, 0, *layout.size).grown(-layout.size[0] / 6).holds(layout.badges["Hungary"])


def test_fog_gives_away_no_count():
    few, many = (
        draw_close_view(
            scene(
                WORLD, dict.fromkeys(("Peru", "Japan"), Holding(None, n, True)), offered=("Japan",)
            ),
            ["Peru"],
        )
        for n in (1, 500)
    )
    assert few == many


@pytest.mark.parametrize("size", [(400, 3000), (3000, 400), None])
def test_any_map_has_a_close_view(size):
    if size:
        plots = {"West": Plot((1, 1)), "East": Plot((size[0] - 1, size[1] - 1))}
    game_map = pair(Art(*size, plots)) if size else grid(8, 6)
    first, *_, last = game_map.board.names
    arrows = (Arrow(first, last, "red", "move"),)

    picture = opened(draw_close_view(scene(game_map, offered=(last, first), arrows=arrows)))

    assert picture.width >= 800
    assert colours_in(picture)[GOLD] > 2000


def test_a_side_that_holds_its_land_without_armies_is_not_shown_as_unknown():
    def drawn(**figures):
        side = Side("zombies", "Zombies", note="1 Horde", **figures)
        return draw_close_view(scene(WORLD, sides=(side,)), ["Peru"])

    assert drawn(territories=1) != drawn(territories=None)
