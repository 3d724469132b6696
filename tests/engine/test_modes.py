"""Secret missions, capitals and teams."""

import pytest

from bot.engine import (
    Attack,
    AttackOffer,
    Choice,
    EndTurn,
    Fortify,
    Place,
    Placement,
    Refusal,
    Resign,
    SeededDice,
    new_game,
    view,
)
from bot.engine.modes.capitals import CapitalCities, ChooseCapital
from bot.engine.modes.missions import Mission, MissionCards
from maps.catalogue import built_in
from tests.engine.positions import (
    BLUE,
    COLOURS,
    GREEN,
    RED,
    YELLOW,
    after,
    board_named,
    offers,
    position,
    refusal,
    ring,
    started,
    wins,
)

WORLD = board_named("classic")
TAKE_KAMCHATKA = Attack(RED, "Alaska", "Kamchatka")
FAR_OFF = Mission(territories=42)


def on_missions(missions, **details):
    held = dict.fromkeys((RED, BLUE, YELLOW), FAR_OFF) | missions
    options = {"goal": "missions"}
    return position(options=options, players=3, ledgers=[MissionCards(held)], **details)


def taking_kamchatka(game):
    return after(game, TAKE_KAMCHATKA, rolls=wins(1, 1))


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("board", [WORLD, ring(7)], ids=["the world", "a small board"])
def test_everyone_is_dealt_a_mission_that_is_neither_done_nor_their_own_ruin(board, players):
    for seed in range(8):
        game = started(players=players, board=board, seed=str(seed), goal="missions")
        held = game.ledger(MissionCards).held
        assert set(held) == set(game.players) and not game.outcome
        assert all(mission.victim != player for player, mission in held.items())


def test_a_mission_to_hold_continents_wins_with_the_conquest_that_completes_it():
    names = [*WORLD.regions["Asia"].territories, *WORLD.regions["South America"].territories]
    red = {name: 1 for name in names if name != "Kamchatka"} | {"Alaska": 2}
    game = on_missions({RED: Mission(regions=("Asia", "South America"))}, red=red)

    outcome = taking_kamchatka(game).outcome

    assert outcome.winners == (RED,) and "hold Asia and South America" in str(outcome.reason)


@pytest.mark.parametrize(("needed", "won"), [(2, True), (3, False)])
def test_a_mission_to_hold_territories_needs_that_many(needed, won):
    game = on_missions({RED: Mission(territories=needed)}, red={"Alaska": 2})

    assert bool(taking_kamchatka(game).outcome) == won


def test_a_mission_to_destroy_a_colour_wins_with_the_elimination():
    game = on_missions({RED: Mission(victim=BLUE)}, red={"Alaska": 2}, blue={"Kamchatka": 1})

    assert taking_kamchatka(game).outcome.winners == (RED,)


def test_a_hunter_whose_victim_falls_to_another_or_resigns_must_hold_24_territories():
    game = on_missions({YELLOW: Mission(victim=BLUE)}, red={"Alaska": 2}, blue={"Kamchatka": 1})

    for thwarted in (taking_kamchatka(game), after(game, Resign(BLUE))):
        assert thwarted.rules.secrets(view(thwarted, YELLOW), YELLOW) == (
            "Your secret mission: hold 24 territories.",
        )


def test_a_mission_is_shown_only_to_its_owner_until_the_end():
    game = on_missions({RED: Mission(victim=BLUE)}, red={"Alaska": 2}, blue={"Kamchatka": 1})

    assert game.rules.goals(view(game, RED), RED) == ("Kamchatka",)
    assert not game.rules.secrets(view(game, BLUE), RED)
    assert "<red> had to destroy <blue>." in game.rules.notes(view(taking_kamchatka(game), None))


def test_each_player_picks_one_of_their_territories_as_a_capital_before_the_first_turn():
    game = started(goal="capitals")
    homes = {player: game.territories_of(player)[0] for player in game.players}

    assert game.waiting_for == game.players and len(offers(game, Choice, RED)) == 14
    assert "not yours" in refusal(game, ChooseCapital(RED, homes[BLUE]))
    game = after(game, *(ChooseCapital(*home) for home in homes.items()))
    assert game.round == 1
    assert {marker.territory for marker in game.rules.markers(game)} == set(homes.values())


