"""All chance in a game comes from the dice that are handed in."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

T = TypeVar("T")

_FACES = bytes(byte % 6 + 1 for byte in range(256))
# 256 is not a multiple of 6: keeping these would favour faces 1 to 4.
_UNFAIR_BYTES = bytes(range(252, 256))
_NUMBERS = 2**256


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

    # How many blocks of each stream have been used, and the faces that are left of the last.
    _rolled = _picked = 0
    _faces = b""

    def __init__(self, seed: str, move: int) -> None:
        self._seed = seed
        self._move = move

    @property
    def touched(self) -> bool:
        return bool(self._rolled or self._picked)

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple(sorted(self.faces(count), reverse=True))

    def faces(self, count: int) -> bytes:
        """The next that many dice, as they fall."""
        faces = self._faces
        if len(faces) < count:
            blocks = bytearray(faces)
            while len(blocks) < count:
                blocks += self._block(b"roll", self._rolled).translate(_FACES, _UNFAIR_BYTES)
                self._rolled += 1
            faces = bytes(blocks)
        self._faces = faces[count:]
        return faces[:count]

    def pick(self, count: int) -> int:
        fair_below = _NUMBERS - _NUMBERS % count
        while True:
            number = int.from_bytes(self._block(b"pick", self._picked))
            self._picked += 1
            if number < fair_below:
                return number % count

    def _block(self, stream: bytes, number: int) -> bytes:
        """HMAC-SHA256 of `MOVE:STREAM:NUMBER`. The module `hmac` takes three times as long."""
        keyed_inner, keyed_outer = _keyed(self._seed)
        inner, outer = keyed_inner.copy(), keyed_outer.copy()
        inner.update(b"%d:%b:%d" % (self._move, stream, number))
        outer.update(inner.digest())
        return outer.digest()


@lru_cache(maxsize=256)
def _keyed(seed: str) -> "tuple[hashlib._Hash, hashlib._Hash]":
    """HMAC's two hashes, having taken in the padded key (RFC 2104)."""
    key = seed.encode()
    key = (hashlib.sha256(key).digest() if len(key) > 64 else key).ljust(64, b"\0")
    inner, outer = (hashlib.sha256(bytes(byte ^ pad for byte in key)) for pad in (0x36, 0x5C))
    return inner, outer


def fingerprint(seed: str) -> str:
    """Published at the start, so that the seed shown at the end can be held to it."""
    return hashlib.sha256(seed.encode()).hexdigest()


def one_of(items: Sequence[T], dice: Dice) -> T:
    return items[dice.pick(len(items))] if len(items) > 1 else items[0]


def shuffled(items: Iterable[T], dice: Dice) -> list[T]:
    left = list(items)
    return [left.pop(dice.pick(count) if count > 1 else 0) for count in range(len(left), 0, -1)]
