"""What a plan adds to the map."""

import pytest

from bot.engine import view
from bot.engine.plans.preview import preview
from bot.engine.variants.middle_earth import CARDS
from bot.engine.variants.middle_earth.adventures import powers
from bot.engine.variants.zombies.state import ZombieState
from bot.features.plans.picture import with_plan
from bot.features.plans.reading import read_plan
from bot.tables.table import Seat, Table
from bot.ui.scenes import scene_of
from maps.catalogue import built_in
from renderer import Arrow, draw_map
from tests.engine.middle_earth import middle_earth
from tests.engine.positions import RED, cards, position

HILLS, SHIRE = "Tower Hills", "The Shire"


def scenes(game, text):
    """The map without the plan, and with it."""
    seats = [Seat(colour, colour) for colour in game.players]
    names = {"game_name": game.ruleset.game, "map_key": game.ruleset.preset.map}
    table = Table(guild=None, channel=0, host=None, options=game.options, seats=seats, **names)
    table.game, seen = game, view(game, RED)
    plain = scene_of(table, built_in(table.map_key), RED)
    steps = read_plan(text, seen, RED).steps
    return plain, with_plan(plain, RED, preview(seen, RED, steps))


def changes(game, text):
    plain, planned = scenes(game, text)
    assert draw_map(planned)
    return {
        name: (holding.armies, holding.change, [mark.kind for mark in holding.marks])
        for name, holding in planned.holdings.items()
        if holding != plain.holdings[name]
    }


def holding_card(effect):
    title = next(title for title, card in CARDS.items() if type(card.effect) is effect)
    game = middle_earth(
        red={HILLS: 5, "Mithlond": 1, "Evendim Hills": 1},
        blue={SHIRE: 9},
        leaders={"Mithlond": 1},
        fellowship="Buckland",
        adventures=[title],
        good=(),
    )
    return game, title


def test_an_evacuation_is_an_arrow_for_each_way_out():
    game = position(
        "zombies", red={"Peru": 5, "Brazil": 9, "Argentina": 1}, zombies={"Venezuela": 4}
    )

    _, planned = scenes(game, "evacuate Peru Brazil 2, Peru Argentina")

    assert planned.arrows == tuple(Arrow("Peru", to, RED, "move") for to in ("Brazil", "Argentina"))


def test_a_strike_shows_its_target_and_no_result():
    horde = {"zombies": {"Japan": 0}, "ledgers": [ZombieState({"Japan": 3})]}
    game = position("zombies", starting=RED, red={"Peru": 1}, **horde)

    plain, planned = scenes(game, "strike Japan")

    assert changes(game, "strike Japan") == {"Japan": (0, 0, ["horde", "planned target"])}
    assert planned.holdings["Japan"].marks[0] == plain.holdings["Japan"].marks[0]


def test_the_bonus_for_a_traded_card_is_shown_where_it_lands():
    hand = cards("cavalry", 3)
    game = position(starting=RED, red={hand[0]: 1}, hands={RED: hand})

    assert changes(game, "trade") == {hand[0]: (3, 2, [])}


@pytest.mark.parametrize(
    ("effect", "place", "sign"), [(powers.Levy, HILLS, 1), (powers.Ambush, SHIRE, -1)]
)
def test_a_card_shows_the_battalions_that_it_brings_or_costs(effect, place, sign):
    game, card = holding_card(effect)
    change = sign * CARDS[card].effect.battalions

    assert changes(game, f"play {card} {place}") == {
        place: (game.armies[place] + change, change, [])
    }


@pytest.mark.parametrize(
    ("effect", "place", "shown"),
    [
        (powers.Rampart, HILLS, {HILLS: ["shield"]}),
        (powers.Recruit, HILLS, {HILLS: ["leader"]}),
        (powers.Assault, SHIRE, {SHIRE: ["planned target"]}),
        (powers.Astray, "", {"Buckland": [], SHIRE: ["fellowship"]}),
    ],
)
def test_a_card_shows_what_it_puts_on_the_board_or_else_what_it_is_aimed_at(effect, place, shown):
    game, card = holding_card(effect)

    marks = {name: kinds for name, (*_, kinds) in changes(game, f"play {card} {place}").items()}

    assert marks == shown


def test_battles_and_moves_change_no_number_even_on_land_that_a_later_card_reinforces():
    card = "A Knock at a Round Door"
    game = middle_earth(red={HILLS: 30}, blue={SHIRE: 4}, leaders={HILLS: 1}, adventures=[card])
    text = f"attack {HILLS} {SHIRE}; play {card}; fortify {SHIRE} {HILLS} all"

    assert changes(game, text) == {SHIRE: (4, 1, ["fellowship"])}
    assert [arrow.kind for arrow in scenes(game, text)[1].arrows] == ["attack", "move"]