@pytest.mark.parametrize(("third", "won"), [("Peru", True), ("Japan", False)])
def test_holding_every_capital_wins(third, won):
    capitals = CapitalCities({RED: "Alaska", BLUE: "Kamchatka", YELLOW: third})
    game = position(
        options={"goal": "capitals"}, players=3, ledgers=[capitals], red={"Alaska": 2, "Peru": 1}
    )

    assert bool(taking_kamchatka(game).outcome) == won


def two_by_two(goal="world", **details):
    return position(options={"teams": "2", "goal": goal}, players=4, **details)


@pytest.mark.parametrize(("players", "teams"), [(4, 2), (6, 2), (6, 3)])
def test_teams_are_as_lined_up_in_the_lobby_and_their_turns_alternate(players, teams):
    lobby = COLOURS[:players]
    game, _ = new_game("classic", lobby, WORLD, {"teams": str(teams)}, SeededDice("seed", 0))

    for seat, player in enumerate(game.players):
        allies = game.rules.allies(game, player)
        assert set(allies) == set(lobby[lobby.index(player) % teams :: teams])
        assert game.players[seat - 1] not in allies


@pytest.mark.parametrize(("players", "teams"), [(2, "2"), (3, "2"), (5, "2"), (4, "3"), (3, "3")])
def test_teams_have_to_be_equal_and_of_at_least_two(players, teams):
    with pytest.raises(Refusal, match=f"teams take .* not {players}"):
        started(players=players, teams=teams)


def test_an_ally_cannot_be_attacked():
    game = two_by_two(red={"Alaska": 2}, yellow={"Kamchatka": 1})

    assert "your ally's" in refusal(game, TAKE_KAMCHATKA)
    assert AttackOffer("Alaska", "Kamchatka") not in offers(game, AttackOffer)


def test_reinforcements_may_go_to_an_ally_and_become_theirs():
    game = two_by_two(yellow={"Kamchatka": 1}, starting=RED)

    assert after(game, Place(RED, (Placement("Kamchatka"),))).armies_of(YELLOW) == 4


@pytest.mark.parametrize("target", ["Kamchatka", "Japan"])
def test_a_move_may_go_to_or_through_an_allys_land_but_not_from_it(target):
    game = two_by_two(red={"Alaska": 3, "Japan": 2}, yellow={"Kamchatka": 2})

    assert after(game, Fortify(RED, "Alaska", target, 2)).armies[target] == 4
    assert "not yours" in refusal(game, Fortify(RED, "Kamchatka", "Japan", 1))


def test_a_team_shares_the_win_with_a_member_who_is_out():
    game = after(two_by_two(), Resign(YELLOW), Resign(BLUE))

    assert not game.outcome
    assert after(game, Resign(GREEN)).outcome.winners == (RED, YELLOW)


def test_a_team_holds_the_capitals_together():
    capitals = CapitalCities({RED: "Alaska", BLUE: "Kamchatka", YELLOW: "Peru", GREEN: "Egypt"})
    game = two_by_two(
        "capitals", ledgers=[capitals], red={"Alaska": 2}, yellow={"Peru": 1, "Egypt": 1}
    )

    assert taking_kamchatka(game).outcome.winners == (RED, YELLOW)


def test_at_the_round_limit_a_teams_scores_are_added_up():
    game = position(
        options={"teams": "2", "rounds": "1"},
        red={"Alaska": 1, "Alberta": 1},
        blue={"Peru": 1, "Brazil": 1, "Argentina": 1},
        yellow={"Japan": 1, "China": 1, "India": 1},
        green={"Egypt": 9},
        attacking=GREEN,
    )

    assert after(game, EndTurn(GREEN)).outcome.winners == (RED, YELLOW)


@pytest.mark.parametrize("name", ["classic", "africa", "europe", "usa"])
def test_missions_ask_for_every_region_and_most_leave_out_any_one(name):
    board = built_in(name).board
    games = (started(players=6, board=board, seed=str(seed), goal="missions") for seed in range(20))
    dealt = {m.regions for game in games for m in game.ledger(MissionCards).held.values()} - {()}

    for region in board.regions:
        assert 0 < sum(region in regions for regions in dealt) <= len(dealt) / 2, region
