"""Buttons outlive releases. Add to these tables, but never change an id that is in them."""

from inspect import signature

import pytest
from msgspec.structs import asdict

import bot.chat.commands  # noqa: F401  Registers the handlers.
from bot.chat.interactions.dispatch import HANDLERS
from bot.panel import routes
from bot.panel.screens import SCREENS
from bot.service.playing import MoveToken

GAME = {"game_id": 7}
TOKEN = {"token": MoveToken(game_id=7, colour="red", moves=12)}
ADA, BOB = 1234567890123456789, 987654321098765432

RELEASED = {
    "menu|2": (routes.MenuRow, {"row": 2}),
    "turn|7": (routes.TakeTurn, GAME),
    "seat|7": (routes.TakeSeat, GAME),
    "win|7": (routes.ClaimWin, GAME),
    "draw|7": (routes.AgreeToDraw, GAME),
    "drawn|7": (routes.ConfirmDraw, GAME),
    "resign|7": (routes.Resign, GAME),
    "do|7|red|12|place|t1 3": (routes.GiveOrder, TOKEN | {"verb": "place", "text": "t1 3"}),
    "sure|7|red|12|end|": (routes.ConfirmOrder, TOKEN | {"verb": "end", "text": ""}),
    "undo|7|red|12": (routes.Undo, TOKEN),
    "see|7|red|12|home": (routes.ShowScreen, TOKEN | {"screen": "home", "arguments": ()}),
    "see|7|red|12|attack|1|30|0": (
        routes.ShowScreen,
        TOKEN | {"screen": "attack", "arguments": (1, 30, 0)},
    ),
    "picture|7|red|12|whole|place|3": (
        routes.ShowPicture,
        TOKEN | {"picture": "whole", "screen": "place", "arguments": (3,)},
    ),
    "plan-picture|7|red|12|regions|home": (
        routes.ShowPlanPicture,
        TOKEN | {"picture": "regions", "screen": "home", "arguments": ()},
    ),
    "map|7|regions": (routes.ShowMap, GAME | {"picture": "regions"}),
    "type|7|red|12": (routes.OpenOrderForm, TOKEN),
    "typed|7|red|12": (routes.SubmitOrderForm, TOKEN),
    "past|7|3": (routes.ShowTurn, GAME | {"index": 3}),
    "log-of|7|40|2|red|17": (
        routes.OlderLogOf,
        GAME | {"entry": 40, "shown": 2, "player": "red", "territory": 17},
    ),
    "ready|7|red|12": (routes.Ready, TOKEN),
    "ready-sure|7|red|12": (routes.ConfirmReady, TOKEN),
    "not-ready|7|red|12": (routes.NotReady, TOKEN),
    "plain|1": (routes.SetPlainText, {"wanted": 1}),
    "plan|7": (routes.OpenPlanner, GAME),
    "plan-see|7|red|12|edit": (routes.ShowPlanScreen, TOKEN | {"screen": "edit", "arguments": ()}),
    "step|7|red|12|place|t1 3": (routes.AddStep, TOKEN | {"verb": "place", "text": "t1 3"}),
    "goal|7|red|12|South America": (routes.AddGoal, TOKEN | {"name": "South America"}),
    "remove-step|7|red|12|2|1": (routes.RemoveStep, TOKEN | {"number": 2, "shorten": 1}),
    "any-odds|7|red|12|2": (routes.DropThreshold, TOKEN | {"number": 2}),
    "suggest|7|red|12": (routes.SuggestPlan, TOKEN),
    "clear|7|red|12": (routes.ClearPlan, TOKEN),
    "type-steps|7|red|12": (routes.OpenPlanForm, TOKEN),
    "typed-steps|7|red|12": (routes.SubmitPlanForm, TOKEN),
    "when-due|7|red|12|1": (routes.PlayWhenDue, TOKEN | {"automatic": 1}),
    "go|7|red|12": (routes.PlayPlan, TOKEN),
    "log|7|40|3": (routes.OlderLog, GAME | {"entry": 40, "shown": 3}),
    "join|7": (routes.Join, GAME),
    "leave|7": (routes.Leave, GAME),
    "team|7": (routes.SwitchTeam, GAME),
    "start|7": (routes.Start, GAME),
    "cancel|7": (routes.Cancel, GAME),
    "cancelled|7": (routes.ConfirmCancel, GAME),
    "new": (routes.NewGame, {}),
    "practise": (routes.Practise, {}),
    "practise-here": (routes.PractiseHere, {}),
    "how": (routes.HowToPlay, {}),
    "accept|7": (routes.AcceptSeat, GAME),
    "decline|7": (routes.DeclineSeat, GAME),
    "place-lobby|99|thread": (routes.PlaceLobby, {"request": 99, "where": "thread"}),
    "open-games|8": (routes.ShowOpenGames, {"start": 8}),
    "results|0|10": (routes.ShowResults, {"user": 0, "start": 10}),
    "leaderboard||all|20": (routes.ShowLeaderboard, {"game": "", "period": "all", "start": 20}),
    "league-join|3": (routes.JoinLeague, {"league_id": 3}),
    "league-leave|3": (routes.Withdraw, {"league_id": 3}),
    "league-left|3": (routes.ConfirmWithdrawal, {"league_id": 3}),
    "league-end|3": (routes.EndLeague, {"league_id": 3}),
    "league|3|2|8": (routes.ShowLeague, {"league_id": 3, "round": 2, "start": 8}),
    "rematch|7": (routes.Rematch, GAME),
    "colour|7|blue": (routes.TakeColour, GAME | {"colour": "blue"}),
    "computer|7|strong": (routes.AddComputer, GAME | {"level": "strong"}),
    "remove|7|blue|0": (routes.RemovePlayer, GAME | {"colour": "blue", "user": 0}),
    "option|7|clock": (routes.ShowOption, GAME | {"name": "clock"}),
    "set|7|ends|in 3 days": (routes.SetOption, GAME | {"name": "ends", "value": "in 3 days"}),
    "reminders|both": (routes.SetReminders, {"way": "both"}),
    "defence|7|1": (routes.SetDefence, GAME | {"dice": 1}),
    "dms-off": (routes.TurnOffDms, {}),
    "forget": (routes.Forget, {}),
    "skip|7|5": (routes.Skip, GAME | {"go": 5}),
    f"replace|7|{ADA}|{BOB}": (routes.Replace, GAME | {"player": ADA, "substitute": BOB}),
    f"kick|7|{ADA}": (routes.Kick, GAME | {"player": ADA}),
    "rollback|7|40|2": (routes.RollBack, GAME | {"head": 40, "moves": 2}),
    "load|7|40|1812": (routes.Load, GAME | {"head": 40, "name": "1812"}),
    "reset|7": (routes.Reset, GAME),
    "restore|7": (routes.Restore, GAME),
    "unmap|old-world": (routes.RemoveMap, {"name": "old-world"}),
}

