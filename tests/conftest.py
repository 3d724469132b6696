import logging
import random

import pytest

from tests.offline import open_club


@pytest.fixture
async def club(tmp_path, caplog, monkeypatch):
    """A server on the offline Discord. Any error that the bot logs fails the test."""
    seeds = random.Random(0)
    monkeypatch.setattr("secrets.token_hex", lambda size: seeds.randbytes(size).hex())
    async with open_club(tmp_path / "riskbot.sqlite3") as club:
        club.expected_errors = 0
        yield club
    errors = [line for line in caplog.get_records("call") if line.levelno >= logging.ERROR]
    assert len(errors) == club.expected_errors, [line.getMessage() for line in errors]
