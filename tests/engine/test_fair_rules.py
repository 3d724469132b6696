"""Rules C18 to C22: an even start, low luck, trench warfare, assassin and garrisons."""

from itertools import product
from statistics import fmean, pstdev

import pytest
from msgspec.structs import replace

from bot.ai import choose
from bot.ai.selfplay import play_game
from bot.engine import (
    Attack,
    AttackOffer,
    Campaign,
    EndTurn,
    Occupy,
    Refusal,
    Resign,
    SeededDice,
    Terms,
    apply,
    blitz_odds,
    fight,
    view,
)
from bot.engine.combat.rolls import dice_to_roll, fight_in_runs, ways_to_lose
from bot.engine.events import Fought
from bot.engine.modes.assassin import TargetChanged, Targets
from bot.engine.modes.capitals import CapitalCities
from tests.engine.positions import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    after,
    board_named,
    offers,
    played,
    position,
    refusal,
    set_up,
    started,
    wins,
)


def extras(game):
    incomes = [game.rules.income(game, player) for player in game.players]
    return [sum(part.armies for part in each if "later" in str(part.source)) for each in incomes]


@pytest.mark.parametrize(
    ("name", "players", "board", "options", "owed"),
    [
        ("classic", 2, None, {}, [0, 3]),
        ("classic", 2, None, {"neutral": "off"}, [0, 6]),
        ("classic", 2, "africa", {}, [0, 1]),
        ("zombies", 2, None, {}, [0, 3]),
        ("drunken", 2, None, {}, [0, 2]),
        ("middle-earth", 2, None, {}, [0, 3]),
        ("middle-earth", 3, None, {}, [0, 1, 3]),
        ("middle-earth", 4, None, {}, [0, 0, 0, 0]),
        ("classic", 3, None, {}, [0, 0, 0]),
        ("classic", 2, None, {"start": "plain"}, [0, 0]),
        ("classic", 2, None, {"turns": "together"}, [0, 0]),
    ],
)
def test_later_seats_get_more_in_the_first_round_alone(name, players, board, options, owed):
    game = set_up(started(name, players, board=board and board_named(board), **options))

    assert extras(game) == owed
    assert not any(extras(replace(game, round=2)))


def test_a_game_from_before_the_even_start_has_none():
    game = started(players=2)
    older = {name: value for name, value in game.options.items() if name != "start"}

    assert extras(replace(game, ruleset=replace(game.ruleset, options=older))) == [0, 0]


LOW = Terms(low_luck=True)
KINDS_OF_TERMS = [
    {},
    {"defence_dice": 1},
    {"attack_dice": 1, "defence_dice": 1},
    {"attack_bonuses": ("leader",)},
    {"defence_bonuses": ("stronghold", "leader")},
    {"attacker_wins_ties": True, "relief": 3},
    {"slain_join": "defender"},
    {"stay_behind": 0, "attacker_wins_ties": True, "slain_join": "attacker"},
]


def test_low_luck_has_the_upsets_that_the_rule_names():
    assert ways_to_lose(LOW, 3, 2) == {(0, 2): 615, (1, 1): 7776 - 615}
    assert ways_to_lose(LOW, 2, 2) == {(2, 0): 286, (1, 1): 1296 - 286}
    assert ways_to_lose(LOW, 3, 1) == ways_to_lose(Terms(), 3, 1)
    assert round(blitz_odds(LOW, 10, 6).win, 3) == 0.98


@pytest.mark.parametrize("kind", KINDS_OF_TERMS, ids=str)
def test_low_luck_costs_what_true_dice_do_and_its_odds_agree_with_its_rolls(kind):
    true, low = Terms(**kind), replace(LOW, **kind)
    for dice, side in product(product((1, 2, 3), (1, 2)), (0, 1)):
        means = {sum(k[side] * n for k, n in ways_to_lose(t, *dice).items()) for t in (true, low)}
        assert len(means) == 1

    ends = [fight(SeededDice("low", move), low, 9, 7 + low.relief)[1:] for move in range(2000)]
    odds, left = blitz_odds(low, 9, 7), [attackers for attackers, held in ends if not held]
    assert len(left) / 2000 == pytest.approx(odds.win, abs=4 * (odds.win / 2000) ** 0.5 + 0.002)
    if len(left) > 100:
        assert fmean(left) == pytest.approx(odds.attackers_if_won, abs=pstdev(left) / 4)


def test_a_huge_battle_with_low_luck_ends_as_it_would_roll_by_roll():
    _, runs, *left = fight_in_runs(SeededDice("huge", 1), LOW, 3000, 2900)

    assert runs and tuple(left) == fight(SeededDice("huge", 1), LOW, 3000, 2900)[1:]


def test_with_low_luck_a_floor_allows_the_roll_that_cannot_cost_two():
    assert dice_to_roll(LOW, 6, 5, keep=5) == 3
    assert dice_to_roll(LOW, 6, 5, limit=2, keep=5) == dice_to_roll(Terms(), 6, 5, keep=5) == 1


def test_zombies_attack_with_low_luck_too():
    game = position(
        "zombies",
        attacking=BLUE,
        red={"Peru": 9},
        zombies={"Argentina": 30},
        options={"luck": "low"},
    )
    _, events = apply(game, EndTurn(BLUE), SeededDice("zombies", 1))

    assert {event.terms.low_luck for event in events if isinstance(event, Fought)} == {True}


