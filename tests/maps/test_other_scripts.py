"""Files and names from other keyboards, computers and cameras."""

from io import BytesIO

import pytest
from PIL import ExifTags, Image

from bot.orders.parsing.lexicon import lexicon_of
from bot.orders.parsing.tokens import tokenise
from maps.board import Board, Territory
from maps.errors import MapError
from maps.files.bundle import File, uploaded
from maps.files.pictures import open_picture
from maps.game_map import GameMap
from maps.loading import decode_map, encode_map
from scripts.fuzzing.samples import zipped


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zips_names_are_read_without_the_utf8_flag(encoding):
    name = "Côte d'Azur.map".encode(encoding)
    filler = "x" * len(name)
    data = zipped({filler: b"a map"}).replace(filler.encode(), name)

    assert [file.name for file in uploaded({"a.zip": data}).files] == ["Côte d'Azur.map"]


def photograph(exif):
    """Red on the left, as the camera stored it."""
    image, data = Image.new("RGB", (64, 32), "blue"), BytesIO()
    image.paste("red", (0, 0, 32, 32))
    image.save(data, "JPEG", exif=exif)
    return File("photo.jpg", data.getvalue)


def test_a_photograph_is_turned_as_its_exif_data_says():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6

    picture = open_picture(photograph(exif))

    assert picture.size == (32, 64)
    assert picture.getpixel((16, 8))[0] > 200


def test_damaged_exif_data_is_ignored():
    assert open_picture(photograph(b"Exif\0\0not a TIFF header")).size == (64, 32)


def board_of(one, other):
    board = Board("Pair", {one: Territory((other,)), other: Territory((one,))})
    return decode_map(encode_map(GameMap(1, board))).board


@pytest.mark.parametrize(
    "names",
    [("काला", "कील"), ("कुल", "कूल"), ("ハン", "バン"), ("バン", "パン"), ("ป่า", "ป้า"), ("கல்", "கால்")],
)
def test_names_that_differ_in_their_marks_are_two_territories(names):
    lexicon = lexicon_of(board_of(*names))

    tokens = tokenise(f"{names[0]} {names[1]} 3")

    assert [lexicon.exactly([token.text]) for token in tokens] == [*names, None]


def test_half_width_kana_name_the_same_territory():
    (token,) = tokenise("ﾊﾞﾝ")

    assert lexicon_of(board_of("ハン", "バン")).exactly([token.text]) == "バン"


@pytest.mark.parametrize("names", [("Perú", "Peru"), ("Αθήνα", "Αθηνα"), ("مِصر", "مصر")])
def test_accents_and_optional_vowels_still_make_no_difference(names):
    assert tokenise(names[0]) == tokenise(names[1])
    with pytest.raises(MapError, match="also means"):
        board_of(*names)
