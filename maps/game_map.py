"""A whole map, as one file holds it."""

from msgspec import Struct

from maps.art import Art
from maps.board import Board


class GameMap(Struct, frozen=True, forbid_unknown_fields=True, eq=False, weakref=True):
    """Compared and hashed by identity, so that it can key a cache cheaply."""

    format: int
    board: Board
    # Without art, the map is drawn as a plain graph.
    art: Art | None = None
