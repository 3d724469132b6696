"""Rounds played together, rule by rule."""

import pytest
from msgspec.structs import replace

from bot.engine import (
    NEUTRAL,
    Place,
    Placement,
    Refusal,
    Resign,
    SetOrders,
    StandingOrders,
    TimeOut,
    preset_named,
    view,
)
from bot.engine.core.play import Play
from bot.engine.events import (
    CardDrawn,
    Fought,
    MoveCutShort,
    Moved,
    PathEnded,
    Placed,
    PlanningBegan,
    TimedOut,
    Traded,
)
from bot.engine.modes.capitals import CapitalCities
from bot.engine.modes.missions import Mission, MissionCards
from bot.engine.modes.together.order import RoundState, order_of_play
from bot.engine.plans.handing_in import HandIn, WithdrawPlan
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import Advance, TradeBest, Transfer
from bot.engine.plans.writing import with_step
from bot.engine.turn.rounds import StartRound
from bot.engine.turn.timeouts import TakeUpSeat, Vacate
from tests.engine.positions import (
    BLUE,
    COLOURS,
    GREEN,
    RED,
    YELLOW,
    after,
    board_named,
    cards,
    held,
    loses,
    played,
    position,
    refusal,
    ring,
    scripted,
    started,
    wins,
)

# Each player has a home far from the fighting, where `plan` puts the round's income.
HOMES = {RED: "Argentina", BLUE: "Madagascar", YELLOW: "Eastern Australia", GREEN: "Iceland"}
WIN = wins(3, 1)


def planning(game="classic", *, options=(), round=1, homes=HOMES, **details):
    """The start of a round in which red leads."""
    for player, home in homes.items():
        if player in details:
            details[player] = {home: 1} | details[player]
    built = position(game, options={"turns": "together", **dict(options)}, **details)
    play = Play(replace(built, agenda=(StartRound(),), round=round - 1), scripted())
    play.run_agenda()
    return play.game


def place(player, *shares):
    return Place(player, tuple(Placement(*share) for share in shares))


def plan(player, *steps):
    """A tuple stands for a path."""
    steps = [Advance(player, s) if isinstance(s, tuple) else s for s in steps]
    return HandIn(player, (place(player, (HOMES[player],)), *steps))


def battles(result):
    return [(event.attacker, event.target) for event in result.of(Fought)]


def reasons(result, player):
    told = [e for e in result.events if isinstance(e, PathEnded | MoveCutShort)]
    assert all(event.audience == (event.player,) for event in told)
    return [str(event.reason) for event in told if event.player == player]


def test_nothing_happens_until_the_last_player_is_ready():
    game = planning(red={"Alaska": 5}, blue={"Kamchatka": 1}, yellow={})
    assert game.waiting_for == (RED, BLUE, YELLOW)

    waiting = after(game, plan(RED, ("Alaska", "Kamchatka")), plan(YELLOW))

    assert (waiting.waiting_for, waiting.armies, waiting.round) == ((BLUE,), game.armies, 1)
    assert after(waiting, plan(BLUE), rolls=WIN).round == 2


def test_a_plan_can_be_changed_until_the_last_player_is_ready():
    game = after(
        planning(red={"Alaska": 5}, blue={"Kamchatka": 1}), plan(RED, ("Alaska", "Kamchatka"))
    )

    result = played(game, WithdrawPlan(RED), plan(BLUE), plan(RED))

    assert not battles(result)
    assert "not ready" in refusal(result.game, WithdrawPlan(RED))


def test_a_plan_that_is_in_shows_in_no_other_view():
    game = planning(red={"Alaska": 5}, blue={"Kamchatka": 1})
    bold, idle = after(game, plan(RED, ("Alaska", "Kamchatka"))), after(game, HandIn(RED))

    assert all(view(bold, viewer) == view(idle, viewer) for viewer in (BLUE, None))
    assert view(bold, RED) != view(idle, RED)


