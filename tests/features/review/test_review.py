"""The review of a game that is over: the finale, My game, the ending's DM and the record."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from bot.ai import chances as judging
from bot.ai.selfplay import play_game
from bot.engine import Attack, Resign, view
from bot.engine.core.codec import encode_position
from bot.engine.events import GameOver, GoBegan
from bot.features.history.past import TurnEnd
from bot.features.review import reviews
from bot.features.review.honours import Stand, Sweep, honours_in
from bot.features.review.my_game import my_game
from bot.features.review.story import story_of
from bot.features.review.turns import PastTurn, StoredGame
from bot.tables import Entry
from bot.tables.history import row_of
from tests.engine.positions import BLUE, RED, board_named, loses, played, position, started
from tests.offline import labels


def stored(options, levels=("strong", "simple")):
    moves = list(play_game("classic", board_named("africa"), options, levels, "review"))
    log = [
        Entry(n, n - 1, 0, "move", m.game.round, events=m.events) for n, m in enumerate(moves, 1)
    ]
    ends = [e for e in log if any(isinstance(each, GoBegan | GameOver) for each in e.events)]
    return StoredGame(
        moves[0].game.ruleset,
        [row_of(entry).record for entry in log],
        [TurnEnd(entry.number, entry.round) for entry in ends],
        {entry.number: encode_position(moves[entry.number - 1].game) for entry in ends},
    )


def test_the_chances_add_up_end_with_the_winner_and_turn_where_they_rose_most():
    game = stored({}, ("strong", "simple", "simple"))
    story, end = story_of(game), game.turns()[-1].after
    (winner,) = end.outcome.winners

    for point in range(len(story.rounds)):
        assert sum(
            sum(line[point : point + 1]) for line in story.chances.values()
        ) == pytest.approx(1, abs=0.001)
    assert {player: line[-1] for player, line in story.chances.items()} == {
        player: player == winner for player in end.players
    }
    line, turn = story.chances[winner], story.turning_point
    rises = [after - before for before, after in pairwise(line)]
    assert turn.turn == rises.index(max(rises)) + 1
    assert [player for player, _ in story.eliminations].count(winner) >= 1


def test_what_moved_a_players_chance_adds_up_to_how_the_game_ended():
    game = stored({})
    for player in RED, BLUE:
        mine = my_game(game, player, since=0)
        has_won = player in game.turns()[-1].after.outcome.winners
        assert mine.start + mine.dice + mine.choices + mine.others == pytest.approx(int(has_won))
    assert mine.advice.gain > mine.advice.turn.gain

    late = game.turns()[-3].began_in
    assert my_game(game, BLUE, since=late).turns < mine.turns


def test_a_kind_of_game_that_was_not_found_true_shows_no_chances(monkeypatch):
    monkeypatch.setattr(judging, "_sharpness_by_kind", lambda: {"classic": 1})
    game = stored({"luck": "low"})

    assert not story_of(game).chances and not my_game(game, RED, since=0).is_judged


def test_a_view_is_judged_without_what_the_fog_hides(monkeypatch):
    monkeypatch.setattr(judging, "_sharpness_by_kind", lambda: {"classic": 1, "fog": 1})
    game = position(red={"Alaska": 9}, blue={"Kamchatka": 3, "Peru": 1}, options={"fog": "on"})
    other = replace(game, armies=game.armies | {"Peru": 90})

    assert judging.chances(game) != judging.chances(other)
    assert judging.chances(view(game, RED)) == judging.chances(view(other, RED))


def honours_after(game, *actions, rolls):
    result = played(game, *actions, rolls=rolls)
    entry = Entry(2, 1, 0, "move", events=tuple(result.events))
    return honours_in([PastTurn(1, 1, game, result.game, [entry])], [])


def test_a_stand_is_honoured_only_if_it_was_unlikely():
    def after_losing(attackers):
        game = position(red={"Alaska": attackers}, blue={"Kamchatka": 1})
        rolls = [t for left in range(attackers - 1, 0, -1) for t in loses(min(left, 3), 1)]
        return honours_after(game, Attack(RED, "Alaska", "Kamchatka", blitz=True), rolls=rolls)

    (stand,) = after_losing(5)
    assert stand == Stand(BLUE, 1, 1, "Kamchatka", 5, 1, pytest.approx(0.028, abs=0.001))
    assert not after_losing(3)


def test_a_game_in_which_nothing_happened_has_no_honours():
    game = started(players=2)

    assert not honours_after(game, Resign(RED), rolls=[])
    assert any(isinstance(each, Sweep) for each in story_of(stored({})).honours)


async def play_out(club):
    """The first player, far behind for two rounds, is handed an army and takes the last land."""
    await club.start(2, rules="neutral=off map=africa")
    for _ in range(4):
        await club.pass_turn()
    first, second = await club.in_turn_order()
    async with club.change() as change:
        game = change.table.game
        origin = game.board.names[0]
        target = game.board.neighbours[origin][0]
        owners = dict.fromkeys(game.owners, game.players[0]) | {target: game.players[1]}
        change.log("start", replace(game, owners=owners, armies=game.armies | {origin: 60}))
    await club.slash(first, "place", origin)
    await club.slash(first, "attack", f"{origin} to {target} blitz")
    return first, second


async def test_the_ending_tells_each_reader_their_own_and_the_review_is_made_once(
    club, monkeypatch
):
    first, second = await play_out(club)

    finale = club.said("The whole war")[-1]
    assert "The turning point:** in round 3" in finale.content
    assert "chance of winning" in finale.attachments[-1].description
    assert "round 3 (6 of 6)" in (await club.tap(club.eve, finale, "Turning point")).content
    assert "no seat" in (await club.tap(club.eve, finale, "My game")).content

    won, lost = club.dms(first)[-1], club.dms(second)[-1]
    assert "You have won.** Your rating is now **1032** (+32)" in won.content
    assert "place **2** of 2. Your rating is now **968** (-32)" in lost.content
    assert labels(lost)[:2] == ["My game", "Rematch"]

    mine = await club.tap(second, finale, "My game")
    assert mine.ephemeral and "estimates" in mine.content and "The most to gain" in mine.content
    assert mine.attachments and "`1` Place" in mine.content
    monkeypatch.setattr(reviews, "my_game", None)
    await club.restart()
    assert (await second.user.click(lost, label="My game")).response.content == mine.content

    stats = await club.slash(first, "risk stats", rival=second, post=True)
    assert not stats.ephemeral and "Rivals put out: 1." in stats.content
    assert f"Against **{second.name}**: ahead in 1 game, behind in 0." in stats.content
    await club.confirm(first, "risk forget")
    assert "put out" not in (await club.slash(first, "risk stats")).content


async def test_a_game_that_was_reset_has_no_review(club):
    await club.start(2)
    await club.confirm(club.ada, "riskmod reset")

    assert "My game" not in labels(club.dms(club.bob)[-1])
    assert not await club.bot.database.reads.rows("SELECT * FROM reviews")


async def test_a_resignation_is_no_turning_point_and_nobodys_best_turn(club):
    await club.start(2)
    for _ in range(2):
        await club.pass_turn()
    first, second = await club.in_turn_order()
    await club.confirm(second, "resign")

    finale = club.said("The whole war")[-1]
    assert "100%" not in finale.content
    assert "round 2" not in (await club.tap(first, finale, "My game")).content


def test_the_last_turn_of_a_game_still_counts_while_it_is_to_be_played():
    names = board_named("classic").names
    red, blue = dict.fromkeys(names[:23], 1), dict.fromkeys(names[23:], 9)
    game = position(red=red, blue=blue, starting=BLUE, round=3, options={"rounds": "3"})

    assert judging.chances(game)[BLUE] > 0.7


@pytest.mark.parametrize(
    ("players", "rules"), [(4, "teams=2 fog=on rounds=2"), (3, "turns=together rounds=2")]
)
async def test_teams_in_fog_and_rounds_played_together_are_reviewed(club, players, rules):
    await club.start(players, rules=f"{rules} map=africa")
    await club.fast_forward(lambda game: game.outcome)

    mine = await club.tap(club.bob, club.said("The whole war")[-1], "My game")

    assert "You began with a chance of" in mine.content


async def test_a_substitute_is_reviewed_after_a_rollback_a_restore_and_a_kick(club):
    await club.start(3, rules="rounds=3 map=africa")
    await club.fast_forward(lambda game: game.round == 2)
    await club.confirm(club.ada, "riskmod rollback", moves=1)
    await club.confirm(club.ada, "riskmod reset")
    await club.slash(club.ada, "riskmod restore")
    await club.confirm(club.ada, "riskmod replace", player=club.bob, substitute=club.eve)
    await club.confirm(club.ada, "riskmod kick", player=club.cy)
    await club.fast_forward(lambda game: game.outcome)
    finale = club.said("The whole war")[-1]

    assert "You began with a chance of" in (await club.tap(club.eve, finale, "My game")).content
    assert "no seat" in (await club.tap(club.bob, finale, "My game")).content
