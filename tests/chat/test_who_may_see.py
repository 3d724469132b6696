"""A game is shown to those who play in it, and to those who can read its channel."""

import json
import sqlite3
import zlib
from contextlib import closing

import discord
import pytest

from bot.archive.document import export_game
from bot.archive.importing import checked_export
from tests.offline import labels, menus
from tests.tables.test_unreadable import put_snapshot, snapshot, sql


def threads_in(club):
    return [club.env.backend.get_channel(thread.id) for thread in club.channel.threads]


async def leave(club, member, way):
    if way == "resigns":
        await club.confirm(member, "resign")
    else:
        await club.confirm(club.ada, "riskmod kick", player=member)


def hidden_channel(club, *readers):
    allowed = dict.fromkeys(readers, discord.PermissionOverwrite(view_channel=True))
    denied = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    return club.guild.create_text_channel("hidden", overwrites=denied | allowed)


async def test_a_mention_lets_nobody_into_a_teams_thread(club):
    await club.start(4, rules="teams=2")
    await club.confirm(club.ada, "riskmod replace", player=club.bob, substitute=club.eve)
    assert [thread.thread_metadata.invitable for thread in threads_in(club)] == [False, False]


@pytest.mark.parametrize("way", ["resigns", "is kicked"])
@pytest.mark.parametrize("rules", ["", "turns=together"])
async def test_a_player_who_leaves_is_a_spectator_from_then_on(club, way, rules):
    await club.grant_as_invited()
    await club.start(4, rules=f"teams=2 fog=on {rules}")
    await leave(club, club.bob, way)
    await club.fast_forward(lambda game: game.round == 2)

    assert not any(club.bob.id in thread.thread_members for thread in threads_in(club))
    assert sum(len(thread.thread_members) - 1 for thread in threads_in(club)) == 3
    former, spectator = [(await club.slash(m, "board")).content for m in (club.bob, club.fay)]
    assert "You lost" not in (await club.slash(club.bob, "turn")).content
    assert former == spectator != (await club.slash(club.ada, "board")).content


async def test_a_player_who_takes_their_seat_again_is_back_in_the_thread(club):
    await club.start(4, rules="teams=2")
    await club.confirm(club.bob, "resign")
    await club.confirm(club.ada, "riskmod rollback", moves=1)
    await club.confirm(club.ada, "riskmod replace", player=club.bob, substitute=club.bob)
    assert any(club.bob.id in thread.thread_members for thread in threads_in(club))


@pytest.mark.parametrize("before_the_upgrade", [False, True])
async def test_an_ally_who_is_beaten_still_watches_with_the_team(club, before_the_upgrade):
    await club.start(4, rules="teams=2 fog=on")
    first, beaten, _, ally = await club.arrange(
        {"Alaska": 30}, {"Kamchatka": 1}, {"Peru": 1}, hands=[(), ()]
    )
    await club.slash(first, "attack", "Alaska Kamchatka blitz")
    if before_the_upgrade:
        old = json.loads(snapshot(club))
        del old["game"]["beaten"]
        put_snapshot(club, json.dumps(old).encode())
        sql(club, "INSERT INTO facts VALUES ('upgrade: secrets', '')")
        await club.restart()
    assert checked_export(await export_game(club.bot.parts, club.channel.id))
    assert (await club.table()).colour_of(beaten.id) in (await club.game()).out
    assert any({beaten.id, ally.id} <= set(thread.thread_members) for thread in threads_in(club))
    assert "Egypt 1" in (await club.slash(beaten, "board")).content
    assert "Egypt 1" not in (await club.slash(club.fay, "board")).content


async def test_naming_a_new_game_after_the_rivals_thread_does_not_open_it(club):
    await club.start(4, rules="teams=2")
    own, rivals = sorted(threads_in(club), key=lambda t: club.bob.id not in t.thread_members)
    thread = next(thread for thread in club.channel.threads if thread.id == own.id)
    await club.bob.slash(thread, "risk new", name=rivals.name, thread=True)
    assert club.bob.id not in rivals.thread_members and len(threads_in(club)) == 3


async def test_a_game_whose_number_comes_round_again_gets_threads_of_its_own(club, tmp_path):
    await club.start(4, rules="teams=2")
    club.settings = {"RISKBOT_DATABASE": str(tmp_path / "an older backup")}
    await club.restart()
    club.members[1:3] = club.cy, club.bob
    await club.start(4, rules="teams=2")
    assert [len(thread.thread_members) for thread in threads_in(club)] == [3] * 4


async def test_a_restored_game_has_no_forgotten_player_in_its_threads(club):
    await club.start(6, rules="teams=2")
    await club.confirm(club.bob, "risk forget")
    await club.confirm(club.ada, "riskmod reset")
    await club.slash(club.ada, "riskmod restore")
    used = list(map(club.env.backend.get_channel, (await club.table()).team_threads.values()))
    assert len(used) == 2 and not any(club.bob.id in thread.thread_members for thread in used)


async def test_a_league_of_a_private_thread_stays_private(club):
    parent = club.channel
    club.channel = await club.quirks.private_thread(parent, club.members[:2])
    await club.quirks.set_bot_in(club.channel, True)
    sign_up = await club.slash(club.ada, "riskmod league new", name="Secret cup")
    for member in club.members[:2]:
        await club.tap(member, sign_up, "Join")
    await club.slash(club.ada, "riskmod league start")

    club.channel = parent
    assert [thread.type for thread in threads_in(club)] == [12, 12]
    assert {club.ada.id, club.bob.id} <= set(threads_in(club)[1].thread_members)
    for command in "risk open", "risk league":
        assert "Secret" not in (await club.slash(club.fay, command)).content
        assert "Secret" in (await club.slash(club.bob, command)).content


async def test_the_past_names_no_game_of_a_channel_that_the_viewer_cannot_read(club):
    club.channel = hidden_channel(club, *club.members)
    await club.slash(club.ada, "risk new", name="Secret war")
    await club.slash(club.bob, "risk join")
    await club.slash(club.ada, "risk start")
    await club.confirm(club.bob, "resign")
    await club.start(3)
    await club.pass_turn()
    await club.confirm(club.ada, "riskmod reset")
    club.env.backend.delete_overwrite(club.channel.id, club.cy.id)
    club.channel = club.guild.create_text_channel("open")
    await club.env.settle()

    for member, may_read in (club.cy, False), (club.dee, True):
        past = await club.choose(member, await club.slash(member, "risk results"), "#2")
        assert "Dice" in labels(past) and ("Secret war" in str(menus(past))) == may_read


def stored_text(club):
    with closing(sqlite3.connect(club.bot.database.path)) as connection:
        rows = connection.execute("SELECT record, position FROM entries").fetchall()
    return b"".join(record + zlib.decompress(position) for record, position in rows if position)


async def test_a_plan_is_in_no_export_and_no_log(club):
    await club.start(3, rules="turns=together")
    first, second, _ = await club.arrange({"Alaska": 9}, {"Peru": 9})
    for member, path in (first, "Alaska > Kamchatka"), (second, "Peru > Brazil"):
        await club.slash(member, "plan", f"place spread; attack {path}")
        await club.end(member)
    await club.slash(second, "undo")

    export = await export_game(club.bot.parts, club.channel.id)
    assert json.loads(export)["status"] == "playing" and checked_export(export)
    assert b'"path"' not in export and b'"path"' not in stored_text(club)
    await club.restart()
    assert "Alaska → Kamchatka" in (await club.slash(first, "plan", "show")).content
