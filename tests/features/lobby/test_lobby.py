import discord
import pytest
from msgspec.structs import replace

from bot.tables.clocks.deadlines import IDLE_LIMIT
from bot.tables.servers import MOST_MAPS
from bot.ui.options import title_of
from maps.catalogue import built_in
from tests.offline import labels, menus, picture_of


def lobbies(club):
    return [message for message in club.public() if "Join" in labels(message)]


async def test_a_lobby_is_run_from_its_buttons_and_menus(club):
    lobby = await club.slash(club.ada, "risk new")
    assert "Joining or hosting turns on DMs" in lobby.content
    lobby = await club.tap(club.bob, lobby, "Join")
    lobby = await club.choose(club.bob, lobby, "🟣")
    assert "🟣 **bob**" in lobby.content
    assert "has that colour" in (await club.choose(club.ada, lobby, "🟣")).content
    assert "Only the host" in (await club.choose(club.bob, lobby, "Quick")).content
    assert "Only the host" in (await club.tap(club.bob, lobby, "Start")).content

    lobby = await club.choose(club.ada, lobby, "Quick")
    lobby = await club.choose(club.ada, lobby, "Card sets:")
    lobby = await club.choose(club.ada, lobby, "fixed")
    lobby = await club.choose(club.ada, lobby, "Add a simple")
    lobby = await club.choose(club.ada, lobby, "Remove Simple")
    await club.tap(club.ada, lobby, "Start")

    table = await club.table()
    assert sorted(table.game.players) == ["purple", "red"]
    assert table.options | {"sets": "fixed", "goal": "70%", "clock": "12h"} == table.options
    assert not labels(lobby) and not lobby.attachments


@pytest.mark.parametrize("game", ["classic", "drunken", "middle-earth"])
async def test_every_option_has_a_menu_with_a_line_on_each_value(club, game):
    lobby = await club.slash(club.ada, "risk new", game=game)
    options = (await club.table()).options
    offered = {entry["label"].split(":")[0] for entry in menus(lobby)[1]["options"]}
    assert offered >= set(map(title_of, options.keys() - {"map", "placement"}))
    # Another option's value can take these off the menu.
    for name in sorted(
        offered - {"Game"}, key=lambda n: (n not in ("Wild cards", "Neutral side", "Start"), n)
    ):
        lobby = await club.choose(club.ada, lobby, f"{name}:")
        values = menus(lobby)[2]["options"]
        assert all(value["description"] for value in values)
        await club.choose(club.ada, lobby, values[-1]["label"])
        assert not club.last.response.ephemeral or name in ("Teams", "Goal", "Turns")
        lobby = lobby if club.last.response.ephemeral else club.last.response
    assert (await club.table()).options["clock"] == "off"


async def test_changing_the_game_keeps_the_options_that_still_apply(club):
    lobby = await club.slash(club.ada, "risk new", rules="fog=on clock=2d setup=deal")
    lobby = await club.choose(club.ada, lobby, "Game:")
    await club.choose(club.ada, lobby, "Drunken Risk")
    options = (await club.table()).options
    assert options == {
        "turns": "in-turn",
        "rated": "on",
        "private": "off",
        "players": "off",
        "setup": "deal",
        "goal": "world",
        "rounds": "15",
        "clock": "2d",
        "map": "pub-crawl",
        "ends": "off",
        "truces": "on",
        "start": "even",
        "luck": "dice",
        "trench": "off",
        "aids": "on",
    }


@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        ("chess", "", "no game called `chess`"),
        ("classic", "colour=red", "no option called `colour`"),
        ("classic", "sets=lots", "`sets` can be"),
        ("classic", "clock=soon", "not a length of time"),
        ("classic", "players=9", "`players` can be"),
        ("classic", "players=3 teams=2", "2 teams take 4, 6 or 8 players"),
        ("classic", "map=mars", "no map called `mars`"),
        ("classic", "teams=2 goal=missions", "do not go with teams"),
        ("zombies", "fog=on", "not played with `fog`"),
        ("drunken", "map=classic", "its own map"),
    ],
)
async def test_bad_rules_are_refused_and_open_no_lobby(club, game, rules, cause):
    reply = await club.slash(club.ada, "risk new", game=game, rules=rules)
    assert reply.ephemeral
    assert cause in reply.content
    assert await club.bot.tables.find(club.channel.id) is None


async def test_the_next_player_hosts_when_the_host_leaves_and_an_empty_lobby_closes(club):
    lobby = await club.slash(club.bob, "risk new")
    assert "already has a lobby" in (await club.slash(club.cy, "risk new")).content
    assert "takes two" in (await club.slash(club.bob, "risk start")).content
    await club.slash(club.cy, "risk join")
    await club.slash(club.bob, "risk leave")
    assert "Hosted by **cy**" in lobby.content
    assert "has closed" in (await club.slash(club.cy, "risk leave")).content
    assert not (await club.slash(club.cy, "risk new")).ephemeral


