import logging

import pytest

from bot.playground.offline_server import open_server


@pytest.fixture
async def server(tmp_path, caplog):
    """Two people, and no game yet. Any error that is logged fails the test."""
    async with open_server(tmp_path, people=2) as server:
        yield server
    assert not [line for line in caplog.get_records("call") if line.levelno >= logging.ERROR]
