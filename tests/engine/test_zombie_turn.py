"""What the zombies do by themselves."""

import pytest

from benchmarks.longest_zombie_turn import longest_chain, longest_zombie_turn, most_hordes
from bot.engine import NEUTRAL, EndTurn, SeededDice, SetOrders, StandingOrders, Threat, apply, view
from bot.engine.events import Conquered, Eliminated, Fought
from bot.engine.variants.zombies.state import (
    ZOMBIES,
    BrokeOut,
    HordeFed,
    HordeFormed,
    HordeMarched,
    TieRolled,
    ZombieState,
    hordes,
)
from tests.engine.positions import (
    BLUE,
    RED,
    Played,
    after,
    cards,
    held,
    loses,
    played,
    position,
    wins,
)

# Empty, and far from anyone: an outbreak here is out of the way.
NOWHERE = "Madagascar"


def night(horde_points=None, **details):
    """An otherwise empty board, on which red and blue each have a safe home, as a round ends."""
    hordes = horde_points or {}
    details["zombies"] = details.get("zombies", {}) | dict.fromkeys(hordes, 0)
    for player, home in ((RED, "Argentina"), (BLUE, "Iceland")):
        details[player] = {home: 1} | details.get(player, {})
    return position("zombies", rest=None, attacking=BLUE, ledgers=[ZombieState(hordes)], **details)


def zombie_turn(game, *, outbreak=NOWHERE, rolls=(), picks=()):
    picks = [game.board.names.index(outbreak), *picks]
    return played(game, EndTurn(game.go.player), rolls=rolls, picks=picks)


def zombies(game):
    return {name: count for name, count in held(game, ZOMBIES).items() if name != NOWHERE}


def invasions(turn):
    return [(battle.origins, battle.target) for battle in turn.of(Fought)]


def test_the_zombies_move_only_after_the_last_player_of_the_round():
    assert not played(position("zombies"), EndTurn(RED)).of(BrokeOut)

    turn = zombie_turn(night())

    assert turn.of(BrokeOut) and (turn.game.round, turn.game.waiting_for) == (2, (RED,))


def test_an_outbreak_turns_one_unit_which_at_once_attacks_the_rest():
    turn = zombie_turn(night(red={"Japan": 5}), outbreak="Japan", rolls=loses(1, 2))

    assert (turn.game.owners["Japan"], turn.game.armies["Japan"]) == (RED, 4)


def test_if_it_was_the_only_unit_the_territory_is_the_zombies():
    assert zombies(zombie_turn(night(red={"Japan": 1}), outbreak="Japan").game) == {"Japan": 1}


@pytest.mark.parametrize(("before", "now"), [({}, 1), ({"Japan": 4}, 5)])
def test_on_an_empty_or_zombie_territory_it_adds_one_zombie(before, now):
    assert zombies(zombie_turn(night(zombies=before), outbreak="Japan").game) == {"Japan": now}


def test_on_a_hordes_territory_it_does_nothing():
    game = zombie_turn(night({"Japan": 2}), outbreak="Japan").game

    assert (hordes(game), zombies(game)) == ({"Japan": 2}, {"Japan": 0})


def test_a_stack_invades_the_most_living_units_with_everything():
    game = night(zombies={"Japan": 3}, red={"Kamchatka": 1}, neutral={"Mongolia": 2})

    game = zombie_turn(game, rolls=wins(3, 2)).game

    assert zombies(game) == {"Mongolia": 5}
    assert (game.owners["Japan"], game.armies["Japan"]) == (None, 0)


def test_with_no_living_neighbour_a_stack_stays():
    assert zombies(zombie_turn(night(zombies={"Japan": 3})).game) == {"Japan": 3}


def test_the_outbreaks_stack_has_its_go_too():
    turn = zombie_turn(night(red={"Mongolia": 1}), outbreak="Japan", rolls=wins(1, 1))

    assert zombies(turn.game) == {"Mongolia": 2}


