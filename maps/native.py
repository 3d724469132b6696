"""Our own format: one JSON file that holds a whole map."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from maps.art import Art, Plot
from maps.board import Board, Region, Territory
from maps.checks.art import check_art
from maps.checks.board import Locate, check_board
from maps.errors import MapError, quote, shorten
from maps.files.text import decode_text
from maps.game_map import GameMap
from maps.limits import MAX_JSON_VALUES
from maps.names import as_seen, spelling_among

FORMAT = 1

_MEMBER_TYPES = {"$.board.territories": Territory, "$.board.regions": Region, "$.art.plots": Plot}

T = TypeVar("T")


def parse_native(name: str, data: bytes) -> GameMap:
    """Read and check everything but the inside of the picture, which would need Pillow."""
    document = _parse_json(name, data)
    _check_format(name, document)
    try:
        game_map = _respelt(msgspec.convert(document, GameMap))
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


def _respelt(game_map: GameMap) -> GameMap:
    """The map with every name tidied, and spelt everywhere as it is where it is defined.

    What cannot be mended is left as it was written, for the checks to refuse.
    """
    board = _respelt_board(game_map.board)
    return replace(game_map, board=board, art=game_map.art and _respelt_art(game_map.art, board))


def _respelt_board(board: Board) -> Board:
    territories, regions = _renamed(board.territories, as_seen), _renamed(board.regions, as_seen)
    symbols = tuple(map(as_seen, board.card_symbols))
    # msgspec leaves out only the default itself, and a stored map is known by its bytes.
    symbols = board.card_symbols if symbols == board.card_symbols else symbols
    territory, region = spelling_among(territories), spelling_among(regions)
    symbol = spelling_among(symbols)
    return replace(
        board,
        title=as_seen(board.title),
        territories={
            name: replace(
                each,
                neighbours=tuple(map(territory, each.neighbours)),
                card=each.card and symbol(each.card),
                aliases=tuple(map(as_seen, each.aliases)),
                features={
                    feature: as_seen(value)
                    for feature, value in _renamed(each.features, as_seen).items()
                },
            )
            for name, each in territories.items()
        },
        regions={
            name: replace(each, territories=tuple(map(territory, each.territories)))
            for name, each in regions.items()
        },
        card_symbols=symbols,
        paths={
            name: tuple(map(territory, stops))
            for name, stops in _renamed(board.paths, as_seen).items()
        },
        missions=tuple(tuple(map(region, mission)) for mission in board.missions),
    )


def _respelt_art(art: Art, board: Board) -> Art:
    territory, region = spelling_among(board.territories), spelling_among(board.regions)
    return replace(
        art,
        plots=_renamed(art.plots, territory),
        lanes=tuple(replace(lane, ends=tuple(map(territory, lane.ends))) for lane in art.lanes),
        regions=_renamed(art.regions, region),
    )


def _renamed(members: dict[str, T], rename: Callable[[str], str]) -> dict[str, T]:
    """The members under their new names. One whose new name is taken keeps its old one."""
    renamed: dict[str, T] = {}
    for name, member in members.items():
        new = rename(name)
        renamed[name if new in members or new in renamed else new] = member
    return renamed
