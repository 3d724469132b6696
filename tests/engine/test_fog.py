from bot.engine import (
    NEUTRAL,
    UNKNOWN,
    Attack,
    Fortify,
    Place,
    Placement,
    PlaceOffer,
    Resign,
    TimeOut,
    pending,
    view,
)
from bot.engine.api import moves_are_secret
from bot.engine.events import Conquered, Fought, Placed, Reinforced, TurnStarted
from tests.engine.positions import (
    BLUE,
    RED,
    YELLOW,
    after,
    fallen_back,
    offers,
    played,
    position,
    refusal,
    set_up,
    started,
    wins,
)


def foggy(teams="off", **details):
    holdings = {RED: {"Japan": 4}, BLUE: {"Mongolia": 1, "Peru": 7}, YELLOW: {"Argentina": 2}}
    return position(options={"fog": "on", "teams": teams}, **holdings | details)


def in_sight(game, viewer):
    return {name for name, owner in view(game, viewer).owners.items() if owner != UNKNOWN}


def test_a_player_sees_only_their_own_and_bordering_territories():
    game = foggy()

    assert in_sight(game, RED) == {"Japan", "Kamchatka", "Mongolia"}
    assert sum(view(game, RED).armies.values()) == 4 + 1 + 1


def test_the_public_sees_nothing_and_orders_are_secret():
    assert not in_sight(foggy(), None) and moves_are_secret(foggy())


def test_allies_share_their_sight():
    assert {"Japan", "Peru"} <= in_sight(foggy(teams="2", players=4), RED)


def test_the_fog_lifts_when_the_game_ends():
    assert len(in_sight(after(foggy(), Resign(BLUE), Resign(YELLOW)), None)) == 42


def test_an_event_is_told_only_to_those_who_see_where_it_happens():
    attack = played(
        foggy(red={"Kamchatka": 2}), Attack(RED, "Kamchatka", "Mongolia"), rolls=wins(1, 1)
    )

    for event in (*attack.of(Fought), *attack.of(Conquered)):
        assert [event.is_seen_by(each) for each in (RED, BLUE, YELLOW, None)] == [1, 1, 0, 0]


def test_whose_turn_it_is_is_public_but_not_what_they_get_or_where_it_goes():
    turns = played(foggy(), TimeOut(RED), Place(BLUE, (Placement("Peru"),)))

    assert turns.of(TurnStarted)[0].audience is None
    assert turns.of(Reinforced)[0].audience == (BLUE,)
    assert turns.of(Placed)[0].audience == (BLUE, YELLOW)


def test_others_cannot_tell_how_far_a_turn_has_got():
    game = foggy(starting=RED)

    seen = view(after(game, Place(RED, (Placement("Japan"),))), YELLOW)

    assert seen == view(game, YELLOW) and not pending(seen, RED).offers


def test_a_refusal_is_the_same_whoever_holds_an_unseen_territory():
    for order in (Attack(RED, "Japan", "Peru"), Fortify(RED, "Japan", "Peru", 1)):
        assert refusal(foggy(), order) == refusal(foggy(blue={"Mongolia": 1}), order)


def test_the_fog_falls_once_nothing_is_left_to_claim():
    game = started(setup="claim", fog="on")
    while game.territories_of(None):
        assert len(in_sight(game, None)) == 42
        game = fallen_back(game)

    assert not in_sight(game, None)


def test_it_waits_until_two_players_have_placed_the_neutrals_armies():
    game = started(players=2, setup="deal", fog="on")

    assert offers(game, PlaceOffer, RED)[1].territories == game.territories_of(NEUTRAL)
    assert len(in_sight(game, RED)) == 42 and not in_sight(set_up(game), None)
