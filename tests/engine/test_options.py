import pytest

from bot.engine import Refusal, Trade, preset_named
from bot.engine.modes.capitals import ChooseCapital
from bot.engine.variants.middle_earth import Discard, PlaceLeader, PlayCard
from bot.engine.variants.zombies.evacuation import Evacuate
from bot.engine.variants.zombies.hordes import Strike
from tests.engine.positions import RED, board_named, position, refusal, set_up, started

GAMES = ("classic", "zombies", "drunken", "middle-earth")
CLASSIC = preset_named("classic")


def test_the_defaults_are_those_of_the_rulebook():
    assert CLASSIC.resolve({}) == {
        "turns": "in-turn",
        "setup": "auto",
        "placement": "together",
        "neutral": "on",
        "sets": "escalating",
        "wilds": "on",
        "fortify": "connected",
        "goal": "world",
        "teams": "off",
        "fog": "off",
        "rounds": "off",
        "truces": "on",
        "start": "even",
        "luck": "dice",
        "trench": "off",
    }


@pytest.mark.parametrize("name", GAMES)
def test_every_value_of_every_option_is_explained_and_starts_a_game(name):
    preset = preset_named(name)
    for option in preset.options:
        for value in option.values:
            players = 6 if (option.name, value) == ("teams", "3") else preset.players[-1]
            game = set_up(started(name, players, **{option.name: value}))
            assert game.options[option.name] == value and game.waiting_for
            assert option.meaning(value)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("placement", " In Turn ", "in-turn"),
        ("placement", "in_turn", "in-turn"),
        ("fog", "yes", "on"),
        ("neutral", "False", "off"),
        ("teams", "2 vs 2", "2"),
        ("teams", "2v2v2", "3"),
        ("goal", "75 percent", "75%"),
        ("goal", "60 %", "60%"),
        ("rounds", "007", "7"),
    ],
)
def test_a_value_is_read_as_people_type_it(name, typed, value):
    assert CLASSIC.resolve({name: typed})[name] == value


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("sets", "huge"),
        ("rounds", "0"),
        ("rounds", "-10"),
        ("rounds", "1-5"),
        ("rounds", "1" + "0" * 6000),
        ("rounds", "١٠"),
        ("teams", "-2"),
        ("goal", "50%"),
        ("goal", "-60%"),
        ("goal", "101%"),
    ],
    ids=lambda text: ascii(text[:8]),
)
def test_a_senseless_value_is_refused_with_what_would_do(name, typed):
    with pytest.raises(Refusal, match=f"`{name}` (is|can be)"):
        CLASSIC.resolve({name: typed})


def test_an_unknown_option_or_game_is_refused_with_those_there_are():
    with pytest.raises(Refusal, match=r"no such option. Classic Risk has `turns`"):
        CLASSIC.resolve({"dragons": "on"})
    with pytest.raises(Refusal, match=r"no such game. Choose classic, zombies"):
        preset_named("chess")


@pytest.mark.parametrize("name", GAMES[1:])
@pytest.mark.parametrize(
    "mode", [{"fog": "on"}, {"teams": "2"}, {"goal": "missions"}, {"goal": "capitals"}], ids=str
)
def test_modes_of_classic_are_refused_in_the_other_games(name, mode):
    with pytest.raises(Refusal, match=r"that is for Classic Risk|In this game `goal` can be"):
        preset_named(name).resolve(mode)


def test_switching_off_a_mode_that_a_game_lacks_asks_for_nothing():
    drunken = preset_named("drunken")

    assert drunken.resolve({"fog": "off"}) == drunken.resolve({})


def test_missions_do_not_go_with_teams():
    with pytest.raises(Refusal, match="do not go with teams"):
        CLASSIC.resolve({"goal": "missions", "teams": "2"})


def test_middle_earth_is_refused_on_another_board():
    with pytest.raises(Refusal, match="only on its own board"):
        started("middle-earth", board=board_named("classic"))


@pytest.mark.parametrize(
    ("name", "order", "cause"),
    [
        ("classic", Evacuate(RED, ()), "Classic Risk has no zombies"),
        ("classic", Strike(RED, "Peru"), "Classic Risk has no zombies"),
        ("classic", ChooseCapital(RED, "Peru"), "has no capitals"),
        ("classic", PlayCard(RED, "Rockfall"), "has no adventure cards"),
        ("zombies", PlaceLeader(RED, "Peru"), "Zombie Hordes has no leaders"),
        ("drunken", Discard(RED, "Rockfall"), "has no adventure cards"),
        ("drunken", Trade(RED, ()), "Drunken Risk has no territory cards"),
        ("middle-earth", Strike(RED, "Moria"), "Middle-earth has no zombies"),
    ],
)
def test_an_order_from_another_game_is_refused_with_the_reason(name, order, cause):
    assert cause in refusal(position(name), order)