async def test_a_moderator_can_host_without_playing(club):
    assert "for moderators" in (await club.slash(club.bob, "risk new", playing=False)).content
    lobby = await club.slash(club.ada, "risk new", playing=False)
    for member in (club.bob, club.cy):
        await club.slash(member, "risk join")
    await club.slash(club.ada, "riskmod start")
    assert {seat.user for seat in (await club.table()).seats} == {club.bob.id, club.cy.id}
    assert "has started" in lobby.content and not labels(lobby)


async def test_friends_choose_their_teams(club):
    lobby = await club.slash(club.ada, "risk new", rules="teams=2")
    for member in club.members[1:4]:
        lobby = await club.tap(member, lobby, "Join")
    lobby = await club.tap(club.bob, lobby, "Switch team")
    assert "Teams: " in (await club.tap(club.ada, lobby, "Start")).content
    order = await club.in_turn_order()
    assert {frozenset(order[0::2]), frozenset(order[1::2])} == {
        frozenset((club.ada, club.bob)),
        frozenset((club.cy, club.dee)),
    }


async def test_plain_risk_is_played_on_the_middle_earth_board(club):
    await club.start(3, rules="map=Middle Earth")
    await club.play_a_move()
    game = await club.game()
    assert len(game.owners) == 64
    assert not game.rules.markers(game)


async def test_a_rematch_opens_the_same_game_again_and_invites_its_players(club):
    await club.start(3, "drunken", "rounds=5")
    for member in (club.bob, club.cy):
        await club.confirm(member, "resign")
    (ending,) = [message for message in club.public() if "Rematch" in labels(message)]
    await club.tap(club.bob, ending, "Rematch")
    (invitation,) = club.said("invites you")
    assert club.quirks.pinged == {club.ada.id, club.cy.id}
    await club.tap(club.ada, ending, "Rematch")
    await club.tap(club.cy, invitation, "Accept")
    table = await club.table()
    assert (table.status, table.game_name, table.options["rounds"]) == ("lobby", "drunken", "5")
    assert [seat.user for seat in table.seats] == [club.ada.id, club.bob.id, club.cy.id]
    (lobby,) = lobbies(club)
    assert "3 of 4" in lobby.content