RELEASED_SCREENS = {
    "home": "start",
    "place": "number within",
    "sets": "start",
    "attack": "origin target going within",
    "occupy": "within",
    "origins": "start",
    "targets": "origin start",
    "move": "origin target going within",
    "choices": "index start",
    "groups": "start",
    "subject": "index number start",
}


def tagged(base):
    for kind in base.__subclasses__():
        if kind.__struct_config__.tag:
            yield kind
        yield from tagged(kind)


@pytest.mark.parametrize("custom_id", RELEASED)
def test_a_released_id_is_read_and_written_as_it_always_was(custom_id):
    kind, fields = RELEASED[custom_id]
    assert asdict(kind.read(custom_id)) == fields
    assert kind(**fields).id == custom_id


def test_every_route_is_pinned():
    assert set(tagged(routes.Route)) == {kind for kind, _ in RELEASED.values()}


def test_every_route_has_a_handler_and_a_tag_of_its_own():
    handled = {kind for kind, _ in HANDLERS.values()}
    assert handled == set(tagged(routes.Route)) - {routes.MenuRow}


def test_every_screen_keeps_its_name_and_the_order_of_its_numbers():
    numbers = {name: list(signature(screen).parameters)[1:] for name, screen in SCREENS.items()}
    assert numbers == {name: names.split() for name, names in RELEASED_SCREENS.items()}
