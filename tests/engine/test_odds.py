import json
from fractions import Fraction
from itertools import product
from pathlib import Path
from statistics import fmean, pstdev

import pytest

from bot.engine import Attack, Refusal, SeededDice, Terms, blitz_odds
from bot.engine.combat.odds import ODDS_LIMIT, luck
from bot.engine.combat.rolls import fight, losses
from bot.engine.events import Fought
from tests.engine.positions import RED, played, position, wins

TABLES = Path(__file__).parents[3] / "shared" / "data" / "odds.json"
AGAINST_ZOMBIES = Terms(slain_join="defender", parting_roll=True)
ZOMBIES_ATTACKING = Terms(stay_behind=0, attacker_wins_ties=True, slain_join="attacker")


@pytest.fixture
def tables():
    if not TABLES.exists():
        pytest.skip("the reference tables are not beside the project")
    return json.loads(TABLES.read_text())


# From Osborne's table of 2003, in which attackers do not count the army that stays behind.
@pytest.mark.parametrize(
    ("attackers", "defenders", "win"),
    [(1, 1, 0.417), (2, 2, 0.363), (3, 2, 0.656), (3, 3, 0.470), (5, 5, 0.506), (7, 10, 0.287)],
)
def test_odds_match_published_values(attackers, defenders, win):
    assert round(blitz_odds(Terms(), attackers + 1, defenders).win, 3) == win


def test_odds_match_the_whole_of_the_reference_tables(tables):
    for row, column in product(range(10), repeat=2):
        win = blitz_odds(Terms(), row + 2, column + 1).win
        assert win == pytest.approx(float(Fraction(tables["blitz"]["win_exact"][row][column])))
        assert round(win, 3) == tables["published"]["win"][row][column]


def test_single_rolls_match_the_reference_tables(tables):
    def throws(dice):
        return [tuple(sorted(t, reverse=True)) for t in product(range(1, 7), repeat=dice)]

    for case in tables["single_roll"]["cases"]:
        pairs = product(throws(case["attacker_dice"]), throws(case["defender_dice"]))
        results = [losses(Terms(), *pair) for pair in pairs]
        for outcome in case["outcomes"]:
            lost = outcome["attacker_loses"], outcome["defender_loses"]
            assert results.count(lost) == outcome["ways"]


@pytest.mark.parametrize(
    ("terms", "attackers", "defenders", "limit", "keep"),
    [
        (Terms(), 50, 55, None, None),
        (Terms(), 60, 40, 2, None),
        (Terms(), 60, 35, None, 30),
        (Terms(defence_dice=1), 22, 40, None, None),
        (Terms(attack_dice=1, defence_dice=1), 42, 30, None, None),
        (Terms(attack_bonuses=("leader",)), 36, 50, None, None),
        (Terms(defence_bonuses=("leader", "stronghold")), 70, 40, None, None),
        (Terms(attacker_wins_ties=True, relief=3), 22, 45, None, None),
        (AGAINST_ZOMBIES, 60, 12, None, None),
        (AGAINST_ZOMBIES, 40, 6, None, 22),
        (ZOMBIES_ATTACKING, 2, 40, None, None),
    ],
    ids=[
        "plain",
        "two dice",
        "a floor",
        "one defending die",
        "a brawl",
        "a leader",
        "a leader in a stronghold",
        "powers",
        "against zombies",
        "against zombies with a floor",
        "zombies attacking",
    ],
)
def test_odds_match_the_engines_own_dice_in_large_battles(terms, attackers, defenders, limit, keep):
    dice, ends = SeededDice("odds", 1), []
    for _ in range(600):
        _, *end = fight(dice, terms, attackers, defenders + terms.relief, limit=limit, keep=keep)
        ends.append(fight(dice, terms, *end, once=True)[1:] if terms.parting_roll else end)
    won, held = [end for end in ends if not end[1]], [end for end in ends if end[1]]

    odds = blitz_odds(terms, attackers, defenders, limit, keep)

    for exact, sample in [
        (odds.win, [not end[1] for end in ends]),
        (odds.attackers_if_won, [end[0] for end in won]),
        (odds.attackers_if_not, [end[0] for end in held]),
        (odds.defenders_if_not, [end[1] for end in held]),
    ]:
        four_standard_errors = 4 * pstdev(sample) / len(sample) ** 0.5
        assert exact == pytest.approx(fmean(sample), abs=four_standard_errors + 1e-6)
    assert min(end[0] for end in ends) >= (keep or 0)


def test_one_zombie_overruns_a_large_garrison_about_one_time_in_four():
    assert 0.2 < blitz_odds(ZOMBIES_ATTACKING, 1, 100).win < 0.3


def test_an_empty_territory_is_certain_and_a_lone_army_has_no_chance():
    assert (blitz_odds(Terms(), 2, 0).win, blitz_odds(Terms(), 1, 1).win) == (1, 0)


@pytest.mark.parametrize(
    ("battle", "cause"),
    [
        ((ODDS_LIMIT + 1, 1), "up to 2,000 a side"),
        ((5, 10**30), "up to 2,000 a side"),
        ((0, 3), "at least 1 attacker"),
        ((5, -1), "no fewer than 0"),
        ((9, 9, 0), "1 to 3 dice"),
        ((99, 9, 50), "1 to 3 dice"),
        ((9, 9, None, -1), "`keep` is at least 1"),
    ],
)
def test_odds_for_a_senseless_battle_are_refused(battle, cause):
    with pytest.raises(Refusal, match=cause):
        blitz_odds(Terms(), *battle)


def test_luck_is_the_pairs_won_beyond_those_expected():
    attack = played(position(red={"Alaska": 2}), Attack(RED, "Alaska", "Alberta"), rolls=wins(1, 1))

    assert luck(attack.of(Fought)[0]) == pytest.approx(1 - 15 / 36)
