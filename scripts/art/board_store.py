"""Reads and writes the built-in boards' files."""

import json
from pathlib import Path

import msgspec

from maps.art import Art
from maps.board import Board
from maps.loading import decode_map
from maps.native import FORMAT

BOARDS = Path(__file__).parents[2] / "maps" / "boards"


def has_board(name: str) -> bool:
    return (BOARDS / f"{name}.json").exists()


def read_board(name: str) -> Board:
    return msgspec.convert(json.loads((BOARDS / f"{name}.json").read_bytes())["board"], Board)


def write_art(name: str, art: Art) -> None:
    write_map(name, read_board(name), art)


def write_map(name: str, board: Board, art: Art) -> None:
    """The facts stay laid out for reading. The art, which nobody edits, takes a line a field."""
    path = BOARDS / f"{name}.json"
    document = {"format": FORMAT, "board": msgspec.to_builtins(board)}
    facts = json.dumps(document, indent=1, ensure_ascii=False).removesuffix("\n}")
    fields = ",\n".join(
        f'  "{field}": {msgspec.json.encode(value).decode()}'
        for field, value in msgspec.to_builtins(art).items()
    )
    data = f'{facts},\n "art": {{\n{fields}\n }}\n}}\n'.encode()
    decode_map(data, path.name)
    path.write_bytes(data)
