"""A database that the release with schema 4 left: see schema_4_fixture.py for what is in it."""

import shutil
from pathlib import Path

import pytest

from bot.archive.importing import checked_export, import_game
from tests.released.schema_4_fixture import add_channels

FOLDER = Path(__file__).with_name("schema-4")


@pytest.fixture
async def channels(club, tmp_path):
    """The club's channels, once its bot runs on the saved database."""
    made = await add_channels(club)
    club.settings = {"RISKBOT_DATABASE": str(shutil.copy(FOLDER / "games.db", tmp_path))}
    await club.restart()
    return made


async def test_old_ratings_are_worked_out_once(club, channels):
    for _ in range(2):
        board = (await club.slash(club.cy, "risk leaderboard")).content
        # Worked by hand, for dee, cy, ada, bob and eve.
        ratings = [int(line.split("**")[1]) for line in board.splitlines()[1:]]
        assert ratings == [1064, 1003, 993, 972, 968]
        zombies = (await club.slash(club.cy, "risk leaderboard", game="zombies")).content
        assert "**1032**, 1 win in 1 game" in zombies and "**968**" in zombies
        await club.restart()


@pytest.mark.parametrize("source", ["database", "export"])
async def test_turns_from_before_a_substitute_came_are_not_credited_to_them(club, channels, source):
    if source == "export":
        incoming = checked_export((FOLDER / "substitute.json").read_bytes())
        with club.env.time_context():
            await import_game(club.bot.tables, club.channel.id, incoming)
    else:
        club.channel = channels["substitute"]
    earlier = (await club.slash(club.ada, "log", player="Earlier player")).content
    later = (await club.slash(club.ada, "log", player="eve")).content
    assert "**Round 2:** ⭐ **Earlier player** to play" in earlier
    assert "**eve**" in later and "**Round 2:**" not in later
