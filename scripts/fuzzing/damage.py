"""Damaged uploads, for the quick fuzz test and for scripts/fuzz_maps.py."""

import json
import re

from maps.errors import MapError
from maps.loading import decode_map, encode_map, read_map
from scripts.fuzzing import samples

WORDS = [
    *["", " ", "0", "1", "-1", "255", "999999999", "9" * 5000, "1e999", "NaN", "٣", "²", "1.5"],
    *["*", "t1", "all", "_", ";", ",", "=", "#", "[", "]", "{", '"', "\\", "../..", "C:", "x" * 99],
    *["[countries]", "[borders]", "[Territories]", "[Continents]", "[cards]", "wildcard"],
    *["\n", "\r", "\t", "\0", "\x1b[2J", "\u202e", "\u0301", "\ufeff", "ﷺ", "İ", "Cape", "cape"],
]
VALUES = [
    *[None, True, 0, -1, 2, 1e-300, 1e300, 10**30, 100_000, float("nan"), float("inf")],
    *["", "Cape", "cape", "\ud800", "\n", "AAAA", "#ffffff", "buoy", "polygon"],
    *[[], {}, [[]], ["Cape", "Cape"], [0, 0], [1e-300, 1e-300], [[0, 0]] * 3, {"Cape": {}}],
]
UPLOADS = (samples.domination_files(), samples.conquest_files(), samples.native_files())


def damaged_upload(random):
    files = dict(random.choice(UPLOADS))
    for _ in range(random.randint(1, 3)):
        name = random.choice(sorted(files))
        harms = [_harm_bytes]
        if name.endswith((".map", ".cards", ".json")):
            harms += [_harm_word, _harm_word, _harm_line]
        if name.endswith(".json") and files[name] == UPLOADS[-1][name]:
            harms += [_harm_value] * 8
        files[name] = random.choice(harms)(random, files[name])
    if random.random() < 0.2:
        archive = samples.zipped(files)
        return {"bay.zip": _harm_bytes(random, archive) if random.random() < 0.7 else archive}
    return files


def outcome(files):
    """The map, which must survive being stored, or None for a refusal of one short line."""
    try:
        game_map = read_map(files)
    except MapError as refusal:
        assert str(refusal).isprintable()
        assert 0 < len(str(refusal)) <= 400
        return None
    stored = decode_map(encode_map(game_map))
    assert (stored.board, stored.art) == (game_map.board, game_map.art)
    return game_map


def _harm_bytes(random, data):
    # Headers are at the start, and a zip's directory is at the end.
    span = random.choice([64, len(data)])
    at = random.randint(0, min(span, len(data)))
    if random.random() < 0.3:
        at = len(data) - random.randint(0, min(300, len(data)))
    if random.random() < 0.15:
        return data[:at]
    new = random.randbytes(random.randint(0, 4))
    return data[:at] + new + data[at + random.choice([len(new), len(new), 0, 9]) :]


def _harm_word(random, data):
    pieces = re.split(rb"([\s,=]+)", data)
    new = random.choice([random.choice(WORDS).encode(), random.choice(pieces)])
    pieces[random.randrange(len(pieces))] = new
    return b"".join(pieces)


def _harm_line(random, data):
    lines = data.split(b"\n")
    line = lines.pop(random.randrange(len(lines)))
    for _ in range(random.randint(0, 2)):
        lines.insert(random.randint(0, len(lines)), line)
    return b"\n".join(lines)


def _harm_value(random, data):
    document = json.loads(data)
    parent, key = random.choice(list(_slots(document)))
    if random.random() < 0.2:
        del parent[key]
    else:
        parent[key] = random.choice(VALUES)
    return json.dumps(document).encode()


def _slots(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from _slots(child)
