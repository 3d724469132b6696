"""A seat belongs to whoever should have it."""

import asyncio

import discord
import pytest

from bot.archive.document import export_game
from bot.archive.importing import checked_export, import_game
from tests.offline import labels, menus

EVERY_KIND = [
    ("classic", ""),
    ("classic", "fog=on teams=2"),
    ("zombies", ""),
    ("drunken", ""),
    ("middle-earth", ""),
]
every_kind = pytest.mark.parametrize(("game", "rules"), EVERY_KIND)


async def begin(club, players=4, game="classic", rules=""):
    await club.start(players, game, rules)
    await club.fast_forward(lambda game: game.round)
    return await club.in_turn_order()


async def tap_in_dm(member, message, label):
    return (await member.user.click(message, label=label)).response


async def exported(club):
    return checked_export(await export_game(club.bot.parts, club.channel.id))


async def until_lapsed(club, *quiet):
    """With `clock=10m`."""
    table = await club.table()
    while not {table.colour_of(member.id) for member in quiet} <= set((await club.game()).lapsed):
        if await club.on_turn() in quiet:
            await club.wait(minutes=10)
        else:
            go = (await club.game()).go.number
            await club.fast_forward(lambda game, go=go: game.go.number > go)


@pytest.fixture
def fetches(monkeypatch):
    asked, fetch = [], discord.Guild.fetch_member

    async def counted(guild, user):
        asked.append(user)
        return await fetch(guild, user)

    monkeypatch.setattr(discord.Guild, "fetch_member", counted)
    return asked


@every_kind
async def test_somebody_who_left_the_server_cannot_play_from_a_dm(club, game, rules):
    gone, *_ = await begin(club, 4, game, rules)
    club.guild.remove_member(gone)

    reply = await tap_in_dm(gone, club.dms(gone)[-1], "Take my turn")

    assert "no longer in this game's server" in reply.content
    assert (await club.game()).lapsed == ((await club.table()).colour_of(gone.id),)


async def test_only_a_member_takes_a_lapsed_seat_back_from_a_dm(club):
    quiet, _ = await begin(club, 2, rules="clock=10m")
    reminder = club.dms(quiet)[-1]
    await until_lapsed(club, quiet)
    panel = await tap_in_dm(quiet, reminder, "Take my turn")
    club.guild.remove_member(quiet)

    assert "no longer in" in (await tap_in_dm(quiet, panel, "Take up my seat")).content
    assert (await club.game()).lapsed

    await club.slash(club.guild.add_member(quiet.user), "risk join")
    assert not (await club.game()).lapsed
    assert "no longer in" not in (await tap_in_dm(quiet, reminder, "Take my turn")).content


async def test_taps_in_a_dm_cost_one_fetch_a_minute(club, fetches):
    first, _ = await begin(club, 2)
    for _ in range(3):
        await tap_in_dm(first, club.dms(first)[-1], "Take my turn")
    assert fetches == [first.id]

    club.guild.remove_member(first)
    await club.wait(minutes=1)
    reminder = club.dms(first)[-1]
    for _ in range(2):
        assert "no longer in" in (await tap_in_dm(first, reminder, "Take my turn")).content
    assert fetches == [first.id] * 2


async def test_a_fetch_that_never_ends_holds_up_no_turn(club, monkeypatch):
    first, _ = await begin(club, 2)
    monkeypatch.setattr("bot.chat.membership._SECONDS_TO_FETCH", 0)
    monkeypatch.setattr(discord.Guild, "fetch_member", lambda *_: asyncio.Event().wait())
    assert "More…" in labels(await tap_in_dm(first, club.dms(first)[-1], "Take my turn"))


async def test_leaving_plays_no_turn_of_a_paused_game(club):
    gone, _ = await begin(club, 2)
    await club.slash(club.ada, "riskmod pause")
    before = await club.game()
    club.guild.remove_member(gone)
    assert "no longer in" in (await tap_in_dm(gone, club.dms(gone)[-1], "Take my turn")).content
    assert await club.game() == before


