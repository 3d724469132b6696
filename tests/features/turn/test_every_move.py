"""Every legal move can be reached on the panel, within Discord's limits."""

import pytest

from bot.chat.outgoing import view_of
from bot.engine import (
    Attack,
    AttackOffer,
    Choice,
    Claim,
    ClaimOffer,
    EndOffer,
    EndTurn,
    Fortify,
    MoveOffer,
    Occupy,
    OccupyOffer,
    Place,
    Placement,
    PlaceOffer,
    Trade,
    TradeOffer,
    reachable,
)
from bot.engine.core.play import is_legal
from bot.features.turn.routes import GiveOrder, ShowScreen
from bot.features.turn.screens.context import PanelContext
from bot.features.turn.screens.home import screen_at
from bot.games.registry import verbs
from bot.orders.parsing.reading import read_order
from bot.tables.table import Seat, Table
from bot.ui.controls import Menu
from tests.engine.positions import RED, after, board_named, position, started, wins
from tests.engine.random_play import random_game


def panel_for(game, kind=PanelContext, front=None):
    seats = [Seat(colour, colour) for colour in game.players]
    options = {
        "game_name": game.ruleset.game,
        "options": {"players": "off", "rated": "on", "aids": "on"},
        "map_key": "",
    }
    return kind(
        Table(guild=1, channel=1, host=None, seats=seats, game=game, **options),
        game.waiting_for[0],
        front=front,
    )


def reached(panel):
    """The actions behind every button and menu of every screen."""
    seen, waiting, orders = {panel.see("home")}, [panel.see("home")], set()
    while waiting:
        shown = waiting.pop()
        rows = screen_at(panel, shown.screen, shown.arguments).rows
        sent = view_of(rows).to_components()
        ids = [control["custom_id"] for row in sent for control in row["components"]]
        assert len(sent) <= 5
        assert len(ids) == len(set(ids))
        for row in rows:
            routes = [control.route for control in (row.items if isinstance(row, Menu) else row)]
            assert len(set(routes)) == len(routes) <= (25 if isinstance(row, Menu) else 5)
            for route in routes:
                assert route.read(route.id) == route
                if isinstance(route, GiveOrder):
                    orders.add((route.verb, route.text))
                elif isinstance(route, ShowScreen) and route not in seen:
                    seen.add(route)
                    waiting.append(route)
    return {read_order(verbs()[verb], text, panel.seen, panel.player) for verb, text in orders}


def legal_moves(panel):
    game, player = panel.seen, panel.player
    for offer in panel.offers:
        match offer:
            case ClaimOffer():
                yield from (Claim(player, name) for name in offer.territories)
            case TradeOffer():
                yield Trade(player, offer.cards)
            case PlaceOffer():
                for armies in range(1 if offer.divisible else offer.armies, offer.armies + 1):
                    for name in offer.territories:
                        yield Place(player, (Placement(name, armies, offer.neutral),))
            case AttackOffer():
                ends = player, offer.origin, offer.target
                yield Attack(*ends, blitz=True)
                if game.armies[offer.target]:
                    rolls = [Attack(*ends, dice) for dice in (1, 2, 3)]
                    floors = [
                        Attack(*ends, blitz=True, keep=n)
                        for n in range(2, game.armies[offer.origin])
                    ]
                    yield from (attack for attack in rolls + floors if is_legal(game, attack))
            case OccupyOffer():
                yield from (Occupy(player, n) for n in range(offer.least, offer.most + 1))
            case MoveOffer():
                for target in reachable(game, offer.origin):
                    yield from (
                        Fortify(player, offer.origin, target, n + 1) for n in range(offer.most)
                    )
            case EndOffer():
                yield EndTurn(player)
            case Choice():
                yield offer.action


WORLD = board_named("classic").names
WIDE = dict.fromkeys(WORLD[:30], 1)
CONQUEST = position(red={"Alaska": 900}, blue={"Kamchatka": 1, "Peru": 1})


@pytest.mark.parametrize(
    "game",
    [
        started(setup="claim"),
        started(players=2, setup="deal"),
        position(starting=RED, red=WIDE, hands={RED: ["Peru", "Japan", "*", "Egypt"]}),
        position(red=WIDE | {"Peru": 30}),
        position(red=dict.fromkeys(WORLD[8:13], 1) | {"Peru": 1200}),
        position(red=dict.fromkeys(WORLD[::2], 2) | {"Alaska": 30}),
        after(CONQUEST, Attack(RED, "Alaska", "Kamchatka"), rolls=wins(3, 1)),
    ],
    ids=["claims", "neutral", "placements", "moves", "a big stack", "attacks", "a big move-in"],
)
def test_every_legal_move_is_reached_past_the_limit_of_25(game):
    panel = panel_for(game)
    legal = set(legal_moves(panel))
    assert len(legal) > 25
    assert legal <= reached(panel)


@pytest.mark.parametrize("name", ["classic", "zombies", "drunken", "middle-earth"])
def test_the_panel_offers_exactly_what_is_legal_in_every_game(name):
    for move in list(random_game(name, 4, {}, seed=5, moves=120))[::15]:
        own = move.before.territories_of(move.before.waiting_for[0])
        panel = panel_for(move.before, front=max(own, key=move.before.armies.get, default=None))
        # Reading an order back refuses one that is not legal.
        assert set(legal_moves(panel)) <= reached(panel)
