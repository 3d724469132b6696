"""Heavy calls, in real worker processes."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.engine import Refusal, Terms, blitz_odds
from bot.engine.core.presets import PRESETS
from bot.service.heavy.pool import run_heavy

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and niceness")


async def test_a_call_is_made_in_another_process_which_is_kept_unless_it_was_alone():
    shared, again = await run_heavy(1, os.getpid), await run_heavy(2, os.getpid, game="zombies")
    alone = {await run_heavy(1, os.getpid, lane="long") for _ in range(2)}

    assert shared == again
    assert len({os.getpid(), shared, *alone}) == 4


@posix_only
async def test_a_worker_has_a_lower_priority():
    assert await run_heavy(1, os.nice, 0) == min(os.nice(0) + 10, 19)


async def test_a_refusal_comes_back_as_itself():
    with pytest.raises(Refusal, match="up to 2,000 a side"):
        await run_heavy(1, blitz_odds, Terms(), 3000, 1)


async def test_a_call_that_prints_is_still_answered():
    assert await run_heavy(1, print, "noise") is None


async def test_owners_take_turns():
    done = []

    async def call(owner):
        done.append(await run_heavy(owner, int, owner))

    await asyncio.gather(*map(call, [1, 1, 1, 1, 2]))

    assert done == [1, 2, 1, 1, 1]


async def test_what_only_this_process_knows_is_done_here(monkeypatch):
    monkeypatch.setitem(PRESETS, "local", replace(PRESETS["classic"], name="local"))

    assert await run_heavy(1, os.getpid, game="local") == os.getpid()
    assert await run_heavy(1, lambda: os.getpid()) == os.getpid()


@posix_only
async def test_a_worker_that_is_killed_loses_no_call_and_is_replaced():
    killed = await run_heavy(1, os.getpid)
    os.kill(killed, signal.SIGKILL)

    assert await run_heavy(1, abs, -3) == 3
    assert await run_heavy(1, os.getpid) not in (killed, os.getpid())


@posix_only
def test_a_worker_in_the_middle_of_a_call_ends_when_the_bot_is_killed(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import asyncio\n"
        "from bot.service.heavy.pool import run_heavy\n"
        "work = 'import time; print(\"working\", flush=True); time.sleep(100)'\n"
        "asyncio.run(run_heavy(1, exec, work))\n"
    )
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen([sys.executable, script], env=env, stderr=subprocess.PIPE) as bot:
        assert bot.stderr.readline() == b"working\n"
        bot.kill()

        # The worker has the same stderr, which stays open for as long as it lives.
        assert bot.communicate(timeout=60)[1] == b""
