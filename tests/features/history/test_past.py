"""Any game can be stepped through, and its log narrowed."""

import pytest

from tests.offline import enabled, labels, menus, picture_of


async def test_a_game_is_stepped_through_by_buttons_and_by_round(club):
    await club.start(3)
    await club.fast_forward(lambda game: game.round == 4)
    first, second, third = await club.in_turn_order()
    turn = await club.tap(club.fay, await club.slash(club.fay, "log"), "Turn by turn")
    assert turn.ephemeral
    assert "round 3 (10 of 10)" in turn.content
    turn, pictures = await club.choose(club.fay, turn, "Round 2"), set()
    for member in (first, second, third):
        assert "round 2" in turn.content
        assert f"**{member.name}**" in turn.content.splitlines()[1].split(",")[0]
        pictures.add((await picture_of(turn)).tobytes())
        turn = await club.tap(club.fay, turn, "Next")
    assert len(pictures) == 3
    turn = await club.tap(club.fay, turn, "Back")
    assert "round 2 (7 of 10)" in turn.content
    turn = await club.tap(club.fay, turn, "First")
    assert "Turn order" in turn.content
    assert labels(turn) == ["First", "Back", "Next", "Latest", "Dice"]
    assert enabled(turn) == ["Next", "Latest", "Dice"]
    assert "round 2 (5 of 10)" in (await club.slash(club.fay, "log", round=2)).content
    assert "to 3." in (await club.slash(club.fay, "log", round=9)).content


async def test_the_log_is_narrowed_to_a_player_or_a_territory(club):
    await club.start(3)
    first, second, third = await club.arrange({"Alaska": 30}, {"Kamchatka": 1, "Peru": 1})
    await club.slash(first, "attack", "Alaska Kamchatka Japan Mongolia blitz")
    whole = (await club.slash(third, "log")).content.splitlines()
    colour = (await club.table()).colour_of(second.id)
    for typed in (second.name, f" {second.name.upper()} ", f"<@{second.id}>", colour):
        lines = (await club.slash(third, "log", player=typed)).content.splitlines()
        assert lines[-1] == whole[-3]
        assert all(f"**{second.name}**" in line for line in lines)
    for typed in ("Japan", "japan", "jap"):
        lines = (await club.slash(third, "log", territory=typed)).content.splitlines()
        assert lines[-2:] == whole[-2:]
        assert all("Japan" in line for line in lines)
    refusal = (await club.slash(third, "log", player="nobody")).content
    assert "no player called" in refusal
    assert f"**{second.name}**" in refusal


async def test_the_log_knows_a_player_by_one_word_of_their_name(club):
    await club.start(3)
    async with club.change() as change:
        change.table.seats[1].name, change.table.seats[2].name = "Strong Cobra", "Strong Heron"
    await club.fast_forward(lambda game: game.round == 2)
    lines = (await club.slash(club.ada, "log", player="cobra")).content.splitlines()
    assert lines and all("Strong Cobra" in line for line in lines)
    assert "Which one" in (await club.slash(club.ada, "log", player="strong")).content


async def test_a_narrowed_log_stays_narrowed_on_older_pages(club):
    await club.start(2)
    await club.fast_forward(lambda game: game.round == 6 or game.outcome)
    page = await club.slash(club.bob, "log", player="ada")
    older = await club.tap(club.bob, page, "Older")
    assert all("**ada**" in line for line in older.content.splitlines())


@pytest.mark.parametrize("game", ["classic", "drunken"])
async def test_a_finished_game_stays_in_reach_under_a_lobby_and_a_new_game(club, game):
    await club.start(2, game, "rounds=1")
    await club.fast_forward(lambda game: game.outcome)
    (last,) = [message for message in club.public() if "Rematch" in labels(message)]
    await club.tap(club.ada, last, "Rematch")
    assert "🏆" in (await club.slash(club.bob, "log")).content
    for command in ("map", "replay"):
        assert (await club.slash(club.bob, command)).attachments
    await club.slash(club.bob, "risk join")
    await club.slash(club.ada, "risk start")
    turn = await club.slash(club.bob, "log", round=0)
    title = menus(turn)[-1]["options"][0]["label"]
    assert "🏆" in (await club.choose(club.bob, turn, title)).content
