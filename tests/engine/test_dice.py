import hashlib
import hmac
from collections import Counter
from itertools import count

import pytest

from bot.engine import SeededDice
from bot.engine.core.dice import fingerprint, shuffled


def chi_squared(counts: Counter, kinds: int) -> float:
    assert len(counts) == kinds
    expected = counts.total() / kinds
    return sum((seen - expected) ** 2 / expected for seen in counts.values())


def singles(dice, rolls=40):
    return [dice.roll(1)[0] for _ in range(rolls)]


def test_the_seed_and_the_number_of_the_move_decide_the_dice():
    rolls = singles(SeededDice("seed", 1))

    assert rolls == singles(SeededDice("seed", 1))
    assert rolls != singles(SeededDice("seed", 2))
    assert rolls != singles(SeededDice("Seed", 1))


@pytest.mark.parametrize("seed", ["seed", "", "é" * 32, "x" * 64, "x" * 65])
def test_anyone_with_the_seed_can_work_the_rolls_out(seed):
    key = seed.encode()
    blocks = (hmac.digest(key, f"7:roll:{block}".encode(), "sha256") for block in count())
    faces = (byte % 6 + 1 for block in blocks for byte in block if byte < 252)

    assert singles(SeededDice(seed, 7), 500) == [next(faces) for _ in range(500)]


def test_a_throw_is_the_next_faces_highest_first():
    assert list(SeededDice("seed", 1).roll(40)) == sorted(singles(SeededDice("seed", 1)))[::-1]


def test_picks_do_not_change_the_rolls():
    dice = SeededDice("seed", 1)
    dice.pick(42)

    assert singles(dice) == singles(SeededDice("seed", 1))


def test_dice_know_whether_they_were_used():
    rolled, picked, unused = (SeededDice("seed", 1) for _ in range(3))
    rolled.roll(1)
    picked.pick(2)

    assert (rolled.touched, picked.touched, unused.touched) == (True, True, False)


# Each bound below is what chance passes one time in a thousand.


def test_every_face_is_as_likely():
    dice = SeededDice("fair", 1)

    assert chi_squared(Counter(face for _ in range(300) for face in dice.roll(1000)), 6) < 20.5


def test_the_first_two_dice_of_each_move_are_independent():
    pairs = Counter(tuple(singles(SeededDice("fair", move), 2)) for move in range(7200))

    assert chi_squared(pairs, 36) < 66.6


def test_every_order_of_a_shuffle_is_as_likely():
    dice = SeededDice("fair", 1)

    assert chi_squared(Counter(tuple(shuffled("abcd", dice)) for _ in range(4800)), 24) < 49.7


def test_the_fingerprint_is_the_seeds_sha_256():
    assert fingerprint("seed") == hashlib.sha256(b"seed").hexdigest()
