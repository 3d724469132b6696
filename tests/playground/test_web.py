import asyncio
import re
from pathlib import Path

import pytest
from aiohttp.test_utils import TestClient, TestServer

from bot.playground.first_game import open_game, orders_to_try
from bot.playground.offline_server import open_server
from bot.playground.web import application

README = Path(__file__).parents[2] / "README.md"


@pytest.fixture
async def client(server):
    await open_game(server, "classic", "", computers=1)
    async with TestClient(TestServer(application(server))) as client:
        yield client


@pytest.fixture
async def ask(client):
    """Asks as the person whose turn comes first."""

    async def ask(do, **fields):
        response = await client.post("/api", json={"do": do, "seat": seat} | fields)
        assert response.status == 200, await response.text()
        return await response.json()

    seat = None
    seat = (await ask("look"))["seat"]
    return ask


def reply_in(state, tab="channel"):
    return next(message for message in state["tabs"][tab] if message["id"] == state["reply"])


def tapping(message, label):
    (control,) = [c for row in message["rows"] for c in row if c.get("label") == label]
    return {"message": message["id"], "control": control["custom_id"]}


def order_in(state):
    return re.search("<code>(.*?)</code>", state["hint"])[1]


@pytest.mark.parametrize(
    ("game", "rules", "people"),
    [
        ("classic", "teams=2 fog=on", 1),
        ("classic", "setup=deal", 6),
        ("zombies", "", 1),
        ("drunken", "", 1),
        ("middle-earth", "", 1),
    ],
)
async def test_it_opens_on_a_persons_turn_with_a_legal_order(tmp_path, game, rules, people):
    async with open_server(tmp_path, people) as server:
        await open_game(server, game, rules, computers=None)
        (seat, order), *_ = (await orders_to_try(server)).items()

        reply = (await server.chats[seat]["channel"].command(order.strip("`"))).response

        assert reply.attachments, reply.content
        assert reply.message.author.name == "riskbot"


async def test_a_private_reply_and_the_hint_belong_to_one_seat(ask, client):
    state = await ask("send", line="/turn")
    (other,) = set(state["seats"]) - {state["seat"]}
    theirs = await ask("look", seat=other)

    assert reply_in(state)["private"]
    assert (await client.get(reply_in(state)["files"][0]["path"])).content_type.startswith("image/")
    assert state["reply"] not in [message["id"] for message in theirs["tabs"]["channel"]]
    assert f"Waiting for <strong>{state['seat']}" in theirs["hint"]


async def test_a_turn_is_played_from_the_dm_through_the_form(ask):
    state = await ask("look")
    state = await ask("tap", tab="dm", **tapping(state["tabs"]["dm"][-1], "Take my turn"))
    for label in ("More…", "Type an order"):
        state = await ask("tap", tab="dm", **tapping(reply_in(state, "dm"), label))
    (field,) = state["form"]["fields"]

    state = await ask("submit", tab="dm", values={field["custom_id"]: order_in(state)})

    assert "You placed" in reply_in(state, "dm")["html"]
    assert "closed" in (await ask("submit", tab="dm", values={}))["note"]
    assert "not in a DM" in (await ask("send", tab="dm", line="/riskmod pause"))["note"]


async def test_plain_text_is_chat_and_a_mistake_gets_a_note(ask):
    assert (await ask("send", line="hi"))["tabs"]["channel"][-1]["html"] == "<p>hi</p>"
    assert "no command" in (await ask("send", line="/fly"))["note"]
    assert "2000" in (await ask("send", line="a" * 2001))["note"]
    assert "gone" in (await ask("tap", message="1", control="x"))["note"]


async def test_suggestions_complete_the_line_even_when_asked_for_at_once(ask):
    expected = {
        "/att": "/attack ",
        "/risk ne": "/risk new ",
        "/risk new ": "/risk new game:",
        "/risk new game:zom": "/risk new game:zombies",
        "/risk new game:zombies rules:clock=5": "/risk new game:zombies rules:clock=5m",
        "/riskmod kick e": "/riskmod kick East",
        "/place ": order_in(await ask("look")),
    }

    answers = await asyncio.gather(*(ask("suggest", line=line) for line in expected))

    assert [answer[0]["line"] for answer in answers] == list(expected.values())


async def test_time_passes_and_can_be_skipped(ask):
    start = await ask("look")
    await asyncio.sleep(0.2)
    assert (await ask("look"))["now"] - start["now"] > 0.15

    assert "Half of your time" in (await ask("look", skip=13 * 3600))["tabs"]["dm"][-1]["html"]
    assert start["seat"] not in (await ask("look", skip=12 * 3600))["waiting"]


async def test_it_refuses_other_sites_and_bad_requests(client):
    for headers in ({"Host": "example.test"}, {"Origin": "http://example.test"}):
        assert (await client.post("/api", json={"do": "look"}, headers=headers)).status == 403
    for body in (b"\xff", b"{}", b'{"do":"look","seat":"x"}', b'{"do":"look","skip":-1}'):
        assert (await client.post("/api", data=body)).status == 400
    assert (await client.get("/attachments/1/2/map.png")).status == 404


async def test_the_readmes_first_turn_can_be_typed_as_it_stands(tmp_path):
    block = re.search(r"```\n(/place.*?)```", README.read_text("utf-8"), re.DOTALL)[1]
    async with open_server(tmp_path, people=1) as server:
        await open_game(server, "classic", "", None)
        (chats,) = server.chats.values()
        for line in block.splitlines():
            verb, _, order = re.split(" {2,}", line)[0].removeprefix("/").partition(" ")
            reply = (await chats["channel"].slash(verb, order=order)).response
            assert not reply.ephemeral, f"{line}: {reply.content}"
        assert "is next" in reply.content
