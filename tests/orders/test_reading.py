import re
from itertools import cycle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import Attack, Campaign, Fortify, Occupy, Place, Placement, Refusal, Trade, view
from bot.engine.cards.sets import WILD
from bot.engine.core.play import is_legal
from bot.engine.variants.zombies.evacuation import Evacuate, Retreat
from bot.games.registry import verbs, wordy_verbs, written, written_briefly
from bot.orders.completion import complete
from bot.orders.parsing.reading import read_order
from bot.orders.verb import Question
from maps.catalogue import built_in
from tests.engine.positions import BLUE, RED, after, position, wins
from tests.engine.random_play import random_action, random_game

HELD = {"Alaska": 9, "North Africa": 5, "Western United States": 4, "Ukraine": 3, "Ural": 3}
ATTACKING = position(red=HELD | {"Alberta": 1}, blue={"Kamchatka": 3})
PLACING = position(starting=RED, red={"Alaska": 1, "Peru": 1, "North Africa": 1})


def read(order, game=ATTACKING):
    verb, _, text = order.partition(" ")
    return read_order(verbs()[verb], text, view(game, RED), RED)


def refusal(order, game=ATTACKING):
    with pytest.raises(Refusal) as refused:
        read(order, game)
    return refused.value


@pytest.mark.parametrize(
    "order",
    [
        "Alaska Kamchatka 3",
        "  ALASKA   kamchatka  3 ",
        "alaska, kamchatka, 3.",
        "Alaska -> Kamchatka 3",
        "Alaska→Kamchatka 3",
        "Alaska — Kamchatka – 3",
        "Alaska-Kamchatka-3",
        "“Alaska” “Kamchatka” 3",
        "Alaska\u00a0Kamchatka\u200b 3\r\n",
        "from Alaska to Kamchatka with 3",
        "Kamchatka from Alaska with three dice",
        "Kamchatka with Alaska 3",
        "to Kamchatka from Alaska 3",
        "AK Kam 3",
        "ala kamch x3",
        "t1 t30 3",
        "3 Alaska Kamchatka",
        "Ａｌａｓｋａ Kamchatka 3",
    ],
)
def test_an_attack_reads_the_same_however_it_is_typed(order):
    assert read(f"attack {order}") == Attack(RED, "Alaska", "Kamchatka", dice=3)


@pytest.mark.parametrize(
    ("order", "action"),
    [
        ("north africa east africa 2", Attack(RED, "North Africa", "East Africa", dice=2)),
        ("W US E US", Attack(RED, "Western United States", "Eastern United States")),
        ("w us mexico", Attack(RED, "Western United States", "Central America")),
        ("Alaska NWT", Attack(RED, "Alaska", "Northwest Territory")),
        ("nor af eg", Attack(RED, "North Africa", "Egypt")),
        # Of all that begin so, only Northwest Territory can be attacked from Alaska.
        ("Alaska nor", Attack(RED, "Alaska", "Northwest Territory")),
        ("Ukraine ME", Attack(RED, "Ukraine", "Middle East")),
        ("Alaska Kamchatka blitz", Attack(RED, "Alaska", "Kamchatka", blitz=True)),
        ("Alaska Kamchatka blitz keep 4", Attack(RED, "Alaska", "Kamchatka", blitz=True, keep=4)),
        ("Alaska Kamchatka 2 blitz", Attack(RED, "Alaska", "Kamchatka", dice=2, blitz=True)),
        ("Alaska Kamchatka move 5", Campaign(RED, ("Alaska", "Kamchatka"), 5)),
        ("Alaska Kamchatka blitz, move all", Campaign(RED, ("Alaska", "Kamchatka"), blitz=True)),
        (
            "Alaska Kamchatka Japan Mongolia blitz",
            Campaign(RED, ("Alaska", "Kamchatka", "Japan", "Mongolia"), blitz=True),
        ),
    ],
)
def test_names_aliases_beginnings_and_manners_of_attack(order, action):
    assert read(f"attack {order}") == action


def test_an_exact_alias_beats_a_beginning():
    assert "Great Britain is not yours" in str(refusal("attack UK Afghanistan"))


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("Alaska Peru", "Alaska does not border Peru"),
        ("Alaska Kamchatka 0", "1 to 3 dice"),
        ("Alaska Kamchatka -1", "1 to 3 dice"),
        ("Alaska Kamchatka 10**30", "plain whole number"),
        (f"Alaska Kamchatka {10**30}", "too big"),
        ("Alaska Kamchatka 2.5", "plain whole number"),
        ("Alaska Kamchatka ٣", "digits 0 to 9"),
        ("Alaska Kamchatka ３", "digits 0 to 9"),
        ("Alaska <@123456789> 3", "mention"),
        ("@everyone", "mention"),
        ("Alaska " * 900, "too long"),
        ("Alaska Qwxz", "`qwxz`"),
        ("Alaska t99", "`t99`"),
        ("Alaska Kamchatka 3 2", "one number too many"),
        ("Alaska Kamchatka keep", "Say how many"),
        ("Alberta Ontario", "only 1 army"),
        ("1 30", "one number too many"),
        ("", "Name where to attack from"),
    ],
)
def test_a_bad_attack_is_refused_briefly_with_its_cause(order, cause):
    told = str(refusal(f"attack {order}"))
    assert cause in told
    assert len(told) < 200


