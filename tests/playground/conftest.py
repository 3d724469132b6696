import logging

import pytest

from bot.playground.world import open_world


@pytest.fixture
async def world(tmp_path, caplog):
    """Two people, and no game yet. Any error that is logged fails the test."""
    async with open_world(tmp_path, people=2) as world:
        yield world
    assert not [line for line in caplog.get_records("call") if line.levelno >= logging.ERROR]
