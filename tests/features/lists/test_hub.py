"""A server's hub: one message that is always current, and shows only what its readers may see."""

import logging

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.engine import Resign
from bot.engine.turn.timeouts import Vacate
from bot.features.lobby.lobbies import Lobbies
from bot.tables import Caller
from scripts.month import simulate
from tests.offline import buttons, labels

SEES, BLIND = (discord.PermissionOverwrite(view_channel=each) for each in (True, False))


@pytest.fixture(autouse=True)
def no_failed_update(caplog):
    """A hub's update is tried again whatever went wrong, so a fault is only a warning."""
    yield
    warnings = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
    assert not [line for line in warnings if "will be retried" in line]


async def name_hub(club, **overwrites):
    club.hall = club.guild.create_text_channel("hall", **overwrites)
    await club.slash(club.ada, "riskmod settings", hub=club.hall)


async def hub(club):
    await club.wait(minutes=1)
    (message,) = club.hall.history()[:1] or [None]
    return message


def requests(club):
    return [
        r for r in club.env.http_requests if r.path.startswith(f"/channels/{club.hall.id}/mess")
    ]


async def test_it_follows_a_game_from_its_lobby_to_its_winner_and_pings_nobody(club):
    await name_hub(club)
    assert "No seat is free" in (await hub(club)).content
    await club.slash(club.bob, "risk new", rules="players=3 fog=on", name="@everyone *Cup*")
    shown = await hub(club)
    assert "1 of 3, 2 seats free, 1 day a turn · Fog: on" in shown.content

    for member in club.cy, club.dee:
        assert (await member.click(shown, label=labels(shown)[0])).response.ephemeral
    assert "Cup" not in (await hub(club)).content
    async with club.change() as change:
        change.act(Vacate(change.table.colour_of(club.dee.id)), "table")
    shown = await hub(club)
    assert "Seats that need a player" in shown.content
    assert "seat is yours" in (await club.eve.click(shown, label=labels(shown)[0])).response.content

    async with club.change() as change:
        for member in club.cy, club.eve:
            change.act(Resign(change.table.colour_of(member.id)))
    await club.slash(club.ada, "riskmod league new", name="Spring")
    shown = await hub(club)
    assert "won by" in shown.content and "Spring" in shown.content and "need" not in shown.content
    assert "<@" not in shown.content and "@everyone" not in shown.content
    listed = await club.slash(club.fay, "risk open")
    assert set(shown.content.splitlines()[2:-1]) <= set(listed.content.splitlines())


async def test_it_costs_one_request_a_minute_and_fits_with_100_games(club):
    await name_hub(club)
    await club.wait(minutes=1)
    before = len(requests(club))
    channels = [club.guild.create_text_channel(f"game-{number}") for number in range(100)]
    await club.env.settle()
    with club.env._bot_scope():
        for channel in channels:
            host = Caller(club.bob.id, "bob", "bob", channel.id, club.guild.id)
            rules = "fog=on sets=fixed goal=capitals fortify=earned-anywhere setup=claim rounds=20"
            draft = await club.bot.parts[Lobbies].draft(host, "classic", rules, "*" * 50)
            await club.bot.parts[Lobbies].place(host, draft, channel.id)
    await club.env.settle()
    assert len(requests(club)) <= before + 1

    shown = await hub(club)
    assert len(requests(club)) <= before + 2 and len(shown.content) <= 2000
    joins = [label for label in labels(shown) if label.startswith("Join")]
    assert f"has {100 - len(joins)} more" in shown.content and len(buttons(shown)) <= 25
    assert "Next" in labels((await club.eve.click(shown, label="All games")).response)


