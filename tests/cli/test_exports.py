"""`export`, and `import` of what it wrote."""

import json
from pathlib import Path

import pytest

from bot.archive.consistency import check_position, try_position
from bot.tables.table import Table
from tests.cli.games import CHANNEL, GAMES, STAGES, export_of, play_into, put, saved
from tests.engine.random_play import random_game

SUMMARY = ("format", "game", "status", "round", "players", "winners", "turn", "territories")


def assert_same_game(again, export):
    assert [again[key] for key in SUMMARY] == [export[key] for key in SUMMARY]
    assert again["log"][: len(export["log"])] == export["log"]
    assert again["table"]["game"] == export["table"]["game"]
    assert (again["checkpoints"], again["map"]) == (export["checkpoints"], export["map"])


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_comes_back_as_it_went_out(riskbot, game, stage):
    export = export_of(game, stage)
    assert export["status"] == (stage if stage in ("lobby", "finished") else "playing")

    riskbot.ok("import", 80, saved(export))

    assert_same_game(riskbot.json("export", 80), export)


@pytest.mark.parametrize("stage", ["lobby", "middle"])
def test_a_servers_own_map_travels_with_its_game(riskbot, stage):
    export = export_of("classic", stage, "map=ring")

    riskbot.ok("import", 80, saved(export))
    riskbot.ok("import", 81, saved(again := riskbot.json("export", 80)))

    assert "Höhe A" in again["territories"]
    assert_same_game(again, export)


def test_an_export_has_the_keys_that_peoples_scripts_rely_on(riskbot, database):
    play_into(database)

    export = riskbot.json("export", CHANNEL)

    assert [export[key] for key in SUMMARY[:4]] == [1, "classic", "playing", 2]
    assert sorted(export["players"]) == ["101", "102", "103"]
    assert export["winners"] == []
    assert (export["turn"]["player"], export["turn"]["phase"]) == (
        export["players"][0],
        "reinforce",
    )
    assert export["turn"]["to_place"] >= 3
    assert len(export["territories"]) == 42
    assert export["territories"]["Alaska"]["owner"] in export["players"]


def test_an_imported_game_gets_new_dice_and_says_so(riskbot):
    export = export_of()

    riskbot.ok("import", 80, saved(export))

    again = riskbot.json("export", 80)
    assert len(again["table"]["seeds"]) == len(export["table"]["seeds"]) + 1
    assert "fingerprint" in again["log"][-1]["entry"]["note"]


def test_a_channel_that_has_a_game_takes_no_import(riskbot, database):
    before = json.loads(play_into(database, stage="lobby"))

    assert "already has a game" in riskbot.refusal("import", CHANNEL, saved(export_of()))
    assert riskbot.json("export", CHANNEL) == before