async def test_opening_a_game_warns_of_missing_permissions(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("bare", overwrites=denied)
    await club.env.settle()
    await club.slash(club.ada, "risk new")
    assert "I lack Attach Files" in club.last.followups[0].content
    await club.slash(club.bob, "risk join")
    started = await club.slash(club.ada, "risk start")
    assert not started.attachments
    assert "</board:" in started.content


async def test_cancelling_asks_first_and_an_old_menu_removes_nobody_else(club):
    lobby = await club.tap(club.bob, await club.slash(club.ada, "risk new"), "Join")
    async with club.change() as change:
        change.table.seats[1].user, change.reply_shows_table = club.cy.id, True
    assert "has left" in (await club.choose(club.ada, lobby, "Remove bob")).content
    await club.tap(club.ada, await club.tap(club.ada, lobby, "Cancel"), "Confirm")
    assert "has closed" in lobby.content and not labels(lobby)
    assert club.said("**ada** cancelled the lobby")


async def test_the_lobby_shows_the_chosen_board_and_uploads_it_once(club):
    lobby = await club.slash(club.ada, "risk new")
    (world,) = lobby.attachments
    assert "The World, with 42 territories" in world.description
    assert "Asia +7" in world.description

    lobby = await club.choose(club.ada, await club.tap(club.bob, lobby, "Join"), "Map:")
    assert [picture.id for picture in lobby.attachments] == [world.id]

    (chosen,) = (await club.choose(club.ada, lobby, "middle-earth")).attachments
    assert "64 territories" in chosen.description
    assert await chosen.read() != await world.read()


@pytest.mark.parametrize(
    ("game", "board", "rules"),
    [
        ("classic", "europe", "goal=missions fog=on"),
        ("classic", "usa", "goal=capitals teams=2"),
        ("zombies", "africa", ""),
    ],
)
async def test_a_board_is_chosen_from_the_menu_and_played(club, game, board, rules):
    lobby = await club.slash(club.ada, "risk new", game=game, rules=rules)
    lobby = await club.choose(club.ada, await club.choose(club.ada, lobby, "Map:"), board)
    for member in club.members[1:4]:
        await club.tap(member, lobby, "Join")
    await club.tap(club.ada, lobby, "Start")
    for _ in range(6):
        await club.play_a_move()
    assert (await club.game()).board == built_in(board).board


async def test_the_menu_of_maps_has_pages_when_a_server_has_many(club):
    own = {f"own-{number}": "pub-crawl" for number in range(MOST_MAPS)}
    await club.bot.servers.amend(club.guild.id, lambda s: replace(s, maps=own))
    lobby = await club.choose(club.ada, await club.slash(club.ada, "risk new"), "Map:")
    await club.choose(club.ada, await club.choose(club.ada, lobby, "More"), "own-19")
    assert (await club.table()).options["map"] == "own-19"


@pytest.mark.parametrize("typed", [True, False])
async def test_a_style_adds_to_the_options_and_says_what_it_changed(club, typed):
    await club.slash(club.ada, "riskmod settings", rules="sets=capped rounds=15")
    lobby = await club.slash(club.ada, "risk new", rules="quick, fog" if typed else "fog")
    if not typed:
        lobby = await club.choose(club.ada, lobby, "Quick")
    options = (await club.table()).options
    assert options | {"sets": "capped", "fog": "on", "goal": "70%", "clock": "12h"} == options
    assert "Quick changed goal to *70%* and clock to *12 hours*." in lobby.content

    lobby = await club.choose(club.ada, lobby, "Classic")
    assert "Classic changed goal to *last one left* and round limit to *none*." in lobby.content
    assert (await club.table()).options["sets"] == "capped"


@pytest.mark.parametrize(
    "rules",
    ["Quick rounds=2", "rounds=2 Quick", "rounds=2, quick, fog=off", "fog off; QUICK rounds=2"],
)
async def test_a_style_may_stand_anywhere_and_gives_way_to_a_typed_option(club, rules):
    lobby = await club.slash(club.ada, "risk new", rules=rules)
    assert (await club.table()).options["rounds"] == "2"
    assert (await club.table()).changed_by_style == ["goal", "clock"]
    assert "Quick" in lobby.content


async def test_a_bare_rule_with_two_meanings_is_asked_about(club):
    reply = await club.slash(club.ada, "risk new", rules="together")
    assert "`turns=together`" in reply.content and "`placement=together`" in reply.content
    assert not await club.bot.tables.find(club.channel.id)


async def test_options_are_shown_in_words(club):
    lobby = await club.slash(
        club.ada, "risk new", rules="setup=deal placement=in-turn, ends=2026-03-05 20:00 UTC"
    )
    assert (await club.table()).options["placement"] == "in-turn"
    shown = [entry["label"] for entry in menus(lobby)[1]["options"]]
    assert {"First armies: placed one by one", "End date: 5 March 2026, 20:00 UTC"} <= set(shown)
    assert "=" not in lobby.content


async def test_a_lobby_is_one_message_whatever_changes_it(club):
    await club.slash(club.ada, "risk new")
    for member in (club.bob, club.cy):
        await club.slash(member, "risk join")
    await club.restart()
    await club.confirm(club.ada, "riskmod kick", player=club.bob)
    (lobby,) = lobbies(club)
    assert "**cy**" in lobby.content and "**bob**" not in lobby.content and lobby.attachments

    async with club.change() as change:
        change.table.changed_at -= IDLE_LIMIT
        change.unattended = True
    assert club.said("stood idle")
    assert not [message for message in club.public() if {"Join", "Rematch"} & set(labels(message))]


async def test_a_lobby_that_cannot_be_edited_is_posted_again(club):
    old = await club.slash(club.ada, "risk new")
    club.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=429, code=30046)
    await club.slash(club.bob, "risk join")
    (lobby,) = lobbies(club)
    assert lobby.id != old.id and "**bob**" in lobby.content and lobby.attachments


@pytest.mark.parametrize("rules", ["players=3", "3 Players"])
async def test_the_game_starts_by_itself_when_enough_have_joined(club, rules):
    lobby = await club.slash(club.ada, "risk new", rules=rules)
    assert "starts when 3 have joined" in lobby.content
    await club.slash(club.bob, "risk join")
    await club.tap(club.cy, lobby, "Join")
    assert (await club.table()).status == "playing"
    assert club.said("Every seat is taken") and not lobbies(club)


async def test_the_host_hears_when_the_lobby_is_full(club):
    lobby = await club.slash(club.ada, "risk new", game="drunken")
    for member in club.members[1:4]:
        assert not club.dms(club.ada)
        await club.tap(member, lobby, "Join")
    await club.choose(club.bob, lobby, "🟣")
    (dm,) = club.dms(club.ada)
    assert "lobby is full" in dm.content
    assert "is full" in (await club.tap(club.eve, lobby, "Join")).content


