import os
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from bot.ai import LEVELS, choose, selfplay
from bot.ai.selfplay import SEATS, play_game, run
from bot.engine import UNKNOWN, Refusal, SeededDice, apply, preset_named
from bot.engine.events import Conquered, Moved
from bot.engine.variants.middle_earth.adventures.hands import AdventurePlayed
from tests.engine.positions import board_named, ring

CLASSIC = board_named("classic")
TABLES = [
    ("classic", 2, ""),
    ("classic", 2, "setup=claim placement=in-turn"),
    ("classic", 2, "setup=deal neutral=off sets=capped fortify=earned"),
    ("classic", 6, "setup=claim fortify=adjacent"),
    ("classic", 3, "sets=fixed fortify=unlimited"),
    ("classic", 4, "goal=missions fog=on"),
    ("classic", 4, "goal=capitals fortify=anywhere"),
    ("classic", 4, "teams=2 fog=on fortify=unlimited"),
    ("classic", 6, "teams=3 goal=capitals"),
    ("classic", 3, "goal=70%"),
    ("classic", 5, "rounds=3"),
    ("classic", 2, "turns=together setup=deal"),
    ("classic", 8, "turns=together teams=4 fog=on goal=60%"),
    ("classic", 3, "turns=together goal=missions fortify=unlimited"),
    ("drunken", 3, "turns=together"),
    ("zombies", 2, "setup=deal"),
    ("zombies", 4, "fortify=unlimited"),
    ("drunken", 2, ""),
    ("drunken", 3, "setup=deal"),
    ("drunken", 4, "rounds=off"),
    ("middle-earth", 2, ""),
    ("middle-earth", 3, "setup=claim"),
    ("middle-earth", 4, ""),
]


def played_out(moves):
    """The last position. Fails, rather than hangs, if a turn goes round in circles."""
    actions_in_go = Counter()
    for move in moves:
        actions_in_go[move.game.go.number] += 1
        assert actions_in_go[move.game.go.number] < 300
    return move.game


@pytest.mark.parametrize(("name", "players", "rules"), TABLES)
def test_the_expert_makes_legal_moves_in_each_game_and_mode(name, players, rules):
    """Whole games of it take too long here: `benchmarks.expert` plays those."""
    options = dict(rule.split("=") for rule in rules.split()) | {"rounds": "3"}
    levels = ["expert", *["simple"] * (players - 1)]
    board = board_named(preset_named(name).map)

    assert played_out(play_game(name, board, options, levels, "legal")).outcome


@pytest.mark.parametrize("level", ["simple", "strong"])
@pytest.mark.parametrize(("name", "players", "rules"), TABLES)
@pytest.mark.slow
def test_each_level_finishes_each_game_and_mode(name, players, rules, level):
    options = dict(rule.split("=") for rule in rules.split())
    board = board_named(preset_named(name).map)

    game = played_out(play_game(name, board, options, [level] * players, "finish"))

    assert 0 < len(game.outcome.winners) < players


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("options", [{}, {"fog": "on", "teams": "2", "fortify": "unlimited"}])
def test_each_level_finishes_where_every_border_is_one_way(level, options):
    game = played_out(play_game("classic", ring(12, one_way=True), options, [level] * 4, "ring"))

    assert game.outcome.winners


@pytest.mark.parametrize("level", ["simple", "strong"])
def test_each_level_uses_its_leaders_and_cards(level):
    moves = play_game("middle-earth", board_named("middle-earth"), {}, [level] * 3, "cards")
    events = [event for move in moves for event in move.events]

    assert {e.player for e in events if isinstance(e, AdventurePlayed)} == set(SEATS[:3])
    assert {e.player for e in events if isinstance(e, Conquered | Moved) and e.pieces} == set(
        SEATS[:3]
    )


