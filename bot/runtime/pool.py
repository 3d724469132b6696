"""Making a call in a worker process, so that it slows nobody else.

Threads share one interpreter lock, so a busy thread slows every command. This is not
`multiprocessing`, which runs the main module again: a script that starts the bot would start two.
"""

import asyncio
import atexit
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any, Literal, TypeVar, cast, get_args
from weakref import WeakValueDictionary

from bot.runtime.worker import Answer

log = logging.getLogger(__name__)

T = TypeVar("T")

_START = "import sys; sys.path = sys.argv[1:]; from bot.runtime.worker import serve; serve()"
# At 19, heavy work would all but stop on a busy machine.
_NICENESS = 10

# Each has its own queue and process. A move's reply waits for "moves", which holds nothing else.
# "long" is for seconds of work that leaves much in memory: its process ends with each call.
WorkerLane = Literal["usual", "moves", "long"]

# In seconds, from when a call leaves the queue. The slowest seen on a busy machine, with hundreds
# of territories, were 7 for a map and 12 for a time-lapse. A delivery has 120 for its two pictures.
TIME_LIMITS: dict[WorkerLane, float] = {"usual": 45, "moves": 45, "long": 90}
_SECONDS_TO_ANSWER_A_PING = 5
_PING = pickle.dumps((None, int))

_THREADS = {lane: ThreadPoolExecutor(1, f"heavy {lane}") for lane in get_args(WorkerLane)}
_queues: WeakValueDictionary[tuple[int, WorkerLane], asyncio.Lock] = WeakValueDictionary()
# Each is started when first needed, and used only by its lane's thread.
_workers: "dict[WorkerLane, _Worker]" = {}


class WorkFailed(Exception):
    """A call ran out of time, or lost its worker. It has been logged, and has changed nothing."""


async def run_in_worker(work: Callable[[], T], owner: int, game: str | None, lane: WorkerLane) -> T:
    """Make a pure call in a process of low priority, or raise `WorkFailed`.

    Owners take turns, so nobody can fill the queue. A call that no other process can make, such as
    one for a game that a script registered, is made in a thread.
    """
    async with _queues.setdefault((owner, lane), asyncio.Lock()):
        loop, abandoned = asyncio.get_running_loop(), Future[Any]()
        try:
            return await loop.run_in_executor(_THREADS[lane], _call, work, game, lane, abandoned)
        except WorkFailed as failure:
            # Not the arguments, which hold hands and plans.
            name = getattr(getattr(work, "func", work), "__name__", "a call")
            log.error("Heavy work (%s, for user or channel %s) failed: %s", name, owner, failure)
            raise
        finally:
            # Otherwise a call that was cancelled would hold up its lane, and the bot's exit.
            abandoned.set_result(None)


def _call(work: Callable[[], T], game: str | None, lane: WorkerLane, abandoned: Future[Any]) -> T:
    try:
        request = pickle.dumps((game, work))
    except (pickle.PicklingError, AttributeError, TypeError):
        outcome, value = "unknown", None
    else:
        outcome, value = _ask(lane, request, abandoned)
    if outcome == "raised":
        raise cast(Exception, value)
    if outcome == "returned":
        return cast(T, value)
    return _within(TIME_LIMITS[lane], work, abandoned)


def _ask(lane: WorkerLane, request: bytes, abandoned: Future[Any]) -> Answer:
    worker, keep = _working_worker(lane, abandoned), False
    try:
        answer = _within(TIME_LIMITS[lane], partial(worker.ask, request), abandoned)
        keep = lane != "long"
    finally:
        if not keep:
            _workers.pop(lane, worker).close()
    return answer


def _working_worker(lane: WorkerLane, abandoned: Future[Any]) -> "_Worker":
    """The lane's worker. One that died or froze while idle is replaced, so that no call is lost."""
    if worker := _workers.get(lane):
        try:
            _within(_SECONDS_TO_ANSWER_A_PING, partial(worker.ask, _PING), abandoned)
            return worker
        except WorkFailed:
            _workers.pop(lane, worker).close()
    try:
        _workers[lane] = _Worker()
    except OSError as error:
        raise WorkFailed(f"No worker process could be started: {error}") from error
    return _workers[lane]


def _within(seconds: float, work: Callable[[], T], abandoned: Future[Any]) -> T:
    """Do the work in a thread of its own, which is left behind if it takes longer than that."""
    result = Future[T]()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    Thread(target=run, name="heavy call", daemon=True).start()
    wait([result, abandoned], seconds, FIRST_COMPLETED)
    if not result.done():
        raise WorkFailed(f"It was given up after {seconds:g} seconds.")
    return result.result()


@atexit.register
def _close_workers() -> None:
    while _workers:
        _workers.popitem()[1].close()


class _Worker:
    def __init__(self) -> None:
        # A group of its own keeps Ctrl-C from it, while the bot finishes its last commands.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=flags,
            process_group=None if sys.platform == "win32" else 0,
        )
        if sys.platform != "win32":
            with suppress(OSError):
                niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
                os.setpriority(os.PRIO_PROCESS, self._process.pid, niceness)

    def ask(self, request: bytes) -> Answer:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            pickle.dump(request, requests)
            requests.flush()
            return cast(Answer, pickle.load(answers))
        except Exception as error:
            raise WorkFailed(
                f"Its worker process died, or gave no usable answer ({type(error).__name__}). "
                "The machine may be short of memory."
            ) from error

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()
