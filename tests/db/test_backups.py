import asyncio
import os
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from db import backups, facts, schema
from db.database import Database
from db.errors import StoreError
from db.inspection import version_of


@pytest.fixture
async def database(tmp_path):
    async with Database(tmp_path / "games [1]?.sqlite3") as database:
        yield database


def column(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return [row[0] for row in connection.execute(sql)]


def add_migration(monkeypatch, script):
    later = [*schema.migrations(), script]
    monkeypatch.setattr(schema, "migrations", lambda: later)


async def test_a_backup_holds_what_is_committed_and_no_half_transaction(database, tmp_path):
    async with database.transaction() as queries:
        await facts.put(queries, "committed", "yes")
    async with database.transaction() as queries:
        await facts.put(queries, "under way", "yes")
        await asyncio.to_thread(backups.back_up, database.path, tmp_path / "copy")

    assert [file.name for file in tmp_path.glob("copy*")] == ["copy"]
    assert column(tmp_path / "copy", "SELECT name FROM facts WHERE value = 'yes'") == ["committed"]
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0


def test_a_backup_that_fails_leaves_the_earlier_one(database, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "copy").write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)

    with pytest.raises(StoreError, match="copy: No space left"):
        backups.back_up(database.path, tmp_path / "copy")

    assert [file.read_text() for file in tmp_path.glob("copy*")] == ["earlier"]


def expired_on(database, day):
    noon = datetime(2030, 1, day, 12, tzinfo=UTC)
    return backups.expired_backups(database.path, noon)


def test_a_weeks_daily_backups_are_kept(database):
    folder = backups.folder_of(database.path)
    folder.mkdir()
    (folder / "games [1]?-2029-12-31.sqlite3.abc.partial").touch()

    made = [backups.back_up_daily(database.path, date(2030, 1, day)) for day in range(1, 10)]

    assert backups.back_up_daily(database.path, date(2030, 1, 9)) is None
    assert backups.daily_backups(database.path) == made == sorted(folder.iterdir())
    assert expired_on(database, 9) == made[:2]


async def test_while_no_backup_can_be_made_the_old_ones_stay_but_only_for_four_weeks(database):
    made = [backups.back_up_daily(database.path, date(2030, 1, day)) for day in range(1, 8)]
    await database.close()
    os.truncate(database.path, 10_000)

    with pytest.raises(StoreError, match="damaged"):
        backups.back_up_daily(database.path, date(2030, 1, 28))

    assert expired_on(database, 28) == []
    assert expired_on(database, 30) == made[:2]


async def test_a_migration_is_preceded_by_a_backup(database, monkeypatch):
    await database.close()
    old = version_of(database.path)
    assert not backups.folder_of(database.path).exists()
    add_migration(monkeypatch, "CREATE TABLE medals (name TEXT)")

    await database.open()

    (kept,) = backups.folder_of(database.path).iterdir()
    assert (version_of(kept), version_of(database.path)) == (old, old + 1)
    assert await database.reads.value("SELECT count(*) FROM medals") == 0


async def test_without_that_backup_there_is_no_migration(database, monkeypatch):
    await database.close()
    old = version_of(database.path)
    backups.folder_of(database.path).write_text("in the way")
    add_migration(monkeypatch, "CREATE TABLE medals (name TEXT)")

    with pytest.raises(StoreError, match="backups"):
        await database.open()

    assert version_of(database.path) == old


async def test_a_migration_that_fails_is_not_half_applied(database, monkeypatch):
    await database.close()
    old = version_of(database.path)
    add_migration(monkeypatch, "CREATE TABLE medals (name TEXT); DROP TABLE ribbons")

    with pytest.raises(StoreError, match="ribbons"):
        await database.open()

    assert version_of(database.path) == old
    assert "medals" not in column(database.path, "SELECT name FROM sqlite_schema")
