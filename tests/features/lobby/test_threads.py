"""Games in threads and forum posts that the bot makes, and servers that do not let it."""

import re

import discord
import pytest

from bot.features.leagues.store import LeagueStore
from bot.features.lobby.limits import MOST_LOBBIES
from stand_in.api import Request
from tests.offline import labels
from tests.process import openapi
from tests.tables.test_unreadable import spoil, sql


async def test_a_taken_channel_offers_a_thread_for_the_new_game(club):
    await club.slash(club.ada, "risk new")
    offer = await club.slash(
        club.bob, "risk new", game="zombies", rules="2d", name=" Friday\nnight "
    )
    assert offer.ephemeral and not club.channel.threads
    await club.tap(club.bob, offer, "Open a new thread")

    (club.channel,) = club.channel.threads
    table = await club.table()
    assert club.channel.name == table.name == "Friday night"
    assert (table.game_name, table.options["clock"], table.host) == ("zombies", "2d", club.bob.id)
    (lobby,) = club.said("Friday night")
    assert lobby.attachments
    await club.tap(club.bob, await club.tap(club.cy, lobby, "Join"), "Start")
    assert (await club.table()).status == "playing"


async def test_an_offer_from_before_a_restart_says_what_to_do(club):
    await club.slash(club.ada, "risk new")
    offer = await club.slash(club.bob, "risk new")
    await club.restart()
    assert "has run out" in (await club.tap(club.bob, offer, "Open a new")).content


async def test_a_server_can_make_threads_its_rule_and_a_member_hosts_only_a_few(club):
    await club.slash(club.ada, "riskmod settings", threads=True)
    assert "50 characters" in (await club.slash(club.bob, "risk new", name="x" * 51)).content
    for _ in range(MOST_LOBBIES):
        assert "Open the lobby" in labels(await club.slash(club.bob, "risk new"))
    assert "3 lobbies at a time" in (await club.slash(club.bob, "risk new")).content
    assert len(club.channel.threads) == MOST_LOBBIES
    assert await club.bot.tables.find(club.channel.id) is None


async def test_in_a_forum_a_new_game_is_offered_a_post(club):
    forum = club.guild.create_forum_channel("games")
    await club.env.settle()
    await club.bot.get_channel(forum.id).create_thread(name="Welcome", content="Say hello")
    (club.channel,) = forum.threads
    offer = await club.slash(club.bob, "risk new", name="Cup")
    assert labels(offer) == ["Open a new post", "Play here"]
    await club.tap(club.bob, offer, "Open a new post")
    post = next(thread for thread in forum.threads if thread.name == "Cup")
    assert "Join" in labels(post.last_message)

    await club.tap(club.cy, await club.slash(club.cy, "risk new"), "Play here")
    assert (await club.table()).host == club.cy.id and "Join" in labels(club.public()[-1])


async def test_a_server_with_the_first_permissions_plays_on_and_is_told_what_to_grant(club):
    await club.grant_only(discord.Permissions(274878024704))
    assert "Create Public Threads" in (await club.slash(club.ada, "risk new", thread=True)).content
    await club.start(4, rules="teams=2")
    await club.play_a_move()
    refusal = await club.slash(club.eve, "risk new")
    assert "I need Create Public Threads" in refusal.content and not labels(refusal)
    assert not club.channel.threads and not (await club.table()).trouble


async def test_each_team_gets_a_private_thread_with_the_invite_links_permissions(club):
    await club.grant_as_invited()
    await club.start(4, rules="teams=2")
    order = [member.id for member in await club.in_turn_order()]
    threads = [club.env.backend.get_channel(thread.id) for thread in club.channel.threads]
    assert [thread.type for thread in threads] == [discord.ChannelType.private_thread.value] * 2
    members = [set(thread.thread_members) - {club.bot.user.id} for thread in threads]
    assert members == [set(order[0::2]), set(order[1::2])]


async def test_a_substitute_takes_the_place_in_the_teams_thread(club):
    await club.start(4, rules="teams=2")
    await club.confirm(club.ada, "riskmod replace", player=club.bob, substitute=club.eve)
    threads = [club.env.backend.get_channel(thread.id) for thread in club.channel.threads]
    members = [user for thread in threads for user in thread.thread_members]
    assert len(threads) == 2 and members.count(club.eve.id) == 1 and club.bob.id not in members


def route_of(path):
    for part, name in [("channels", "channel"), ("messages", "message"), ("members", "user")]:
        path = re.sub(rf"{part}/\d+", f"{part}/{{{name}_id}}", path)
    return path