async def test_an_invited_member_is_seated_only_by_accepting(club):
    await club.slash(club.dee, "risk settings", reminders="neither")
    lobby = await club.slash(club.ada, "risk new", name="@everyone **Cup**")
    assert "@\u200beveryone \\*\\*Cup" in lobby.content
    assert "Only the host" in (await club.slash(club.bob, "risk invite", player=club.cy)).content
    await club.slash(club.ada, "risk invite", player=club.bob, second=club.cy, third=club.dee)
    (invitation,) = club.said("invites you")
    assert club.quirks.pinged == {club.bob.id, club.cy.id}
    assert len((await club.table()).seats) == 1 and not club.dms(club.bob)

    await club.tap(club.bob, invitation, "Accept")
    await club.tap(club.cy, invitation, "Decline")
    assert "**Invited:** **dee**. Their seats are held" in lobby.content
    assert "invited already" in (await club.slash(club.ada, "risk invite", player=club.dee)).content

    await club.tap(club.ada, lobby, "Start")
    assert (await club.table()).members == {club.ada.id, club.bob.id}
    assert not club.said("invites you")


@pytest.mark.parametrize("way", ["declined", "left", "was removed"])
async def test_an_invitee_who_is_no_longer_awaited_can_be_invited_again(club, way):
    lobby = await club.slash(club.ada, "risk new")
    await club.slash(club.ada, "risk invite", player=club.bob)
    await club.tap(
        club.bob, club.said("invites you")[0], "Decline" if way == "declined" else "Accept"
    )
    if way == "left":
        await club.tap(club.bob, lobby, "Leave")
    elif way == "was removed":
        await club.confirm(club.ada, "riskmod kick", player=club.bob)
    await club.slash(club.ada, "risk invite", player=club.bob)
    await club.tap(club.bob, club.said("invites you")[1], "Accept")
    assert (await club.table()).seat_of(club.bob.id)


async def test_a_rematch_is_never_somebody_elses_lobby(club):
    await club.start(2, "drunken")
    await club.confirm(club.bob, "resign")
    (ending,) = [message for message in club.public() if "Rematch" in labels(message)]
    await club.slash(club.cy, "risk new", game="zombies")
    await club.tap(club.bob, await club.tap(club.bob, ending, "Rematch"), "Open a new thread")
    await club.tap(club.ada, ending, "Rematch")
    assert [seat.name for seat in (await club.table()).seats] == ["cy"]
    (thread,) = club.channel.threads
    rematch = await club.bot.tables.at(thread.id)
    assert (rematch.game_name, len(rematch.seats)) == ("drunken", 2)


@pytest.mark.parametrize("stand_in", [False, True])
async def test_a_rematch_keeps_the_teams_and_the_colours(club, stand_in):
    lobby = await club.slash(club.ada, "risk new", rules="teams=2")
    await club.tap(club.bob, lobby, "Join")
    await club.slash(club.ada, "risk computer", level="simple")
    await club.choose(club.cy, lobby, "🎀")
    await club.slash(club.ada, "risk start")
    old = await club.table()
    for member in club.bob, club.cy:
        await club.confirm(member, "resign")
    (ending,) = [message for message in club.public() if "Rematch" in labels(message)]

    await club.tap(club.cy, ending, "Rematch")
    await club.tap(club.ada, ending, "Rematch")
    assert "**Team:** 🎀 **cy**\n" in lobbies(club)[-1].content
    if stand_in:
        await club.tap(club.bob, club.said("invites you")[0], "Decline")
    await club.slash(club.eve if stand_in else club.bob, "risk join")
    await club.slash(club.cy, "risk start")
    new = await club.table()
    assert set(map(frozenset, new.teams)) == set(map(frozenset, old.teams))
    for member in club.ada, club.cy:
        assert new.colour_of(member.id) == old.colour_of(member.id)


async def test_another_game_on_the_same_map_gets_its_own_picture(club):
    lobby = await club.slash(club.ada, "risk new", game="zombies", rules="map=middle-earth")
    before = await picture_of(club.public()[-1])
    await club.choose(club.ada, await club.choose(club.ada, lobby, "Game:"), "Middle-earth")
    assert (await club.table()).map_key == "middle-earth"
    assert await picture_of(club.public()[-1]) != before


async def test_a_team_lobbys_length_is_for_a_number_that_can_start(club):
    assert "With 4 players" in (await club.slash(club.ada, "risk new", rules="teams=2")).content


async def test_the_lobby_offers_only_options_that_apply(club):
    def offered(lobby):
        return {entry["label"].split(":")[0] for entry in menus(lobby)[1]["options"]}

    depending = {"First armies", "Neutral side", "Wild cards"}
    lobby = await club.slash(club.ada, "risk new", rules="setup=deal")
    assert depending <= offered(lobby)
    await club.confirm(club.ada, "riskmod reset")
    lobby = await club.slash(club.ada, "risk new", rules="sets=off players=4")
    assert not depending & offered(lobby)
