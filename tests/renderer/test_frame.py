"""What just happened, whose turn it is, and the legend."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from maps.catalogue import built_in
from renderer import (
    COLOURS,
    Arrow,
    Holding,
    Icon,
    Mark,
    Side,
    SideStyle,
    Throw,
    circle,
    draw_close_up,
    draw_map,
    draw_timelapse,
)
from renderer.layout.arrow_paths import arrow_lines
from renderer.layout.board_layout import HEADER_HEIGHT
from renderer.primitives.colours import FILLS, GAIN, INK, LIME, LOSS, MAGENTA, SIDES, WHITE
from renderer.primitives.geometry import Box
from renderer.primitives.sprite import Sprite, sprite_cache
from tests.renderer.pictures import (
    ALL_SIDES,
    ICONS,
    PLAYERS,
    board_picture,
    changed_part,
    colours_in,
    colours_on_land,
    cut,
    layout_of,
    opened,
    scene,
)

WORLD, LAYOUT = built_in("classic"), layout_of("classic")
HEADER = Box(0, 0, 1600, HEADER_HEIGHT)


def with_china(holding):
    return board_picture(scene(WORLD, {"China": holding}))


def with_first_player(**fields):
    return opened(draw_map(scene(WORLD, sides=(replace(PLAYERS[0], **fields), *PLAYERS[1:]))))


@pytest.mark.parametrize("mover", COLOURS)
def test_the_header_is_in_the_colour_of_whoever_is_to_move(mover):
    sides = tuple(replace(side, to_move=side.colour == mover) for side in PLAYERS)

    colours = colours_in(opened(draw_map(scene(WORLD, sides=sides))), HEADER)

    assert [colour for colour in COLOURS if colours[SIDES[colour]] > 1000] == [mover]


def test_eight_long_names_moving_at_once_leave_the_dice_uncovered():
    throws = Throw("red", (6, 4, 1), bonus=1), Throw("blue", (5, 4), bonus=2)
    sides = tuple(replace(side, name="W" * 32, to_move=True) for side in PLAYERS)
    dice = Box(1130, 0, 1600, HEADER_HEIGHT)

    quiet = opened(draw_map(scene(WORLD, throws=throws)))
    crowded = opened(draw_map(scene(WORLD, throws=throws, sides=sides, doing="to place " * 9)))

    assert changed_part(cut(quiet, dice), cut(crowded, dice)) is None
    assert all(colours_in(crowded, HEADER)[SIDES[colour]] > 1000 for colour in COLOURS)


def test_a_die_shows_as_many_pips_as_was_rolled():
    def pips(face):
        picture = opened(draw_map(scene(WORLD, doing="", throws=(Throw("red", (face,)),))))
        return colours_in(picture, HEADER)[WHITE]

    assert [round(pips(face) / pips(1)) for face in range(1, 7)] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("kind", ["attack", "move", "threat"])
def test_an_arrow_runs_between_its_two_badges(kind):
    arrows = (Arrow("Brazil", "North Africa", "red", kind),)

    drawn = changed_part(board_picture(scene(WORLD)), board_picture(scene(WORLD, arrows=arrows)))

    assert 0 < drawn.left - LAYOUT.badges["Brazil"][0] < 50
    assert 0 < LAYOUT.badges["North Africa"][0] - drawn.right < 50


def test_an_attack_from_alaska_on_kamchatka_goes_round_the_back():
    arrows = (Arrow("Alaska", "Kamchatka", "zombies", "attack"),)

    picture = board_picture(scene(WORLD, arrows=arrows))

    strips = (Box(0, 0, 150, 300), Box(150, 0, 1400, 970), Box(1400, 0, 1600, 300))
    assert [colours_in(picture, strip)[LIME] > 0 for strip in strips] == [True, False, True]


@pytest.mark.parametrize(("change", "shown", "absent"), [(5, GAIN, LOSS), (-5, LOSS, GAIN)])
def test_a_gain_or_a_loss_is_beside_the_badge(change, shown, absent):
    picture = with_china(Holding("blue", 9, change=change))

    colours = colours_in(picture, LAYOUT.badge_box("China").grown(40))

    assert colours[shown] > 300 > colours[absent]


def test_land_that_changed_hands_is_edged_in_white():
    kept, taken = (
        colours_on_land(with_china(Holding("blue", 9, changed_hands=changed)), LAYOUT, "China")
        for changed in (False, True)
    )

    assert taken[WHITE] > kept[WHITE] + 2000


def test_every_icon_looks_different():
    holdings = [Holding("zombies", 3, marks=(Mark(kind, 3),)) for kind in (*ICONS, "unknown")]

    pictures = {with_china(holding).tobytes() for holding in (*holdings, Holding("zombies", 3))}

    assert len(pictures) == len(holdings) + 1


def test_a_side_with_no_style_looks_neutral():
    assert with_china(Holding("pirates", 3)) == with_china(Holding("neutral", 3))


@pytest.mark.parametrize(
    "draw",
    [draw_map, lambda one: draw_close_up(one, ["China"]), lambda one: draw_timelapse([one])],
    ids=["map", "close-up", "time-lapse"],
)
def test_a_games_own_colours_are_drawn_exactly_and_stay_in_that_game(draw):
    teal, brown, cyan = (0, 128, 128), (120, 70, 10), (0, 255, 255)
    disc, plain = [circle((0, 0), 1)], draw(scene(WORLD))
    pirates = scene(
        WORLD,
        {"China": Holding("pirates", 3, marks=(Mark("chest"),))},
        arrows=(Arrow("China", "India", "pirates", "attack"),),
        icons={"chest": Icon(disc, colour=brown)},
        styles={"pirates": SideStyle(teal, Icon(disc), arrow_colour=cyan)},
    )

    colours = colours_in(opened(draw(pirates)))

    assert min(colours[teal], colours[brown], colours[cyan]) > 50
    assert draw(scene(WORLD)) == plain


def test_the_fellowship_has_a_colour_of_its_own():
    marked = with_china(Holding("yellow", 9, marks=(Mark("fellowship"),)))

    assert colours_in(marked, LAYOUT.badge_box("China").grown(70))[MAGENTA] > 600


def test_a_name_on_empty_land_is_dark_on_pale():
    colours = colours_in(with_china(Holding(None)), LAYOUT.label_boxes["China"])

    assert colours[FILLS["empty"]] > colours[INK] > 100
    assert colours[WHITE] == 0


@pytest.mark.parametrize(
    "ends", [("Ontario", "Northwest Territory"), ("Peru", "Argentina"), ("Yakutsk", "Irkutsk")]
)
def test_an_arrow_in_a_tight_spot_shows_and_leaves_both_names_whole(ends):
    plain = board_picture(scene(WORLD, armies=12))

    picture = board_picture(scene(WORLD, armies=12, arrows=(Arrow(*ends, "zombies", "attack"),)))

    assert colours_in(picture)[LIME] > 700
    for box in map(LAYOUT.label_boxes.get, ends):
        assert colours_in(picture, box)[WHITE] >= colours_in(plain, box)[WHITE]


def test_marks_never_cover_a_count():
    marks = Mark("leader", 2), Mark("fellowship"), Mark("capital"), Mark("shield")
    inside = LAYOUT.badge_box("China", 1.5).grown(-5)

    marked = with_china(Holding("blue", 9, marks=marks, change=-120, changed_hands=True))

    assert changed_part(cut(marked, inside), cut(with_china(Holding("blue", 9)), inside)) is None


def test_fog_gives_away_no_count():
    few, many = (with_china(Holding(None, armies, hidden=True)) for armies in (1, 500))

    assert changed_part(few, many) is None


def test_a_held_continents_bonus_label_takes_its_holders_colour():
    picture = board_picture(scene(WORLD, region_holders={"Asia": "purple"}))

    held = [
        name
        for name, label in LAYOUT.bonus_labels.items()
        if colours_in(picture, label.box)[SIDES["purple"]] > 1000
    ]
    assert held == ["Asia"]


def test_the_legend_has_room_for_eight_players_neutral_and_zombies():
    sides = (*PLAYERS, Side("neutral", "Neutral", armies=9), Side("zombies", "Zombies", armies=9))

    picture = opened(draw_map(scene(WORLD, sides=sides)))

    colours = colours_in(picture, Box(0, HEADER_HEIGHT + LAYOUT.size[1], *picture.size))
    assert all(colours[colour] > 1000 for colour in ALL_SIDES.values())


def test_with_eight_sides_the_legends_names_and_figures_can_be_read_on_a_phone():
    assert changed_part(with_first_player(name="HHH"), with_first_player(name="TTT")).height >= 25
    assert changed_part(with_first_player(note="H"), with_first_player(note="T")).height >= 22
    assert changed_part(with_first_player(armies=111), with_first_player(armies=888)).height >= 32


@pytest.mark.parametrize(
    "fields",
    [{"name": "W" * 200, "note": "M" * 80}, {"territories": 999, "armies": 10**9, "income": 5000}],
)
def test_nothing_overflows_its_card_in_the_legend(fields):
    changed = changed_part(with_first_player(), with_first_player(**fields))

    assert changed.right < 1600 / 3
    assert changed.height <= 90


@pytest.mark.parametrize("name", ["李小龙", "Ann 🎲", "محمد", " ", "\u200b", "z\u0336\u0334"])
def test_a_name_that_the_font_cannot_draw_gives_way_to_the_username(name):
    assert with_first_player(name=name, username="ann") == with_first_player(name="ann")


def test_with_no_drawable_name_a_player_is_called_by_their_colour():
    assert with_first_player(name="李", username="龙") == with_first_player(name="Red")


def test_accents_greek_and_cyrillic_are_drawn():
    assert with_first_player(name="Zoë Ωμ Жук", username="zoe") != with_first_player(name="zoe")


def test_frames_drawn_at_once_are_the_frames_drawn_alone():
    scenes = [scene(WORLD, armies=700 + shift, shift=shift) for shift in range(8)]

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw_map, scenes))

    assert together == [draw_map(drawn) for drawn in scenes]


def test_the_sprite_cache_drops_what_was_used_longest_ago_to_stay_in_its_budget():
    cache, sprite = sprite_cache(100_000), Sprite(Image.new("P", (100, 100), INK))

    for key in range(50):
        cache[key] = sprite
        cache.get(0)

    assert len(cache) * 100 * 100 <= cache.currsize <= 100_000
    assert [key in cache for key in (0, 1, 49)] == [True, False, True]


def test_a_stronger_stack_has_a_larger_badge_and_from_ten_a_dark_one():
    bare = with_china(Holding("yellow", 1))
    around = LAYOUT.badge_box("China").grown(20)
    land, dark = [], []
    for armies in (1, 3, 7, 12, 40):
        colours = colours_in(with_china(Holding("yellow", armies)), around)
        land.append(colours[SIDES["yellow"]])
        dark.append(colours[INK] > colours_in(bare, around)[INK] + 1000)

    assert land == sorted(set(land), reverse=True)
    assert dark == [False, False, False, True, True]


def test_a_campaign_is_one_line_with_one_head():
    path = "Siam", "India", "Middle East", "Egypt"
    arrows = [Arrow(*leg, "red", "attack") for leg in pairwise(path)]
    arrows += [Arrow("India", "China", "red", "attack"), Arrow("Egypt", "Congo", "blue", "attack")]

    lines = arrow_lines(scene(WORLD, arrows=tuple(arrows)))

    assert [line.stops for line in lines] == [list(path), ["India", "China"], ["Egypt", "Congo"]]


def test_an_attack_by_sea_crosses_no_other_land():
    arrows = (Arrow("Umbar", "Minhiriath", "zombies", "attack"),)
    layout = layout_of("middle-earth")

    picture = board_picture(scene(built_in("middle-earth"), arrows=arrows))

    crossed = {name for name in layout.shapes if colours_on_land(picture, layout, name)[LIME]}
    assert crossed == {"Umbar", "Minhiriath"}


def test_a_long_move_passes_through_land_that_was_lost_after_it():
    held = {"Brazil": Holding("red", 1), "Egypt": Holding("red", 5)}
    held["North Africa"] = Holding("blue", 2, changed_hands=True)

    (line,) = arrow_lines(scene(WORLD, held, arrows=(Arrow("Brazil", "Egypt", "red", "move"),)))

    assert line.stops == ["Brazil", "North Africa", "Egypt"]


def test_a_board_with_no_sides_has_no_band_for_a_legend():
    picture = opened(draw_map(replace(scene(WORLD), sides=())))
    assert picture.height == HEADER_HEIGHT + LAYOUT.size[1]


def test_no_arrow_hides_a_count():
    chance, neighbours = Random(1), WORLD.board.neighbours
    arrows = [Arrow(n, chance.choice(others), "red", "attack") for n, others in neighbours.items()]
    arrows += [Arrow(*chance.sample(WORLD.board.names, 2), "blue", "move") for _ in range(10)]

    plain, crossed = (board_picture(scene(WORLD, armies=7, arrows=a)) for a in ((), tuple(arrows)))

    assert changed_part(plain, crossed).width > 1400
    for name in WORLD.board.names:
        inside = LAYOUT.badge_box(name, 1.5).grown(-6)
        assert changed_part(cut(plain, inside), cut(crossed, inside)) is None, name