@every_kind
@pytest.mark.parametrize("way", ["load", "rollback"])
@pytest.mark.slow_after_first_case
async def test_going_back_returns_the_land_but_not_the_person(club, game, rules, way):
    await begin(club, 4, game, rules)
    colour = (await club.table()).colour_of(club.bob.id)
    await club.slash(club.ada, "riskmod save", name="all")
    if way == "load":
        await club.confirm(club.bob, "resign")
        question = await club.slash(club.ada, "riskmod load", name="all")
    else:
        await club.confirm(club.ada, "riskmod kick", player=club.bob)
        question = await club.slash(club.ada, "riskmod rollback")
    assert "**bob** comes back as a seat open to a substitute" in question.content

    await club.tap(club.ada, question, "Confirm")

    assert (await club.game()).territories_of(colour)
    assert (await club.game()).lapsed == (colour,)
    assert "not playing" in (await club.slash(club.bob, "cards")).content
    assert "lost a seat" in (await club.slash(club.bob, "risk join")).content
    await exported(club)
    await club.slash(club.eve, "risk join")
    await club.confirm(club.ada, "riskmod load", name="all")
    assert await club.member_of(colour) is club.eve
    assert not (await club.game()).lapsed


async def test_a_moderator_can_seat_again_somebody_who_was_kicked_by_mistake(club):
    await begin(club, 3)
    await club.confirm(club.ada, "riskmod kick", player=club.bob)
    await club.confirm(club.ada, "riskmod rollback")
    await club.confirm(club.ada, "riskmod replace", player=club.bob, substitute=club.bob)
    assert club.bob in await club.in_turn_order()
    assert not (await club.game()).lapsed


async def test_going_back_does_not_wait_for_somebody_who_left_the_server(club):
    await begin(club, 3)
    while await club.on_turn() is not club.bob:
        await club.pass_turn()
    await club.slash(club.ada, "riskmod save", name="all")
    club.guild.remove_member(club.bob)
    await tap_in_dm(club.bob, club.dms(club.bob)[-1], "Take my turn")
    await club.confirm(club.ada, "riskmod load", name="all")
    assert await club.on_turn() is not club.bob


async def test_a_forgotten_players_seat_exports_and_holds_up_nothing(club):
    await begin(club, 3)
    while await club.on_turn() is not club.bob:
        await club.pass_turn()
    await club.confirm(club.bob, "resign")
    await club.confirm(club.ada, "riskmod reset")
    await club.confirm(club.bob, "risk forget")
    await club.slash(club.ada, "riskmod restore")
    await exported(club)

    await club.confirm(club.ada, "riskmod rollback")

    assert await club.on_turn() in (club.ada, club.cy)
    await exported(club)


@pytest.mark.parametrize("way", ["load", "rollback"])
async def test_nobody_undoes_what_a_moderator_put_back(club, way):
    await club.start(2)
    first, second = await club.arrange({"Alaska": 1})
    await club.slash(first, "end")
    await club.slash(club.ada, "riskmod save", name="here")
    await club.play_a_move()
    await club.confirm(club.ada, f"riskmod {way}", **{"name": "here"} if way == "load" else {})

    assert "cannot be undone" in (await club.slash(first, "undo")).content
    assert await club.on_turn() is second


async def test_a_paused_game_is_not_drawn(club):
    await club.start(2)
    await club.slash(club.ada, "draw")
    await club.slash(club.ada, "riskmod pause")
    assert "paused" in (await club.slash(club.bob, "draw")).content
    assert (await club.table()).status == "playing"


@every_kind
async def test_a_substitute_inherits_no_draw_offer_even_by_a_load(club, game, rules):
    await begin(club, 4, game, rules)
    await club.slash(club.bob, "draw")
    await club.slash(club.ada, "riskmod save", name="offered")
    await club.confirm(club.ada, "riskmod replace", player=club.bob, substitute=club.eve)
    assert not (await club.table()).proposals

    await club.confirm(club.ada, "riskmod load", name="offered")
    assert not (await club.table()).proposals


@every_kind
@pytest.mark.slow_after_first_case
async def test_a_draw_offer_reaches_each_dm_and_panel(club, game, rules):
    first, second, third, offering = await begin(club, 4, game, rules)
    await club.slash(offering, "draw")

    for member in (first, second, third):
        assert "offers a draw" in club.dms(member)[-1].content
        assert "offers a draw" in (await club.slash(member, "turn")).content
    assert "Accept" not in labels(await club.slash(offering, "turn"))

    question = await club.tap(first, await club.slash(first, "turn"), "Accept")
    await club.tap(first, question, "Confirm")
    await club.slash(second, "draw")
    question = await tap_in_dm(third, club.dms(third)[-1], "Accept")
    await tap_in_dm(third, question, "Confirm")
    assert club.said("The game is a draw")


async def test_a_draw_is_not_offered_over_and_over(club):
    await begin(club, 2)
    await club.slash(club.ada, "draw")
    told = club.dms(club.bob)[-1]
    await club.slash(club.ada, "draw", withdraw=True)

    assert "again in round 4" in (await club.slash(club.ada, "draw")).content
    assert "no longer open" in (await tap_in_dm(club.bob, told, "Accept")).content
    await club.fast_forward(lambda game: game.round == 4)
    assert not (await club.slash(club.ada, "draw")).ephemeral


