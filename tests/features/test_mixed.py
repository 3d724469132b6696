"""The quick form of `scripts.mixed_test`."""

import logging

import pytest

from scripts.mixed_test import mixed_test
from scripts.mixing.checks import Checks, FaultError, require_progress
from scripts.mixing.steps import TABLES


@pytest.mark.parametrize("first_game", ["classic", "zombies", "drunken", "middle-earth"])
async def test_a_mix_of_everything_logs_no_error_and_leaves_no_game_stuck(tmp_path, first_game):
    seed = next(
        index
        for index, (game, rules, _) in enumerate(TABLES)
        if game == first_game and (game != "classic" or "teams=2 fog=on" in rules)
    )
    await mixed_test(28, seed, tmp_path)


async def test_it_notices_a_logged_error(club):
    club.expected_errors = 1
    async with Checks(club) as checks:
        logging.getLogger("bot").error("It broke")
        with pytest.raises(FaultError, match="It broke"):
            await checks.run()


async def test_it_notices_a_game_that_is_stuck(club):
    await club.start(2)
    table = await club.table()
    with pytest.raises(FaultError, match="no wake-up"):
        require_progress(table, None)
    table.waiting_seats[0].user = None
    with pytest.raises(FaultError, match="is empty"):
        require_progress(table, club.now())