@pytest.mark.parametrize(
    ("of_the_hub", "of_the_game", "is_shown"),
    [
        ({}, {}, True),
        ({}, {"everyone": BLIND, "club": SEES}, False),
        ({}, {"club": BLIND}, False),
        ({}, {"eve": BLIND}, False),
        ({"everyone": BLIND, "club": SEES}, {}, True),
        ({"everyone": BLIND, "club": SEES}, {"everyone": BLIND, "club": SEES}, True),
        ({"everyone": BLIND, "club": SEES, "eve": SEES}, {"everyone": BLIND, "club": SEES}, False),
        ({"club": BLIND}, {"club": BLIND}, True),
        ({"club": BLIND, "eve": SEES}, {"club": BLIND}, False),
    ],
)
async def test_it_shows_only_what_all_of_its_readers_may_see(
    club, of_the_hub, of_the_game, is_shown
):
    role = club.guild.create_role("club")
    who = {"everyone": club.guild.default_role, "club": role, "eve": club.eve}
    always = {club.bot.user: SEES, club.ada: SEES}

    def overwrites(given):
        return {who[name]: each for name, each in given.items()} | always

    if of_the_game.get("club") is SEES:
        club.env.backend.add_member_role(club.guild.id, club.bob.id, role.id)
    await name_hub(club, overwrites=overwrites(of_the_hub))
    channel = club.guild.create_text_channel("inner", overwrites=overwrites(of_the_game))
    await club.bob.slash(channel, "risk new", name="Ours")

    assert ("Ours" in (await hub(club)).content) == is_shown


async def test_a_game_leaves_it_when_its_channel_is_closed_and_a_private_thread_never_shows(club):
    await name_hub(club)
    await club.slash(club.bob, "risk new", name="Ours")
    thread = await club.quirks.private_thread(club.channel, [club.cy])
    await club.cy.slash(thread, "risk new", name="Theirs")
    shown = (await hub(club)).content
    assert "Ours" in shown and "Theirs" not in shown

    deny = discord.Permissions(view_channel=True).value
    club.env.backend.set_overwrite(club.channel.id, Overwrite(club.eve.id, 1, 0, deny))
    await club.env.settle()
    assert "Ours" not in (await hub(club)).content


async def test_it_outlasts_a_restart_comes_back_if_deleted_and_goes_when_told(club):
    await name_hub(club)
    first = await hub(club)
    await club.slash(club.bob, "risk new", name="Ours")
    await club.restart()
    assert ((await hub(club)).id, "Ours" in (await hub(club)).content) == (first.id, True)

    club.env.backend.delete_message(club.hall.id, first.id)
    await club.wait(hours=1, minutes=1)
    assert "Ours" in (await hub(club)).content
    await club.slash(club.ada, "riskmod settings", no_hub=True)
    assert await hub(club) is None


async def test_a_lost_permission_or_channel_is_told_once_to_whoever_named_it(club):
    await name_hub(club)
    backend, deny = club.env.backend, discord.Permissions(send_messages=True).value
    backend.set_overwrite(club.hall.id, Overwrite(club.bot.user.id, 1, 0, deny))
    await club.slash(club.bob, "risk new", name="Ours")
    await club.wait(hours=3)
    (told,) = club.dms(club.ada)
    assert "I may not post" in told.content
    assert "I may not post" in (await club.slash(club.ada, "riskmod settings")).content
    assert (
        "I need Send Messages"
        in (await club.slash(club.ada, "riskmod settings", hub=club.hall)).content
    )

    backend.set_overwrite(club.hall.id, Overwrite(club.bot.user.id, 1, 0, 0))
    await club.env.settle()
    assert "Ours" in (await hub(club)).content

    # With nobody left to write to, the server is told.
    await club.confirm(club.ada, "risk forget")
    backend.delete_channel(club.hall.id)
    await club.env.settle()
    assert club.said("Its channel has been deleted") and len(club.dms(club.ada)) == 1


async def test_members_who_only_tap_get_games_and_the_hub_stays_true(tmp_path):
    tally = await simulate(tmp_path, members=4, days=1, seed=1)

    assert tally["games started"] == 1 and tally["members who never played"] < 4
    assert tally["checks of the hub"] and tally["requests for the hub"] > 1


async def test_it_keeps_a_game_whose_thread_is_archived_and_drops_a_forgotten_winner(club):
    await name_hub(club)
    await club.start(2)
    async with club.change() as change:
        change.act(Resign(change.table.colour_of(club.ada.id)))
    await club.slash(club.cy, "risk new", name="Ours", thread=True)
    assert "**bob**" in (await hub(club)).content
    with club.env._bot_scope():
        await club.bot.get_channel(club.channel.threads[0].id).edit(archived=True)
    await club.wait(minutes=2)
    await club.confirm(club.bob, "risk forget")
    shown = (await hub(club)).content
    assert "bob" not in shown and "Ours" in shown

    await club.restart()
    await club.wait(hours=1, minutes=3)
    assert "Ours" in (await hub(club)).content
