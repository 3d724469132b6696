"""The one way to do pure work that may take a while. Its cost decides where it is done."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.runtime.pool import WorkerLane, WorkFailed, run_in_worker
from languages import Language, speaking, spoken

T = TypeVar("T")

# Costs are rough milliseconds of processor time. Below this, a thread costs more than it saves.
INSTANT = 2
# Threads share one interpreter lock, so anything above this in a thread would slow every command.
QUICK = 40


async def run_work(
    work: Callable[[], T],
    cost: float,
    owner: int,
    game: str | None = None,
    *,
    lane: WorkerLane = "usual",
    threads: Executor | None = None,
    must_finish: bool = False,
) -> T:
    """Do the work at once, in one of the `threads`, or in the lane's worker process.

    `owner` is the user or channel that it is for, and `game` names the rules that it uses.
    A worker's failure raises `WorkFailed`, unless the work `must_finish`: then a thread does it.
    """
    if cost < INSTANT:
        return work()
    # Neither a thread nor a worker would know whom it is for.
    work = partial(_for_reader_of, spoken(), work)
    if cost > QUICK:
        with suppress(*[WorkFailed] if must_finish else []):
            return await run_in_worker(work, owner, game, lane)
    return await asyncio.get_running_loop().run_in_executor(threads, work)


def _for_reader_of(language: Language, work: Callable[[], T]) -> T:
    with speaking(language):
        return work()
