"""Reads a built-in board's facts, and writes its art beside them."""

import json
from pathlib import Path

import msgspec

from maps.art import Art
from maps.board import Board
from maps.loading import decode_map

BOARDS = Path(__file__).parents[2] / "maps" / "boards"


def read_board(name: str) -> Board:
    return msgspec.convert(json.loads((BOARDS / f"{name}.json").read_bytes())["board"], Board)


def write_art(name: str, art: Art) -> None:
    """The facts stay laid out for editing. The art, which nobody edits, takes a line a field."""
    path = BOARDS / f"{name}.json"
    document = json.loads(path.read_bytes())
    document.pop("art", None)
    facts = json.dumps(document, indent=1, ensure_ascii=False).removesuffix("\n}")
    fields = ",\n".join(
        f'  "{field}": {msgspec.json.encode(value).decode()}'
        for field, value in msgspec.to_builtins(art).items()
    )
    data = f'{facts},\n "art": {{\n{fields}\n }}\n}}\n'.encode()
    decode_map(data, path.name)
    path.write_bytes(data)
