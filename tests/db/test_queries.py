"""Rows that are read and written on the event loop."""

import asyncio

from db import posts
from db.database import Database


async def test_a_long_run_of_statements_lets_other_tasks_run(tmp_path):
    written, seen = [], set()

    async def watch():
        while True:
            seen.add(len(written))
            await asyncio.sleep(0)

    async with Database(tmp_path / "riskbot.sqlite3") as database:
        watching = asyncio.create_task(watch())
        async with database.transaction() as queries:
            for number in range(200):
                written.append(await posts.put(queries, str(number), None, None, b"{}"))
        watching.cancel()
    assert len(seen) > 10


async def test_a_read_sees_nothing_of_a_transaction_until_it_is_committed(tmp_path):
    async with Database(tmp_path / "riskbot.sqlite3") as database:
        async with database.transaction() as queries:
            await posts.put(queries, "turn", None, None, b"{}")
            assert await posts.get(queries, "turn") == b"{}"
            assert await posts.get(database.reads, "turn") is None
        assert await posts.get(database.reads, "turn") == b"{}"
