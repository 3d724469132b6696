"""Making a heavy call without slowing anybody else.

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
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import TypeVar, TypeVarTuple, cast
from weakref import WeakValueDictionary

from bot.service.heavy.worker import Answer

log = logging.getLogger(__name__)

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_START = "import sys; sys.path = sys.argv[1:]; from bot.service.heavy.worker import serve; serve()"
# At 19, heavy work would all but stop on a busy machine.
_NICENESS = 10

_SHARED, _ALONE = ThreadPoolExecutor(1, "heavy"), ThreadPoolExecutor(1, "heavy alone")
_queues: WeakValueDictionary[tuple[int, bool], asyncio.Lock] = WeakValueDictionary()
# Started when first needed, and used only by the thread of `_SHARED`.
_shared_worker: "_Worker | None" = None


async def run_heavy(
    owner: int,
    function: Callable[[*Ts], T],
    *arguments: *Ts,
    game: str | None = None,
    alone: bool = False,
) -> T:
    """`function(*arguments)`, which has to be pure, in a process of low priority.

    `owner` is a user or a channel. Owners take turns, so nobody can fill the queue. `game` names
    the game whose rules the call uses, if any. `alone` is for seconds of work that leaves much in
    memory: it has another queue, and a process that ends with it. A call that no other process
    can make, such as one for a game that a script registered, is made in a thread.
    """
    async with _queues.setdefault((owner, alone), asyncio.Lock()):
        thread, loop = _ALONE if alone else _SHARED, asyncio.get_running_loop()
        return await loop.run_in_executor(thread, _call, function, arguments, game, alone)


def _call(function: Callable[[*Ts], T], arguments: tuple[*Ts], game: str | None, alone: bool) -> T:
    try:
        request = pickle.dumps((game, function, arguments))
    except (pickle.PicklingError, AttributeError, TypeError):
        return function(*arguments)
    try:
        outcome, value = _ask_new_worker(request) if alone else _ask_shared_worker(request)
    except Exception as error:
        log.warning("A worker process failed, so its call is made in a thread: %r", error)
        outcome, value = "unknown", None
    if outcome == "raised":
        raise cast(Exception, value)
    return cast(T, value) if outcome == "returned" else function(*arguments)


def _ask_new_worker(request: bytes) -> Answer:
    with closing(_Worker()) as worker:
        return worker.ask(request)


def _ask_shared_worker(request: bytes) -> Answer:
    global _shared_worker
    _shared_worker = _shared_worker or _Worker()
    try:
        return _shared_worker.ask(request)
    except Exception:
        _close_shared_worker()
        raise


@atexit.register
def _close_shared_worker() -> None:
    global _shared_worker
    if _shared_worker:
        _shared_worker.close()
    _shared_worker = None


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
        pickle.dump(request, requests)
        requests.flush()
        return cast(Answer, pickle.load(answers))

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()
