"""Every adventure card does what its text says: the numbers expected are read from the text."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from bot.engine import Attack, Choice, EndTurn, Fortify, Resign, TimeOut
from bot.engine.events import Fought
from bot.engine.variants.middle_earth import CARDS, PlayCard
from bot.engine.variants.middle_earth.advantages import DefenceFired
from bot.engine.variants.middle_earth.adventures import event_cards, powers
from bot.engine.variants.middle_earth.adventures.effects import Quest
from bot.engine.variants.middle_earth.adventures.hands import hand_of
from bot.engine.variants.middle_earth.fellowship import road_ahead
from bot.engine.variants.middle_earth.leaders import leaders_of
from bot.engine.variants.middle_earth.scoring import CardPoints
from bot.engine.variants.middle_earth.sides import Allegiance
from tests.engine.middle_earth import MAP, middle_earth
from tests.engine.positions import (
    BLUE,
    RED,
    after,
    fallen_back,
    loses,
    offers,
    played,
    refusal,
    wins,
)

HILLS, VALLEY = "Tower Hills", "Lune Valley"
TESTED = set()


def each(effect, kind="power"):
    """Run a test for every card of one kind that has this effect."""
    titles = [t for t, card in CARDS.items() if type(card.effect) is effect and card.kind == kind]
    assert titles
    TESTED.update(titles)
    return pytest.mark.parametrize("title", titles)


def says(title, pattern):
    return re.search(pattern, CARDS[title].text)[1]


def battalions(title):
    return int(says(title, r"(\d+) battalion"))


def holding(title, **details):
    """Red holds the card, and has a leader in Tower Hills, facing blue in Lune Valley."""
    usual = {RED: {HILLS: 9}, BLUE: {VALLEY: 6, "Khand": 1}, "leaders": {HILLS: 1, "Khand": 1}}
    return middle_earth(adventures=[title], **usual | details)


def changes(before, now):
    return {
        name: n - before.armies[name] for name, n in now.armies.items() if n != before.armies[name]
    }


def targets(game):
    return [choice.action.territory for choice in offers(game, Choice)]


def shields(game):
    return [marker.territory for marker in game.rules.markers(game) if marker.kind == "shield"]


def test_the_deck_is_22_missions_25_powers_and_13_events_of_many_kinds():
    def effects(kind):
        return {type(card.effect) for card in CARDS.values() if card.kind == kind}

    assert Counter(card.kind for card in CARDS.values()) == {
        "mission": 22,
        "power": 25,
        "event": 13,
    }
    assert len(effects("power")) >= 8 and len(effects("event")) >= 6
    assert {card.points for card in CARDS.values() if card.kind == "power"} == {1}


def test_there_is_one_mission_for_each_site_of_power():
    quests = [card.effect for card in CARDS.values() if card.kind == "mission"]
    sites = {n: t.features["site"] for n, t in MAP.territories.items() if "site" in t.features}

    assert {quest.territory: quest.site for quest in quests} == sites
    assert any(quest.good != quest.evil for quest in quests)


def test_a_title_is_short_and_cannot_be_taken_for_a_place_or_a_number():
    places = {p.casefold() for name, t in MAP.territories.items() for p in (name, *t.aliases)}

    for title in CARDS:
        assert len(title) <= 30 and not re.search(r"\d", title) and title.casefold() not in places


def test_every_card_has_a_test_here():
    assert set(CARDS) == TESTED


@each(Quest, "mission")
@pytest.mark.parametrize("side", ["good", "evil"])
def test_a_mission_pays_when_a_leader_stands_at_its_site(title, side):
    site = CARDS[title].effect.territory
    for_evil = side == "evil" and "if evil" in CARDS[title].text
    reward = int(says(title, r"(\d) if evil")) if for_evil else battalions(title)
    details = {"red": {site: 1}, "adventures": [title], "good": [RED] * (side == "good")}
    game = middle_earth(leaders={site: 1}, **details)

    done = after(game, PlayCard(RED, title))

    assert site in CARDS[title].text and changes(game, done) == {site: reward} and 1 <= reward <= 6
    assert done.ledger(CardPoints).points[RED] == int(says(title, r"([123]) point"))
    assert f"no leader in {site}" in refusal(middle_earth(**details), PlayCard(RED, title))


@pytest.mark.parametrize("title", [title for title in CARDS if CARDS[title].kind == "power"])
def test_a_power_is_offered_with_merit_and_is_spent_for_one_point(title):
    red = {HILLS: 9, "Mithlond": 1, "Evendim Hills": 1}
    points = {RED if isinstance(CARDS[title].effect, powers.Hasten) else BLUE: 9}
    game = holding(title, red=red, fellowship="Fornost", points=points)
    best = max(offers(game, Choice), key=lambda choice: choice.merit)

    game = after(game, best.action)

    assert best.merit > 0 and not hand_of(game, RED)
    assert game.ledger(CardPoints).points[RED] == points.get(RED, 0) + 1


@each(powers.Levy)
def test_a_levy_grows_with_the_neutral_side_for_a_good_player_alone(title):
    good = holding(title)
    evil = replace(good, ledgers=good.ledgers_with(Allegiance((BLUE,))))
    levy, neutrals = PlayCard(RED, title, HILLS), len(good.territories_of("neutral"))

    assert changes(good, after(good, levy)) == {HILLS: battalions(title) + neutrals}
    assert changes(evil, after(evil, levy)) == {HILLS: battalions(title)}


@each(powers.Muster)
def test_a_muster_brings_battalions_to_the_kind_of_place_it_names(title):
    game = holding(title, red={HILLS: 1, "The Shire": 1, "Mithlond": 1, "Moria": 1})
    places = {
        "stronghold": {"Moria"},
        "site": {"The Shire", "Mithlond"},
        "port": {"Mithlond"},
    }[says(title, r"in a (\w+)")]

    assert set(targets(game)) == places
    for place in places:
        assert changes(game, after(game, PlayCard(RED, title, place))) == {place: battalions(title)}


@each(powers.Ambush)
def test_an_ambush_kills_next_door_but_never_the_last_battalion(title):
    game = holding(title, neutral={"The Shire": 2, "Moria": 5})

    assert targets(game) == [VALLEY, "The Shire"]
    assert changes(game, after(game, PlayCard(RED, title, VALLEY))) == {VALLEY: -battalions(title)}
    assert after(game, PlayCard(RED, title, "The Shire")).armies["The Shire"] == 1


def attack_on(game, target, rolls):
    return played(game, Attack(RED, HILLS, target, pieces=0), rolls=rolls).of(Fought)[0]


@each(powers.Assault)
def test_an_assault_adds_one_against_one_territory_for_one_turn(title):
    game = after(holding(title), PlayCard(RED, title, VALLEY))
    next_turn = fallen_back(after(game, EndTurn(RED), TimeOut(BLUE)))
    ties = [[4, 4, 4], [4, 4]]

    assert attack_on(game, VALLEY, ties).terms.attack_bonuses == (title,)
    assert attack_on(game, VALLEY, ties).defender_lost == 1
    assert attack_on(game, "The Shire", [[4, 4, 4], [4]]).defender_lost == 0
    assert attack_on(next_turn, VALLEY, ties).defender_lost == 0


@each(powers.Surprise)
def test_a_surprise_wins_ties_against_one_territory(title):
    game = after(holding(title), PlayCard(RED, title, VALLEY))

    assert attack_on(game, VALLEY, [[4, 4, 4], [4, 4]]).defender_lost == 2
    assert attack_on(game, "The Shire", [[4, 4, 4], [4]]).defender_lost == 0


def armed(title, **details):
    """Red has armed the one battalion of The Shire, and blue is ready to attack it."""
    game = holding(
        title, red={HILLS: 1, "The Shire": 1}, blue={"Buckland": 9, "Khand": 1}, **details
    )
    return fallen_back(after(game, PlayCard(RED, title, "The Shire"), EndTurn(RED)))


RAID = Attack(BLUE, "Buckland", "The Shire")


@each(powers.Relief)
def test_a_relief_is_armed_in_the_open_and_arrives_by_itself_once(title):
    game = armed(title)

    raids = played(game, RAID, RAID, rolls=loses(3, 2) * 2)

    assert shields(game) == ["The Shire"] and not shields(raids.game)
    assert raids.game.armies["The Shire"] == 1 + battalions(title)
    assert raids.of(DefenceFired) == [DefenceFired(RED, title, "The Shire", battalions(title))]


@each(powers.Rampart)
def test_a_rampart_waits_for_an_attack_and_then_lasts_that_turn(title):
    waited = fallen_back(after(armed(title), EndTurn(BLUE), TimeOut(RED)))

    raids = played(waited, RAID, RAID, rolls=[[5, 1, 1], [4, 4]] * 2)

    assert [battle.attacker_lost for battle in raids.of(Fought)] == [2, 2]
    assert not shields(after(raids.game, EndTurn(BLUE)))


def test_an_armed_power_is_lost_with_its_territory_or_its_player():
    game = armed("Lock Shields", players=3)

    assert not shields(after(game, RAID, rolls=wins(3, 1)))
    assert not shields(after(game, Resign(RED)))


def test_a_territory_has_room_for_one_armed_power():
    game = middle_earth(red={HILLS: 1, VALLEY: 1}, adventures=["Lock Shields", "Hidden Reserves"])

    assert targets(after(game, PlayCard(RED, "Lock Shields", HILLS))) == [VALLEY]


@each(powers.FreeMove)
def test_a_march_makes_one_move_that_does_not_end_the_turn(title):
    move = Fortify(RED, HILLS, "Mithlond", 1)
    game = after(holding(title, red={HILLS: 9, "Mithlond": 1}), PlayCard(RED, title), move)

    game = after(game, Attack(RED, HILLS, VALLEY), move, rolls=loses(3, 2))

    assert game.waiting_for == (BLUE,)


@each(powers.Recruit)
def test_a_recruit_replaces_a_fallen_leader(title):
    order = PlayCard(RED, title, HILLS)

    assert leaders_of(after(holding(title), order), RED) == {HILLS: 2}
    assert "still have 2 leaders" in refusal(holding(title, leaders={HILLS: 2}), order)


@each(powers.Delay)
def test_a_delay_keeps_the_fellowship_where_it_is_with_no_roll(title):
    game = after(holding(title, fellowship="Moria"), PlayCard(RED, title))

    for _ in range(int(says(title, r"(\d) turn"))):
        game = after(game, TimeOut(game.go.player))

    assert road_ahead(game)[0] == "Moria"
    assert road_ahead(after(game, TimeOut(game.go.player), rolls=[[6]]))[0] == "Gladden Fields"


@each(powers.Astray)
def test_leading_it_astray_sends_the_fellowship_back_one(title):
    game = after(holding(title, fellowship="Moria"), PlayCard(RED, title))

    assert road_ahead(game)[0] == "Eregion"
    assert "not set out" in refusal(holding(title), PlayCard(RED, title))


@each(powers.Hasten)
@pytest.mark.parametrize(
    ("start", "end"), [("Moria", "Gladden Fields"), ("Mount Doom", "Mount Doom")]
)
def test_hastening_moves_the_fellowship_on_but_never_ends_the_game(title, start, end):
    game = after(holding(title, fellowship=start), PlayCard(RED, title))

    assert road_ahead(game)[0] == end and not game.outcome


def test_a_player_who_is_ahead_is_not_advised_to_slow_the_fellowship():
    assert offers(holding("Snow in the Pass", points={RED: 9}), Choice)[0].merit <= 0


def befalling(title, **holdings):
    """The game after red's leader has earned a card: from an empty deck, and this one."""
    holdings[RED] = {HILLS: 2, "The Shire": 1} | holdings.get(RED, {})
    holdings[BLUE] = {"Khand": 1} | holdings.get(BLUE, {})
    leaders, move = {HILLS: 1, "Khand": 1}, Fortify(RED, HILLS, "The Shire", 1)
    return [
        after(middle_earth(leaders=leaders, deck=deck, **holdings), move) for deck in ([], [title])
    ]