def test_a_computer_player_is_shown_only_its_own_view(monkeypatch):
    shown = []

    def watched(seen, player, level):
        shown.append((seen, player))
        return choose(seen, player, level)

    monkeypatch.setattr(selfplay, "choose", watched)
    played_out(play_game("classic", CLASSIC, {"fog": "on", "rounds": "3"}, LEVELS * 2, "view"))

    others = {card for seen, me in shown for p in seen.players if p != me for card in seen.hands[p]}
    assert others == {UNKNOWN}
    assert any(UNKNOWN in seen.owners.values() for seen, _ in shown)


def test_each_move_follows_from_the_last_with_the_dice_of_its_number():
    opening, *moves = play_game("drunken", board_named("pub-crawl"), {}, LEVELS, "replay")

    assert opening.action is None
    game = opening.game
    for number, move in enumerate(moves, start=1):
        game, events = apply(game, move.action, SeededDice("replay", number))
        assert (game, tuple(events)) == (move.game, move.events)


def test_the_same_seed_gives_the_same_game_whatever_the_hash_seed():
    script = """
from bot.ai.selfplay import play_game
from maps.catalogue import built_in
for name in "classic", "middle-earth":
    for move in play_game(name, built_in(name).board, {}, ["strong", "simple", "expert"], "same"):
        print(move.action)
        if move.game.round > 4:
            break
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in ("1", "2")
    )

    assert b"Attack" in first
    assert first == second


def test_the_strong_player_beats_three_simple_ones():
    summary = run("classic", CLASSIC, {}, 4, 12, "duel", ["strong", *["simple"] * 3])

    assert summary.wins_by_level["strong"] >= 8


def test_the_levels_move_one_place_down_the_turn_order_with_each_game(monkeypatch):
    places = []

    def watched(seen, player, level):
        if level == "strong" and places[-1:] != [seen.players.index(player)]:
            places.append(seen.players.index(player))
        return choose(seen, player, "simple")

    monkeypatch.setattr(selfplay, "choose", watched)
    run("classic", CLASSIC, {"rounds": "1"}, 3, 5, "rotate", ["strong", "simple", "simple"])

    assert places == [0, 1, 2, 0, 1]


def test_a_summary_counts_wins_by_place_in_the_turn_order():
    ended = []

    summary = run("drunken", board_named("pub-crawl"), {}, 3, 6, "sum", on_game=ended.append)

    places = Counter(game.players.index(game.outcome.winners[0]) for game in ended)
    assert (summary.games, summary.finished) == (6, 6)
    assert summary.wins == tuple(places[place] for place in range(3))
    assert summary.rounds == tuple(game.round for game in ended)


def test_a_game_that_outlasts_the_limit_is_left_unfinished(monkeypatch):
    monkeypatch.setattr(selfplay, "MOST_ROUNDS", 1)

    summary = run("classic", CLASSIC, {}, 4, 2, "short")

    assert (summary.finished, summary.wins) == (0, (0, 0, 0, 0))


@pytest.mark.parametrize(
    ("players", "levels", "cause"),
    [
        (9, None, "for 2 to 8 players, not 9"),
        (10**30, None, "for 2 to 8 players"),
        (3, LEVELS[:2], "take 3 levels, not 2"),
        (2, ["genius"] * 2, "`strong` or `expert`"),
    ],
)
def test_a_table_that_cannot_be_seated_is_refused(players, levels, cause):
    with pytest.raises(Refusal, match=cause):
        run("classic", CLASSIC, {}, players, 1, "seed", levels)


@pytest.mark.parametrize("seed", ["fog 5", "fog 55"])
def test_a_plan_may_lift_the_last_of_the_fog_from_a_rival_that_it_has_wiped_out(seed):
    options = {"fog": "on", "turns": "together"}
    moves = play_game("classic", board_named("africa"), options, ["strong"] * 3, seed)

    assert played_out(moves).outcome


@pytest.mark.parametrize("seed", ["4", "8"])
def test_two_experts_do_not_hold_each_other_off_for_ever(seed):
    options = {"rounds": "off", "turns": "together"}
    moves = play_game("drunken", board_named("pub-crawl"), options, ["expert"] * 2, seed)

    assert played_out(islice(moves, 200)).outcome