def test_in_trench_warfare_a_conquest_attacks_only_in_the_next_turn():
    game = position(red={"Alaska": 9, "Peru": 3}, options={"trench": "on"})
    assert "one attack at a time" in refusal(game, Campaign(RED, ("Alaska", "Kamchatka", "Japan")))

    game = after(game, Attack(RED, "Alaska", "Kamchatka"), Occupy(RED, 6), rolls=wins(3, 1))
    assert "only just been taken" in refusal(game, Attack(RED, "Kamchatka", "Japan"))
    assert {offer.origin for offer in offers(game, AttackOffer)} == {"Alaska", "Peru"}
    next_turn = replace(game, go=replace(game.go, number=game.go.number + 2))
    assert "Kamchatka" in {offer.origin for offer in offers(next_turn, AttackOffer)}


@pytest.mark.parametrize("turns", ["in-turn", "together"])
def test_no_attack_in_a_trench_game_starts_from_what_has_just_been_taken(turns):
    options = {"trench": "on", "luck": "low", "turns": turns, "rounds": "6"}
    moves = play_game("classic", board_named("africa"), options, ["strong", "expert"], "trench")
    before = go_began = next(moves).game
    battles = 0
    for move in moves:
        go_began = go_began if go_began.go.number == before.go.number else before
        for battle in (event for event in move.events if isinstance(event, Fought)):
            assert go_began.owners[battle.origins[0]] == battle.attacker
            battles += 1
        before = move.game
    assert before.outcome and battles > 10


RING = Targets({RED: YELLOW, YELLOW: GREEN, GREEN: BLUE, BLUE: RED})


def hunt(**more):
    lands = {"red": {"Alaska": 4}, "blue": {"Kamchatka": 1}, "yellow": {"Alberta": 1}}
    return position(players=4, options={"goal": "assassin"}, ledgers=[RING], **lands, **more)


@pytest.mark.parametrize("players", [3, 5, 8])
def test_targets_form_one_ring_and_each_sees_only_their_own(players):
    game = started(players=players, goal="assassin")
    targets, ring = game.ledger(Targets).by_hunter, [RED]
    while targets[ring[-1]] != RED:
        ring.append(targets[ring[-1]])

    assert len(ring) == players
    assert view(game, RED).ledger(Targets).by_hunter == {RED: ring[1]}
    assert view(game, None).ledger(Targets).by_hunter == {}


@pytest.mark.parametrize(("target", "winner"), [("Alberta", RED), ("Kamchatka", GREEN)])
def test_a_hunter_wins_when_anybody_conquers_their_target(target, winner):
    game = after(hunt(), Attack(RED, "Alaska", target), rolls=wins(3, 1))

    assert game.outcome.winners == (winner,)


def test_a_hunter_takes_over_the_target_of_one_who_resigns_and_only_they_are_told():
    result = played(hunt(), Resign(YELLOW))

    assert not result.game.outcome and result.game.ledger(Targets).by_hunter[RED] == GREEN
    assert result.of(TargetChanged) == [TargetChanged(RED, YELLOW, GREEN, audience=(RED,))]


def test_a_lapsed_hunter_does_not_win_by_what_others_do():
    game = after(
        replace(hunt(), lapsed=(GREEN,)), Attack(RED, "Alaska", "Kamchatka"), rolls=wins(3, 1)
    )

    assert not game.outcome and game.ledger(Targets).by_hunter[GREEN] == RED


@pytest.mark.parametrize(("players", "teams"), [(2, "off"), (4, "2")])
def test_assassin_is_for_three_or_more_without_teams(players, teams):
    with pytest.raises(Refusal, match=r"[Aa]ssassin"):
        started(players=players, goal="assassin", teams=teams)


@pytest.mark.parametrize("level", ["simple", "strong", "expert"])
def test_a_computer_does_not_win_the_game_for_another_hunter(level):
    game = hunt()
    game = replace(game, owners=game.owners | {"Alberta": "neutral", "Peru": YELLOW})
    while game.go.player == RED and not game.outcome:
        game, _ = apply(game, choose(view(game, RED), RED, level), SeededDice(level, 1))

    assert game.owners["Kamchatka"] == BLUE


def test_a_garrison_joins_its_capital_once_when_that_is_attacked():
    assert set_up(started(goal="capitals")).ledger(CapitalCities).garrison == 11
    cities = CapitalCities({RED: "Peru", BLUE: "Kamchatka"}, garrison=11)
    lands = {"red": {"Alaska": 9, "Peru": 1}, "blue": {"Kamchatka": 2}}
    game = position(options={"goal": "capitals"}, ledgers=[cities], **lands)
    assert [marker.count for marker in game.rules.markers(game)] == [11, 11]

    attack = Attack(RED, "Alaska", "Kamchatka")
    game = after(game, attack, attack, rolls=2 * wins(3, 2))

    assert game.armies["Kamchatka"] == 2 + 11 - 4
    assert [marker.count for marker in game.rules.markers(game)] == [11, 1]


def test_the_fog_hides_whether_a_capital_has_been_attacked():
    def marked(*attacked):
        cities = CapitalCities({BLUE: "Japan"}, 11, attacked)
        options = {"goal": "capitals", "fog": "on"}
        game = position(red={"Peru": 1}, blue={"Japan": 1}, options=options, ledgers=[cities])
        return game.rules.markers(view(game, RED))

    assert marked() == marked("Japan")
