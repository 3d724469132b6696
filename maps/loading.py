"""Loading a map from a name, a path, an upload or stored bytes. Every refusal is a `MapError`."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from maps.catalogue import BUILT_IN, built_in
from maps.errors import MapError, quote
from maps.files.bundle import Bundle, File, folder_of, is_zip, read_file, uploaded
from maps.files.pictures import PICTURE_SUFFIXES, check_stored_picture
from maps.files.text import decode_text, read_sections
from maps.game_map import GameMap
from maps.importers.conquest import read_conquest
from maps.importers.domination import read_domination
from maps.names import name_key
from maps.native import json_path, parse_native

_SNIFFED_BYTES = 4096


def load_map(name_or_path: str) -> GameMap:
    """A built-in map, or a file with its companions beside it, or a zip."""
    if (name := name_or_path.strip().casefold().replace(" ", "-").replace("_", "-")) in BUILT_IN:
        return built_in(name)
    path = _existing_path(name_or_path)
    data = read_file(path)
    if is_zip(data):
        return read_map({path.name: data})
    return _read(File(path.name, lambda: data), folder_of(path))


def read_map(files: Mapping[str, bytes]) -> GameMap:
    """One map from uploaded files, loose or zipped."""
    bundle = uploaded(files)
    return _read(_map_file(bundle, ", ".join(files)), bundle)


def encode_map(game_map: GameMap) -> bytes:
    return msgspec.json.encode(game_map)


def decode_map(data: bytes, name: str = "map") -> GameMap:
    """Read our own format. A refusal calls the data by this name."""
    game_map = parse_native(name, data)
    if game_map.art is not None:
        check_stored_picture(game_map.art, json_path(name, "art")(("picture",)))
    return game_map


def _existing_path(text: str) -> Path:
    try:
        path = Path(text).expanduser()
        if text and path.exists():
            return path
    except (OSError, RuntimeError):
        pass  # Too long, or a home folder that does not exist: not a file either way.
    raise MapError(f"{quote(text)} is neither a file nor a built-in map ({', '.join(BUILT_IN)})")


def _map_file(bundle: Bundle, where: str) -> File:
    candidates = (
        [file for file in bundle.files if file.suffix == ".map"]
        or [file for file in bundle.files if file.suffix == ".json"]
        # Such as "europe.map.txt", which is how Notepad saves it.
        or [file for file in bundle.files if file.suffix not in (*PICTURE_SUFFIXES, ".cards")]
    )
    if len(candidates) == 1:
        return candidates[0]
    if not any(file.suffix in (".map", ".json") for file in candidates):
        raise MapError("there is no .map or .json file here", where)
    names = ", ".join(sorted((file.name for file in candidates), key=name_key))
    raise MapError(f"{len(candidates)} maps are here, so send just one of {names}", where)


def _read(file: File, bundle: Bundle) -> GameMap:
    data = file.read()
    start = decode_text(data[:_SNIFFED_BYTES]).strip()
    if not start and len(data) < _SNIFFED_BYTES:
        raise MapError("the file is empty", file.name)
    if start.startswith("{") or file.suffix == ".json":
        return decode_map(data, file.name)
    sections = read_sections(file.name, data)
    if "countries" in sections:
        return read_domination(file, sections, bundle)
    if "territories" in sections:
        return read_conquest(file, sections, bundle)
    raise MapError(
        "not a map: expected riskbot's JSON, a Domination map with a [countries] section, "
        "or a Conquest map with a [Territories] section",
        file.name,
    )
