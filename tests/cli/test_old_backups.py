"""What is deleted from the database does not live on in the copies that riskbot makes."""

import os
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.cli.games import play_into

DAY = 24 * 3600


def left_behind(name, days_ago):
    """A file from so many days ago. Its name may have that time in it, as strftime writes it."""
    then = datetime.now(UTC) - timedelta(days=days_ago)
    path = Path(then.strftime(name))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("forgotten")
    for each in path, path.parent:
        os.utime(each, (then.timestamp(), then.timestamp()))
    return path


@pytest.mark.parametrize(
    "name",
    [
        "backups/riskbot-%Y-%m-%d.sqlite3",
        "backups/riskbot-schema-%j.sqlite3",
        "backups/riskbot-schema-%j.sqlite3.k2_x9qpa.partial",
        "riskbot-replaced-%Y%m%d-%H%M%S-%f.sqlite3",
        "riskbot-replaced-%Y%m%d-%H%M%S-%f.sqlite3-wal",
        "tmp%j.restoring/riskbot.sqlite3",
    ],
)
def test_a_start_deletes_a_copy_of_four_weeks_ago_even_if_the_login_fails(riskbot, login, name):
    old, young = left_behind(name, 28), left_behind(name, 26)

    riskbot.run("serve")

    assert (old.exists(), young.exists()) == (False, True)


def test_other_files_stay_however_old(riskbot, login):
    others = [
        left_behind(name, 400)
        for name in (
            "backups/mine.sqlite3",
            "backups/riskbot-%Y-%m-%d.sqlite3.keep",
            "backups/riskbot-2020-13-45.sqlite3",
            "backups/riskbot-test-%Y-%m-%d.sqlite3",
            "riskbot-replaced-by-hand.sqlite3",
            "tmp1.restoring/another.sqlite3",
        )
    ]

    riskbot.refusal("serve")

    assert all(path.exists() for path in others)


def test_a_replaced_databases_weeks_count_from_the_restore(riskbot, database, login):
    play_into(database, stage="lobby")
    riskbot.ok("backup", "copy")
    os.utime(database, (0, time.time() - 60 * DAY))

    assert "kept for four weeks" in riskbot.ok("restore", "copy")
    riskbot.refusal("serve")

    assert any(database.parent.glob("*-replaced-*"))


def test_a_bot_that_finds_its_database_damaged_deletes_no_backup(riskbot, database, login):
    play_into(database, stage="lobby")
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    last = left_behind("backups/riskbot-%Y-%m-%d.sqlite3", 60)

    assert "damaged" in riskbot.refusal("serve")
    assert last.exists()


def test_a_copy_that_cannot_be_deleted_is_logged_and_saves_no_other(riskbot, login, caplog):
    left_behind("backups/riskbot-schema-1.sqlite3/in the way", 30)
    other = left_behind("backups/riskbot-schema-2.sqlite3", 30)

    riskbot.run("serve")

    assert "Could not delete an old backup" in caplog.text
    assert not other.exists()
