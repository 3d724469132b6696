"""The rules of Middle-earth. Each adventure card is tested in test_adventure_cards."""

from collections import Counter
from statistics import fmean

import pytest

from bot.engine import (
    NEUTRAL,
    Attack,
    Battle,
    Campaign,
    Choice,
    ClaimOffer,
    EndTurn,
    Fortify,
    Marker,
    Occupy,
    Place,
    Placement,
    PlaceOffer,
    Refusal,
    Resign,
    SeededDice,
    Terms,
    TimeOut,
    Trade,
    apply,
    view,
)
from bot.engine.events import CardDrawn, Moved, Traded, TurnStarted
from bot.engine.variants.middle_earth import CARDS, Discard, PlaceLeader, PlayCard
from bot.engine.variants.middle_earth.adventures.hands import (
    AdventureDeck,
    AdventureDrawn,
    AdventurePlayed,
    AdventureSeen,
    hand_of,
)
from bot.engine.variants.middle_earth.fellowship import FellowshipMoved, road_ahead
from bot.engine.variants.middle_earth.leaders import LeaderPlaced, LeadersFell, leaders_of
from bot.engine.variants.middle_earth.scoring import CardPoints
from bot.engine.variants.middle_earth.sides import side_of
from tests.engine.middle_earth import MAP, middle_earth
from tests.engine.positions import (
    BLUE,
    RED,
    YELLOW,
    after,
    cards,
    fallen_back,
    held,
    loses,
    offers,
    played,
    position,
    refusal,
    set_up,
    started,
    wins,
)

ARCHERS, RIDERS, EAGLES = (cards(symbol, 3, "middle-earth") for symbol in MAP.card_symbols)
FOUR_POWERS = ("Rockfall", "Lock Shields", "Forced March", "Hidden Reserves")
# Tower Hills is plain, and borders a site (The Shire) and a stronghold (Evendim Hills).
HILLS, SITE, STRONGHOLD, PLAIN = "Tower Hills", "The Shire", "Evendim Hills", "Lune Valley"


def home_of(territory):
    return MAP.territories[territory].features.get("side", "neither")


def led(battalions=4, **details):
    """Red has a leader in Tower Hills."""
    return middle_earth(**{RED: {HILLS: battalions}, "leaders": {HILLS: 1}} | details)


@pytest.mark.parametrize(("players", "good"), [(2, 1), (3, 1), (4, 2)])
def test_the_players_are_split_between_good_and_evil(players, good):
    game = started("middle-earth", players)

    sides = Counter(side_of(game, player) for player in game.players)

    assert sides == {"good": good, "evil": players - good}
    assert bool(game.territories_of(NEUTRAL)) == (players == 2)


def test_a_side_is_drawn_apart_from_the_seat_and_gives_no_allies():
    games = [started("middle-earth", 4, seed=str(seed)) for seed in range(8)]

    assert {side_of(game, game.players[0]) for game in games} == {"good", "evil"}
    assert games[0].rules.allies(games[0], RED) == (RED,)


def test_it_is_for_two_to_four():
    with pytest.raises(Refusal, match="2 to 4 players"):
        started("middle-earth", 5)


@pytest.mark.parametrize(
    ("players", "good", "evil", "neutral"),
    [
        (2, {"good": 16}, {"evil": 16}, {"neither": 21}),
        (3, {"good": 16}, {"evil": 8, "neither": 8}, {}),
        (4, {"good": 8}, {"evil": 8}, {}),
    ],
)
def test_each_side_is_dealt_its_own_lands(players, good, evil, neutral):
    game = started("middle-earth", players, setup="claim")

    for player in game.players:
        dealt = Counter(map(home_of, game.territories_of(player)))
        assert dealt == (good if side_of(game, player) == "good" else evil)
        assert set(held(game, player).values()) == {1}
    assert Counter(map(home_of, game.territories_of(NEUTRAL))) == neutral
    assert game.armies_of(NEUTRAL) == 2 * sum(neutral.values())


