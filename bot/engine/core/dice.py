"""All chance in a game comes from the dice that are handed in."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")

_FACES = bytes(byte % 6 + 1 for byte in range(256))
# 256 is not a multiple of 6: keeping these would favour faces 1 to 4.
_UNFAIR_BYTES = bytes(range(252, 256))


class Dice(Protocol):
    def roll(self, count: int) -> tuple[int, ...]:
        """That many six-sided dice, highest first."""

    def pick(self, count: int) -> int:
        """A number from 0 up to, but not including, the count."""


class SeededDice:
    """The dice for one numbered move of a game, derived from the game's secret seed.

    Rolls and picks are separate streams, so the rolls of a game can be checked from its log
    alone, without knowing the rules that made the picks.
    """

    def __init__(self, seed: str, move: int) -> None:
        self._key = seed.encode()
        self._move = move
        self._blocks_used = {"roll": 0, "pick": 0}
        self._faces = b""

    @property
    def touched(self) -> bool:
        return any(self._blocks_used.values())

    def roll(self, count: int) -> tuple[int, ...]:
        while len(self._faces) < count:
            self._faces += self._block("roll").translate(_FACES, _UNFAIR_BYTES)
        thrown, self._faces = self._faces[:count], self._faces[count:]
        return tuple(sorted(thrown, reverse=True))

    def faces(self, count: int) -> bytes:
        """The next that many dice, as they fall. For thousands, it is far quicker than `roll`."""
        keyed = hmac.new(self._key, f"{self._move}:roll:".encode(), "sha256")
        while (missing := count - len(self._faces)) > 0:
            first, blocks = self._blocks_used["roll"], bytearray()
            self._blocks_used["roll"] += missing // keyed.digest_size + 1
            for number in range(first, self._blocks_used["roll"]):
                block = keyed.copy()
                block.update(b"%d" % number)
                blocks += block.digest()
            self._faces += blocks.translate(_FACES, _UNFAIR_BYTES)
        thrown, self._faces = self._faces[:count], self._faces[count:]
        return thrown

    def pick(self, count: int) -> int:
        fair_below = 2**256 - 2**256 % count
        while (number := int.from_bytes(self._block("pick"))) >= fair_below:
            pass
        return number % count

    def _block(self, stream: str) -> bytes:
        block = self._blocks_used[stream]
        self._blocks_used[stream] = block + 1
        return hmac.digest(self._key, f"{self._move}:{stream}:{block}".encode(), "sha256")


def fingerprint(seed: str) -> str:
    """Published at the start, so that the seed shown at the end can be held to it."""
    return hashlib.sha256(seed.encode()).hexdigest()


def one_of(items: Sequence[T], dice: Dice) -> T:
    return items[dice.pick(len(items))] if len(items) > 1 else items[0]


def shuffled(items: Iterable[T], dice: Dice) -> list[T]:
    left = list(items)
    return [left.pop(dice.pick(count) if count > 1 else 0) for count in range(len(left), 0, -1)]
