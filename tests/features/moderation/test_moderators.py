import json
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.tables.clocks.durations import DAY, HOUR
from maps.catalogue import built_in
from maps.loading import encode_map
from tests.offline import labels


@pytest.mark.parametrize(
    "command",
    ["start", "pause", "resume", "skip", "rollback", "reset", "restore", "games", "settings"],
)
async def test_the_tools_are_for_moderators_alone(club, command):
    await club.start(2)
    before = await club.table()
    reply = await club.slash(club.bob, f"riskmod {command}")
    assert reply.ephemeral
    assert "for moderators" in reply.content
    assert await club.table() == before


async def test_a_server_names_its_role_its_channels_and_its_default_rules(club):
    role = club.guild.create_role("referee")
    referee = club.guild.add_member(club.env.create_user("referee"), roles=[role])
    other = club.guild.create_text_channel("general")
    await club.env.settle()
    options = {"role": role, "channels": "#risk", "rules": "clock=2 days fog=on"}
    announced = await club.slash(club.ada, "riskmod settings", **options)
    assert not announced.ephemeral
    assert "**ada**" in announced.content

    assert club.channel.mention in (await club.bob.slash(other, "risk new")).response.content
    await club.start(2, "zombies", "sets=fixed")
    assert (await club.table()).options["clock"] == "2d"
    assert not (await club.slash(referee, "riskmod pause")).ephemeral
    assert (
        "Only a member with" in (await club.slash(referee, "riskmod settings", role=role)).content
    )


async def test_a_reset_asks_first_is_announced_and_can_be_brought_back(club):
    await club.start(2)
    before = await club.table()
    question = await club.slash(club.ada, "riskmod reset")
    assert (await club.table()).status == "playing"
    await club.tap(club.ada, question, "Confirm")
    assert (await club.table()).status == "finished"
    assert club.said("**ada** reset the game")
    assert "reset" in club.dms(club.bob)[-1].content
    assert before.seeds[0].secret not in (await club.slash(club.bob, "status")).content
    assert not club.said(before.seeds[0].secret)

    await club.slash(club.ada, "riskmod restore")
    table = await club.table()
    assert table.game == before.game
    assert table.seeds[-1] != before.seeds[-1]
    assert "reset the game" in (await club.slash(club.bob, "log")).content


async def test_a_rollback_across_a_turns_end_is_told_to_everyone(club):
    await club.start(2)
    first, second = await club.arrange({"Alaska": 9}, {"Kamchatka": 9})
    before = await club.table()
    await club.slash(first, "attack", "Alaska Kamchatka")
    await club.slash(first, "end")
    await club.wait(hours=5)

    await club.confirm(club.ada, "riskmod rollback", moves=2)

    assert await club.game() == before.game
    (told,) = club.said("**ada** rolled the game back 2 moves, to round 1")
    assert "The dice are sealed" in told.content
    assert (await club.table()).seeds[:-1] == before.seeds
    assert "It's your turn" in club.dms(first)[-1].content
    assert "not your turn after all" in club.dms(second)[-1].content
    assert await club.deadline() == club.now() + DAY


async def test_a_rollback_past_the_start_or_after_a_further_move_does_nothing(club):
    await club.start(2)
    await club.play_a_move()
    assert "past the start" in (await club.slash(club.ada, "riskmod rollback", moves=2)).content
    assert "at least 1" in (await club.slash(club.ada, "riskmod rollback", moves=-1)).content
    question = await club.slash(club.ada, "riskmod rollback")
    await club.play_a_move()
    before = await club.table()
    assert "moved on" in (await club.tap(club.ada, question, "Confirm")).content
    assert await club.table() == before


async def test_checkpoints_go_back_and_forward(club):
    await club.start(2)
    early = await club.game()
    await club.slash(club.ada, "riskmod save", name="Early!")
    await club.fast_forward(lambda game: game.round == 2)
    late = await club.game()
    await club.slash(club.ada, "riskmod save", name="late")
    assert (
        "already a checkpoint" in (await club.slash(club.ada, "riskmod save", name="LATE")).content
    )
    assert "no checkpoint called" in (await club.slash(club.ada, "riskmod load", name="x")).content

    await club.confirm(club.ada, "riskmod load", name="early")
    assert await club.game() == early
    await club.confirm(club.ada, "riskmod load", name="late")
    assert await club.game() == late


async def test_a_substitute_gets_a_whole_turn_and_the_old_player_loses_the_hand(club):
    await club.start(2)
    old, _ = await club.arrange({"Alaska": 9}, hands=[["Peru"]])
    panel = await club.slash(old, "turn")
    await club.wait(hours=23, minutes=50)

    await club.confirm(club.ada, "riskmod replace", player=old, substitute=club.eve)

    assert await club.deadline() == club.now() + DAY
    assert "Peru" in (await club.slash(club.eve, "cards")).content
    assert "gone to another player" in club.dms(old)[-1].content
    assert "not playing" in (await club.slash(old, "cards")).content
    assert "not playing" in (await club.tap(old, panel, "Blitz")).content
    assert club.said("seat to **eve**")


