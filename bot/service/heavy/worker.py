"""The process that makes heavy calls: pickles come in on stdin, and answers go out on stdout."""

import os
import pickle
import sys
import traceback
from threading import Thread
from typing import BinaryIO, Literal

from bot.games.registry import presets

# "unknown": the call needs code that only the bot's own process has.
Answer = tuple[Literal["returned", "raised", "unknown"], object]


def _call(request: bytes) -> Answer:
    try:
        game, function, arguments = pickle.loads(request)
    except Exception:
        return "unknown", None
    if game and game not in presets():
        return "unknown", None
    try:
        return "returned", function(*arguments)
    except Exception as error:
        # A traceback is not pickled with its error.
        error.add_note(traceback.format_exc())
        return "raised", error


def _answer(request: bytes, answers: BinaryIO) -> None:
    try:
        answers.write(pickle.dumps(_call(request)))
        answers.flush()
    except BaseException:
        # The bot then makes the call itself, where it would otherwise wait for ever.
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
