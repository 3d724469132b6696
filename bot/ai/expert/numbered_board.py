"""A board with its territories as numbers, because the search reads it thousands of times."""

from collections.abc import Iterable
from math import sqrt
from threading import Lock

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from msgspec import Struct

from maps.board import Board


class NumberedRegion(Struct, frozen=True):
    name: str
    bonus: int
    members: tuple[int, ...]
    # The members that can be attacked from outside.
    gates: tuple[int, ...]
    # The bonus, set against how much there is to take and to guard.
    appeal: float


class NumberedBoard:
    def __init__(self, board: Board) -> None:
        self.names = board.names
        self.number = {name: number for number, name in enumerate(self.names)}
        self.neighbours = [self._numbers(board.neighbours[name]) for name in self.names]
        self.ways_in = [self._numbers(board.ways_in[name]) for name in self.names]
        self.regions: list[NumberedRegion] = []
        for name, region in board.regions.items():
            members, gates = self._numbers(region.territories), self._numbers(board.entrances[name])
            if region.bonus > 0:
                appeal = 2 * region.bonus / sqrt(max(len(gates), 1) * max(len(members), 3))
                self.regions.append(NumberedRegion(name, region.bonus, members, gates, appeal))

    def _numbers(self, names: Iterable[str]) -> tuple[int, ...]:
        return tuple(self.number[name] for name in names)


@cached(LRUCache(16), lambda b: hashkey(*b.neighbours.items(), *b.regions.items()), Lock())
def numbered(board: Board) -> NumberedBoard:
    return NumberedBoard(board)