@pytest.mark.parametrize(
    "options", [{}, {"setup": "claim"}, {"setup": "claim", "placement": "in-turn"}], ids=str
)
@pytest.mark.parametrize(("players", "total"), [(2, 16 + 60), (3, 16 + 52), (4, 8 + 45)])
def test_more_battalions_claim_the_empty_territories_and_reinforce(players, total, options):
    game = set_up(started("middle-earth", players, **options))

    # The first player's strongholds have already had this turn's battalions.
    assert {game.armies_of(player) for player in game.players[1:]} == {total}
    assert not game.territories_of(None)


def test_claiming_is_in_turn():
    game = started("middle-earth", 2, setup="claim")

    assert len(offers(game, ClaimOffer, game.players[0])[0].territories) == 11
    assert fallen_back(game).waiting_for == game.players[1:]


def test_each_player_places_two_leaders_last():
    game = started("middle-earth", 2, setup="claim")
    while not offers(game, Choice):
        game = fallen_back(game)
    own = game.territories_of(RED)[0]

    assert game.armies_of(RED) == 76
    assert "not yours" in refusal(game, PlaceLeader(BLUE, own))
    game = after(game, PlaceLeader(RED, own), PlaceLeader(RED, own))
    assert leaders_of(game, RED) == {own: 2} and game.waiting_for == (BLUE,)


def test_automatic_set_up_places_the_leaders_apart():
    game = started("middle-earth", 4)

    assert [list(leaders_of(game, player).values()) for player in game.players] == [[1, 1]] * 4


def test_four_adventure_cards_each_are_dealt_before_the_events_are_shuffled_in():
    game = started("middle-earth", 4)
    dealt = [card for player in game.players for card in hand_of(game, player)]

    assert [len(hand_of(game, player)) for player in game.players] == [4] * 4
    assert all(CARDS[card].kind != "event" for card in dealt)
    assert sorted([*dealt, *game.ledger(AdventureDeck).deck]) == sorted(CARDS)
    assert len(game.deck) == 64 + 2


def test_bridges_and_sea_lanes_can_be_crossed_but_not_mountains_or_rivers():
    game = middle_earth(red={"The Shire": 2, "Belfalas": 2, "Ithilien": 2, "Lebennin": 2})
    crossings = Attack(RED, "The Shire", "Buckland"), Attack(RED, "Belfalas", "Umbar")

    assert after(game, *crossings, rolls=wins(1, 1) * 2).owners["Umbar"] == RED
    assert "does not border" in refusal(game, Attack(RED, "Ithilien", "Gorgoroth"))
    assert "does not border" in refusal(game, Attack(RED, "Lebennin", "South Ithilien"))


def test_a_stronghold_gains_one_battalion_at_the_start_of_its_owners_turn():
    game = middle_earth(red={STRONGHOLD: 1, HILLS: 1}, blue={"Moria": 1}, starting=RED)

    assert held(game, RED) == {STRONGHOLD: 2, HILLS: 1} and game.armies["Moria"] == 1
    assert offers(game, PlaceOffer)[0].armies == 3


def test_a_stronghold_adds_one_to_the_defenders_highest_die_only():
    game = middle_earth(red={HILLS: 4}, neutral={STRONGHOLD: 3})

    game = after(game, Attack(RED, HILLS, STRONGHOLD), rolls=[[5, 4, 1], [4, 3]])

    assert (game.armies[HILLS], game.armies[STRONGHOLD]) == (3, 2)


def test_a_leader_adds_one_to_the_highest_die_after_sorting_and_may_pass_six():
    game = after(led(blue={PLAIN: 3}), Attack(RED, HILLS, PLAIN), rolls=[[6, 6, 1], [6, 6]])

    assert (game.armies[HILLS], game.armies[PLAIN]) == (3, 2)


def test_two_leaders_add_only_one_but_a_leader_and_a_stronghold_add_up():
    game = led(blue={STRONGHOLD: 3}, leaders={HILLS: 2, STRONGHOLD: 2})

    terms = game.rules.battle_terms(game, Battle(RED, HILLS, STRONGHOLD, pieces=2))

    assert terms == Terms(attack_bonuses=("leader",), defence_bonuses=("stronghold", "leader"))
    assert after(game, Attack(RED, HILLS, STRONGHOLD, 1), rolls=[[5], [4, 1]]).armies[HILLS] == 3