def test_the_biggest_goes_first_joined_by_all_that_picked_its_target():
    game = night(
        zombies={"Alaska": 1, "Egypt": 2, "Japan": 3},
        red={"Kamchatka": 1, "Ukraine": 1, "Middle East": 1},
    )

    turn = zombie_turn(game, rolls=wins(3, 1) + wins(2, 1))

    assert invasions(turn) == [(("Japan", "Alaska"), "Kamchatka"), (("Egypt",), "Middle East")]
    assert zombies(turn.game) == {"Kamchatka": 5, "Middle East": 3}


@pytest.mark.parametrize(("pick", "first"), [(0, "Egypt"), (1, "Japan")])
def test_of_equal_stacks_the_first_is_drawn_at_random(pick, first):
    game = night(zombies={"Egypt": 1, "Japan": 1}, red={"Kamchatka": 1, "Middle East": 1})

    turn = zombie_turn(game, rolls=wins(1, 1) * 2, picks=[pick])

    assert invasions(turn)[0][0] == (first,)


def test_a_later_stack_picks_on_the_board_as_it_then_stands():
    game = night(zombies={"Alaska": 3, "Siberia": 1}, red={"Kamchatka": 1, "Yakutsk": 2, "Ural": 1})

    turn = zombie_turn(game, rolls=wins(3, 1) + wins(3, 2) + wins(1, 1))

    assert [target for _, target in invasions(turn)] == ["Kamchatka", "Yakutsk", "Ural"]


def tie(**holdings):
    """One zombie in Japan, between the equal garrisons of Kamchatka and Mongolia."""
    return night(zombies={"Japan": 1}, **holdings)


def target_of(game, *tie_rolls, picks=()):
    turn = zombie_turn(game, rolls=[*([face] for face in tie_rolls), *loses(1, 1)], picks=picks)
    return turn.of(Fought)[0].target


@pytest.mark.parametrize(
    ("rolls", "target"), [((5, 2), "Mongolia"), ((2, 5), "Kamchatka"), ((3, 3, 1, 2), "Kamchatka")]
)
def test_the_owner_who_rolls_highest_chooses_and_sends_them_at_someone_else(rolls, target):
    assert target_of(tie(red={"Kamchatka": 1}, blue={"Mongolia": 1}), *rolls) == target


@pytest.mark.parametrize(("kept", "target"), [("Kamchatka", "Mongolia"), ("Mongolia", "Kamchatka")])
def test_one_owner_chooses_with_no_roll_by_the_standing_order(kept, target):
    game = tie(red={"Kamchatka": 1, "Mongolia": 1})

    assert target_of(after(game, SetOrders(RED, StandingOrders(protect=(kept,))))) == target


def test_by_default_they_are_sent_where_it_costs_no_continent():
    south_america = {"Venezuela": 1, "Peru": 1, "Brazil": 1}
    game = night(zombies={"North Africa": 1}, red=south_america | {"Egypt": 1})

    assert target_of(game) == "Egypt"


@pytest.mark.parametrize(("pick", "target"), [(0, "Kamchatka"), (1, "Mongolia")])
@pytest.mark.parametrize("owner", [RED, NEUTRAL])
def test_remaining_ties_are_drawn_at_random(owner, pick, target):
    assert target_of(tie(**{owner: {"Kamchatka": 1, "Mongolia": 1}}), picks=[pick]) == target


def test_the_neutral_has_no_say_in_a_tie():
    turn = zombie_turn(tie(red={"Kamchatka": 1}, neutral={"Mongolia": 1}), rolls=loses(1, 1))

    assert not turn.of(TieRolled) and turn.of(Fought)[0].target == "Mongolia"


def test_a_stack_goes_on_while_a_neighbour_holds_more_than_its_last_conquest_did():
    game = night(zombies={"Alaska": 3}, red={"Kamchatka": 1, "Mongolia": 2, "China": 2})

    turn = zombie_turn(game, rolls=wins(3, 1) + wins(3, 2))

    assert zombies(turn.game) == {"Mongolia": 6} and turn.game.owners["China"] == RED


def test_zombies_win_ties_and_the_slain_rise_before_the_next_roll():
    game = night(zombies={"Japan": 1}, red={"Mongolia": 4})
    rolls = [[4], [4, 4], [3, 3], [3, 3], [2, 2, 2], [2]]

    assert zombies(zombie_turn(game, rolls=rolls).game) == {"Mongolia": 5}