def test_there_is_nothing_to_export_without_a_database_or_a_game(riskbot, database):
    assert "no database" in riskbot.refusal("export", CHANNEL)
    assert not database.exists()
    play_into(database, stage="lobby")
    assert "Channel 5 has no game" in riskbot.refusal("export", 5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_may_be_saved_by_windows_and_sorted_by_an_editor(riskbot, encoding):
    export = export_of()
    text = json.dumps(export, indent=2, sort_keys=True)
    Path("game.json").write_text(text, encoding, newline="\r\n")

    riskbot.ok("import", 80, "game.json")

    again = riskbot.json("export", 80)
    assert_same_game(again, export)
    # Their order gives the territories their numbers.
    assert list(again["territories"]) == list(export["territories"])


def test_a_player_can_be_changed_in_the_list_of_players_alone(riskbot):
    export = export_of()
    held = [name for name, land in export["territories"].items() if land["owner"] == "101"]
    export["players"][export["players"].index("101")] = "999"

    riskbot.ok("import", 80, saved(export))

    again = riskbot.json("export", 80)
    assert [name for name, land in again["territories"].items() if land["owner"] == "999"] == held
    assert again["table"]["host"] == 999
    assert again["log"][-2]["entry"]["note"] == {"type": "Imported", "edited": True}


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("format",), 2, "newer riskbot"),
        (("game",), "zombies", "`game` does not match"),
        (("round",), "3", "$.round"),
        (("turn", "to_place"), 500, "`turn` does not match"),
        (("players",), ["101"], "3 players"),
        (("players",), ["101", "101", "102"], "twice"),
        (("players", 1), "٣٣", "not a Discord user id"),
        (("players", 1), "9" * 5000, "not a Discord user id"),
        (("territories", "Atlantis"), {"owner": None, "armies": 0}, "'Atlantis' is not on this"),
        (("territories", "Peru", "armies"), 0, "territories.Peru"),
        (("territories", "Peru", "armies"), 10**30, "Peru cannot hold"),
        (("territories", "Peru", "owner"), "zombies", "owner of Peru"),
        (("table", "game_name"), "chess", "no such game"),
        (("table", "head"), 10**18, "`log` has to hold"),
        (("table", "host"), 2**64, "Discord ids"),
        (("table", "map_key"), "atlantis", "`map`"),
        (("table", "options", "clock"), "soon", "table.options"),
        (("table", "seats", 0, "colour"), "pink", "table.seats"),
        (("table", "seeds"), [], "table.seeds"),
        (("table", "game", "round"), 9, "table.game.round"),
        (("table", "game", "ruleset", "options"), [], "$.ruleset.options"),
        (("table", "game", "ruleset", "board", "territories", "Peru", "neighbours"), [], "board"),
        (("log", 0, "entry", "note"), "{by.__class__}", "log[0].entry"),
        (("log", 0, "entry", "note"), {"type": "Gossip"}, "log[0].entry"),
        (("log", 0, "entry", "note"), {"type": "CheckpointSaved"}, "`name`"),
        (("log", 0, "entry", "note"), {"type": "CheckpointSaved", "name": "` <@1>"}, "note.name"),
        (("log", 0, "entry", "note"), {"type": "CheckpointSaved", "name": "{by}"}, "note.name"),
        (("log", 4, "entry", "follows"), 9, "log[4].entry"),
        (("log", 4, "position"), None, "log[4]"),
        (("log", 4, "position", "agenda"), [], "log[4].position"),
        (("log", 4, "position", "agenda", -2, "player"), "pink", "log[4].position"),
        (("log", 4, "position", "armies", "Peru"), 0, "log[4].position"),
        (("log", 4, "position", "agenda", -1, "type"), "MakeDeck", "no next round"),
        (("checkpoints", "first blood"), 1, "checkpoints"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_broken_export_is_told_where_and_nothing_is_created(
    riskbot, database, path, value, cause
):
    export = export_of()
    put(export, path, value)

    assert cause in riskbot.refusal("import", 80, saved(export))
    assert not database.exists()


@pytest.mark.parametrize("command", [("import", 80), ("verify",)])
@pytest.mark.parametrize(
    "data", [b"", b"[]", b'{"format": 1', b"\x89PNG\xff", b'{"a":' * 100_000], ids=len
)
def test_a_file_that_is_no_export_is_refused(riskbot, command, data):
    Path("game.json").write_bytes(data)

    assert "not as riskbot exports it" in riskbot.refusal(*command, "game.json")


def test_a_slip_of_the_editor_is_given_its_line(riskbot):
    Path("game.json").write_text('{\n  "format": 1,\n}')

    assert "line 3" in riskbot.refusal("import", 80, "game.json")


@pytest.mark.parametrize("game", GAMES)
def test_no_position_that_random_play_reaches_is_taken_for_a_broken_one(game):
    moves = list(random_game(game, 3, {}, seed=1, moves=200, interruptions=0.01))
    table = Table(guild=1, channel=1, host=1, game_name=game, options={}, map_key="")

    for move in moves:
        table.game = move.game
        check_position(move.game, table, "position")
        try_position(move.game, "position")
    assert len(moves) > 50
