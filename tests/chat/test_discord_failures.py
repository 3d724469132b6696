"""What Discord can refuse on a bot's first day, and what the players then get."""

import logging

import pytest
from discord import app_commands

from bot.tables.clocks.durations import DAY, MINUTE


def trouble_notices(club):
    return [(m.name, dm) for m in club.members for dm in club.dms(m) if "needs help" in dm.content]


async def test_commands_are_for_server_installs_only(club):
    commands = club.env.backend.commands[None].values()
    assert {tuple(c["integration_types"]) for c in commands} == {(0,)}
    beyond_servers = {c["name"]: c["contexts"] for c in commands if c["contexts"] != [0]}
    assert {tuple(contexts) for contexts in beyond_servers.values()} == {(0, 1)}
    assert {"risk", "turn", "attack", "plan", "truce", "resign"} <= set(beyond_servers)
    assert "riskmod" not in beyond_servers


async def test_with_the_commands_but_not_the_bot_a_new_game_is_refused_with_the_invite(club):
    await club.quirks.lose_server(club.guild, outage=False)
    reply = await club.slash(club.ada, "risk new")
    assert reply.ephemeral
    assert f"oauth2/authorize?client_id={club.bot.application_id}&scope=bot" in reply.content
    assert await club.bot.tables.find(club.channel.id) is None


async def test_moves_in_a_server_without_the_bot_send_one_trouble_notice(club):
    await club.start(2)
    await club.quirks.lose_server(club.guild, outage=False)
    for _ in range(3):
        await club.pass_turn()
    assert [name for name, _ in trouble_notices(club)] == ["ada"]
    assert (await club.table()).paused


async def test_a_private_thread_without_the_bot_is_found_at_once(club):
    club.channel = await club.quirks.private_thread(club.channel, club.members)
    await club.slash(club.ada, "risk new")
    (warning,) = club.last.followups
    assert "mention me" in warning.content
    assert "Send Messages" not in warning.content
    await club.quirks.set_bot_in(club.channel, True)
    assert (await club.table()).trouble is None


async def test_the_trial_post_leaves_nothing_behind(club):
    lobby = await club.slash(club.ada, "risk new")
    assert [message.id for message in club.public()] == [lobby.id]


@pytest.mark.parametrize("way", ["ping", "neither", "closed dm", "closed both"])
@pytest.mark.slow_after_first_case
async def test_with_access_lost_the_clock_waits_for_a_player_who_gets_no_dm(club, way):
    club.channel = await club.quirks.private_thread(club.channel, club.members)
    await club.quirks.set_bot_in(club.channel, True)
    await club.start(2)
    _, second = await club.in_turn_order()
    await club.slash(second, "risk settings", reminders=way.split()[-1])
    if "closed" in way:
        club.close_dms(second)
    await club.quirks.set_bot_in(club.channel, False)
    await club.wait(days=4)

    game = await club.game()
    assert await club.on_turn() is second
    assert list(game.missed.values()) == [1]
    assert len(trouble_notices(club)) == (0 if "closed" in way and second is club.ada else 1)
    assert all("mention me" in dm.content for _, dm in trouble_notices(club))
    await club.quirks.set_bot_in(club.channel, True)
    assert await club.deadline() == club.now() + DAY
    assert bool(club.said(f"{second.mention} It's your turn")) == (way != "neither")


async def test_permissions_that_come_back_unannounced_are_found_within_the_hour(club):
    for member in (club.ada, club.bob):
        await club.slash(member, "risk settings", reminders="ping")
    await club.start(2, rules="clock=10m")
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013, times=None)
    await club.wait(hours=5)
    assert await club.deadline() is None
    club.env.backend.faults.clear()
    await club.wait(minutes=10)
    assert await club.deadline() == club.now() + 10 * MINUTE


async def test_dms_opened_too_fast_are_tried_again(club):
    club.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=2)
    await club.start(2)
    await club.wait(minutes=1)
    assert len(club.dms(player := await club.on_turn())) == 1
    assert not club.said(f"{player.mention} It's your turn")


@pytest.mark.parametrize(
    ("code", "level", "logged"),
    [
        (40003, logging.WARNING, "Gave up"),
        (20026, logging.ERROR, "quarantined"),
        (50035, logging.ERROR, "a bug in riskbot"),
    ],
)
async def test_a_dm_that_the_player_cannot_mend_is_logged_and_they_are_pinged(
    club, caplog, code, level, logged
):
    club.env.inject_error("POST", "/users/@me/channels", status=400, code=code, times=None)
    await club.start(2)
    await club.wait(minutes=6)
    (ping,) = club.said(f"{(await club.on_turn()).mention} It's your turn")
    assert "Privacy" not in ping.content
    assert [r.levelno for r in caplog.records if logged in r.getMessage()] == [level]
    club.expected_errors = int(level == logging.ERROR)


