import discord

from bot.tables.clocks.durations import DAY
from db import outbox

TRIAL_POST = 1


def posts_to(club, channel):
    return [r for r in club.env.http_requests if r.path == f"/channels/{channel.id}/messages"]


async def test_a_game_outlives_its_channel_and_can_be_moved(club):
    await club.start(2)
    before, old = await club.table(), club.channel
    await club.bot.get_channel(old.id).delete()
    await club.wait(days=3)
    assert f"`/riskmod move game:{before.id}`" in club.dms(club.ada)[-1].content

    club.channel = club.guild.create_text_channel("new")
    await club.env.settle()
    assert "cannot post there" in (await club.slash(club.ada, "riskmod games")).content
    await club.slash(club.ada, "riskmod move", game=before.id)
    assert await club.game() == before.game
    assert await club.deadline() == club.now() + DAY
    await club.play_a_move()


async def test_a_locked_thread_stops_the_clocks_until_it_is_unlocked(club):
    thread = await club.bot.get_channel(club.channel.id).create_thread(
        name="war", type=discord.ChannelType.public_thread
    )
    (club.channel,) = club.channel.threads
    await club.start(2)
    first = await club.on_turn()
    await thread.edit(locked=True)
    await club.wait(days=3)
    assert "thread is locked" in club.dms(club.ada)[-1].content
    await thread.edit(locked=False)
    await club.env.settle()
    assert await club.on_turn() is first
    assert await club.deadline() == club.now() + DAY


async def test_an_archived_thread_that_refuses_edits_gets_a_new_message(club):
    await club.start(2, rules="clock=10m")
    await club.wait(minutes=10)
    club.env.inject_error("PATCH", "/channels/*", status=400, code=50083, times=None)
    await club.wait(minutes=10)
    assert len(club.said("Time ran out")) == 2
    assert not (await club.table()).paused


async def test_lost_permissions_are_told_to_the_host_once_and_never_retried(club):
    await club.start(2, rules="clock=10m")
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013, times=2)
    await club.wait(minutes=29)
    assert len(posts_to(club, club.channel)) == TRIAL_POST + 2
    assert sum("not allowed to post" in dm.content for dm in club.dms(club.ada)) == 1
    await club.wait(minutes=1)
    assert (await club.table()).trouble is None


async def test_a_game_waits_while_the_bot_is_out_of_the_server(club):
    await club.start(2)
    first, guild = await club.on_turn(), club.bot.get_guild(club.guild.id)
    with club.env.time_context():
        await club.bot.on_guild_remove(guild)
        await club.wait(days=3)
        assert "invited back" in club.dms(club.ada)[-1].content
        await club.bot.on_guild_join(guild)
    assert await club.on_turn() is first
    assert await club.deadline() == club.now() + DAY


async def test_one_failing_channel_holds_up_no_other(club):
    await club.start(2, rules="clock=10m")
    broken = club.channel
    club.env.inject_error("POST", f"/channels/{broken.id}/messages", status=500, times=None)
    club.channel = club.guild.create_text_channel("other")
    await club.env.settle()
    await club.start(2, rules="clock=10m")
    await club.wait(minutes=20)
    assert "".join(message.content for message in club.public()).count("Time ran out") == 2
    # Waits that double from five seconds fit seven attempts into ten minutes.
    assert len(posts_to(club, broken)) == TRIAL_POST + 7
    assert (await club.bot.tables.at(broken.id)).game.go.number == (await club.game()).go.number


async def test_any_command_from_the_channel_ends_a_pause_whose_end_the_bot_slept_through(club):
    await club.start(2)
    first = await club.on_turn()
    with club.env.time_context():
        await club.bot.on_guild_remove(club.bot.get_guild(club.guild.id))
    await club.restart(down_for=DAY)
    await club.slash(club.fay, "status")
    assert await club.deadline() == club.now() + DAY
    assert "It's your turn" in club.dms(first)[-1].content


async def test_a_letter_that_cannot_be_read_is_dropped_and_jams_nothing(club):
    await club.start(2, rules="clock=10m")
    async with club.bot.database.transaction() as queries:
        await outbox.add(queries, (await club.table()).id, club.channel.id, 0, b"{")
    await club.wait(minutes=10)
    club.expected_errors = 1
    assert club.said("Time ran out")
