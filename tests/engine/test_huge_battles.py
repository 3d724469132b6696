"""A huge battle is logged in runs, and is still the battle that the seed rolls."""

import msgspec
import pytest

from bot.engine import SeededDice, Terms, fight
from bot.engine.combat.odds import luck
from bot.engine.combat.rolls import fight_in_runs
from bot.engine.events import Fought

TERMS = [
    Terms(),
    Terms(attack_dice=1, defence_dice=1),
    Terms(defence_dice=1, attack_bonuses=("leader",)),
    Terms(defence_bonuses=("leader", "stronghold")),
    Terms(slain_join="defender", parting_roll=True),
    Terms(stay_behind=0, attacker_wins_ties=True, slain_join="attacker"),
]


class OwnDice:
    """Another program's dice, which can only roll."""

    def __init__(self):
        self.roll = SeededDice("seed", 7).roll


def battle(terms, rolls, runs, attackers, defenders):
    return Fought("red", "blue", ("A",), "B", terms, rolls, attackers, defenders, True, runs)


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.parametrize("limits", [{}, {"limit": 1}, {"limit": 2}, {"keep": 1500}])
@pytest.mark.parametrize("sides", [(3000, 2500), (3000, 600)])
def test_runs_come_to_the_same_as_rolling_once_at_a_time(terms, limits, sides):
    slow, quick = SeededDice("seed", 7), SeededDice("seed", 7)
    singly, *left = fight(slow, terms, *sides, **limits)

    result = fight_in_runs(quick, terms, *sides, **limits)

    whole, expected = battle(terms, *result), battle(terms, singly, (), *left)
    assert len(whole.rolls) < len(singly) == whole.times_rolled
    assert (whole.attackers, whole.defenders, whole.rolls[-1]) == (*left, singly[-1])
    assert whole.attacker_lost == expected.attacker_lost
    assert luck(whole) == pytest.approx(luck(expected))
    assert quick.roll(40) == slow.roll(40)
    assert fight_in_runs(OwnDice(), terms, *sides, **limits) == result


@pytest.mark.parametrize("terms", [TERMS[0], TERMS[-1]])
def test_a_blitz_of_300_000_a_side_takes_a_few_kilobytes(terms):
    fought = battle(terms, *fight_in_runs(SeededDice("seed", 7), terms, 300_000, 300_000))

    assert len(msgspec.json.encode(fought)) < 10_000
