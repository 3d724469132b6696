"""Timeouts, standing orders and lapsed seats."""

import pytest

from bot.engine import (
    Attack,
    EndTurn,
    Place,
    Placement,
    PlaceOffer,
    SeededDice,
    SetOrders,
    StandingOrders,
    TimeOut,
    apply,
    view,
)
from bot.engine.events import Lapsed, Returned, TimedOut, Traded, TurnStarted
from bot.engine.turn.timeouts import TakeUpSeat, Vacate
from tests.engine.positions import (
    BLUE,
    RED,
    YELLOW,
    after,
    cards,
    fallen_back,
    held,
    offers,
    played,
    position,
    refusal,
    started,
    wins,
)


def quiet_turn(game):
    """The player whose turn it is places and ends it."""
    player = game.go.player
    return after(fallen_back(game), EndTurn(player))


def after_red_misses(turns):
    game = position(red={"Alaska": 1}, players=3, starting=RED)
    for _ in range(turns):
        game = quiet_turn(quiet_turn(after(game, TimeOut(RED))))
    return game


def test_a_timeout_places_armies_where_the_threat_is_greatest():
    game = position(
        red={"Alaska": 1, "Peru": 1, "Egypt": 1}, blue={"Kamchatka": 9, "Brazil": 1}, starting=RED
    )

    game = after(game, TimeOut(RED))

    assert held(game, RED) == {"Alaska": 4, "Peru": 1, "Egypt": 1}
    assert game.waiting_for == (BLUE,)


def test_a_standing_order_spreads_the_armies_over_the_named_territories_still_held():
    game = position(red={"Alaska": 1, "Peru": 1, "Egypt": 1}, blue={"Kamchatka": 9}, starting=RED)
    orders = StandingOrders(reinforce=("Egypt", "Kamchatka", "Peru"))

    game = after(game, SetOrders(RED, orders), TimeOut(RED))

    assert held(game, RED) == {"Alaska": 1, "Peru": 2, "Egypt": 3}


def test_standing_orders_are_private_but_for_the_defence_dice_that_odds_need():
    orders = StandingOrders(1, reinforce=("Peru",), protect=("Egypt",))

    game = after(position(), SetOrders(BLUE, orders))

    assert view(game, BLUE).orders_of(BLUE) == orders
    assert view(game, RED).orders_of(BLUE) == StandingOrders(1)


def test_standing_orders_name_only_real_territories():
    assert "no such" in refusal(position(), SetOrders(RED, StandingOrders(protect=("Atlantis",))))


@pytest.mark.parametrize(("held_cards", "trades"), [(4, 0), (5, 1)])
def test_a_timeout_makes_forced_trades_and_no_others(held_cards, trades):
    game = position(red={"Alaska": 1}, hands={RED: cards("cavalry", held_cards)}, starting=RED)

    turn = played(game, TimeOut(RED))

    assert len(turn.of(Traded)) == trades and turn.game.armies["Alaska"] == 1 + 3 + 4 * trades


def test_a_timeout_after_a_conquest_moves_the_fewest_in_and_draws_the_card():
    game = position(red={"Alaska": 9})

    game = after(game, Attack(RED, "Alaska", "Kamchatka"), TimeOut(RED), rolls=wins(3, 1))

    assert held(game, RED) == {"Alaska": 6, "Kamchatka": 3} and len(game.hands[RED]) == 1


def test_reinforcements_are_placed_at_each_missed_turn_and_never_saved_up():
    game = after_red_misses(2)

    assert game.armies["Alaska"] == 1 + 3 + 3
    assert offers(game, PlaceOffer, RED)[0].armies == 3


def test_missed_turns_are_counted_only_in_a_row():
    game = after_red_misses(2)

    assert game.missed == {RED: 2} and not quiet_turn(game).missed


def test_a_turn_that_was_begun_or_that_a_moderator_skips_is_not_missed():
    game = position(red={"Alaska": 1}, starting=RED)
    begun = after(game, Place(RED, (Placement("Alaska", 1),)))

    for turn in (played(begun, TimeOut(RED)), played(game, TimeOut(RED, counts=False))):
        assert [event.missed for event in turn.of(TimedOut)] == [0] and not turn.game.missed


def test_only_a_player_who_is_waited_for_can_time_out():
    assert "not waiting for <blue>" in refusal(position(), TimeOut(BLUE))


def test_the_third_missed_turn_lapses_the_seat_which_then_only_defends():
    assert played(after_red_misses(2), TimeOut(RED)).of(Lapsed) == [Lapsed(RED)]
    game = after_red_misses(3)

    assert (game.lapsed, game.waiting_for, game.living) == ((RED,), (BLUE,), (RED, BLUE, YELLOW))
    assert quiet_turn(quiet_turn(game)).armies["Alaska"] == game.armies["Alaska"] == 10


def test_a_lapsed_seat_can_be_taken_up_and_plays_from_its_next_turn():
    back = played(after_red_misses(3), TakeUpSeat(RED))

    game = quiet_turn(quiet_turn(back.game))

    assert back.of(Returned) and game.waiting_for == (RED,) and not game.missed


def test_a_seat_whose_player_has_gone_lapses_at_once_and_its_turn_is_played_out():
    game = after(position(red={"Alaska": 1}, players=3, starting=RED), Vacate(RED))

    assert (game.lapsed, game.armies["Alaska"], game.waiting_for) == ((RED,), 4, (BLUE,))
    assert "already lapsed" in refusal(game, Vacate(RED))
    assert after(game, Vacate(YELLOW), Vacate(BLUE)).outcome.winners == ()


def test_a_seat_that_lapses_in_set_up_is_set_up_for():
    game = started(setup="claim", placement="in-turn")
    game = after(game, Vacate(RED))
    while not game.round:
        game = fallen_back(game)
    assert game.lapsed == (RED,) and game.armies_of(RED) == 35


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("classic", 6, {}),
        ("classic", 6, {"setup": "claim"}),
        ("zombies", 4, {}),
        ("drunken", 4, {"setup": "deal"}),
        ("middle-earth", 4, {"setup": "claim"}),
    ],
)
def test_a_game_in_which_nobody_acts_is_abandoned_when_the_first_seat_lapses(
    name, players, options
):
    game, timeouts = started(name, players, **options), 0
    while not game.outcome:
        timeouts += 1
        game, _ = apply(game, TimeOut(game.waiting_for[0]), SeededDice("seed", timeouts))

    assert game.outcome.winners == () and timeouts == 2 * players + 1


def test_a_player_whose_rivals_have_all_lapsed_has_every_turn():
    game = position(starting=RED)
    for _ in range(3):
        game = quiet_turn(after(game, TimeOut(RED)))

    turn = played(fallen_back(game), EndTurn(BLUE))

    assert not game.outcome and [event.player for event in turn.of(TurnStarted)] == [BLUE]