def test_a_leader_who_attacks_moves_in_and_the_defenders_die_with_the_last_battalion():
    game = led(blue={PLAIN: 2, "Khand": 1}, leaders={HILLS: 1, PLAIN: 2})
    attack = Attack(RED, HILLS, PLAIN, 1)

    game = after(game, attack, rolls=wins(1, 2))
    assert leaders_of(game, BLUE) == {PLAIN: 2}
    fall = played(game, attack, rolls=wins(1, 1))
    assert leaders_of(fall.game, RED) == {PLAIN: 1} and not leaders_of(fall.game, BLUE)
    assert fall.of(LeadersFell) == [LeadersFell(BLUE, PLAIN, 2)]


def test_a_leader_left_behind_adds_nothing_and_stays():
    attack = Attack(RED, HILLS, PLAIN, 1, pieces=0)

    game = after(led(), attack, attack, rolls=[[3], [3], [4], [3]])

    assert (game.armies[HILLS], leaders_of(game, RED)) == (3, {HILLS: 1})


def test_a_leader_moves_only_along_with_a_battalion():
    game = led(red={HILLS: 3, PLAIN: 1}, leaders={HILLS: 2})

    assert "At least one battalion" in refusal(game, Fortify(RED, HILLS, PLAIN, 0, pieces=1))
    assert "has 2 leaders" in refusal(game, Fortify(RED, HILLS, PLAIN, 1, pieces=3))
    assert leaders_of(after(game, Fortify(RED, HILLS, PLAIN, 1)), RED) == {PLAIN: 2}
    assert leaders_of(after(game, Fortify(RED, HILLS, PLAIN, 1, 1)), RED) == {HILLS: 1, PLAIN: 1}


def test_a_resigned_players_leaders_and_adventure_cards_leave_the_game():
    game = after(led(players=3, adventures=FOUR_POWERS), Resign(RED))

    assert not game.rules.pieces(game, HILLS) and not hand_of(game, RED)


def test_a_leader_who_conquers_a_site_earns_a_card_in_the_cards_stage():
    game = after(led(deck=FOUR_POWERS), Attack(RED, HILLS, SITE), rolls=wins(3, 1))

    assert not hand_of(game, RED)
    assert played(game, EndTurn(RED)).of(AdventureSeen) == [
        AdventureSeen(RED, "Rockfall", audience=(RED,))
    ]


@pytest.mark.parametrize(
    ("target", "leaders", "drawn"), [(SITE, 1, 1), (SITE, 0, 0), ("Buckland", 1, 0)]
)
def test_a_move_earns_one_only_if_a_leader_ends_it_at_a_site(target, leaders, drawn):
    game = led(red={HILLS: 3, SITE: 1, "Buckland": 1}, deck=FOUR_POWERS)

    assert len(hand_of(after(game, Fortify(RED, HILLS, target, 1, leaders)), RED)) == drawn


def test_at_most_one_is_drawn_in_a_turn_and_staying_at_a_site_earns_none():
    two_sites = Campaign(RED, (HILLS, "Mithlond", "Harlindon"))

    game = after(led(9, deck=FOUR_POWERS), two_sites, EndTurn(RED), rolls=wins(3, 1) * 2)
    game = after(game, TimeOut(BLUE), TimeOut(RED))

    assert (len(hand_of(game, RED)), hand_of(game, BLUE)) == (1, ())


def test_after_fortifying_come_cards_a_new_leader_and_the_fellowship():
    game = led(red={HILLS: 9}, deck=FOUR_POWERS)
    moves = Attack(RED, HILLS, SITE), Occupy(RED, 3), Fortify(RED, HILLS, SITE, 1)
    stages = Moved, CardDrawn, AdventureDrawn, LeaderPlaced, FellowshipMoved, TurnStarted

    with_leader = played(game, *moves, rolls=wins(3, 1))
    leaderless = played(led(9, leaders={}), *moves, PlaceLeader(RED, SITE), rolls=wins(3, 1))

    for turn, skipped in ((with_leader, LeaderPlaced), (leaderless, AdventureDrawn)):
        order = [type(event) for event in turn.events if type(event) in stages]
        assert order == [stage for stage in stages if stage is not skipped]


