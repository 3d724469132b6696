"""Heavy calls, in real worker processes."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from functools import partial
from math import inf
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.engine import Refusal, Terms, blitz_odds
from bot.engine.core.presets import PRESETS
from bot.orders.verb import Question
from bot.runtime import pool
from bot.runtime.work import run_work

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and niceness")


def run_heavy(owner, function, *arguments, **where):
    return run_work(partial(function, *arguments), inf, owner, **where)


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


async def test_a_refusal_with_fields_of_its_own_comes_back_whole_from_the_worker():
    ask = "import os; from bot.orders.verb import Question; raise Question('Which?', [os.getpid()])"

    with pytest.raises(Question, match="Which") as asked:
        await run_heavy(1, exec, ask, {})

    assert str(asked.value) == "Which?"
    assert asked.value.likely == [await run_heavy(1, os.getpid)]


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
async def test_a_worker_that_froze_while_idle_loses_no_call_and_is_replaced(monkeypatch):
    frozen = await run_heavy(1, os.getpid)
    monkeypatch.setattr(pool, "_SECONDS_TO_ANSWER_A_PING", 0.1)
    os.kill(frozen, signal.SIGSTOP)

    assert await run_heavy(1, os.getpid) not in (frozen, os.getpid())


@posix_only
@pytest.mark.parametrize("freeze", ["time.sleep(20)", "signal.raise_signal(signal.SIGSTOP)"])
async def test_a_call_that_outlasts_its_limit_fails_and_its_worker_is_ended(monkeypatch, freeze):
    frozen = await run_heavy(1, os.getpid)

    with monkeypatch.context() as patch:
        patch.setitem(pool.TIME_LIMITS, "usual", 0.2)
        with pytest.raises(pool.WorkFailed):
            await run_heavy(1, exec, f"import signal, time; {freeze}", {})

    assert await run_heavy(1, os.getpid) not in (frozen, os.getpid())
    with pytest.raises(ProcessLookupError):
        os.kill(frozen, 0)


async def test_a_call_that_only_this_process_can_make_has_the_same_limit(monkeypatch):
    monkeypatch.setitem(pool.TIME_LIMITS, "usual", 0.05)
    never = threading.Event()

    with pytest.raises(pool.WorkFailed):
        await run_heavy(1, lambda: never.wait())
    never.set()


@pytest.mark.parametrize("lane", ["usual", "long"])
async def test_a_call_that_kills_its_worker_is_made_once_and_the_queue_goes_on(tmp_path, lane):
    tries = tmp_path / "tries"
    deadly = (
        "import os\n"
        f"with open({str(tries)!r}, 'a') as file: print(os.getpid(), file=file)\n"
        f"if os.getpid() != {os.getpid()}: os._exit(9)"
    )

    failed, queued = await asyncio.gather(
        run_heavy(1, exec, deadly, {}, lane=lane),
        run_heavy(2, os.getpid, lane=lane),
        return_exceptions=True,
    )

    (tried_in,) = map(int, tries.read_text().split())
    assert isinstance(failed, pool.WorkFailed)
    assert len({tried_in, queued, os.getpid()}) == 3


async def test_a_call_fails_if_no_worker_can_be_started(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))

    (failed,) = await asyncio.gather(run_heavy(1, os.getpid, lane="long"), return_exceptions=True)

    assert isinstance(failed, Exception)
    assert "No worker process could be started" in caplog.text


async def test_a_cancelled_call_does_not_keep_its_lane(tmp_path):
    began = tmp_path / "began"
    busy = await run_heavy(1, os.getpid)
    work = f"import time; open({str(began)!r}, 'w').close(); time.sleep(20)"
    call = asyncio.create_task(run_heavy(1, exec, work, {}))
    while not began.exists():  # noqa: ASYNC110 (another process makes it)
        await asyncio.sleep(0.01)

    call.cancel()

    assert await run_heavy(2, os.getpid) != busy


@posix_only
def test_a_worker_in_the_middle_of_a_call_ends_when_the_bot_is_killed(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import asyncio\n"
        "from bot.runtime.work import run_work\n"
        "work = 'import time; print(\"working\", flush=True); time.sleep(100)'\n"
        "asyncio.run(run_work(__import__('functools').partial(exec, work), 1e9, 1))\n"
    )
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with subprocess.Popen([sys.executable, script], env=env, stderr=subprocess.PIPE) as bot:
        assert bot.stderr.readline() == b"working\n"
        bot.kill()

        # The worker has the same stderr, which stays open for as long as it lives.
        assert bot.communicate(timeout=60)[1] == b""