def test_income_is_counted_when_the_round_begins():
    south = dict.fromkeys(("Venezuela", "Peru", "Brazil", "Argentina"), 1)
    game = planning(red=south, blue={"Central America": 5})

    result = played(game, plan(RED), plan(BLUE, ("Central America", "Venezuela")), rolls=WIN)

    assert result.game.armies["Argentina"] == 1 + 3 + 2


def test_each_players_first_set_pays_the_price_shown_and_the_count_rises_by_all():
    infantry, cavalry = cards("infantry", 6), cards("cavalry", 3)
    game = planning(red={}, blue={}, hands={RED: infantry, BLUE: cavalry}, sets_traded=1)

    result = played(
        game, HandIn(RED, (TradeBest(RED), TradeBest(RED))), HandIn(BLUE, (TradeBest(BLUE),))
    )

    assert [(e.player, e.armies) for e in result.of(Traded)] == [(RED, 6), (RED, 8), (BLUE, 6)]
    assert result.game.sets_traded == 4


def test_five_cards_force_a_trade_and_the_plan_places_what_it_pays():
    game = planning(red={}, blue={}, hands={RED: cards("infantry", 5)})

    result = after(game, plan(RED), plan(BLUE))

    assert (len(result.hands[RED]), result.armies["Argentina"]) == (2, 1 + 3 + 4)


def test_no_step_may_attack_what_is_ones_own_or_an_allys_when_the_round_begins():
    game = planning(
        options={"teams": "2"},
        red={"Alaska": 5, "Japan": 1},
        blue={"Kamchatka": 1},
        yellow={"Alberta": 1},
        green={},
    )

    assert "Japan is your own side's" in refusal(game, plan(RED, ("Alaska", "Kamchatka", "Japan")))
    assert "Alberta is your own side's" in refusal(game, plan(RED, ("Alaska", "Alberta")))


def test_all_placements_are_made_before_any_battle():
    game = planning(red={"Alaska": 4}, blue={"Kamchatka": 1})
    defence = HandIn(BLUE, (place(BLUE, ("Kamchatka",)),))
    rolls = [*loses(3, 2), *loses(1, 2)]

    result = after(game, plan(RED, ("Alaska", "Kamchatka")), defence, rolls=rolls)

    assert (result.armies["Alaska"], result.armies["Kamchatka"]) == (1, 4)


def test_standing_orders_place_without_seeing_what_others_placed_this_round():
    game = planning(red={"Alaska": 1}, blue={"Kamchatka": 1, "Ukraine": 1}, yellow={"Ural": 3})

    placed = [
        held(after(game, HandIn(RED, (place(RED, (name,)),)), HandIn(BLUE), plan(YELLOW)), BLUE)
        for name in ("Alaska", "Argentina")
    ]

    assert placed[0] == placed[1]


def test_whole_paths_are_fought_in_an_order_that_snakes():
    game = planning(
        red={"Alaska": 9, "Peru": 5, "Egypt": 5},
        blue={"Japan": 5, "Siam": 5},
        yellow={"Ural": 5, "Ukraine": 5},
    )
    red = [("Alaska", "Alberta", "Ontario"), ("Peru", "Brazil"), ("Egypt", "East Africa")]

    result = played(
        game,
        plan(YELLOW, ("Ural", "Siberia"), ("Ukraine", "Scandinavia")),
        plan(BLUE, ("Japan", "Mongolia"), ("Siam", "India")),
        plan(RED, *red),
        rolls=WIN * 8,
    )

    order = [RED, RED, BLUE, YELLOW, YELLOW, BLUE, RED, RED]
    assert [player for player, _ in battles(result)] == order


def test_the_lead_is_public_and_passes_to_the_next_living_seat():
    game = planning(red={}, blue={}, yellow={}, green={})
    assert "<red>, <blue>, <yellow>, <green>" in " ".join(game.rules.notes(view(game, None)))

    result = played(game, Resign(BLUE), plan(RED), plan(YELLOW), plan(GREEN))

    assert result.of(PlanningBegan) == [PlanningBegan(2, (YELLOW, GREEN, RED))]