def test_reinforcements_are_as_in_classic_with_region_bonuses():
    arnor = dict.fromkeys((*MAP.regions["Arnor"].territories, HILLS), 1)

    assert offers(middle_earth(red=arnor, starting=RED), PlaceOffer)[0].armies == 4 + 7


@pytest.mark.parametrize(
    ("hand", "battalions"),
    [(ARCHERS, 4), (RIDERS, 6), (EAGLES, 8), ((ARCHERS[1], RIDERS[0], EAGLES[0]), 10)],
)
def test_sets_pay_fixed_amounts_and_a_cards_territory_pays_nothing(hand, battalions):
    game = middle_earth(red={hand[0]: 1}, hands={RED: hand}, sets_traded=9, starting=RED)

    trade = played(game, Trade(RED, hand))

    assert trade.of(Traded)[0].armies == battalions and trade.game.armies == game.armies


@pytest.mark.parametrize(("hand", "forced"), [(5, False), (6, True)])
def test_six_cards_force_a_trade_at_the_start_of_a_turn(hand, forced):
    game = led(hands={RED: (ARCHERS + RIDERS)[:hand]}, starting=RED)

    assert bool(offers(game, PlaceOffer)) != forced


def test_after_an_elimination_the_trading_stops_at_five():
    hands = {RED: ARCHERS + EAGLES[:2], BLUE: RIDERS}
    game = led(blue={PLAIN: 1}, players=3, hands=hands)

    game = after(game, Attack(RED, HILLS, PLAIN), Trade(RED, ARCHERS), rolls=wins(3, 1))

    assert "only forced trades" in refusal(game, Trade(RED, RIDERS))


def test_there_is_one_move_along_a_chain_and_one_card_for_conquering():
    game = led(red={HILLS: 4, "Khand": 1, "Mithlond": 1})
    game = after(game, Attack(RED, HILLS, PLAIN), rolls=wins(3, 1))

    assert "No chain" in refusal(game, Fortify(RED, PLAIN, "Khand", 1))
    game = after(game, Fortify(RED, PLAIN, "Mithlond", 1))
    assert (game.waiting_for, len(game.hands[RED])) == ((BLUE,), 1)


def drawing(deck, adventures=()):
    """Red's leader walks to a site."""
    game = led(red={HILLS: 3, SITE: 1}, deck=deck, adventures=adventures)
    return played(game, Fortify(RED, HILLS, SITE, 1))


def test_an_event_is_played_when_drawn_and_then_another_card_is_drawn():
    turn = drawing(["Choking Ash", "A Wolf Winter", "Rockfall", "Lock Shields"])

    assert [event.card for event in turn.of(AdventurePlayed)] == ["Choking Ash", "A Wolf Winter"]
    assert hand_of(turn.game, RED) == ("Rockfall",)
    assert turn.game.ledger(AdventureDeck).deck == ("Lock Shields",)


def test_an_empty_deck_gives_nothing():
    turn = drawing([])

    assert not turn.of(AdventureDrawn) and turn.game.waiting_for == (BLUE,)


def test_a_fifth_card_means_a_discard_which_never_returns():
    game = drawing(["The Far Quays"], FOUR_POWERS).game

    assert "discard one" in refusal(game, EndTurn(RED)) and len(offers(game, Choice)) == 5
    assert "do not hold Choking Ash" in refusal(game, Discard(RED, "Choking Ash"))
    game = after(game, Discard(RED, "Rockfall"))
    assert hand_of(game, RED) == (*FOUR_POWERS[1:], "The Far Quays")
    assert not game.ledger(AdventureDeck).deck and game.waiting_for == (BLUE,)


