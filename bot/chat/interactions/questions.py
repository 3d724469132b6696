"""Questions that wait for a tap. They hold what was typed, so they are never stored."""

import secrets
from collections.abc import Awaitable, Callable

from cachetools import LRUCache

from bot.chat.interactions.reply import Reply
from bot.engine import Refusal
from bot.runtime.clock import Clock
from bot.tables.clocks.durations import MINUTE
from bot.ui.routes import GameRoute
from languages import tr

OPEN_FOR = 15 * MINUTE
_MOST_REMEMBERED = 5000

# What is done with the answer. It is given the tap's reply, and the number of the choice.
OnAnswer = Callable[[Reply, int], Awaitable[None]]


class Answer(GameRoute, frozen=True, tag="answer"):
    question: int
    choice: int


class Questions:
    """Each person has one at a time, and can answer it once."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # By user: its number, what takes the answer, and what cancels its lapsing.
        self._open: dict[int, tuple[int, OnAnswer, Callable[[], object]]] = {}
        # Whose last question has lapsed with no answer.
        self._lapsed = LRUCache[int, bool](_MOST_REMEMBERED)

    def ask(self, user: int, on_answer: OnAnswer) -> int:
        """Returns the question's number, which no earlier run of the bot is likely to have used."""

        def lapse() -> None:
            del self._open[user]
            self._lapsed[user] = True

        self.drop(user)
        number = secrets.randbits(48)
        self._open[user] = number, on_answer, self._clock.call_later(OPEN_FOR, lapse)
        return number

    def drop(self, user: int) -> bool:
        """Whether they had one that they have not answered."""
        if question := self._open.pop(user, None):
            question[2]()
        return self._lapsed.pop(user, False) or question is not None

    async def take(self, reply: Reply, answer: Answer) -> None:
        number, on_answer, _ = self._open.get(reply.user, (None, None, None))
        if number != answer.question or not on_answer:
            raise Refusal(
                tr("That question has lapsed, and nothing was done. Please type it again.")
            )
        self.drop(reply.user)
        # Even in a DM, the answer takes the question's place.
        reply.is_on_private_message = True
        await on_answer(reply, answer.choice)
