"""Every kind of request that the bot makes. The `discord` fixture holds each to the schema."""

import copy

import pytest

from bot.chat.connection import build_client
from bot.runtime.clock import Clock
from bot.settings import read_settings
from maps.catalogue import built_in
from maps.loading import encode_map
from stand_in.api import Request, controls, refusal
from stand_in.bot_process import serving
from stand_in.objects import Place
from stand_in.players import make, next_move, play_turn, table_in
from stand_in.seeding import place_of, users_of
from tests.process import openapi

needs_schema = pytest.mark.skipif(not openapi.DOCUMENT.exists(), reason="no OpenAPI document")

CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
HOOK = "/webhooks/{webhook_id}/{webhook_token}"
MESSAGES = "/channels/{channel_id}/messages"
COMMANDS = "/applications/{application_id}/commands"
SUBSTITUTE = 77

EVERY_KIND = {
    "GET /users/@me",
    "GET /oauth2/applications/@me",
    "GET /gateway/bot",
    "PUT /applications/{application_id}/guilds/{guild_id}/commands",
    *(f"POST {CALLBACK} {answer}" for answer in (4, 5, 6, 7, 8, 9)),
    f"PATCH {HOOK}/messages/@original",
    f"PATCH {HOOK}/messages/@original with files",
    f"DELETE {HOOK}/messages/{{message_id}}",
    f"POST {HOOK}",
    f"POST {HOOK} with files",
    "POST /users/@me/channels",
    f"POST {MESSAGES}",
    f"POST {MESSAGES} with files",
    f"PATCH {MESSAGES}/{{message_id}}",
    f"PATCH {MESSAGES}/{{message_id}} with files",
    f"DELETE {MESSAGES}/{{message_id}}",
    f"GET {COMMANDS}",
    "GET /guilds/{guild_id}/members/{user_id}",
}


def kind_of(request):
    answer = f" {request.body['type']}" if request.route == CALLBACK else ""
    return f"{request.method} {request.route}{answer}{' with files' * bool(request.uploads)}"


async def use_the_lobby(discord):
    place = place_of(4)
    lobby = (await discord.slash(1, place, "risk new")).reply
    await discord.tap(2, place, lobby, "Join")
    await discord.tap(1, place, lobby, "Start")
    await discord.slash(1, place, "risk rules")
    upload = "pubs.json", encode_map(built_in("pub-crawl"))
    added = await discord.slash(1, place, "riskmod map add", name="pubs", file=upload)
    await added.changes.until(lambda: added.followups)


async def use_the_panel(discord, database, place):
    move = next_move(table_in(database, place))
    assert (await discord.autocomplete(move.user, place, "place", "")).callback["data"]["choices"]
    panel = (await discord.slash(move.user, place, "turn")).reply
    await discord.tap(move.user, place, panel, "More")
    await discord.changes.until(lambda: "Type an order" in str(panel["components"]))
    form = await discord.tap(move.user, place, panel, "Type")
    await discord.submit(move.user, place, form, str(move.order))
    turn_post = await discord.posted(place.channel)
    told = turn_post["content"]
    await discord.tap(move.user, place, panel, "Blitz")
    await discord.changes.until(lambda: turn_post["content"] != told)


async def use_dms(discord, database, place):
    following = await play_turn(discord, database, place)
    dm = await discord.posted(following, "It's your turn")
    assert any("url" in control for control in controls(dm))
    panel = await discord.tap(following, Place(None, following), dm, "Take my turn")
    assert panel.reply["attachments"]

    discord.api.faults.append(
        lambda request: (
            refusal(403, 50007, "Cannot send messages to this user")
            if int(request.ids.get("channel_id", 0)) in users_of(1)
            else None
        )
    )
    unreachable = await play_turn(discord, database, place)
    await discord.posted(place.channel, f"<@{unreachable}> It's your turn")


async def end_a_game(discord, database, place):
    await make(discord, next_move(table_in(database, place)))
    host, second, *others = users_of(2)
    question = await discord.slash(
        host, place, "riskmod replace", player=second, substitute=SUBSTITUTE
    )
    await discord.tap(host, place, question.reply, "Confirm")
    for user in (SUBSTITUTE, *others):
        await discord.tap(
            user, place, (await discord.slash(user, place, "resign")).reply, "Confirm"
        )
    finale = await discord.posted(place.channel, "The whole war")
    assert [file["filename"] for file in finale["attachments"]] == ["replay.gif", "chart.png"]


async def test_the_bot_makes_these_requests_and_no_others(discord, database):
    async with serving(discord, database, RISKBOT_SYNC_GUILD=str(place_of(0).guild)) as bot:
        await use_the_lobby(discord)
        await use_the_panel(discord, database, place_of(1))
        await use_dms(discord, database, place_of(1))
        await end_a_game(discord, database, place_of(2))

    assert set(map(kind_of, discord.api.requests)) == EVERY_KIND
    assert " ERROR " not in bot.log


@pytest.fixture
def registration(tmp_path):
    tree = build_client(read_settings({"RISKBOT_DATABASE": str(tmp_path / "unused")}), Clock()).tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def characters_in(node):
    parts = [*node.get("options", ()), *node.get("choices", ())]
    # Of a field that is translated, the longest counts.
    own = sum(
        max(map(len, [str(node.get(field, "")), *node.get(f"{field}_localizations", {}).values()]))
        for field in ("name", "description", "value")
    )
    return own + sum(map(characters_in, parts))


def test_no_command_passes_the_8000_characters_that_the_schema_cannot_count(registration):
    assert max(map(characters_in, registration)) <= 8000


@needs_schema
def test_the_schema_refuses_a_spoilt_registration(registration):
    spoilt = copy.deepcopy(registration)
    spoilt[0]["options"][0]["description"] = "x" * 101

    assert not openapi.faults_in(Request("PUT", COMMANDS, {}, {}, registration, {}))
    assert openapi.faults_in(Request("PUT", COMMANDS, {}, {}, spoilt, {}))


def row_of(count, custom_id="tap"):
    button = {"type": 2, "style": 1, "label": "Tap", "custom_id": custom_id}
    return {"components": [{"type": 1, "components": [button] * count}]}


@needs_schema
@pytest.mark.parametrize(
    ("route", "good", "bad"),
    [
        (MESSAGES, row_of(5), row_of(6)),
        (MESSAGES, {"nonce": "n" * 25}, {"nonce": "n" * 26}),
        (HOOK, row_of(1), row_of(1, "x" * 101)),
        (CALLBACK, {"type": 4, "data": row_of(5)}, {"type": 4, "data": row_of(6)}),
        (CALLBACK, {"type": 5}, {"type": 99}),
    ],
)
def test_the_schema_refuses_what_is_just_over_a_limit(route, good, bad):
    assert not openapi.faults_in(Request("POST", route, {}, {}, good, {}))
    assert openapi.faults_in(Request("POST", route, {}, {}, bad, {}))
