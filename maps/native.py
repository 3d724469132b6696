"""Our own format: one JSON file that holds a whole map."""

import json
from collections import Counter
from typing import Any

import msgspec

from maps.art import Plot
from maps.board import Region, Territory
from maps.checks.art import check_art
from maps.checks.board import Locate, check_board
from maps.errors import MapError, quote, shorten
from maps.files.text import decode_text
from maps.game_map import GameMap
from maps.limits import MAX_JSON_VALUES
from maps.spelling import respelt

FORMAT = 1

_MEMBER_TYPES = {"$.board.territories": Territory, "$.board.regions": Region, "$.art.plots": Plot}


def parse_native(name: str, data: bytes) -> GameMap:
    """Read and check everything but the inside of the picture, which would need Pillow."""
    document = _parse_json(name, data)
    _check_format(name, document)
    try:
        game_map = respelt(msgspec.convert(document, GameMap))
    except msgspec.ValidationError as error:
        raise _mismatch(name, error, document) from None
    except UnicodeError:
        raise MapError("a \\u escape is half of a character", name) from None
    check_board(game_map.board, json_path(name, "board"))
    if game_map.art is not None:
        check_art(game_map.art, game_map.board, json_path(name, "art"))
    return game_map


def json_path(name: str, root: str) -> Locate:
    return lambda keys: f"{shorten(name)}, at $.{root}{''.join(map(_path_step, keys))}"


def _path_step(key: str | int) -> str:
    if isinstance(key, int):
        return f"[{key}]"
    return f".{shorten(key)}" if key.isidentifier() else f"[{quote(key)}]"


def _parse_json(name: str, data: bytes) -> object:
    # The standard library's parser, because it gives line numbers and shows repeated keys.
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        members = dict(pairs)
        if len(members) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise MapError(f"{quote(key)} is given twice in one object", name)
        return members

    # Counted first, because millions of tiny values would take far more memory than their file.
    if sum(map(data.count, b",[{")) > MAX_JSON_VALUES:
        raise MapError(f"too many values; the limit is {MAX_JSON_VALUES:,}", name)
    try:
        return json.loads(decode_text(data), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        where = f"{shorten(name)}, line {error.lineno}, column {error.colno}"
        raise MapError(f"not valid JSON ({error.msg.removesuffix(' at')})", where) from None
    except RecursionError:
        raise MapError("the JSON is nested too deeply", name) from None
    except ValueError:
        raise MapError("a number has too many digits", name) from None


def _check_format(name: str, document: object) -> None:
    """Before the rest, whose fields a later format may have changed."""
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise MapError(
            f"this map is in format {shorten(str(version), 10)}, and this riskbot reads up to "
            f"format {FORMAT}; update riskbot",
            name,
        )
    if version != FORMAT:
        raise MapError(f'not a riskbot map: it must be an object with "format": {FORMAT}', name)


def _mismatch(name: str, error: msgspec.ValidationError, document: Any) -> MapError:
    problem, _, path = str(error).partition(" - at `")
    problem = (problem[0].lower() + problem[1:]).replace("`", '"')
    path = _with_key(path.rstrip("`") or "$", document)
    return MapError(shorten(problem, 200), f"{shorten(name)}, at {path}")


def _with_key(path: str, document: Any) -> str:
    """msgspec writes `[...]` for a key of a mapping, so find the member that it stumbled on."""
    parent, gap, rest = path.partition("[...]")
    if not gap or parent not in _MEMBER_TYPES:
        return path
    _, section, field = parent.split(".")
    for key, member in document[section][field].items():
        try:
            msgspec.convert(member, _MEMBER_TYPES[parent])
        except (msgspec.ValidationError, UnicodeError):
            return f"{parent}{_path_step(key)}{rest}"
    return path
