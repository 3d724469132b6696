import ast
from pathlib import Path

import pytest

import bot.chat
from bot.chat.outgoing import Outgoing
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import UNKNOWN
from bot.features.turn.screens.context import PanelContext
from bot.ui.routes import OutOfDate
from tests.offline import menus

SENDS = {"send", "send_message", "edit", "edit_message", "edit_original_response"}
NOT_DISCORDS = {"thread.edit", "change.send", "self.edit", "kept.edit"}


def chat_nodes(but):
    package = Path(bot.__file__).parent
    for path in (*package.glob("chat/**/*.py"), *package.glob("features/**/*.py")):
        if path.name != but:
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                yield path.name, node


def is_send(node):
    is_named_so = isinstance(node, ast.Attribute) and node.attr in SENDS
    return is_named_so and ast.unparse(node) not in NOT_DISCORDS


def test_discords_ways_of_sending_are_only_ever_handed_to_outgoing():
    strays = [
        f"{name}:{node.lineno}"
        for name, node in chat_nodes(but="outgoing.py")
        if isinstance(node, ast.Call) and is_send(node.func) and not any(map(is_send, node.args))
    ]
    assert not strays


def test_only_a_reply_answers_an_interaction():
    strays = [
        f"{name}:{node.lineno}"
        for name, node in chat_nodes(but="reply.py")
        if isinstance(node, ast.Attribute) and node.attr == "response"
    ]
    assert not strays


@pytest.mark.parametrize(
    "custom_id",
    [
        "gone|{game}",
        "menu|0",
        "turn",
        "turn|one",
        "turn|{game}|1",
        "turn|999",
        "turn|99999999999999999999",
        "undo|{game}|red|many",
        "do|{token}|teleport|t1",
        "see|{token}|gone",
        "see|{token}|place|t1",
        "see|{token}|attack|1",
        "defence|{game}|3",
        "reminders|pigeon",
        "colour|{game}|mauve",
        "computer|{game}|genius",
        "set|{game}|style|gone",
    ],
)
async def test_a_button_that_cannot_be_read_says_that_it_is_out_of_date(club, custom_id):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 20}, to_place=3)
    before, panel = await club.table(), await club.slash(first, "turn")
    token = PanelContext(before, before.game.players[0]).token
    custom_id = custom_id.format(game=before.id, token=f"{before.id}|{token.colour}|{token.moves}")
    stored = club.env.backend.get_message(club.channel.id, panel.id)
    stored.components[0]["components"][0]["custom_id"] = custom_id

    result = await first.click(panel, custom_id=custom_id)

    answer = result.followups[0] if result.followups else result.response
    assert answer.ephemeral and answer.content.startswith(str(OutOfDate()).partition("`")[0])
    assert await club.table() == before


@pytest.mark.parametrize(
    ("command", "options"),
    [("risk new", {}), ("riskmod settings", {"rules": "clock=2d"})],
    ids=["a table", "a server"],
)
async def test_a_change_that_could_not_be_shown_is_said_to_be_saved(
    club, monkeypatch, command, options
):
    send = Outgoing.send

    async def fail_once(*arguments, **keywords):
        monkeypatch.setattr(Outgoing, "send", send)
        raise TimeoutError

    monkeypatch.setattr(Outgoing, "send", fail_once)
    assert "done and saved" in (await club.slash(club.ada, command, **options)).content


async def test_a_screens_warnings_come_from_the_players_view(club, monkeypatch):
    await club.start(2)
    first, _ = await club.arrange({"Alaska": 20}, to_place=3)
    monkeypatch.setattr(RuleModule, "warnings", lambda _, game, player: (f"Next: {game.deck[0]}",))
    screen = await club.choose(first, await club.slash(first, "turn"), "Alaska")
    assert screen.content.endswith(f"Next: {UNKNOWN}")


async def test_the_lobby_offers_styles_by_that_name(club):
    lobby = await club.slash(club.ada, "risk new")
    assert "Host: pick a style" in [menu["placeholder"] for menu in menus(lobby)]