async def test_clocks_stand_still_while_the_server_is_down(club):
    await club.start(2, rules="clock=5m")
    await club.wait(minutes=1)
    before = await club.game()
    await club.quirks.lose_server(club.guild, outage=True)
    await club.wait(minutes=45)
    await club.quirks.end_outage(club.guild)
    assert await club.game() == before
    assert await club.deadline() == club.now() + 4 * MINUTE
    assert not trouble_notices(club)


async def test_an_outage_that_ends_while_the_bot_is_down_ends_for_the_game_too(club):
    await club.start(2, rules="clock=5m")
    await club.quirks.lose_server(club.guild, outage=True)
    await club.restart(down_for=DAY)
    assert await club.deadline() == club.now() + 5 * MINUTE


async def test_an_outage_does_not_end_a_moderators_pause(club):
    await club.start(2)
    await club.slash(club.ada, "riskmod pause")
    await club.quirks.lose_server(club.guild, outage=True)
    await club.quirks.end_outage(club.guild)
    assert (await club.table()).paused == "moderator"


@pytest.mark.parametrize(
    "refusal", [(400, 400001), (400, 200000), (413, 40005), (400, 20009), (400, 50045)]
)
async def test_a_refused_picture_does_not_take_the_text_with_it(club, refusal):
    await club.start(2, rules="clock=10m")
    first, second = await club.in_turn_order()
    club.quirks.picture_refusal = refusal
    typed = await club.play_a_move()
    assert "placed" in typed.content
    assert "refused the picture" in typed.content
    assert "You may attack" in (await club.slash(first, "turn")).content
    await club.wait(minutes=10)
    assert club.said("Time ran out")
    assert "It's your turn" in club.dms(second)[0].content
    assert not club.said(f"{second.mention} It's your turn")
    await club.confirm(first, "resign")
    assert club.said("The whole war")
    assert (await club.table()).trouble is None


@pytest.mark.parametrize("order", [(True, False), (False, True)])
async def test_commands_are_registered_in_one_scope_only(club, order):
    for in_server in order:
        club.settings["RISKBOT_SYNC_GUILD"] = str(club.guild.id) if in_server else ""
        await club.restart()
        scopes = [scope for scope, commands in club.env.backend.commands.items() if commands]
        assert scopes == [club.guild.id if in_server else None]


async def test_commands_that_only_one_server_has_are_not_linked_in_dms(club):
    for server, is_linked in ("", True), *[(str(club.guild.id), False)] * 2:
        club.settings["RISKBOT_SYNC_GUILD"] = server
        await club.restart()
        club.channel = club.guild.create_text_channel("more")
        await club.start(2)
        member = await club.on_turn()
        dm = club.dms(member)[-1]
        await club.tap(member.user, dm, "Turn off")
        texts = dm.content + club.last.response.content
        assert "/risk settings" in texts and ("</risk settings:" in texts) == is_linked
        assert "</risk " in (await club.slash(member, "risk help")).content
        await club.slash(member, "risk settings", reminders="dm")


@pytest.mark.parametrize("where", ["server", "DM"])
async def test_inviting_somebody_who_is_no_member_is_refused_in_words(club, where):
    await club.slash(club.ada, "risk new")
    stranger = club.env.create_user("stranger")
    if where == "DM":
        answer = await club.ada.user.slash("risk invite", player=stranger)
    else:
        answer = await club.ada.slash(club.channel, "risk invite", player=stranger)
    assert ("server's channel" if where == "DM" else "not a member") in answer.response.content
    assert not (await club.table()).invited
    # The offline Discord takes whatever reaches the tree's error handler for a fault.
    assert isinstance(club.env._errors.pop(), app_commands.TransformerError)


async def test_a_menu_entry_that_was_refused_can_be_chosen_again(club):
    lobby = await club.slash(club.ada, "risk new")
    await club.tap(club.bob, lobby, "Join")
    assert "Only the host" in (await club.choose(club.bob, lobby, "Quick")).content
    await club.slash(club.ada, "risk leave")
    await club.choose(club.bob, lobby, "Quick")
    assert (await club.table()).options["rounds"] == "15"


@pytest.mark.parametrize("agreeing", [("risk join", {}), ("risk settings", {"reminders": "dm"})])
async def test_a_substitute_is_pinged_until_they_agree_to_dms(club, agreeing):
    await club.start(2)
    await club.confirm(
        club.ada, "riskmod replace", player=await club.on_turn(), substitute=club.eve
    )
    (ping,) = club.said(f"{club.eve.mention} It's your turn")
    assert "</risk join:" in ping.content
    await club.pass_turn()
    await club.pass_turn()
    assert not club.dms(club.eve)
    await club.slash(club.eve, agreeing[0], **agreeing[1])
    await club.wait(hours=13)
    assert len(club.dms(club.eve)) == 1


async def test_a_host_who_turned_off_dms_gets_none_and_a_player_hears_of_trouble(club):
    await club.start(2)
    await club.pass_turn()
    await club.ada.user.click(club.dms(club.ada)[0], label="Turn off DMs")
    await club.bot.get_channel(club.channel.id).delete()
    await club.wait(minutes=1)
    assert [name for name, _ in trouble_notices(club)] == ["bob"]