async def test_skip_extend_and_kick_are_each_announced_with_who_did_it(club):
    await club.start(3)
    _, second, third = await club.in_turn_order()
    assert "not a length" in (await club.slash(club.ada, "riskmod extend", duration="lots")).content
    await club.slash(club.ada, "riskmod extend", duration="6 hours")
    assert await club.deadline() == club.now() + DAY + 6 * HOUR

    await club.confirm(club.ada, "riskmod skip")
    assert await club.on_turn() is second
    assert not (await club.game()).missed
    await club.confirm(club.ada, "riskmod kick", player=second)
    assert await club.on_turn() is third
    assert "removed you" in club.dms(second)[-1].content
    for deed in ("gave", "skipped", "removed"):
        assert club.said(f"**ada** {deed}")
    assert f"**{third.name}** since" in (await club.slash(club.ada, "riskmod games")).content


async def test_a_servers_own_map_is_played_on_and_outlasts_its_removal(club):
    own = json.loads(encode_map(built_in("classic")).replace(b"Alaska", b"Area 51"))
    file = "own.json", json.dumps(own).encode()
    await club.slash(club.ada, "riskmod map add", name="Our World", file=file)
    assert "map=our-world" in club.last.followups[0].content
    await club.start(2, rules="map=our world")

    await club.confirm(club.ada, "riskmod map remove", name="our-world")
    await club.restart()

    first, _ = await club.arrange({"Area 51": 9}, {"Kamchatka": 9})
    assert "Area 51 → Kam" in (await club.slash(first, "attack", "area 51 Kamchatka 2")).content
    assert "our-world" not in (await club.slash(club.ada, "riskmod map list")).content


async def test_a_broken_map_is_refused_with_its_line(club):
    text = b"[Continents]\nIsle=1\n[Territories]\nA,1,1,Isle,B\nB,2,2,Isle,@everyone\n"
    await club.slash(club.ada, "riskmod map add", name="bad", file=("bad.map", text))
    reply = (club.last.followups or [club.last.response])[0]
    assert reply.ephemeral
    assert "line 5" in reply.content
    assert "bad" not in (await club.slash(club.ada, "riskmod map list")).content


async def test_ratings_count_finished_games_but_not_reset_ones(club):
    await club.start(2)
    await club.confirm(club.ada, "riskmod reset")
    assert "Nobody has a rating" in (await club.slash(club.cy, "risk leaderboard")).content

    await club.start(3, rules="clock=2h")
    first, second, third = await club.in_turn_order()
    await club.wait(hours=2)
    await club.wait(minutes=30)
    await club.pass_turn()
    for _ in range(4):
        await club.wait(minutes=30)
        await club.pass_turn()
    await club.note_a_conquest()
    await club.confirm(third, "resign")
    await club.confirm(first, "resign")

    board = (await club.slash(club.cy, "risk leaderboard")).content.splitlines()[1:]
    assert [line.split()[1] for line in board] == [m.name for m in (second, first, third)]
    stats = (await club.slash(club.cy, "risk stats", player=second)).content
    assert "1 win in 1 game" in stats
    assert "per turn: 30 minutes. Missed turns: 0" in stats
    assert "Missed turns: 1" in (await club.slash(first, "risk stats")).content


async def test_forgetting_leaves_no_trace_of_a_person_in_the_database(club):
    user = club.env.create_user("zebediah")
    leaver = club.guild.add_member(user, roles=[club.guild.roles["mod"]])
    await club.slash(leaver, "risk settings", timezone="Tokyo")
    await club.slash(leaver, "risk new")
    await club.slash(club.bob, "risk join")
    await club.slash(leaver, "risk start")
    await club.slash(leaver, "riskmod save", name="mine")
    await club.fast_forward(lambda game: game.round == 3)
    await club.confirm(club.bob, "resign")

    question = await club.slash(leaver, "risk forget")
    assert labels(question) == ["Confirm"]
    await club.tap(leaver, question, "Confirm")

    with closing(sqlite3.connect(club.settings["RISKBOT_DATABASE"])) as database:
        tables = [
            name
            for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        ]
        everything = str([database.execute(f"SELECT * FROM {name}").fetchall() for name in tables])
    assert str(club.bob.id) in everything
    for trace in (str(leaver.id), "zebediah", "Tokyo"):
        assert trace not in everything
    assert "Former player" in (await club.slash(club.bob, "status")).content
    assert "bob" in (await club.slash(club.bob, "risk leaderboard")).content


