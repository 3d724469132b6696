import io

import pytest
from PIL import Image

from maps.board import Region
from maps.errors import MapError
from maps.loading import decode_map, encode_map, read_map
from renderer.layout.board_layout import whole_map
from scripts.fuzzing import samples
from scripts.fuzzing.samples import CONQUEST, DOMINATION, NEIGHBOURS
from tests.maps.geometry import bounds, owners

both_formats = pytest.mark.parametrize("text", [DOMINATION, CONQUEST], ids=["dom", "conq"])
both_uploads = pytest.mark.parametrize("upload", [samples.domination_files, samples.conquest_files])


def read(text):
    return read_map({"Bay of Tests.map": text.encode()})


@both_formats
def test_borders_keep_their_direction_and_regions_their_bonus(text):
    board = read(text).board

    assert board.title == "Bay of Tests"
    assert board.neighbours == NEIGHBOURS
    assert board.regions == {
        "Mainland": Region(3, ("Höhe", "Long Marsh", "Cape")),
        "Outer Isles": Region(0, ("Skerry",)),
    }


SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.strip().encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "windows-1252, marked": lambda text: b"\xef\xbb\xbf" + text.encode("cp1252"),
    "mixed encodings": lambda text: text.encode().replace("ö".encode(), b"\xf6", 1),
    "split accents": lambda text: text.replace("ö", "o\u0308", 1).encode(),
    "dos end mark": lambda text: text.encode() + b"\x1a",
    "tabs": lambda text: text.replace(" ", "\t").replace(",", ",\t").encode(),
    "padding": lambda text: text.replace("\n", " \n\n  ").replace("=", " = ").encode(),
    "comment lines": lambda text: text.replace("\n", "\n; note\n# note\n// note\n").encode(),
    "end comments": lambda text: text.replace("\n", " ; note\n").encode(),
    "headings": lambda text: text.replace("ontinents]", "ONTINENTS ]").encode(),
}


@both_formats
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_as_people_save_it_loads_like_a_clean_one(text, saving):
    game_map, clean = read_map({"Bay of Tests.map": SAVINGS[saving](text)}), read(text)

    assert (game_map.board, game_map.art) == (clean.board, clean.art)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (DOMINATION, "1 2 3\n", "1 2 1 2\n1 3\n"),
        (DOMINATION, "Long_Marsh", "Long Marsh"),
        (DOMINATION, "Outer_Isles 0 #80ff8f", "Outer Isles 0\nUnused 9 red"),
        (CONQUEST, "Mainland,Long Marsh,Cape", "MAINLAND,long  marsh,Höhe,Cape,CAPE,,"),
        (CONQUEST, "Mainland=3", "Mainland=3\nmainland=3"),
        (CONQUEST, "\n\nSkerry", "\nCape,30,70,Mainland,Höhe\nSkerry"),
    ],
    ids=range(6),
)
def test_harmless_slips_change_nothing(text, old, new):
    assert old in text
    assert read(text.replace(old, new)).board == read(text).board


@pytest.mark.parametrize(
    ("text", "old", "new", "refusal"),
    [
        (DOMINATION, "2 1 4", "2 1 7", "line 21: there is no country 7"),
        (DOMINATION, "2 1 4", "2 1", 'line 17: "Skerry" cannot be reached from'),
        (DOMINATION, "4 2 3", "4", 'line 17: no borders lead from "Skerry" back'),
        (DOMINATION, "3 Cape 1", "2 Cape 1", 'line 16: country 2 is already "Long Marsh"'),
        (DOMINATION, "3 Cape 1", "3 Cape 0", "line 16: there is no continent 0"),
        (DOMINATION, "30 70", "30", "line 16: a country is NUMBER NAME CONTINENT X Y"),
        (DOMINATION, "30 70", "30 ٧", "line 16: Y must be a whole number"),
        (DOMINATION, "Mainland 3", "Mainland -3", 'line 10: the bonus of "Mainland" must be'),
        (DOMINATION, "[borders]", "[edges]", r"needs a \[borders\] section"),
        (CONQUEST, "Höhe,Skerry", "Höhe,Skery", 'line 11: "Long Marsh" borders "Skery", which'),
        (CONQUEST, "Höhe,Skerry", "Höhe", 'line 14: "Skerry" cannot be reached from'),
        (CONQUEST, "70,Mainland", "70,Main", 'line 12: "Cape" is in "Main", which is not'),
        (CONQUEST, "Cape,30,70,Mainland,Höhe", "Cape", "line 12: a territory is NAME,X,Y"),
        (CONQUEST, "Mainland=3", "Mainland=lots", "line 6: the bonus must be a whole number"),
        (CONQUEST, "Mainland=3", "Mainland=3\nMainland=4", "line 7: .* already has a bonus of 3"),
        (CONQUEST, "[Territories]", "[Lands]", "not a map"),
    ],
    ids=range(16),
)
def test_a_broken_map_is_refused_with_the_line_and_the_cause(text, old, new, refusal):
    with pytest.raises(MapError, match=f"^Bay of Tests.map.*{refusal}"):
        read(text.replace(old, new))


@pytest.mark.parametrize(
    ("written", "names"),
    [
        (["1", "2", "1", "T4"], ("Area 1 A", "Area 2", "Area 1 B", "Area 4")),
        (["Sea", "SÉA!", "Sea_A", "*"], ("Sea B", "SÉA! C", "Sea A", "Area 4")),
        (["All", "A\x07\u202eb", "s1", "東京"], ("Area All", "Ab", "s1", "東京")),
        (["x" * 45, "x" * 50, "c", "d"], ("x" * 38 + " A", "x" * 38 + " B", "c", "d")),
    ],
)
def test_names_are_made_unique_and_typeable(written, names):
    text = DOMINATION
    for old, new in zip(["Höhe", "Long_Marsh", "Cape", "Skerry"], written, strict=True):
        text = text.replace(old, new)

    assert read(text).board.names == names


