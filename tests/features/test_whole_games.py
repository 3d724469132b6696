from io import BytesIO

import pytest
from PIL import Image

from bot.engine import TimeOut
from bot.engine.events import TurnStarted
from bot.engine.variants.middle_earth.fellowship import FellowshipMoved
from scripts.mixing.pseudo_language import pseudo_language
from tests.offline import NAMES, labels, picture_of


@pytest.fixture(autouse=True)
def no_text_bypasses_the_catalogues():
    with pseudo_language(NAMES) as bypassed:
        yield
    assert bypassed == {}


async def play_out(club, restart_after=3, level="simple"):
    for number in range(1000):
        if (await club.game()).outcome:
            assert number > restart_after
            return (await club.game()).outcome
        if number == restart_after:
            await club.restart()
        await club.play_a_move(level)
    pytest.fail("the game did not end")


async def test_three_friends_play_classic_risk_from_the_lobby_to_victory(club):
    await club.start(3, rules="map=africa")
    pictures, moves = set(), 0
    while not (await club.game()).outcome:
        reply = await club.play_a_move()
        newest = next(message for message in club.channel.history()[-4:] if message.attachments)
        picture = await picture_of(reply if reply.attachments else newest)
        assert max(picture.size) == 1600
        pictures.add(hash(picture.tobytes()))
        if (moves := moves + 1) == 30:
            before = await club.game()
            await club.restart()
            assert await club.game() == before
    assert moves > 30
    assert len(pictures) > 0.95 * moves

    table = await club.table()
    (winner,) = table.game.outcome.winners
    assert set(table.game.owners.values()) == {winner}
    assert club.said(f"**{table.seat(winner).name}** wins")
    entries = await club.bot.tables.history(table).standing()
    turns = [e.player for entry in entries for e in entry.events if isinstance(e, TurnStarted)]
    for seat in table.seats:
        dms = club.dms(await club.member_of(seat.colour))
        calls = [dm for dm in dms if "It's your turn" in dm.content]
        assert len(calls) == turns.count(seat.colour)
        assert all(table.link in dm.content and dm.attachments for dm in calls)
        assert "wins" in dms[-1].content
    assert sum("You are out" in dm.content for m in club.members[:3] for dm in club.dms(m)) == 1

    opening, *each_turn, finale = club.pictures_of_play()
    assert "Turn order" in opening.content
    assert len(each_turn) == len(turns)
    last_map = each_turn[-1]
    assert labels(last_map) == ["Rematch", "Find me a game"]
    assert table.seeds[0].secret in last_map.content
    replay, chart = finale.attachments
    assert Image.open(BytesIO(await replay.read())).n_frames > 5
    assert chart.filename == "chart.png"


@pytest.mark.parametrize("game", ["zombies", "drunken"])
@pytest.mark.slow
async def test_the_other_games_are_played_to_their_end(club, game):
    await club.start(3, game)
    await club.fast_forward_to_the_last_moves(15)
    outcome = await play_out(club, restart_after=1)
    assert len(outcome.winners) == 1
    assert club.said("🏆")


async def test_middle_earth_ends_at_mount_doom(club):
    await club.start(4, "middle-earth")
    async with club.change() as change:
        while fellowship_in(game := change.table.game) != "Mount Doom":
            change.act(TimeOut(game.waiting_for[0], counts=False))
    await play_out(club, restart_after=1)
    table = await club.table()
    last = (await club.bot.tables.history(table).standing())[-1]
    assert FellowshipMoved in map(type, last.events)
    assert len(table.game.living) > 1
    assert club.said("🏆")


def fellowship_in(game):
    return next(m.territory for m in game.rules.markers(game) if m.kind == "fellowship")


async def test_middle_earth_ends_by_conquest(club):
    await club.start(2, "middle-earth")
    game = await club.game()
    first, last = game.players
    held = dict.fromkeys(game.owners.keys() - {"Buckland", "Old Forest"}, 1) | {"The Shire": 40}
    await club.arrange(held, to_place=3)
    assert (await play_out(club, restart_after=1)).winners == (first,)
    assert (await club.game()).out == (last,)


@pytest.mark.parametrize(
    ("players", "rules", "reason"),
    [
        (3, "goal=missions", "secret mission"),
        (3, "goal=capitals fog=on", "every capital"),
        (4, "teams=2v2 goal=70%", "70% of the board"),
        (3, "rounds=2", "after round 2"),
    ],
)
async def test_each_mode_is_played_to_its_end(club, players, rules, reason):
    await club.start(players, rules=rules)
    await club.play_a_move()
    await club.fast_forward_to_the_last_moves(6)
    outcome = await play_out(club, restart_after=1)
    assert reason in str(outcome.reason)
    assert len(outcome.winners) == (2 if "teams" in rules else 1)


async def test_the_round_limit_ends_a_game_in_which_nobody_attacks(club):
    await club.start(3, rules="rounds=2")
    assert "Round 2 is the last" in (await club.slash(club.bob, "status")).content
    for _ in range(6):
        await club.pass_turn()
    assert "most territories" in str((await club.game()).outcome.reason)


async def test_the_round_under_way_at_the_end_date_is_the_last(club):
    await club.start(2, rules="ends=tomorrow 20:00 clock=7d")
    await club.wait(hours=43)
    assert not club.said("Round 1 is the last")
    await club.wait(hours=2)
    assert club.said("Round 1 is the last")
    await club.pass_turn()
    await club.pass_turn()
    assert (await club.game()).outcome.winners


async def test_a_draw_needs_everyone(club):
    await club.start(3)
    await club.slash(club.ada, "draw")
    await club.slash(club.bob, "draw")
    assert not (await club.game()).outcome
    assert "draw between" in (await club.slash(club.cy, "draw")).content


async def test_one_person_plays_against_computers_whose_turns_are_one_message_each(club):
    await club.slash(club.ada, "risk new")
    await club.slash(club.ada, "risk computer", level="simple")
    await club.slash(club.ada, "risk computer", level="strong")
    await club.slash(club.ada, "risk start")
    assert await club.on_turn() is club.ada
    before = len(club.public())
    await club.pass_turn()
    assert await club.on_turn() is club.ada
    assert len(club.public()) - before == 3

    await club.confirm(club.ada, "resign")
    assert (await club.game()).outcome.winners
    assert "Nobody has a rating" in (await club.slash(club.ada, "risk leaderboard")).content