def test_a_timeout_discards_the_least_promising_card_and_plays_no_power():
    turn = played(drawing(["Tusks and Towers"], FOUR_POWERS).game, TimeOut(RED))

    assert hand_of(turn.game, RED) == FOUR_POWERS and not turn.of(AdventurePlayed)


def test_a_mission_whose_site_the_last_move_reached_is_completed_by_itself():
    game = drawing([], ["A Knock at a Round Door"]).game

    assert game.ledger(CardPoints).points == {RED: 2} and not hand_of(game, RED)


def test_an_eliminated_players_adventure_cards_are_not_taken():
    game = middle_earth(
        red={PLAIN: 1}, blue={HILLS: 2}, players=3, attacking=BLUE, adventures=FOUR_POWERS
    )

    game = after(game, Attack(BLUE, HILLS, PLAIN), rolls=wins(1, 1))

    assert hand_of(game, RED) == hand_of(game, BLUE) == ()


def test_adventure_cards_are_seen_only_by_their_holder():
    game = led(adventures=["Rockfall", "The Far Quays"], deck=["Lock Shields"])
    own, other = view(game, RED), view(game, BLUE)

    assert game.rules.secrets(own, RED)[0] == f"Rockfall (power): {CARDS['Rockfall'].text}"
    assert game.rules.goals(own, RED) == ("Harlindon",)
    assert (hand_of(other, RED), own.ledger(AdventureDeck).deck) == (("?", "?"), ("?",))
    assert not game.rules.secrets(other, RED)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (PlayCard(RED, "Lock Shields"), "do not hold Lock Shields. You hold Rockfall"),
        (PlayCard(RED, "@everyone"), "do not hold such a card"),
        (PlayCard(RED, "Rockfall"), "Say where to play Rockfall. Choose Lune Valley or The Shire"),
        (PlayCard(RED, "Rockfall", "Khand"), "cannot be played on Khand"),
        (PlayCard(RED, "Rockfall", "Atlantis"), "no such territory"),
        (PlayCard(RED, "Forced March", HILLS), "not played on a territory"),
        (PlayCard(RED, "Sails on the Horizon"), "nowhere to play"),
        (PlayCard(BLUE, "Rockfall"), "not your turn"),
        (Discard(RED, "Rockfall"), "cannot discard now"),
    ],
)
def test_a_card_that_is_not_held_or_cannot_be_played_is_refused_with_the_reason(order, cause):
    hand = ["Rockfall", "Forced March", "Sails on the Horizon"]

    assert cause in refusal(led(neutral={PLAIN: 2, SITE: 2}, adventures=hand), order)


def test_a_card_is_played_while_placing_or_attacking_but_not_during_a_move_in():
    order = PlayCard(RED, "Lock Shields", HILLS)
    placing = after(led(adventures=FOUR_POWERS, starting=RED), order)
    moving_in = after(led(9, adventures=FOUR_POWERS), Attack(RED, HILLS, PLAIN), rolls=wins(3, 1))

    assert after(placing, Place(RED, (Placement(HILLS),))).armies[HILLS] == 7
    assert "cannot play a card now. Move 3 to 8" in refusal(moving_in, order)


def test_a_player_with_no_leader_left_places_one_and_only_one():
    game = after(led(leaders={}), EndTurn(RED))

    assert [choice.action for choice in offers(game, Choice, RED)] == [PlaceLeader(RED, HILLS)]
    game = after(game, TimeOut(RED))
    assert leaders_of(game, RED) == {HILLS: 1} and game.waiting_for == (BLUE,)


def test_a_player_with_a_leader_gets_no_other():
    assert "cannot place a leader now" in refusal(led(), PlaceLeader(RED, HILLS))
    assert after(led(), EndTurn(RED)).waiting_for == (BLUE,)


def test_the_fellowship_starts_in_the_shire_and_moves_after_every_players_turn():
    game = started("middle-earth", 2)

    assert Marker("The Shire", "fellowship", "the Fellowship") in game.rules.markers(game)
    assert road_ahead(after(game, *map(TimeOut, game.players)))[0] == "Old Forest"