@every_kind
@pytest.mark.slow_after_first_case
async def test_whoever_stayed_may_claim_the_win_after_a_turns_time(club, game, rules):
    players = await begin(club, 4 if rules else 2, game, f"{rules} clock=10m")
    stayed, quiet = players[0], players[1::2]
    assert "Still playing" in (await club.slash(stayed, "risk win")).content
    await until_lapsed(club, *quiet)
    await club.wait(minutes=9)
    assert "time to come back" in (await club.slash(stayed, "risk win")).content

    await club.wait(minutes=1)

    assert "Claim the win" in labels(await club.slash(stayed, "turn"))
    assert "has lapsed" in (await club.slash(quiet[0], "risk win")).content
    (told,) = [dm for dm in club.dms(stayed) if "Claim the win" in labels(dm)]
    await tap_in_dm(stayed, told, "Claim the win")
    winners = [await club.member_of(colour) for colour in (await club.game()).outcome.winners]
    assert winners == players[::2]
    assert club.said("every rival stopped playing")


async def test_a_pause_and_an_outage_are_no_part_of_that_time(club):
    stayed, quiet = await begin(club, 2, rules="clock=10m")
    await until_lapsed(club, quiet)
    await club.slash(club.ada, "riskmod pause")
    await club.wait(hours=1)
    await club.slash(club.ada, "riskmod resume")
    await club.restart(down_for=3600)
    assert "time to come back" in (await club.slash(stayed, "risk win")).content
    await club.wait(minutes=10)
    assert "wins" in (await club.slash(stayed, "risk win")).content


async def test_a_rival_who_returns_ends_the_claim(club):
    stayed, quiet = await begin(club, 2, rules="clock=10m")
    await until_lapsed(club, quiet)
    await club.wait(minutes=10)
    panel = await club.slash(stayed, "turn")
    await club.slash(quiet, "risk join")
    assert "Still playing" in (await club.tap(stayed, panel, "Claim the win")).content


@pytest.mark.parametrize("playing", [True, False])
async def test_the_next_player_hosts_a_lobby_whose_host_left(club, playing):
    await club.slash(club.ada, "risk new", playing=playing)
    await club.slash(club.bob, "risk join")
    await club.slash(club.cy, "risk join")
    club.guild.remove_member(club.ada)

    assert "the host, **bob**" in (await club.slash(club.cy, "risk start")).content
    await club.slash(club.bob, "risk start")

    assert {member.name for member in await club.in_turn_order()} == {"bob", "cy"}
    assert club.said("**bob** hosts now")


async def test_the_next_player_hosts_a_game_whose_host_left(club):
    await begin(club, 3)
    club.guild.remove_member(club.ada)
    assert "to a computer" in (await club.slash(club.bob, "risk computer")).content


async def test_a_kicked_host_hosts_no_more(club):
    await club.slash(club.bob, "risk new")
    for member in (club.cy, club.dee):
        await club.slash(member, "risk join")
    await club.slash(club.bob, "risk start")
    await club.confirm(club.ada, "riskmod kick", player=club.bob)
    assert (await club.table()).host == club.cy.id


@pytest.mark.parametrize("by", ["host", "moderator"])
async def test_a_removed_player_stays_out_of_that_lobby(club, by):
    lobby = await club.slash(club.ada, "risk new")
    lobby = await club.tap(club.bob, lobby, "Join")
    if by == "host":
        lobby = await club.choose(club.ada, lobby, "Remove bob")
    else:
        await club.confirm(club.ada, "riskmod kick", player=club.bob)

    assert "were removed" in (await club.tap(club.bob, lobby, "Join")).content
    assert "were removed" in (await club.slash(club.bob, "risk join")).content
    colour = menus(lobby)[0]["options"][-1]["label"]
    assert "were removed" in (await club.choose(club.bob, lobby, colour)).content


async def test_finishing_an_imported_copy_keeps_the_originals_seed_secret(club):
    await club.start(2)
    (original,), incoming = (await club.table()).seeds, await exported(club)
    club.channel = club.guild.create_text_channel("copy")
    await club.env.settle()
    with club.env._bot_scope():
        await import_game(club.bot.tables, club.channel.id, incoming)

    await club.confirm(club.bob, "resign")

    assert club.said((await club.table()).seeds[-1].secret)
    assert not club.said(original.secret)
    assert original.secret not in (await club.slash(club.bob, "status")).content
