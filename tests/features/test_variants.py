import re

import pytest
from msgspec.structs import replace

from benchmarks import longest_zombie_turn
from bot.engine import EndTurn, SeededDice, apply
from bot.engine.variants.middle_earth import CARDS
from bot.engine.variants.middle_earth.adventures.hands import hand_of
from bot.engine.variants.zombies.state import ZombieState
from bot.features.learning.words import rules_page
from bot.games.registry import presets
from renderer.primitives.colours import MAGENTA
from tests.offline import labels, menus, picture_of
from tests.renderer.pictures import colours_in


async def with_zombies(club, zombies, hordes=(), **arrangement):
    await club.start(2, "zombies")
    players = await club.arrange({"Peru": 5, "Brazil": 9, "Argentina": 1}, **arrangement)
    async with club.change() as change:
        game = change.table.game
        owners, armies = game.owners | dict.fromkeys(zombies, "zombies"), game.armies | zombies
        state = ZombieState(dict.fromkeys(hordes, 3))
        change.log("start", replace(game, owners=owners, armies=armies, ledgers=(state,)))
    return players


async def test_evacuating_warns_that_it_ends_the_turn_and_does(club):
    first, second = await with_zombies(club, {"Venezuela": 4})
    assert "Venezuela → Brazil" in (await club.slash(second, "map")).content
    suggestion, *_ = await club.suggestions(first, "evacuate", "peru arg")
    assert suggestion == "Peru to Argentina (ends your turn)"
    await club.slash(first, "evacuate", suggestion)
    assert (await club.game()).owners["Peru"] is None
    assert await club.on_turn() is second


async def test_a_strike_is_offered_with_its_warning_on_the_panel_and_in_completion(club):
    first, second = await with_zombies(club, {"Japan": 0}, ["Japan"], to_place=3)
    assert await club.suggestions(first, "strike") == ["Japan (ends your turn)"]
    panel = await club.tap(first, await club.slash(first, "turn"), "Strike")
    assert "ends your turn" in menus(panel)[0]["options"][0]["description"]
    await club.choose(first, panel, "The Horde in Japan")
    assert club.said("strikes at the Horde in Japan")
    assert await club.on_turn() is second


async def test_a_player_is_warned_of_the_parting_roll(club):
    first, _ = await with_zombies(club, {"Venezuela": 9})
    assert (
        "costs one parting roll" in (await club.slash(first, "attack", "Brazil Venezuela")).content
    )
    assert "breaks off" in (await club.slash(first, "end")).content


async def test_the_longest_zombie_turn_is_one_message_with_one_picture(club):
    game = longest_zombie_turn.longest_zombie_turn()
    await club.start(len(game.players), "zombies")
    async with club.change() as change:
        change.log("start", game)
    await club.env.settle()
    told, member = len(club.public()), await club.on_turn()
    reply = await club.slash(member, "end")
    if "Confirm" in labels(reply):
        await club.tap(member, reply, "Confirm")

    story = club.public()[told]
    assert "The dead rise in" in story.content
    assert "→" in story.content
    assert len(story.attachments) == 1
    _, events = apply(game, EndTurn(game.waiting_for[0]), SeededDice("any", 1))
    assert len(events) > 40


async def test_drunken_risk_speaks_of_bars_drunks_and_brawls(club):
    await club.start(2, "drunken")
    first, second = await club.arrange({"Toucans": 9, "Dizzy's": 1}, {"The Capt's Lounge": 5})
    brawl = await club.slash(first, "attack", "Toucans Capt’s Lounge")
    assert "starts a brawl in The Capt's Lounge" in (await club.slash(first, "log")).content
    moved = await club.slash(first, "fortify", "Toucans dizzys 2")
    assert "moved 2 from Toucans" in moved.content
    assert await club.on_turn() is first
    assert "has no territory cards" in (await club.slash(first, "trade", "best")).content
    board = (await club.slash(second, "board")).content
    assert second.name in board.splitlines()[1]
    for text in (brawl.content, moved.content, board, (await club.slash(first, "status")).content):
        assert "armies" not in text
        assert "territor" not in text


async def test_middle_earth_shows_both_hands_the_score_and_each_bonus(club):
    await club.start(2, "middle-earth")
    game, first = await club.game(), await club.on_turn()
    colour = game.waiting_for[0]
    hand = hand_of(game, colour)
    cards = (await club.slash(first, "cards")).content
    assert "Your territory cards" in cards
    assert all(CARDS[title].text in cards for title in hand)
    assert "Fellowship" in (await club.slash(first, "status")).content
    refused = await club.slash(first, "play", next(title for title in CARDS if title not in hand))
    assert refused.ephemeral
    assert "You do not hold" in refused.content

    post = next(
        m.territory
        for m in game.rules.markers(game)
        if m.kind == "leader" and game.owners[m.territory] == colour
    )
    await club.arrange({post: 30}, dict.fromkeys(game.board.neighbours[post], 30))
    route = f"{post} {game.board.neighbours[post][0]}"
    assert "+1 attack (leader)" in (await club.slash(first, "odds", route)).content
    assert "+1 attack" not in (await club.slash(first, "odds", f"{route} without leader")).content
    dice = (await club.slash(first, "attack", route)).content
    assert re.search(r"`\d\+1 \d \d` \(leader\) against", dice)
    panel = await club.choose_more(first, await club.slash(first, "turn"), post)
    panel = await club.tap(first, await club.tap(first, panel, "Leave the leader"), "Roll 1")
    assert re.search(r": `\d` against", panel.content)


def test_each_games_rules_fit_one_message_and_mark_their_rulings():
    for preset in presets().values():
        assert len(rules_page(preset)) < 1950
        assert rules_page(preset).count("†") > 2


async def test_a_close_view_names_a_horde_and_gives_it_no_number_of_armies(club):
    first, _ = await with_zombies(club, {"Venezuela": 0}, ["Venezuela"], to_place=3)
    panel = await club.slash(first, "turn")
    (close,), (whole,) = panel.attachments, (await club.slash(first, "map")).attachments

    assert "Venezuela (a Horde with 3 of its Undead Points)" in close.description
    assert "Zombies: lands 1, 1 Horde." in whole.description


async def test_strongholds_sites_and_ports_are_named_in_middle_earth(club):
    await club.start(3, "middle-earth")
    await club.slash(club.ada, "board")
    board = "\n".join(m.content for m in (club.last.response, *club.last.followups))
    close_up = (await club.slash(club.ada, "zoom", "Mithlond")).content

    assert re.search(r"Rhudaur \d+ \(a stronghold at Rivendell", board)
    assert re.search(r"Mithlond \d+ \(a site of power at Grey Havens(,| and) a port", close_up)


@pytest.mark.parametrize("game", ["classic", "zombies", "middle-earth"])
async def test_only_middle_earth_has_strongholds_sites_and_a_path_on_its_map(club, game):
    await club.start(3, game, "" if game == "middle-earth" else "map=middle-earth")
    picture = await picture_of(await club.slash(club.ada, "map"))
    close_up = (await club.slash(club.ada, "zoom", "Rhudaur")).content
    # The Fellowship's pink, in the key.
    has_key = MAGENTA in colours_in(picture.convert("RGB").crop((0, 760, 240, 1160)))

    assert has_key == ("stronghold" in close_up) == (game == "middle-earth")
