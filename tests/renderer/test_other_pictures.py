"""Close-ups, hands, the time-lapse and the chart."""

from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from maps.catalogue import BUILT_IN, built_in
from renderer import (
    Arrow,
    CardFace,
    Holding,
    Series,
    draw_chart,
    draw_close_up,
    draw_hand,
    draw_map,
    draw_timelapse,
)
from renderer.pictures import timelapse
from renderer.pictures.close_up import close_up_layout
from renderer.primitives.colours import GOLD, LIME, SIDES, WHITE
from renderer.primitives.geometry import Box
from tests.renderer.pictures import (
    ALL_SIDES,
    PLAYERS,
    below_header,
    changed_part,
    colours_in,
    colours_on_land,
    layout_of,
    opened,
    scene,
)

WORLD = built_in("classic")


@pytest.mark.parametrize("board", BUILT_IN)
@pytest.mark.slow_after_first_case
def test_a_close_up_shows_its_territory_larger_in_its_owners_colour(board):
    game_map = built_in(board)
    name = game_map.board.names[9]
    drawn = scene(game_map, {name: Holding("purple", 4)})

    close = below_header(draw_close_up(drawn, [name]))

    near = colours_on_land(close, close_up_layout(layout_of(board), [name]), name)
    far = colours_on_land(below_header(draw_map(drawn)), layout_of(board), name)
    assert near[SIDES["purple"]] > 1.7 * far[SIDES["purple"]]


@pytest.mark.parametrize("board", BUILT_IN)
def test_every_territory_and_region_fits_its_own_close_up(board):
    whole = layout_of(board)
    focuses = [(name,) for name in whole.board.names]
    for focus in (*focuses, *(region.territories for region in whole.board.regions.values())):
        assert set(focus) <= set(close_up_layout(whole, focus).in_view)


def test_a_close_up_numbers_neighbours_in_gold_and_dims_all_other_land():
    drawn, layout = scene(WORLD), close_up_layout(layout_of("classic"), ["Ukraine"])

    picture = below_header(draw_close_up(drawn, ["Ukraine"]))

    neighbours = set(WORLD.board.neighbours["Ukraine"])
    assert neighbours < set(layout.in_view)
    for name in set(layout.in_view) - {"Ukraine"}:
        bright = colours_on_land(picture, layout, name)[SIDES[drawn.holdings[name].side]]
        assert (bright > 2000) == (name in neighbours), name
    for name in neighbours:
        assert colours_in(picture, layout.badge_box(name).grown(50))[GOLD] > 500, name


def test_a_close_up_of_alaska_tells_who_holds_kamchatka():
    blue, green = (
        opened(draw_close_up(scene(WORLD, {"Kamchatka": Holding(side, 30)}), ["Alaska"]))
        for side in ("blue", "green")
    )

    assert colours_in(green, changed_part(blue, green))[SIDES["green"]] > 1000


def test_an_arrow_that_leaves_a_close_up_stops_at_its_edge():
    arrows = (Arrow("Egypt", "Scandinavia", "zombies", "attack"),)

    picture = opened(draw_close_up(scene(WORLD, arrows=arrows), ["South Africa", "Egypt"]))

    assert colours_in(picture, Box(0, 0, 1600, 84))[LIME] == 0 < colours_in(picture)[LIME]


def test_a_hand_marks_sets_in_gold_and_owned_land_in_the_players_colour():
    cards = [
        CardFace("China", "infantry", in_set=True),
        CardFace("Brazil", "cavalry", owned=True),
        CardFace(None, None),
    ]

    picture = opened(draw_hand(WORLD, cards, "blue"))

    third = picture.width / 3
    places = [colours_in(picture, Box(n * third, 0, (n + 1) * third, 476)) for n in range(3)]
    assert [colours[GOLD] > 5000 for colours in places] == [True, False, False]
    assert [colours[SIDES["blue"]] > 5000 for colours in places] == [False, True, False]


def test_each_symbol_has_its_own_picture():
    symbols = ("infantry", "cavalry", "artillery", "archer", "eagle", "dragon", "ship")
    corner = (338, 330, 460, 430)

    hands = (opened(draw_hand(WORLD, [CardFace("Peru", symbol)], "red")) for symbol in symbols)

    assert len({hand.crop(corner).tobytes() for hand in hands}) == len(symbols)


@pytest.mark.parametrize(("cards", "rows"), [(0, 1), (5, 1), (6, 2), (20, 4)])
def test_a_hand_grows_by_rows_of_five(cards, rows):
    faces = [CardFace(name, "cavalry") for name in WORLD.board.names[:cards]]

    picture = opened(draw_hand(WORLD, faces, "red"))

    assert picture.width <= 1600
    assert picture.height // 448 == rows


def owners_of_china(gif):
    layout = layout_of("classic")
    for frame in ImageSequence.Iterator(Image.open(BytesIO(gif))):
        full = frame.convert("RGB").resize((1600, frame.height * 2), Image.Resampling.NEAREST)
        colours = colours_on_land(full.crop((0, 84, *full.size)), layout, "China")
        yield max(ALL_SIDES, key=lambda side: colours[ALL_SIDES[side]])


@pytest.mark.parametrize(
    "owners", [["red"], ["red", "red", "blue", "zombies", "red"]], ids=["one turn", "five turns"]
)
def test_a_time_lapse_shows_each_turn_in_order(owners):
    gif = draw_timelapse([scene(WORLD, {"China": Holding(side, 3)}) for side in owners])

    assert list(owners_of_china(gif)) == owners


def test_a_long_time_lapse_is_thinned_but_keeps_its_first_and_last_turns(monkeypatch):
    monkeypatch.setattr(timelapse, "MOST_FRAMES", 4)
    owners = ["red", *["blue"] * 298, "green"]

    gif = draw_timelapse([scene(WORLD, {"China": Holding(side, 3)}) for side in owners])

    assert list(owners_of_china(gif)) == ["red", "blue", "blue", "green"]


def test_the_chart_puts_more_armies_higher_and_good_luck_to_the_right():
    lines = [Series(PLAYERS[0], (20, 60, 100), 7.5), Series(PLAYERS[1], (20, 8, 0), -7.5)]

    picture = opened(draw_chart(lines))

    def leader(box):
        colours = colours_in(picture, box)
        return [side for side in ("red", "blue") if colours[SIDES[side]] > 500]

    assert leader(Box(800, 100, 1600, 400)) == leader(Box(1060, 900, 1600, 1050)) == ["red"]
    assert leader(Box(800, 600, 1600, 720)) == leader(Box(600, 900, 1040, 1050)) == ["blue"]


@pytest.mark.parametrize("armies", [(), (0,), (35,)])
def test_a_game_that_ended_at_once_still_has_a_chart(armies):
    picture = opened(draw_chart([Series(PLAYERS[0], armies, 0)]))

    assert colours_in(picture, Box(0, 900, 1600, 970))[WHITE] > 500


def test_a_time_lapse_keeps_its_size_when_a_side_joins_the_legend():
    scenes = [scene(WORLD, sides=PLAYERS[:count]) for count in (6, 7, 4)]

    replay = Image.open(BytesIO(draw_timelapse(scenes)))

    assert replay.n_frames == 3
    assert replay.height == (opened(draw_map(scenes[1])).height + 1) // 2