def test_a_number_above_three_is_not_guessed_at():
    assert refusal("attack Alaska Kamchatka 5").likely == [
        Attack(RED, "Alaska", "Kamchatka", blitz=True, keep=4),
        Attack(RED, "Alaska", "Kamchatka"),
    ]


@pytest.mark.parametrize(
    "order", ["Alaksa Kamchatka", "Alaska Kamchatca", "Kamchatka Alaska", "alsaka kamchtka"]
)
def test_a_slip_is_answered_with_the_likely_order(order):
    assert refusal(f"attack {order}").likely == [Attack(RED, "Alaska", "Kamchatka")]


def test_a_beginning_that_fits_two_legal_orders_is_asked_about():
    question = refusal("attack u afghanistan")
    assert {action.origin for action in question.likely} == {"Ukraine", "Ural"}


@pytest.mark.parametrize(
    ("order", "placements"),
    [
        ("Alaska 3", [("Alaska", 3)]),
        ("t1 3", [("Alaska", 3)]),
        ("3 Alaska", [("Alaska", 3)]),
        ("2 armies on alaska", [("Alaska", 2)]),
        ("Alaska", [("Alaska", None)]),
        ("Alaska all", [("Alaska", None)]),
        ("Alaska, 2", [("Alaska", 2)]),
        ("Alaska 1, Peru 2", [("Alaska", 1), ("Peru", 2)]),
        ("Alaska 1 Peru 2", [("Alaska", 1), ("Peru", 2)]),
        ("Alaska 1,Peru 2", [("Alaska", 1), ("Peru", 2)]),
        ("1 alaska and 2 north africa", [("Alaska", 1), ("North Africa", 2)]),
        ("Alaska 1; 2 Peru", [("Alaska", 1), ("Peru", 2)]),
        ("spread", [("Alaska", 1), ("North Africa", 1), ("Peru", 1)]),
        ("Alaska, 1 Peru", [("Alaska", None), ("Peru", 1)]),
    ],
)
def test_placing(order, placements):
    assert read(f"place {order}", PLACING) == Place(RED, tuple(Placement(*p) for p in placements))


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("Alaska 0", "at least 1"),
        ("Alaska -1", "at least 1"),
        ("Alaska 1,000", "too many"),
        ("Alaska Peru", "Say how many"),
        ("3", "Where do they go?"),
        ("Alaska 1 2", "each number one territory"),
        ("Brazil", "not yours"),
    ],
)
def test_a_bad_placement_names_its_cause(order, cause):
    assert cause in str(refusal(f"place {order}", PLACING))


def test_moving_in():
    game = position(red={"Alaska": 9}, blue={"Kamchatka": 1, "Peru": 1})
    game = after(game, Attack(RED, "Alaska", "Kamchatka"), rolls=wins(3, 1))
    read_as = {order: read(f"occupy {order}", game) for order in ("5", "ALL", "min", "half")}
    assert read_as == {
        "5": Occupy(RED, 5),
        "ALL": Occupy(RED, 8),
        "min": Occupy(RED, 3),
        "half": Occupy(RED, 4),
    }
    assert "must follow each die" in str(refusal("occupy 2", game))


def test_fortifying_asks_for_a_missing_number():
    assert read("fortify Alaska Alberta all") == Fortify(RED, "Alaska", "Alberta", 8)
    assert read("fortify Alaska Alberta leave 3") == Fortify(RED, "Alaska", "Alberta", 6)
    assert "use `/end`" in str(refusal("fortify none"))
    assert read("fortify 4 to Alberta from Alaska") == Fortify(RED, "Alaska", "Alberta", 4)
    assert [move.armies for move in refusal("fortify Alaska Alberta").likely] == [8, 4, 1]


@pytest.mark.parametrize(
    "order", ["best", "Alaska, Peru, wild", "joker ak peru", "artillery cav wild"]
)
def test_trading(order):
    game = position(starting=RED, hands={RED: ["Alaska", "Peru", WILD]})
    action = read(f"trade {order}", game)
    assert isinstance(action, Trade)
    assert sorted(action.cards) == [WILD, "Alaska", "Peru"]