def test_teams_alternate_even_when_a_seat_between_allies_is_out():
    game = planning(options={"teams": "2"}, red={}, blue={}, yellow={}, green={})

    assert order_of_play(after(game, Resign(BLUE))) == (RED, GREEN, YELLOW)


def test_a_path_ends_at_a_lost_battle_and_the_next_path_is_still_fought():
    game = planning(red={"Alaska": 2, "Peru": 5}, blue={})
    red = plan(RED, ("Alaska", "Alberta", "Ontario"), ("Peru", "Brazil"))

    result = played(game, red, plan(BLUE), rolls=[*loses(1, 1), *WIN])

    assert battles(result) == [(RED, "Alberta"), (RED, "Brazil")]
    assert reasons(result, RED) == ["Alberta held out against Alaska.", ""]


def test_a_path_ends_where_its_origin_is_lost_or_has_one_army():
    game = planning(red={"Alaska": 5}, blue={"Kamchatka": 2, "Siam": 2})
    blue = plan(BLUE, ("Kamchatka", "Japan"), ("Siam", "India", "China"))
    rolls = [*wins(3, 2), *wins(1, 1)]

    result = played(game, plan(RED, ("Alaska", "Kamchatka")), blue, rolls=rolls)

    assert reasons(result, BLUE) == [
        "You did not hold Kamchatka by then.",
        "India had only 1 army by then.",
    ]


def test_a_path_goes_on_from_a_target_that_has_become_ones_own():
    game = planning(red={"Alaska": 6, "Ontario": 2}, blue={})
    steps = (place(RED, ("Argentina",)), Advance(RED, ("Alaska", "Alberta")))
    second = Advance(RED, ("Ontario", "Alberta", "Western United States"))
    steps = with_step(view(game, RED), RED, steps, second)

    result = played(game, HandIn(RED, steps), plan(BLUE), rolls=WIN * 2)

    assert battles(result) == [(RED, "Alberta"), (RED, "Western United States")]
    assert (result.game.armies["Ontario"], result.game.armies["Western United States"]) == (2, 4)


def test_a_second_try_is_fought_if_the_first_fails():
    game = planning(red={"Alaska": 2, "Ontario": 5}, blue={})
    red = plan(RED, ("Alaska", "Alberta"), ("Ontario", "Alberta"))
    assert preview(view(game, RED), RED, red.steps).forecasts[-1].second_try

    result = after(game, red, plan(BLUE), rolls=[*loses(1, 1), *WIN])

    assert result.owners["Alberta"] == RED


def test_a_path_that_rolls_no_dice_does_not_use_up_the_go():
    game = planning(red={"Alaska": 1, "Peru": 5}, blue={"Siam": 5})
    red = plan(RED, ("Alaska", "Alberta"), ("Peru", "Brazil"))

    result = played(game, red, plan(BLUE, ("Siam", "India")), rolls=WIN * 2)

    assert battles(result) == [(RED, "Brazil"), (BLUE, "India")]


@pytest.mark.parametrize("fog", ["off", "on"])
def test_a_target_that_changed_hands_is_attacked_all_the_same_by_its_true_odds(fog):
    game = planning(options={"fog": fog}, red={"Alaska": 5}, blue={"Japan": 4}, yellow={})
    red = plan(RED, ("Alaska", "Kamchatka"))

    def with_threshold(threshold, rolls):
        blue = plan(BLUE, Advance(BLUE, ("Japan", "Kamchatka"), threshold=threshold))
        return played(game, red, blue, plan(YELLOW), rolls=rolls)

    fought = with_threshold(0, [*WIN, *wins(3, 2) * 2])
    assert (fought.of(Fought)[1].defender, fought.game.owners["Kamchatka"]) == (RED, BLUE)
    called_off = with_threshold(50, WIN)
    assert reasons(called_off, BLUE) == [
        "The attack on Kamchatka was called off: its chance was 31%, and you asked for 50%."
    ]
    assert not any("called off" in repr(e) for e in called_off.events if e.is_seen_by(RED))


