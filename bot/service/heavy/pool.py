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
from contextlib import suppress
from typing import Literal, TypeVar, TypeVarTuple, cast, get_args
from weakref import WeakValueDictionary

from bot.service.heavy.worker import Answer

log = logging.getLogger(__name__)

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_START = "import sys; sys.path = sys.argv[1:]; from bot.service.heavy.worker import serve; serve()"
# At 19, heavy work would all but stop on a busy machine.
_NICENESS = 10

# Each has its own queue and process. A move's reply waits for "moves", which holds nothing else.
# "long" is for seconds of work that leaves much in memory: its process ends with each call.
Lane = Literal["usual", "moves", "long"]

_THREADS = {lane: ThreadPoolExecutor(1, f"heavy {lane}") for lane in get_args(Lane)}
_queues: WeakValueDictionary[tuple[int, Lane], asyncio.Lock] = WeakValueDictionary()
# Each is started when first needed, and used only by its lane's thread.
_workers: "dict[Lane, _Worker]" = {}


async def run_heavy(
    owner: int,
    function: Callable[[*Ts], T],
    *arguments: *Ts,
    game: str | None = None,
    lane: Lane = "usual",
) -> T:
    """`function(*arguments)`, which has to be pure, in a process of low priority.

    `owner` is a user or a channel. Owners take turns, so nobody can fill the queue. `game` names
    the game whose rules the call uses, if any. A call that no other process can make, such as one
    for a game that a script registered, is made in a thread.
    """
    async with _queues.setdefault((owner, lane), asyncio.Lock()):
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(_THREADS[lane], _call, function, arguments, game, lane)


def _call(function: Callable[[*Ts], T], arguments: tuple[*Ts], game: str | None, lane: Lane) -> T:
    try:
        request = pickle.dumps((game, function, arguments))
    except (pickle.PicklingError, AttributeError, TypeError):
        return function(*arguments)
    try:
        outcome, value = _ask(lane, request)
    except Exception as error:
        log.warning("A worker process failed, so its call is made in a thread: %r", error)
        outcome, value = "unknown", None
    if outcome == "raised":
        raise cast(Exception, value)
    return cast(T, value) if outcome == "returned" else function(*arguments)


def _ask(lane: Lane, request: bytes) -> Answer:
    worker = _workers[lane] = _workers.get(lane) or _Worker()
    keep = False
    try:
        answer, keep = worker.ask(request), lane != "long"
    finally:
        if not keep:
            _workers.pop(lane, worker).close()
    return answer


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
        pickle.dump(request, requests)
        requests.flush()
        return cast(Answer, pickle.load(answers))

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()