async def test_managing_one_channel_gives_no_power_over_the_server(club):
    granted = {club.bob: discord.PermissionOverwrite(manage_channels=True)}
    club.channel = club.guild.create_text_channel("den", overwrites=granted)
    await club.env.settle()
    await club.start(2)
    assert not (await club.slash(club.bob, "riskmod pause")).ephemeral
    for command, options in [("games", {}), ("move", {"game": 1}), ("settings", {"rules": "off"})]:
        assert (
            "for moderators"
            in (await club.slash(club.bob, f"riskmod {command}", **options)).content
        )


async def test_a_rollback_is_announced_even_where_the_bot_may_not_post(club):
    await club.start(2)
    await club.play_a_move()
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013, times=None)
    await club.confirm(club.ada, "riskmod rollback")
    assert club.said("rolled the game back")


async def test_a_rollback_does_not_unseat_a_substitute(club):
    await club.start(2, rules="clock=10m")
    while not (await club.game()).lapsed:
        await (club.pass_turn() if await club.on_turn() is club.ada else club.wait(minutes=10))
    await club.play_a_move()
    await club.slash(club.eve, "risk join")
    await club.confirm(club.ada, "riskmod rollback")
    assert not (await club.game()).lapsed

    await club.note_a_conquest()
    await club.confirm(club.eve, "resign")
    board = (await club.slash(club.cy, "risk leaderboard")).content.splitlines()[1:]
    assert [line.split()[1] for line in board] == [m.name for m in (club.ada, club.eve, club.bob)]


async def test_a_moderator_cannot_seat_themselves_to_see_a_hand(club):
    await club.slash(club.bob, "risk new")
    await club.slash(club.cy, "risk join")
    await club.slash(club.bob, "risk start")
    reply = await club.slash(club.ada, "riskmod replace", player=club.bob, substitute=club.ada)
    assert "another moderator" in reply.content


async def test_a_reset_game_comes_back_although_a_player_who_was_out_is_forgotten(club):
    await club.start(3)
    await club.confirm(club.cy, "resign")
    await club.confirm(club.ada, "riskmod reset")
    await club.confirm(club.cy, "risk forget")
    await club.slash(club.ada, "riskmod restore")
    assert (await club.table()).status == "playing"


async def test_a_rollback_goes_back_past_a_computers_turn_to_a_persons_move(club):
    await club.slash(club.ada, "risk new")
    await club.slash(club.ada, "risk computer")
    await club.slash(club.ada, "risk start")
    go = (await club.game()).go.number
    await club.pass_turn()
    assert "Undo" not in labels(club.last.response)
    await club.confirm(club.ada, "riskmod rollback")
    assert (await club.game()).go.number == go
    assert "That ends the game" in (await club.slash(club.ada, "resign")).content


async def test_a_paused_game_suggests_no_orders(club):
    await club.start(2)
    first = await club.on_turn()
    assert "/place" not in (await club.slash(club.ada, "riskmod pause")).content
    assert "paused" in (await club.slash(first, "risk help")).content
    assert await club.suggestions(first, "place") == []


async def test_restore_names_an_older_game_and_asks_before_it_brings_it_back(club):
    await club.start(2, "drunken")
    await club.confirm(club.ada, "riskmod reset")
    await club.slash(club.cy, "risk new")
    await club.confirm(club.ada, "riskmod reset")
    question = await club.slash(club.ada, "riskmod restore")
    assert question.ephemeral and "**Drunken Risk**" in question.content
    assert (await club.table()).status == "finished"
    await club.tap(club.ada, question, "Confirm")
    assert (await club.table()).status == "playing"


@pytest.mark.parametrize("rules", ["", "turns=together"])
@pytest.mark.parametrize("tool", ["skip", "load", "replace"])
async def test_nobody_is_called_to_their_turn_until_a_pause_is_over(club, tool, rules):
    await club.start(3, rules=rules)
    await club.slash(club.ada, "riskmod save", name="start")
    await club.slash(club.ada, "riskmod pause")
    assert "paused" in (await club.slash(club.fay, "risk open")).content

    def calls():
        sent = [*club.public(), *(dm for member in club.members for dm in club.dms(member))]
        return sum("It's " in message.content for message in sent)

    earlier = calls()
    people = {"player": await club.on_turn(), "substitute": club.eve}
    await club.confirm(
        club.ada, f"riskmod {tool}", **{"load": {"name": "start"}, "replace": people}.get(tool, {})
    )
    assert calls() == earlier
    assert "paused" in club.public()[-1].content
    await club.slash(club.ada, "riskmod resume")
    assert calls() == earlier + len((await club.game()).waiting_for)
