"""Maps that come with less art than the built-in ones, or with other art."""

from io import BytesIO
from math import dist

import pytest
from PIL import Image

from maps.art import Art, Ellipse, Line, Plot, Polygon, Stamp, Text
from maps.board import Board, Region, Territory
from maps.game_map import GameMap
from renderer import CardFace, Holding, draw_close_up, draw_hand, draw_map
from renderer.layout.board_layout import whole_map
from renderer.pictures.close_up import close_up_layout
from renderer.primitives.colours import SIDES, WHITE
from renderer.primitives.geometry import Box
from tests.renderer.pictures import PLAYERS, board_picture, changed_part, colours_in, opened, scene

PAIR = {"West": Plot((200, 100)), "East": Plot((600, 100))}
PINK = (250, 120, 200)


def pair(art, west=("East",), east=("West",)):
    return GameMap(1, Board("Pair", {"West": Territory(west), "East": Territory(east)}), art)


def grid(across, down):
    def beside(x, y):
        steps = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        return tuple(f"Plot {a}/{b}" for a, b in steps if 0 <= a < across and 0 <= b < down)

    lands = {f"Plot {x}/{y}": Territory(beside(x, y)) for x in range(across) for y in range(down)}
    columns = {f"Column {x}": [f"Plot {x}/{y}" for y in range(down)] for x in range(across)}
    regions = {name: Region(2, tuple(plots)) for name, plots in columns.items()}
    return GameMap(1, Board("Grid", lands, regions))


def square(x, y, side):
    return tuple(Box.at((x, y), side, side).corners)


@pytest.mark.parametrize("size", [(4, 3), (40, 25)])
def test_a_map_without_art_is_laid_out_with_every_badge_in_its_owners_colour(size):
    game_map = grid(*size)
    drawn, layout = scene(game_map), whole_map(game_map)

    picture = board_picture(drawn)

    for name, holding in drawn.holdings.items():
        colours = colours_in(picture, layout.badge_box(name, 1.4))
        assert max(SIDES, key=lambda side: colours[SIDES[side]]) == holding.side, name


def test_a_map_too_crowded_for_names_has_its_regions_names_and_its_territories_numbers():
    board = grid(6, 25).board
    plots = {
        name: Plot((100 + n // 25 * 250, 40 + n % 25 * 50)) for n, name in enumerate(board.names)
    }

    layout = whole_map(GameMap(1, board, Art(1600, 1300, plots, badge_height=13)))

    badges = [layout.badge_box(name, 1.9) for name in board.names]
    assert min(badge.height for badge in badges) > 20
    assert layout.labels["Plot 0/0"].text == "t1"
    assert set(layout.region_names) == set(board.regions)
    for region, label in layout.region_names.items():
        nearest = min(board.names, key=lambda name: dist(layout.badges[name], label.at))
        assert board.region_of[nearest] == region
        assert not any(map(label.box.overlap, badges))


def test_a_graphs_regions_are_dimmer_than_any_owner():
    game_map = grid(4, 3)

    picture = board_picture(scene(game_map))

    box = whole_map(game_map).badge_box("Plot 1/1", 1.5).grown(10)
    ground = [
        shade for shade, n in colours_in(picture, box).most_common(2) if shade not in SIDES.values()
    ]
    assert max(ground[0]) < 100


def test_a_close_up_of_a_crowded_map_has_readable_badges_and_names():
    game_map = grid(40, 25)

    layout = close_up_layout(whole_map(game_map), ["Plot 20/12"])

    assert layout.badge_height >= 40
    assert {"Plot 20/12", *layout.bordering} <= set(layout.labels)


@pytest.mark.parametrize("size", [(100, 80), (8000, 4000), (400, 3000), (3000, 400)])
def test_art_of_any_size_is_scaled_to_1600_pixels(size):
    width, height = size
    plots = {"West": Plot((width / 4, height / 4)), "East": Plot((width * 0.75, height * 0.75))}

    assert (
        max(opened(draw_map(scene(pair(Art(width, height, plots)), sides=PLAYERS[:6]))).size)
        == 1600
    )


def test_a_one_way_border_has_its_arrowhead_at_the_end_that_it_leads_to():
    def drawn(**borders):
        return board_picture(scene(pair(Art(800, 200, PAIR), **borders)))

    def weight(picture, x):
        colours = colours_in(picture, Box.at((x, 200), 60, 80))
        return colours.total() - colours.most_common(1)[0][1]

    eastward, westward = drawn(east=()), drawn(west=())

    assert weight(eastward, 1125) > weight(eastward, 475) + 100
    assert weight(westward, 475) > weight(westward, 1125) + 100


def test_a_maps_own_picture_shows_under_its_badges_and_in_close_ups():
    file = BytesIO()
    Image.new("RGB", (800, 200), PINK).save(file, "PNG")
    drawn = scene(pair(Art(800, 200, PAIR, picture=file.getvalue())))

    for picture in (board_picture(drawn), opened(draw_close_up(drawn, ["West"]))):
        assert colours_in(picture).most_common(1)[0][0] == PINK


def test_an_enclave_is_drawn_over_the_land_round_it():
    plots = {
        "West": Plot((400, 200), (square(400, 200, 120),)),
        "East": Plot((260, 60), (square(400, 200, 380),)),
    }

    picture = board_picture(scene(pair(Art(800, 400, plots))))

    assert picture.getpixel((800, 320)) == SIDES["red"]
    assert picture.getpixel((800, 200)) == SIDES["blue"]


def test_a_badge_outside_its_land_points_to_it():
    def drawn(anchor):
        plots = {**PAIR, "West": Plot((200, 100), (square(300, 100, 30),), anchor=anchor)}
        return board_picture(scene(pair(Art(800, 200, plots))))

    assert changed_part(drawn(None), drawn((300, 100))).holds((600, 200))
    assert drawn((300, 100)).getpixel((520, 200)) == WHITE


@pytest.mark.parametrize(
    "figure",
    [
        Polygon(square(400, 40, 30), "#fa78c8"),
        Line(((380, 40), (400, 45), (420, 40)), "#fa78c8", 8, dash=(10, 10), smooth=True),
        Ellipse((400, 40), (20, 12), outline="#fa78c8", width=5),
        Text((400, 40), "Sea", 30, "#fa78c8", "#000000", angle=20),
        Stamp("dot", ((400, 40),), scale=2),
    ],
    ids=lambda figure: type(figure).__name__,
)
def test_a_decoration_is_drawn_where_and_in_the_colour_that_the_art_says(figure):
    art = Art(800, 200, PAIR, over=(figure,), motifs={"dot": (Ellipse((0, 0), (8, 8), "#fa78c8"),)})

    picture = board_picture(scene(pair(art)))

    assert colours_in(picture)[PINK] == colours_in(picture, Box.at((800, 80), 120, 90))[PINK] > 400


def test_an_empty_territory_without_land_still_has_a_place():
    game_map = pair(Art(800, 200, PAIR))

    picture = board_picture(scene(game_map, {"West": Holding(None)}))

    assert sum(picture.getpixel((400, 200))) > 650


def test_a_card_of_a_territory_without_a_shape_is_still_marked_as_owned():
    hand = draw_hand(pair(None), [CardFace("West", "cavalry", owned=True)], "green")

    assert colours_in(opened(hand))[SIDES["green"]] > 10_000
