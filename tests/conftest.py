import gc
import logging
import random

import pytest

from tests.offline import open_club


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    begun = set()
    for item in items:
        if item.get_closest_marker("slow_after_first_case"):
            if item.function in begun:
                item.add_marker("slow")
            begun.add(item.function)


def pytest_collection_finish():
    """Keep the garbage collector from going over all that has been imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
async def club(tmp_path, caplog, monkeypatch):
    """A server on the offline Discord. Any error that the bot logs fails the test."""
    seeds = random.Random(0)
    monkeypatch.setattr("secrets.token_hex", lambda size: seeds.randbytes(size).hex())
    # No test cuts the power, so none need wait for the disk.
    monkeypatch.setattr("db.database._SYNCHRONOUS", "OFF")
    async with open_club(tmp_path / "riskbot.sqlite3") as club:
        club.expected_errors = 0
        yield club
    errors = [line for line in caplog.get_records("call") if line.levelno >= logging.ERROR]
    assert len(errors) == club.expected_errors, [line.getMessage() for line in errors]
