import base64
import json
import re
from pathlib import Path

import pytest
from PIL import Image

from maps.errors import MapError
from maps.loading import decode_map, encode_map, read_map
from scripts.fuzzing import samples

CAPE = ("board", "territories", "Cape")
MAINLAND = ("board", "regions", "Mainland")
PLOT = ("art", "plots", "Cape")
MISSING = object()


def picture(size, kind):
    return base64.b64encode(samples.saved(Image.new("RGB", size), kind)).decode()


def test_a_map_survives_being_stored():
    game_map = read_map(samples.native_files())

    assert game_map.board.neighbours == samples.NEIGHBOURS
    assert json.loads(encode_map(game_map)) == samples.native()


def test_the_example_in_the_docs_loads():
    page = (Path(__file__).parents[2] / "docs" / "maps.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```json\n(.*?)```", page, re.DOTALL)

    assert decode_map(example.encode()).board.title == "Three Isles"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_common_encoding_is_read(encoding):
    data = json.dumps(samples.native(), ensure_ascii=False).encode(encoding)

    assert read_map({"bay.json": data}).board.neighbours == samples.NEIGHBOURS


def test_pasted_accents_and_spaces_match_typed_ones():
    text = json.dumps(samples.native(), ensure_ascii=False)
    pasted = text.replace("ö", "o\u0308", 1).replace("Long Marsh", "Long\xa0Marsh", 1)

    assert decode_map(pasted.encode()).board.neighbours == samples.NEIGHBOURS


@pytest.mark.parametrize(
    ("path", "value", "refusal"),
    [
        (("format",), 2, "this map is in format 2, and this riskbot reads up to format 1"),
        (("format",), MISSING, "not a riskbot map"),
        (("board", "colour"), 1, 'at $.board: object contains unknown field "colour"'),
        (
            ("board", "title"),
            "a\nb",
            "$.board.title: the title has a control or invisible character",
        ),
        (("board", "card_symbols"), ["a", "A", "b"], "the three card symbols must differ"),
        (("board", "paths", "tour"), ["Cape", "Oz"], '$.board.paths.tour: "Oz" is not a territory'),
        (("board", "missions"), [["Oz"]], '$.board.missions[0]: "Oz" is not a region'),
        (("board", "missions"), [[]], "$.board.missions[0]: a mission has from 1 to 8 different"),
        ((*CAPE, "neighbours"), ["Oz"], 'Cape.neighbours: "Cape" borders "Oz", which is not'),
        ((*CAPE, "neighbours"), ["Cape"], '"Cape" borders itself'),
        ((*CAPE, "neighbours"), ["Höhe", "Höhe"], '"Höhe" is listed twice'),
        ((*CAPE, "neighbours"), [], 'territories.Cape: no borders lead from "Cape" back'),
        ((*CAPE, "neighbours"), "Höhe", 'territories.Cape.neighbours: expected "array", got "str"'),
        ((*CAPE, "card"), "tank", 'Cape.card: "tank" is not a card symbol'),
        ((*CAPE, "aliases"), ["HO-HE"], '"HO-HE" also means "Höhe"'),
        ((*CAPE, "aliases"), ["12"], 'the name "12" has no letters'),
        ((*CAPE, "aliases"), ["T17"], "looks like a territory's number"),
        ((*CAPE, "aliases"), ["*"], "would read as formatting"),
        ((*CAPE, "aliases"), ["x" * 41], "is longer than 40 characters"),
        ((*CAPE, "aliases"), ["a\x1b"], "has a control or invisible character"),
        ((*CAPE, "features"), {"site": ""}, 'the feature "site" is empty'),
        ((*MAINLAND, "bonus"), 10**30, "must be from 0 to 1,000"),
        ((*MAINLAND, "territories"), [], '"Mainland" has no territories'),
        ((*MAINLAND, "territories"), ["Oz"], '"Oz" is not a territory'),
        ((*MAINLAND, "territories"), ["Skerry"], '["Outer Isles"]: "Skerry" is already in'),
        (PLOT, MISSING, '$.art.plots: "Cape" has no plot'),
        (("art", "plots", "Oz"), {"badge": [1, 1]}, '"Oz" is not a territory'),
        ((*PLOT, "badge"), [500, 1], "$.art.plots.Cape.badge: outside the art"),
        ((*PLOT, "badge"), [float("nan"), 1], "outside the art"),
        ((*PLOT, "shapes"), [[[0, 0], [1, 1]]], "shapes[0]: at least 3 points"),
        ((*PLOT, "shapes"), [[[0, 0], [1, 1], [1e9, 0]]], "a point is far outside"),
        (("art", "width"), 10**6, "too large"),
        (("art", "lanes", 0, "ends"), ["Höhe", "Skerry"], '"Höhe" does not border "Skerry"'),
        (("art", "regions", "Oz"), {}, '"Oz" is not a region'),
        (("art", "over", 0, "motif"), "ship", '$.art.over[0]: "ship" is not a motif'),
        (
            ("art", "layers"),
            {"war": {"under": [{"type": "stamp", "motif": "ship", "at": []}]}},
            '$.art.layers.war.under[0]: "ship" is not a motif',
        ),
        (("art", "over", 0, "at"), [[0, 0]] * 20_001, "too many figures"),
        (("art", "over", 1, "dash"), [1e-9, 1e-9], "too many points"),
        (("art", "over", 2, "size"), 9000, "a size of 9000 is too large"),
        (("art", "picture"), picture(samples.SIZE, "BMP"), "$.art.picture: not a PNG or JPEG"),
        (("art", "picture"), picture((50, 50), "PNG"), "the picture is 50 × 50, but the art is"),
    ],
    ids=range(41),
)
def test_a_broken_map_is_refused_with_the_place_and_the_cause(path, value, refusal):
    document = parent = samples.native()
    for key in path[:-1]:
        parent = parent[key]
    if value is MISSING:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value

    with pytest.raises(MapError, match=f"^bay.json.*{re.escape(refusal)}"):
        read_map({"bay.json": json.dumps(document).encode()})


@pytest.mark.parametrize(
    ("data", "refusal"),
    [
        (b'{\n"format": 1,\n}', "line 3, column 1: not valid JSON|line 2, column 12"),
        (b'{"a": 1, "a": 2}', '"a" is given twice'),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too many digits"),
        (b"[" + b"{}," * 600_000, "too many values"),
    ],
    ids=range(5),
)
def test_broken_json_is_refused(data, refusal):
    with pytest.raises(MapError, match=refusal):
        decode_map(data)
