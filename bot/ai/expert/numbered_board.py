"""A board with its territories as numbers, because the search reads it thousands of times."""

from functools import lru_cache
from math import sqrt

from msgspec import Struct

from maps.board import Board, Region


class NumberedRegion(Struct, frozen=True):
    name: str
    bonus: int
    members: tuple[int, ...]
    # The members that can be attacked from outside.
    gates: tuple[int, ...]
    # The bonus, set against how much there is to take and to guard.
    appeal: float


class NumberedBoard:
    def __init__(self, borders: dict[str, tuple[str, ...]], regions: dict[str, Region]) -> None:
        self.names = tuple(borders)
        self.number = {name: number for number, name in enumerate(borders)}
        self.neighbours = [tuple(self.number[other] for other in borders[name]) for name in borders]
        self.ways_in: list[list[int]] = [[] for _ in borders]
        for origin, targets in enumerate(self.neighbours):
            for target in targets:
                self.ways_in[target].append(origin)
        self.regions = [self._numbered(*each) for each in regions.items() if each[1].bonus > 0]
        self.region_of = {member: region for region in self.regions for member in region.members}

    def _numbered(self, name: str, region: Region) -> NumberedRegion:
        members = tuple(self.number[territory] for territory in region.territories)
        gates = tuple(each for each in members if not set(self.ways_in[each]) <= set(members))
        appeal = 2 * region.bonus / sqrt(max(len(gates), 1) * max(len(members), 3))
        return NumberedRegion(name, region.bonus, members, gates, appeal)


def numbered(board: Board) -> NumberedBoard:
    return _board(tuple(board.neighbours.items()), tuple(board.regions.items()))


@lru_cache(maxsize=16)
def _board(
    borders: tuple[tuple[str, tuple[str, ...]], ...], regions: tuple[tuple[str, Region], ...]
) -> NumberedBoard:
    return NumberedBoard(dict(borders), dict(regions))