@each(event_cards.Rally, "event")
def test_a_rally_fills_the_strongholds_of_one_side(title):
    games = befalling(title, red={"Moria": 1, "Umbar": 1}, blue={"Fangorn": 1})

    held = {"good": ["Moria", "Umbar"], "evil": ["Fangorn"]}[says(title, r"Each (\w+) player")]
    assert changes(*games) == dict.fromkeys(held, battalions(title))


@each(event_cards.Following, "event")
def test_a_following_joins_every_leader(title):
    assert changes(*befalling(title)) == dict.fromkeys(("The Shire", "Khand"), battalions(title))


@each(event_cards.Succour, "event")
def test_succour_goes_to_the_largest_army_of_whoever_holds_least(title):
    games = befalling(title, red={"Nurn": 1}, blue={"Harad": 4})

    assert changes(*games) == {"Harad": battalions(title)}


@each(event_cards.Blight, "event")
def test_a_blight_thins_one_region_but_takes_no_last_battalion(title):
    first, second, *_ = MAP.regions[says(title, r"in (\w+) loses")].territories

    games = befalling(title, red={first: 5}, neutral={second: 2, "Harad": 5})

    assert changes(*games) == {first: -battalions(title), second: -1}


@each(event_cards.Desertion, "event")
def test_desertion_thins_each_players_largest_army_but_takes_no_last_battalion(title):
    games = befalling(title, red={"Nurn": 8, "Angmar": 7}, blue={"Harad": 2})

    assert changes(*games) == {"Nurn": -battalions(title), "Harad": -1}


@each(powers.Delay, "event")
def test_an_event_can_hold_the_fellowship_up(title):
    assert [road_ahead(game)[0] for game in befalling(title)] == ["Buckland", "The Shire"]


@each(powers.Hasten, "event")
def test_an_event_can_hurry_the_fellowship_on(title):
    assert [road_ahead(game)[0] for game in befalling(title)] == ["Buckland", "Old Forest"]
