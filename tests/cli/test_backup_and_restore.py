import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db import schema
from db.lock import sole_use
from tests.cli.games import CHANNEL, export_of, play_into, saved


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def scribble(path):
    """Damage that the file's header does not show."""
    data = bytearray(path.read_bytes())
    data[-4096:] = b"\xff" * 4096
    path.write_bytes(data)


SPOILT = {
    "scribbled": (scribble, "damaged"),
    "truncated": (lambda path: os.truncate(path, 10_000), "damaged"),
    "one byte": (lambda path: path.write_text("x"), "not a database"),
    "text": (lambda path: path.write_text("my diary\n" * 500), "not a database"),
    "foreign": (lambda path: run_sql(path, "PRAGMA application_id = 0"), "another program"),
    "newer": (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer riskbot"),
}


def files_in(folder):
    """The lock's file is always empty, and is never removed."""
    return {p.name: p.read_bytes() for p in folder.iterdir() if p.suffix != ".lock"}


@pytest.mark.parametrize("how", SPOILT)
def test_every_command_refuses_a_spoilt_database_untouched(riskbot, database, login, how):
    spoil, cause = SPOILT[how]
    play_into(database, stage="lobby")
    spoil(database)
    export = saved(export_of(stage="lobby"))
    before = files_in(database.parent)

    for command in ["serve"], ["doctor"], ["backup", "b"], ["export", 1], ["import", 1, export]:
        assert cause in riskbot.refusal(*command)

    assert files_in(database.parent) == before
    assert not login.requests


@pytest.mark.parametrize("how", SPOILT)
def test_a_spoilt_backup_is_not_restored(riskbot, database, how):
    spoil, cause = SPOILT[how]
    play_into(database, stage="lobby")
    riskbot.ok("backup", "copy")
    spoil(Path("copy"))
    before = files_in(database.parent)

    assert cause in riskbot.refusal("restore", "copy")
    assert files_in(database.parent) == before


@pytest.mark.parametrize("how", ["foreign", "newer"])
def test_a_database_that_is_not_ours_is_not_restored_over(riskbot, database, how):
    play_into(database, stage="lobby")
    riskbot.ok("backup", "copy")
    SPOILT[how][0](database)
    before = files_in(database.parent)

    assert "move it away" in riskbot.refusal("restore", "copy")
    assert files_in(database.parent) == before


@pytest.mark.parametrize("mishap", [scribble, SPOILT["text"][0], Path.touch, Path.unlink])
def test_a_restore_keeps_whatever_it_replaces(riskbot, database, mishap):
    export = json.loads(play_into(database, stage="set-up"))
    riskbot.ok("backup", "copy")
    mishap(database)
    replaced = [database.read_bytes()] if database.exists() else []
    backup = Path("copy").read_bytes()

    riskbot.ok("restore", "copy")

    assert riskbot.json("export", CHANNEL)["territories"] == export["territories"]
    assert [file.read_bytes() for file in database.parent.glob("*-replaced-*")] == replaced
    assert Path("copy").read_bytes() == backup


def test_an_empty_file_or_the_live_database_is_no_backup(riskbot, database):
    play_into(database, stage="lobby")
    Path("empty").touch()

    assert "no riskbot database" in riskbot.refusal("restore", "empty")
    assert "live database" in riskbot.refusal("restore", database.name)


def test_a_backup_never_lands_on_the_live_database(riskbot, database):
    play_into(database, stage="lobby")
    Path("symbolic").symlink_to(database)
    Path("hard").hardlink_to(database)
    before = database.read_bytes()

    for target in database.name, f"{database}-wal", f"{database}.lock", "symbolic", "hard":
        assert "live database" in riskbot.refusal("backup", target)
    assert database.read_bytes() == before


def test_a_backup_needs_a_database_and_somewhere_to_go(riskbot, database):
    assert "no riskbot database" in riskbot.refusal("backup", "copy")
    play_into(database, stage="lobby")
    os.mkfifo("pipe")

    assert "No such file or directory" in riskbot.refusal("backup", "nowhere/copy")
    assert "not an ordinary file" in riskbot.refusal("backup", "pipe")


def test_no_command_migrates_a_database_under_an_older_bot(riskbot, database, monkeypatch, login):
    play_into(database, stage="lobby")
    later = [*schema.migrations(), "CREATE TABLE medals (name TEXT)"]
    monkeypatch.setattr(schema, "migrations", lambda: later)

    with sole_use(database):
        assert "older riskbot is running" in riskbot.refusal("export", CHANNEL)
        riskbot.ok("backup", "copy")
    riskbot.ok("restore", "copy")

    assert "migrated" not in riskbot.ok("doctor")