def test_a_path_ends_at_what_an_ally_has_just_taken():
    holdings = {"red": {"Alaska": 5}, "blue": {}, "yellow": {"Japan": 5}, "green": {}}
    game = planning(options={"teams": "2"}, **holdings)
    attacks = plan(RED, ("Alaska", "Kamchatka")), plan(YELLOW, ("Japan", "Kamchatka"))

    result = played(game, *attacks, plan(BLUE), plan(GREEN), rolls=WIN)

    assert reasons(result, YELLOW) == ["Your ally had taken Kamchatka."]


CHAIN = {"Alaska": 6, "Alberta": 1, "Ontario": 1, "Quebec": 1}


def test_fortifying_comes_after_every_battle_and_a_cut_way_leads_as_near_as_it_can():
    game = planning(red=CHAIN, blue={"Greenland": 5})
    red = plan(RED, Transfer(RED, "Alaska", "Quebec"))

    result = played(game, red, plan(BLUE, ("Greenland", "Ontario")), rolls=WIN)

    assert result.of(Moved) == [Moved(RED, "Alaska", "Alberta", 5)]
    assert reasons(result, RED) == ["The way was cut, so they went to Alberta."]


def test_a_move_whose_target_is_lost_says_so():
    game = planning(red=CHAIN, blue={"Greenland": 5})
    red = plan(RED, Transfer(RED, "Alaska", "Quebec"))

    result = played(game, red, plan(BLUE, ("Greenland", "Quebec")), rolls=WIN)

    assert reasons(result, RED) == ["You did not hold Quebec by then, so they went to Ontario."]


def test_a_move_whose_origin_is_lost_is_void():
    game = planning(red=CHAIN | {"Quebec": 2}, blue={"Greenland": 5})
    red = plan(RED, Transfer(RED, "Quebec", "Alaska"))

    result = played(game, red, plan(BLUE, ("Greenland", "Quebec")), rolls=wins(3, 2))

    assert (result.of(Moved), reasons(result, RED)) == ([], ["You did not hold Quebec by then."])


@pytest.mark.parametrize(("fortify", "made"), [("connected", 1), ("unlimited", 2), ("earned", 0)])
def test_the_fortify_option_says_how_many_moves_are_made(fortify, made):
    game = planning(options={"fortify": fortify}, red=CHAIN, blue={})
    red = plan(RED, Transfer(RED, "Alaska", "Alberta", 1), Transfer(RED, "Alaska", "Quebec", 1))

    assert len(played(game, red, plan(BLUE)).of(Moved)) == made


def test_drunks_moved_before_the_first_attack_go_with_the_placements_and_later_ones_last():
    a, b, c, d = board_named("pub-crawl").names[:4]
    game = planning("drunken", homes={}, red={a: 5, b: 1}, blue={c: 1, d: 3})
    red = HandIn(RED, (Transfer(RED, a, b), Advance(RED, (b, c), 2), Transfer(RED, b, a)))
    blue = HandIn(BLUE, (Transfer(BLUE, d, c, 1),))

    result = played(game, red, blue, rolls=wins(1, 1) * 2)

    order = [(type(e), e.target) for e in result.events if isinstance(e, Moved | Fought)]
    assert order == [(Moved, b), (Moved, c), (Fought, c), (Moved, a)]
    with pytest.raises(Refusal, match="Fortifying ended your attacks"):
        with_step(view(game, RED), RED, red.steps, Advance(RED, (a, d)))


def test_each_survivor_who_conquered_draws_one_card():
    game = planning(red={"Alaska": 9}, blue={"Siam": 5}, yellow={})
    red = plan(RED, ("Alaska", "Alberta", "Ontario"))

    result = played(game, red, plan(BLUE, ("Siam", "India")), plan(YELLOW), rolls=WIN * 3)

    assert [event.player for event in result.of(CardDrawn)] == [RED, BLUE]