@pytest.mark.parametrize("name", ["Capt's Lounge", "Capt’s Lounge", "capts lounge", "the capt"])
def test_a_bar_is_found_with_any_apostrophe_or_none(name):
    game = position("drunken", red={"Toucans": 3}, rest=BLUE)
    assert read(f"attack Toucans {name}", game) == Attack(RED, "Toucans", "The Capt's Lounge")


@pytest.mark.parametrize("name", ["barad dur", "Barad-dûr", "BARADDUR"])
def test_accents_and_hyphens_make_no_difference(name):
    game = position("middle-earth", red={"Mount Doom": 3, "Fangorn": 3})
    assert read(f"attack mt doom {name}", game).target == "Barad-dur"
    assert read("attack Fangorn Lórien alone", game) == Attack(RED, "Fangorn", "Lorien", pieces=0)


def test_an_evacuation_can_split_a_territory():
    game = position(
        "zombies", red={"Peru": 5, "Brazil": 1, "Argentina": 1}, zombies={"Venezuela": 2}
    )
    flights = Retreat("Peru", "Brazil", 2), Retreat("Peru", "Argentina")
    assert read("evacuate Peru Brazil 2, Peru to Argentina", game) == Evacuate(RED, flights)


@pytest.mark.parametrize(
    ("game", "order", "lacks"),
    [
        ("classic", "evacuate Peru Brazil", "zombies"),
        ("classic", "play anything", "adventure cards"),
        ("drunken", "trade best", "territory cards"),
    ],
)
def test_an_order_from_another_game_is_refused_with_the_reason(game, order, lacks):
    assert f"has no {lacks}" in str(refusal(order, position(game)))


WORDS = re.findall(r"\S+", "Alaska peru n e t3 3 0 -2 all half keep move , neutral leader no wild")


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.sampled_from(wordy_verbs()),
    st.text(max_size=30) | st.lists(st.sampled_from(WORDS)).map(" ".join),
)
def test_any_text_gives_a_legal_action_or_a_refusal(verb, text):
    for game in (ATTACKING, PLACING):
        try:
            assert is_legal(game, read_order(verb, text, game, RED))
        except Refusal as refused:
            assert "@" not in str(refused)
            assert all(is_legal(game, action) for action in getattr(refused, "likely", ()))
        complete(verb, text, game, RED)


GAMES = [
    ("classic", {"setup": "claim"}),
    ("classic", {"goal": "capitals", "fog": "on"}),
    ("zombies", {}),
    ("drunken", {}),
    ("middle-earth", {}),
]


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_every_action_can_be_written_and_read_back(name, options):
    rng = Random(1)
    for move in random_game(name, 2, options, seed=1, moves=150):
        player = move.before.waiting_for[0]
        seen = view(move.before, player)
        action = random_action(move.before, player, rng)
        for order in (written(action, seen), written_briefly(action, seen)):
            assert read_order(verbs()[order.verb], order.text, seen, player) == action


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_completion_offers_only_legal_orders(name, options):
    offered = 0
    for move in list(random_game(name, 3, options, seed=2, moves=120))[::8]:
        player = move.before.waiting_for[0]
        seen = view(move.before, player)
        for verb in wordy_verbs():
            for order in complete(verb, "", seen, player) + complete(verb, "e", seen, player):
                assert is_legal(move.before, read_order(verb, order, seen, player))
                offered += 1
    assert offered > 100


def test_completion_follows_what_is_typed():
    def completed(typed):
        return complete(verbs()["attack"], typed, ATTACKING, RED)

    assert all(order.startswith("Alaska") for order in completed("alask"))
    assert completed("alaska kam 2")[0] == "Alaska to Kamchatka 2"
    assert completed("alaska k") == ["Alaska to Kamchatka", "Alaska to Kamchatka blitz"]
    assert complete(verbs()["attack"], "", ATTACKING, BLUE) == []
    assert not isinstance(refusal("attack Alaska Qwxz"), Question)


@pytest.mark.parametrize("name", ["africa", "europe", "usa"])
def test_every_name_of_every_territory_reads_in_an_attack_and_is_no_keyword(name):
    board = built_in(name).board
    keywords = {word for verb in verbs().values() for word in verb.keywords_in(ATTACKING)}
    for origin, territory in board.territories.items():
        game = position(board=board, red={origin: 5})
        for typed, target in zip((origin, *territory.aliases), cycle(territory.neighbours)):
            brief = min(board.territories[target].aliases, key=len)
            assert typed.casefold() not in keywords
            assert read(f"attack {typed} {brief} 3", game) == Attack(RED, origin, target, dice=3)
