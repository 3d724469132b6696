"""A turn in one sentence."""

import pytest

from bot.engine import Attack, Occupy
from bot.engine.events import Conquered
from bot.games.registry import new_digest
from tests.engine.positions import BLUE, RED, loses, played, position, wins

AFRICA = position(
    red={"Egypt": 20},
    blue={"East Africa": 4, "North Africa": 2, "Peru": 1},
    yellow={"Middle East": 1, "Southern Europe": 3},
)


def told(game, events, reader=None, *, detailed=False):
    digest = new_digest(game, reader, detailed=detailed)
    digest.tell(events)
    return digest.written()[0]


def attack(target, *, blitz=False):
    return Attack(RED, "Egypt", target, blitz=blitz)


def test_what_was_taken_and_what_held_each_have_their_own_totals():
    moves = attack("East Africa", blitz=True), Occupy(RED, 3), attack("North Africa")
    turn = played(AFRICA, *moves, rolls=loses(3, 2) + wins(3, 2) * 2 + loses(3, 2))

    assert told(*turn) == (
        "<red> took East Africa from <blue> (lost 2, killed 4), "
        "and was stopped at North Africa by <blue> (lost 2, killed 0)."
    )


def test_each_defender_has_their_own_totals():
    moves = attack("North Africa"), Occupy(RED, 3), attack("Middle East"), Occupy(RED, 3)
    turn = played(AFRICA, *moves, rolls=wins(3, 2) + wins(3, 1))

    assert told(*turn) == (
        "<red> took North Africa from <blue> (lost 0, killed 2) "
        "and Middle East from <yellow> (lost 0, killed 1)."
    )


@pytest.mark.parametrize(
    ("reader", "detailed", "words"),
    [
        (None, True, "<red> attacked <blue> in East Africa (lost 0, killed 2) and <yellow> in"),
        (BLUE, False, "<red> was stopped at East Africa by you (lost 0, killed 2) and at"),
        (RED, False, "You were stopped at East Africa by <blue> (lost 0, killed 2) and at"),
    ],
)
def test_a_failed_attack_names_its_defender(reader, detailed, words):
    moves = attack("East Africa"), attack("Southern Europe")
    turn = played(AFRICA, *moves, rolls=wins(3, 2) + loses(3, 2))

    assert told(*turn, reader, detailed=detailed).startswith(words)


def test_walking_into_empty_land_has_no_totals():
    game = position(
        "zombies", red={"Egypt": 9}, empty={"East Africa": 0}, zombies={"Middle East": 1}
    )
    moves = attack("East Africa"), Occupy(RED, 1), attack("Middle East")

    assert told(*played(game, *moves, rolls=loses(3, 1))) == (
        "<red> walked into East Africa, "
        "and was stopped at Middle East by <zombies> (lost 1, killed 0)."
    )


def test_a_defender_who_sees_only_the_battle_is_not_told_that_they_held():
    game, events = played(AFRICA, attack("North Africa"), rolls=wins(3, 2))
    seen = [event for event in events if not isinstance(event, Conquered)]

    assert told(game, seen, BLUE) == "<red> took North Africa from you (lost 0, killed 2)."
