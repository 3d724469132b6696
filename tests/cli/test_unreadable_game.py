import sqlite3
from contextlib import closing

from tests.cli.games import CHANNEL, GUILD, export_of, play_into, saved


def sql(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_an_unreadable_game_is_named_as_such_restored_as_it_is_and_deleted(riskbot, database):
    play_into(database, stage="set-up")
    sql(database, "UPDATE games SET snapshot = x'7bff'")
    riskbot.ok("backup", "copy")

    assert "set aside" in riskbot.refusal("export", CHANNEL)
    assert "set aside" in riskbot.refusal("import", CHANNEL, saved(export_of(stage="lobby")))
    riskbot.ok("restore", "copy")
    assert sql(database, "SELECT snapshot, is_open FROM games") == [(b"{\xff", 1)]
    riskbot.ok("forget-server", GUILD, "--yes")
    assert sql(database, "SELECT * FROM games") == []
