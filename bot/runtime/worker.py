"""The process that makes heavy calls: pickles come in on stdin, and answers go out on stdout."""

import io
import os
import pickle
import sys
import traceback
from threading import Thread
from typing import Any, BinaryIO, Literal

from bot.engine import Refusal
from bot.games.registry import presets

# "unknown": the call needs code that only the bot's own process has.
Answer = tuple[Literal["returned", "raised", "unknown"], object]


def _call(request: bytes) -> Answer:
    try:
        game, work = pickle.loads(request)
    except MemoryError:
        raise
    except Exception:
        return "unknown", None
    if game and game not in presets():
        return "unknown", None
    try:
        return "returned", work()
    except MemoryError:
        raise
    except Exception as error:
        # A traceback is not pickled with its error.
        error.add_note(traceback.format_exc())
        return "raised", error


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Pickle a refusal without its constructor, since many take other arguments."""
        if isinstance(value, Refusal):
            return _refusal, (type(value), value.args), vars(value)
        return NotImplemented


def _refusal(kind: type[Refusal], arguments: tuple[object, ...]) -> Refusal:
    return kind.__new__(kind, *arguments)


def _answer(request: bytes, answers: BinaryIO) -> None:
    try:
        _Pickler(answer := io.BytesIO()).dump(_call(request))
        answers.write(answer.getvalue())
        answers.flush()
    except BaseException:
        # The bot then fails the call at once, and starts another worker.
        traceback.print_exc()
        os._exit(1)


def serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        try:
            request = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            # However the bot ends, the pipe closes. This thread sees that even during a call.
            os._exit(0)
        Thread(target=_answer, args=(request, answers)).start()
