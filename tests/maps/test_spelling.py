"""Names as people type and paste them."""

import json

import pytest

from bot.orders.parsing.lexicon import lexicon_of
from bot.orders.parsing.tokens import words_of
from bot.ui.scenes import sample_deal
from maps.errors import MapError
from maps.loading import decode_map, encode_map, read_map
from renderer import draw_map
from scripts.fuzzing import samples

SCIENTIST = "👩\u200d🔬"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
NEWER_THAN_PYTHON = "\U0001faea"
PERSIAN = "کوه\u200cها"
FORMATS = {
    "bay.json": json.dumps(samples.native(), ensure_ascii=False),
    "bay.map": samples.DOMINATION,
    "Bay of Tests.map": samples.CONQUEST,
}


def read(document):
    return read_map({"bay.json": json.dumps(document).encode()})


def decorated(file, mark):
    """The sample with that mark after its title, a territory's name and a region's."""
    name, text = file, FORMATS[file]
    for word in "Tests", "Cape", "Mainland":
        name, text = (each.replace(word, f"{word} {mark}") for each in (name, text))
    return read_map({name: text.encode()})


@pytest.mark.parametrize("file", FORMATS)
@pytest.mark.parametrize("mark", [SCIENTIST, SCOTLAND, NEWER_THAN_PYTHON, PERSIAN])
def test_emoji_and_joined_letters_are_kept_whole_in_every_name(file, mark):
    board = decode_map(encode_map(decorated(file, mark))).board

    assert board.title == f"Bay of Tests {mark}"
    assert board.region_of[f"Cape {mark}"] == f"Mainland {mark}"
    assert lexicon_of(board).exactly(words_of(f"cape {mark}")) == f"Cape {mark}"


def test_a_picture_has_the_words_of_a_name_without_its_emoji():
    plain, with_emoji = read(samples.native()), decorated("bay.json", SCIENTIST)

    assert draw_map(sample_deal(with_emoji)) == draw_map(sample_deal(plain))


def test_a_name_is_found_in_any_case_wherever_it_is_referred_to():
    tidy = samples.native()
    tidy["board"]["missions"] = [["Outer Isles"]]
    typed = samples.native()
    board, art = typed["board"], typed["art"]
    board["territories"]["Cape"] = {"neighbours": ["HOHE"], "card": "INFANTRY"}
    board["territories"]["Höhe"] = {"neighbours": ["long_marsh", " cape"], "card": "Infantry "}
    board["regions"]["Outer Isles"]["territories"] = ["skerry"]
    board |= {"paths": {"tour": ["CAPE", "höhe"]}, "missions": [["outer-isles"]]}
    art["plots"]["SKERRY"] = art["plots"].pop("Skerry")
    art["lanes"][0]["ends"] = ["skerry", "cape"]
    art["regions"] = {"MAINLAND": art["regions"]["Mainland"]}

    assert encode_map(read(typed)) == encode_map(read(tidy))


@pytest.mark.parametrize("gap", ["  ", "\t", "\xa0", "\u3000", "\u202f", "\u200f ", " \u200b"])
def test_stray_spaces_and_unseen_marks_are_dropped(gap):
    text = json.dumps(samples.native())
    for name in "Long Marsh", "Outer Isles", "Bay of Tests":
        text = text.replace(f'"{name}"', json.dumps(f"{name} ".replace(" ", gap)))

    assert json.loads(encode_map(decode_map(text.encode()))) == samples.native()


@pytest.mark.parametrize(
    ("section", "field", "twin"),
    [("board", "territories", "Cape "), ("board", "territories", "CAPE"), ("art", "plots", "CAPE")],
)
def test_two_spellings_of_one_name_are_never_merged(section, field, twin):
    document = samples.native()
    document[section][field][twin] = document[section][field]["Cape"]

    with pytest.raises(MapError, match=twin):
        read(document)


@pytest.mark.parametrize("title", ["\u200d", " \u200b", "\U000e0067\U000e007f"])
def test_a_title_with_nothing_to_see_is_refused(title):
    document = samples.native()
    document["board"]["title"] = title

    with pytest.raises(MapError, match="the title"):
        read(document)


def test_conquest_finds_a_neighbour_and_a_continent_with_other_accents_or_punctuation():
    text = samples.CONQUEST.replace("Mainland,Höhe", "Main-land,Hohe")

    assert read_map({"bay.map": text.encode()}).board.neighbours == samples.NEIGHBOURS
