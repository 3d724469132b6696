"""From the bot's hello to a newcomer's first attack."""

import re

import discord

from bot.engine.events import Fought
from bot.tables.clocks.durations import DAY
from tests.offline import labels

WELCOME = ["Find me a game", "New game", "Practise", "How to play"]


async def invited(club):
    """The hello in a server that has just added the bot."""
    club.guild = club.env.create_guild()
    shut = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    club.guild.create_text_channel("rules", overwrites=shut)
    club.channel = club.guild.create_text_channel("general")
    club.bob = club.guild.add_member(club.bob.user)
    await club.quirks.invite_bot(club.guild)
    (hello,) = club.public()
    return hello


async def test_the_bot_says_hello_once_where_members_can_answer(club):
    hello = await invited(club)
    assert labels(hello) == WELCOME
    assert "A turn has three steps" in (await club.tap(club.bob, hello, "How to")).content
    await club.quirks.invite_bot(club.guild)
    assert len(club.public()) == 1
    assert "Join" in labels(await club.tap(club.bob, hello, "New game"))


async def test_help_has_the_same_buttons_and_its_commands_can_be_tapped(club):
    await club.restart()
    shown = await club.slash(club.bob, "risk help")
    assert labels(shown) == WELCOME
    ids = {command.name: str(command.id) for command in await club.bot.tree.fetch_commands()}
    mentions = re.findall(r"</(\w+)[ \w]*:(\d+)>", shown.content)
    assert len(mentions) > 10 and all(ids[name] == number for name, number in mentions)
    assert "`/" not in shown.content


async def test_a_newcomer_attacks_within_six_taps_of_the_hello(club):
    hello = await invited(club)
    way = await club.tap(club.bob, hello, "Practise")
    assert labels(way) == ["Open my game"]  # The second tap.
    (club.channel,) = club.channel.threads
    panel = await club.tap(club.bob, club.public()[-1], "Take my turn")
    assert "Step 1 of 3" in panel.content
    panel = await club.tap(club.bob, panel, "+")
    assert "Step 2 of 3" in panel.content and "Step 1" not in panel.content
    panel = await club.tap(club.bob, panel, "Blitz")
    assert "Step 3 of 3" in panel.content

    table = await club.table()
    entries = await club.bot.tables.history(table).standing()
    assert any(isinstance(event, Fought) for entry in entries for event in entry.events)
    assert not table.is_rated
    await club.tap(club.bob, panel, "End turn")
    assert "Step" not in (await club.slash(club.bob, "turn")).content
    assert "still waiting" in (await club.slash(club.bob, "risk practise")).content


async def test_practice_is_offered_in_the_channel_where_there_can_be_no_thread(club):
    await club.grant_only(discord.Permissions(274878024704))
    offer = await club.slash(club.bob, "risk practise")
    assert "Create Public Threads" in offer.content
    await club.tap(club.bob, offer, "Practise in this channel")
    assert (await club.table()).is_practice

    async with club.change() as change:
        change.table.changed_at -= 6 * DAY
    await club.wait(days=1, minutes=1)
    assert (await club.table()).colour_of(club.bob.id) in (await club.game()).lapsed