def test_the_living_roll_the_most_dice_whatever_their_standing_order():
    game = night(zombies={"Japan": 2}, red={"Mongolia": 4})
    game = after(game, SetOrders(RED, StandingOrders(defence_dice=1)))

    game = zombie_turn(game, rolls=loses(2, 2)).game

    assert not zombies(game) and game.armies["Mongolia"] == 4


def test_twenty_at_the_start_of_the_zombie_turn_become_a_horde_of_three_points():
    turn = zombie_turn(night(zombies={"Japan": 20, "Alaska": 19}), outbreak="Alaska")

    assert turn.of(HordeFormed) == [HordeFormed("Japan", 20)]
    assert (hordes(turn.game), zombies(turn.game)) == ({"Japan": 3}, {"Alaska": 20, "Japan": 0})


def test_a_horde_moves_twice_and_destroys_without_dice_or_gain():
    game = night({"Japan": 2}, red={"Kamchatka": 1, "Mongolia": 50, "China": 9, "India": 99})

    game = zombie_turn(game).game

    assert (hordes(game), zombies(game)) == ({"China": 2}, {"China": 0})
    assert held(game, RED) == {"Argentina": 1, "Kamchatka": 1, "India": 99}
    assert game.owners["Japan"] is game.owners["Mongolia"] is None


def test_hordes_move_after_all_other_zombies():
    game = night({"Japan": 3}, zombies={"Alaska": 3}, red={"Kamchatka": 2, "Mongolia": 1})

    turn = zombie_turn(game, rolls=wins(3, 2))

    assert turn.of(HordeMarched) == [HordeMarched("Japan", "Mongolia", RED, 1)]


@pytest.mark.parametrize(
    ("pick", "points", "stays"),
    [(0, {"Kamchatka": 1, "Japan": 3}, "Japan"), (1, {"Kamchatka": 2, "Alaska": 3}, "Alaska")],
)
def test_of_hordes_with_one_target_one_goes_in_and_the_rest_recover(pick, points, stays):
    turn = zombie_turn(night({"Alaska": 1, "Japan": 2}, red={"Kamchatka": 5}), picks=[pick])

    assert hordes(turn.game) == points and turn.of(HordeFed) == [HordeFed(stays)]


def test_the_game_ends_in_the_middle_of_a_zombie_turn():
    game = position(
        "zombies",
        rest=None,
        attacking=BLUE,
        zombies={"Japan": 3, "Egypt": 2},
        red={"Mongolia": 1},
        blue={"Middle East": 1},
    )

    turn = zombie_turn(game, rolls=wins(3, 1))

    assert turn.game.outcome.winners == (BLUE,) and len(turn.of(Conquered)) == 1


def test_a_player_destroyed_by_zombies_is_out_and_their_cards_are_discarded():
    hand = cards("cavalry", 2)
    game = position(
        "zombies", rest=None, players=3, attacking="yellow", red={"Japan": 1}, hands={RED: hand}
    )

    turn = zombie_turn(game, outbreak="Japan")

    assert turn.of(Eliminated) == [Eliminated(RED, ZOMBIES, 2)]
    assert (turn.game.discards, turn.game.waiting_for) == (hand, (BLUE,))


def test_anyone_can_see_where_each_stack_and_horde_would_go():
    game = night(
        {"Egypt": 3}, zombies={"Japan": 1}, red={"Mongolia": 2, "Kamchatka": 1, "Middle East": 1}
    )

    assert game.rules.threats(view(game, None)) == (
        Threat(ZOMBIES, "Egypt", "Middle East"),
        Threat(ZOMBIES, "Japan", "Mongolia"),
    )


def worked_out(game):
    return Played(*apply(game, EndTurn(game.go.player), SeededDice("night", 1)))


@pytest.mark.parametrize(
    ("build", "kind", "at_least"),
    [
        (longest_zombie_turn, TieRolled, 100),
        (longest_chain, Fought, 20),
        (most_hordes, HordeMarched, 18),
    ],
)
def test_even_the_longest_zombie_turns_come_to_an_end(build, kind, at_least):
    turn = worked_out(build())

    assert len(turn.of(kind)) >= at_least and turn.game.round == 2