def test_an_eliminated_players_plan_ends_and_the_conqueror_trades_next_round():
    hands = {RED: cards("cavalry", 2), BLUE: cards("infantry", 4)}
    homes = {RED: HOMES[RED], YELLOW: HOMES[YELLOW]}
    game = planning(homes=homes, red={"Alaska": 9}, blue={"Kamchatka": 1}, yellow={}, hands=hands)
    blue = HandIn(BLUE, (Advance(BLUE, ("Kamchatka", "Japan")),))

    result = played(
        game, plan(RED, ("Alaska", "Kamchatka")), blue, plan(YELLOW), rolls=wins(3, 2) * 2
    )

    assert (battles(result), result.of(Traded)) == ([(RED, "Kamchatka")], [])
    assert (len(result.game.hands[RED]), result.game.waiting_for) == (7, (RED, YELLOW))
    assert played(result.game, plan(RED), plan(YELLOW)).of(Traded)


def racing(red=(), blue=(), leader=None):
    """Each has a mission that one more territory fulfils."""
    missions = MissionCards({RED: Mission(territories=3), BLUE: Mission(territories=3)})
    return planning(
        options={"goal": "missions"},
        ledgers=[missions, RoundState(leader)],
        red={"Alaska": 5, **dict(red)},
        blue={"Siam": 5, **dict(blue)},
    )


@pytest.mark.parametrize(
    ("game", "winner"),
    [
        (racing(blue={"Ural": 1}, red={"Alaska": 30}), BLUE),
        (racing(blue={"Siam": 6}), BLUE),
        (racing(), RED),
        (racing(leader=RED), BLUE),
    ],
    ids=["territories", "armies", "order", "order, a round later"],
)
def test_of_several_winners_the_most_territories_win_then_armies_then_the_order(game, winner):
    plans = plan(RED, ("Alaska", "Alberta")), plan(BLUE, ("Siam", "India"))

    assert after(game, *plans, rolls=WIN * 2).outcome.winners == (winner,)


def test_a_goal_that_is_lost_again_before_the_round_ends_does_not_win():
    capitals = CapitalCities({RED: "Argentina", BLUE: "Kamchatka"})
    holdings = {"red": {"Alaska": 5}, "blue": {"Kamchatka": 1, "Japan": 9}}
    game = planning(options={"goal": "capitals"}, ledgers=[capitals], **holdings)
    red, back = plan(RED, ("Alaska", "Kamchatka")), plan(BLUE, ("Japan", "Mongolia"))

    assert after(game, red, back, rolls=WIN * 2).outcome.winners == (RED,)
    game = planning(
        options={"goal": "capitals"},
        ledgers=[CapitalCities({RED: "Argentina", BLUE: "Kamchatka", YELLOW: "Argentina"})],
        yellow={"Irkutsk": 9},
        **holdings,
    )
    yellow = plan(YELLOW, ("Irkutsk", "Kamchatka"))
    assert not after(game, red, plan(BLUE), yellow, rolls=[*WIN, *wins(3, 2) * 2]).outcome


def test_a_share_of_the_board_and_the_last_round_are_checked_when_the_round_ends():
    land = dict.fromkeys([n for n in board_named("classic").names if n != "Alberta"][:25], 5)
    game = planning(options={"goal": "60%"}, homes={BLUE: "Siam"}, red=land, blue={})
    blue = HandIn(BLUE)
    assert not after(game, plan(RED), blue).outcome

    assert after(game, plan(RED, ("Alaska", "Alberta")), blue, rolls=WIN).outcome.winners == (RED,)
    last = planning(options={"rounds": "2"}, round=2, red={}, blue={"Siam": 1})
    assert after(last, plan(RED), plan(BLUE)).outcome.winners == (BLUE,)