def test_conquest_namesakes_are_told_apart_by_who_lists_them_back():
    lines = ["Sea,1,1,A,West", "West,2,1,A,Sea,East", "East,3,1,A,West,Sea", "Sea,4,1,A,East"]

    board = read("\n".join(["[Continents]", "A=1", "[Territories]", *lines])).board

    assert board.neighbours["West"] == ("Sea A", "East")
    assert board.neighbours["East"] == ("West", "Sea B")


def cards(game_map):
    return [territory.card for territory in game_map.board.territories.values()]


def test_a_territory_gets_its_first_listed_card_and_the_rest_are_dealt_evenly():
    assert cards(read_map(samples.domination_files()))[:3] == ["artillery", "cavalry", "infantry"]
    assert cards(read(CONQUEST)) == ["artillery", "infantry", "cavalry", "artillery"]


def test_a_broken_card_is_refused_with_its_line():
    files = samples.domination_files() | {"bay.cards": b"[cards]\nTank 1"}

    with pytest.raises(MapError, match=r"bay\.cards, line 2: a card is Infantry"):
        read_map(files)


@both_uploads
def test_areas_in_a_picture_become_shapes(upload):
    art = read_map(upload()).art

    assert (art.width, art.height) == Image.open(io.BytesIO(art.picture)).size == samples.SIZE
    for number, (plot, box) in enumerate(zip(art.plots.values(), samples.BOXES, strict=True), 1):
        [shape] = plot.shapes
        assert bounds(shape) == pytest.approx(box, abs=2)
        assert owners(art).getpixel(plot.badge) == number


@both_uploads
def test_an_imported_map_survives_being_stored(upload):
    game_map = read_map(upload())

    stored = decode_map(encode_map(game_map))

    assert (stored.board, stored.art) == (game_map.board, game_map.art)


@pytest.mark.parametrize(
    "picture",
    [samples.boxes(["olive"] * 4, "navy"), Image.new("RGB", samples.SIZE, "white")],
    ids=["painted", "no outlines"],
)
def test_a_conquest_picture_without_white_areas_gets_badges(picture):
    art = read_map(samples.conquest_files() | {"Bay of Tests.bmp": samples.saved(picture)}).art

    assert art.picture
    assert [plot.shapes for plot in art.plots.values()] == [()] * 4
    assert art.plots["Cape"].badge == (30, 70)


@both_formats
def test_without_a_picture_the_positions_are_kept_in_proportion(text):
    art = read(text).art
    (left, top), (right, _), (_, bottom), _ = (plot.badge for plot in art.plots.values())

    assert art.picture is None
    assert (right - left) / (bottom - top) == pytest.approx(60 / 40, abs=0.01)


def test_a_badge_that_its_author_put_outside_its_territory_is_moved_onto_it():
    text = DOMINATION.replace("95 75", "70 95")

    art = read_map(samples.domination_files() | {"bay.map": text.encode()}).art

    assert owners(art).getpixel(art.plots["Skerry"].badge) == 4
    assert [plot.anchor for plot in art.plots.values()] == [None] * 4


def test_badges_on_top_of_each_other_are_nudged_apart():
    art = read(CONQUEST.replace("Cape,30,70", "Cape,30,31")).art

    assert art.plots["Cape"].badge[1] - art.plots["Höhe"].badge[1] > 46


@pytest.mark.parametrize("left_out", ["bay_pic.png", None])
def test_shapes_are_drawn_with_lanes_where_they_do_not_touch(left_out):
    files = {name: data for name, data in samples.domination_files().items() if name != left_out}

    lanes = whole_map(read_map(files)).art.lanes

    assert [{*lane.ends} for lane in lanes] == [{"Long Marsh", "Skerry"}, {"Skerry", "Cape"}]


def test_without_real_positions_there_is_no_art():
    text = "[continents]\nA 1\n[countries]\n1 P 1{0}\n2 Q 1{0}\n[borders]\n1 2\n2 1"

    assert read(text.format("")).art is None
    assert read(text.format(" 0 0")).art is None


def test_a_huge_picture_is_scaled_down_with_its_positions():
    picture = Image.new("P", (4096, 512))
    text = CONQUEST.replace("90,30", "4000,500")

    art = read_map({"a.map": text.encode(), "a.png": samples.saved(picture)}).art

    assert (art.width, art.height) == (2048, 256)
    assert art.plots["Long Marsh"].badge == (2000, 250)


@pytest.mark.parametrize(
    ("name", "data", "refusal"),
    [
        ("bay_pic.png", b"hello", "not a PNG, JPEG"),
        ("bay_pic.png", samples.domination_files()["bay_pic.png"][:80], "the picture is damaged"),
        ("bay_pic.png", samples.saved(Image.new("1", (40, 40))), "3 territories lie outside"),
        ("bay_pic.png", samples.saved(Image.new("1", (5000, 5000))), "5000 × 5000 .* too large"),
        ("bay_map.gif", samples.saved(Image.new("1", (200, 200))), "the grey picture is 200 × 200"),
    ],
    ids=range(5),
)
def test_a_bad_picture_is_refused_by_name(name, data, refusal):
    with pytest.raises(MapError, match=f"^{name}: {refusal}"):
        read_map(samples.domination_files() | {name: data})