@pytest.mark.skipif(not openapi.DOCUMENT.exists(), reason="no OpenAPI document")
async def test_threads_posts_and_invitations_are_as_discords_schema_has_them(club):
    text, forum = club.channel, club.guild.create_forum_channel("games")
    await club.grant_as_invited(attach_files=False)
    await club.bot.get_channel(forum.id).create_thread(name="Welcome", content="Say hello")
    club.quirks.requests.clear()
    for club.channel in (*forum.threads, text):
        await club.slash(club.ada, "risk new", thread=True, rules="teams=2 players=4")
    (club.channel,) = text.threads
    await club.slash(club.ada, "risk invite", player=club.bob, second=club.cy, third=club.dee)
    (invitation,) = club.said("invites you")
    for member in club.members[1:4]:
        await club.tap(member, invitation, "Accept")
    await club.confirm(club.ada, "riskmod replace", player=club.bob, substitute=club.eve)

    made = [
        Request(method, route_of(path), {}, dict(query), body, {})
        for method, path, query, body in club.quirks.requests
        if path.startswith("/channels")
    ]
    for request in made:
        # discord.py adds this to every forum post. The body is nested as the schema has it.
        request.query.pop("use_nested_fields", None)
        assert openapi.faults_in(request) == [], request
    threads = [request.body for request in made if request.route.endswith("/threads")]
    assert [body["type"] for body in threads] == [11, 11, 12, 12]
    assert {r.method for r in made if "thread-members" in r.route} == {"PUT", "DELETE"}


async def restrict_members(club, **permissions):
    await club.grant_as_invited()
    denied = {member: discord.PermissionOverwrite(**permissions) for member in (club.bob, club.cy)}
    club.channel = club.guild.create_text_channel("strict", overwrites=denied)
    await club.env.settle()


@pytest.mark.parametrize(
    ("permission", "label"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_member_gets_no_thread_that_they_could_not_make_or_use(club, permission, label):
    await restrict_members(club, **{permission: False})
    for command, options in ("risk new", {"thread": True}), ("risk practise", {}):
        assert label in (await club.slash(club.bob, command, **options)).content
    await club.slash(club.ada, "risk new")
    refusal = await club.slash(club.bob, "risk new")
    assert label in refusal.content and not labels(refusal) and not club.channel.threads
    assert "Open a new thread" in labels(await club.slash(club.dee, "risk new"))


async def test_a_server_that_gives_every_game_a_thread_gives_one_to_anybody(club):
    await restrict_members(club, create_public_threads=False)
    await club.slash(club.ada, "riskmod settings", threads=True)
    assert "Open the lobby" in labels(await club.slash(club.bob, "risk new"))


async def test_a_league_says_what_to_grant_to_a_member_who_could_not_type_in_it(club):
    await restrict_members(club, send_messages_in_threads=False)
    sign_up = await club.slash(club.ada, "riskmod league new", name="Cup")
    assert "Send Messages in Threads" in (await club.tap(club.bob, sign_up, "Join")).content
    assert not (await club.bot.parts[LeagueStore].numbered(1)).entrants


@pytest.mark.parametrize("kind", ["league", "teams"])
async def test_nobody_is_added_to_a_thread_in_their_quiet_hours(club, kind):
    hour = club.utcnow().hour
    quiet = f"{hour:02}:00-{(hour + 5) % 24:02}:00"
    await club.slash(club.bob, "risk settings", timezone="UTC", quiet=quiet)
    await club.slash(club.cy, "risk settings", reminders="neither")
    if kind == "teams":
        await club.start(4, rules="teams=2")
    else:
        sign_up = await club.slash(club.ada, "riskmod league new", name="Cup")
        for member in club.members[:4]:
            await club.tap(member, sign_up, "Join")
        await club.slash(club.ada, "riskmod league start")

    def added():
        return {user for _, user in club.quirks.added_to_threads}

    # A team's thread is private, so it cannot be opened without being added.
    awake = {club.ada.id, club.dee.id} | ({club.cy.id} if kind == "teams" else set())
    assert added() == awake
    await club.wait(hours=5)
    assert added() == awake | {club.bob.id}


async def test_a_new_game_does_not_take_the_thread_of_one_that_is_set_aside(club):
    await club.slash(club.ada, "risk new", thread=True)
    spoil(club)
    await club.slash(club.ada, "risk new", thread=True)
    assert len(club.channel.threads) == 2 and sql(club, "SELECT is_open FROM games") == [(1,)] * 2