def test_a_late_draft_is_played_as_it_stands_and_standing_orders_place_what_it_leaves():
    game = planning(red={"Alaska": 4, "Peru": 1}, blue={})
    game = after(game, SetOrders(RED, StandingOrders(reinforce=("Peru",))))
    draft = place(RED, ("Alaska", 1)), Advance(RED, ("Alaska", "Alberta"))

    result = played(game, plan(BLUE), HandIn(RED, draft, late=True), rolls=WIN)

    placed = [(e.territory, e.armies) for e in result.of(Placed) if e.player == RED]
    assert (placed, battles(result)) == ([("Alaska", 1), ("Peru", 2)], [(RED, "Alberta")])
    assert (result.of(TimedOut), result.game.missed) == ([TimedOut(RED, 0, drafted=True)], {})


def test_with_no_draft_the_round_is_missed_and_after_three_nobody_waits():
    game = planning(red={}, blue={}, yellow={})
    for missed in (1, 2, 3):
        game = after(game, TimeOut(RED), plan(BLUE), plan(YELLOW))
        assert (game.missed, game.armies["Argentina"]) == ({RED: missed}, 1 + 3 * missed)

    assert game.waiting_for == (BLUE, YELLOW)
    assert after(game, plan(BLUE), plan(YELLOW)).armies["Argentina"] == 10
    assert after(game, plan(BLUE), TakeUpSeat(RED)).waiting_for == (RED, YELLOW)


def test_a_seat_that_is_vacated_holds_nobody_up():
    game = after(planning(red={}, blue={}, yellow={}), plan(BLUE), plan(YELLOW), Vacate(RED))

    assert (game.round, game.waiting_for) == (2, (BLUE, YELLOW))


@pytest.mark.parametrize("was_ready", [False, True])
def test_a_player_who_resigns_turns_neutral_before_the_round_is_played(was_ready):
    game = planning(red={"Alaska": 5}, blue={"Kamchatka": 1, "Japan": 9}, yellow={})
    leaving = [plan(BLUE, ("Japan", "Mongolia"))] * was_ready + [Resign(BLUE)]
    others = [plan(RED, ("Alaska", "Kamchatka")), plan(YELLOW)]

    result = played(game, *(leaving + others if was_ready else others + leaving), rolls=WIN)

    assert [(e.attacker, e.defender) for e in result.of(Fought)] == [(RED, NEUTRAL)]
    assert result.game.armies["Madagascar"] == 1


def test_a_battle_beyond_the_limit_of_the_odds_is_still_judged_by_its_threshold():
    game = planning(red={"Alaska": 30}, blue={"Kamchatka": 3000})
    red = plan(RED, Advance(RED, ("Alaska", "Kamchatka"), threshold=50))

    assert "called off" in reasons(played(game, red, plan(BLUE)), RED)[0]


@pytest.mark.parametrize("name", ["zombies", "middle-earth"])
def test_other_games_refuse_it_with_the_reason(name):
    preset = preset_named(name)

    with pytest.raises(Refusal, match="Classic Risk and Drunken Risk") as refused:
        preset.resolve({"turns": "together"})

    assert str(refused.value).endswith(str(preset.lacks["turns"]))
    assert preset.resolve({"turns": "In Turn"}) == preset.defaults


@pytest.mark.parametrize("name", ["classic", "zombies"])
@pytest.mark.parametrize(("players", "armies"), [(7, 18), (8, 16)])
def test_seven_or_eight_play_with_fewer_armies(name, players, armies):
    game = started(name, players)

    assert {game.armies_of(player) for player in COLOURS[:players]} == {armies}
    with pytest.raises(Refusal, match="too small"):
        started(name, players, board=ring(players - 1))


@pytest.mark.parametrize(("teams", "size"), [("4v4", 4), ("2v2v2v2", 2), ("4", 2)])
def test_eight_play_as_two_teams_or_four(teams, size):
    game = started(players=8, teams=teams)

    assert {len(game.rules.allies(game, player)) for player in game.players} == {size}