@pytest.mark.parametrize(("roll", "now"), [(1, "Moria"), (3, "Moria"), (4, "Gladden Fields")])
def test_it_leaves_a_territory_marked_with_a_die_on_four_or_more(roll, now):
    assert road_ahead(after(led(fellowship="Moria"), EndTurn(RED), rolls=[[roll]]))[0] == now


@pytest.mark.parametrize(("roll", "over"), [(3, False), (4, True)])
def test_the_game_ends_when_it_leaves_mount_doom(roll, over):
    assert bool(after(led(fellowship="Mount Doom"), EndTurn(RED), rolls=[[roll]]).outcome) == over


def test_the_game_also_ends_when_one_player_is_left():
    game = after(led(blue={PLAIN: 1}), Attack(RED, HILLS, PLAIN), rolls=wins(3, 1))

    assert game.outcome.winners == (RED,)


def test_the_walk_takes_about_23_turns_and_the_game_says_so():
    start, lengths = led(leaders={HILLS: 1, "Khand": 1}), []
    for seed in range(40):
        game, dice = start, SeededDice(str(seed), 1)
        while not game.outcome:
            game, _ = apply(game, TimeOut(game.go.player, counts=False), dice)
        lengths.append(game.go.number)

    assert fmean(lengths) == pytest.approx(23, abs=1.5)
    assert "17 moves to go, about 23 turns" in start.rules.notes(start)[0]


def test_the_score_is_territories_strongholds_regions_and_cards():
    game = middle_earth(red=dict.fromkeys(MAP.regions["Mordor"].territories, 1), points={RED: 5})

    assert game.rules.labels(game, RED) == ("good", "19 pts")
    assert game.rules.notes(game)[1] == (
        "<red> has 19 points: 6 for territories, 6 for strongholds, 2 for regions, 5 for cards."
    )


@pytest.mark.parametrize(
    ("blue", "points", "winners"),
    [
        (["Angmar"], {BLUE: 4}, (BLUE,)),
        (["Angmar", "Nurn", "Harad"], {BLUE: 1}, (BLUE,)),
        (["Angmar", "Nurn"], {BLUE: 2}, (RED,)),
        (["Angmar", "Moria"], {}, (RED, BLUE)),
    ],
    ids=["highest score", "most territories", "most strongholds", "shared"],
)
def test_the_highest_score_wins_with_ties_broken_in_order(blue, points, winners):
    game = led(
        red={HILLS: 9, STRONGHOLD: 1},
        blue=dict.fromkeys(blue, 1),
        points=points,
        fellowship="Mount Doom",
    )

    assert after(game, EndTurn(RED), rolls=[[6]]).outcome.winners == winners


def test_ties_that_are_left_go_to_most_card_points():
    rhun = dict.fromkeys(MAP.regions["Rhun"].territories, 1)
    plain = dict.fromkeys((HILLS, PLAIN, "Angmar", "Nurn"), 1)
    game = led(red=plain, blue=rhun, points={RED: 2}, fellowship="Mount Doom")

    assert after(game, EndTurn(RED), rolls=[[6]]).outcome.winners == (RED,)


def test_only_players_still_in_the_game_score():
    game = after(
        led(players=3, points={YELLOW: 50, RED: 1}, fellowship="Mount Doom"), Resign(YELLOW)
    )

    assert after(game, EndTurn(RED), rolls=[[6]]).outcome.winners == (RED,)


def test_classic_on_this_board_has_no_leaders_strongholds_adventures_or_fellowship():
    game = position(board=MAP, red={HILLS: 4}, blue={STRONGHOLD: 1})
    fresh = started(board=MAP)

    assert game.rules.battle_terms(game, Battle(RED, HILLS, STRONGHOLD)) == Terms()
    assert (
        after(game, Attack(RED, HILLS, STRONGHOLD), EndTurn(RED), rolls=loses(3, 1)).armies[
            STRONGHOLD
        ]
        == 1
    )
    assert not fresh.rules.markers(fresh) and fresh.armies_of(RED) == 54
    assert "no adventure cards" in refusal(game, PlayCard(RED, "Rockfall"))
