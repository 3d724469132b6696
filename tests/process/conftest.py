import asyncio
import shutil

import pytest

from stand_in.seeding import GAMES_PER_SERVER, place_of, seed
from stand_in.server import StandIn
from tests.process import openapi


@pytest.fixture
async def discord():
    """A stand-in with two servers. Any request that Discord would refuse fails the test."""
    async with StandIn(map(place_of, range(2 * GAMES_PER_SERVER))) as discord:
        yield discord
    assert discord.api.mistakes == []
    if openapi.DOCUMENT.exists():
        for request in discord.api.requests:
            assert openapi.faults_in(request) == [], request


@pytest.fixture(scope="session")
def seeded(tmp_path_factory):
    path = tmp_path_factory.mktemp("seeded") / "riskbot.sqlite3"
    asyncio.run(seed(path, {"rounds": 3}, {}, {}))
    return path


@pytest.fixture
def database(seeded, tmp_path):
    """With games in the first three channels. In the first, players already hold cards."""
    return shutil.copy(seeded, tmp_path / "riskbot.sqlite3")
