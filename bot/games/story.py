"""Telling events in sentences."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, get_type_hints

from msgspec.structs import asdict

from bot.engine import Event, Game, mention
from languages import Phrase, local_name

E = TypeVar("E", bound=Event)
T = TypeVar("T")
Handlers = Mapping[type[Event], Callable[[Any, T], None]]


_SHOWN = {"player": mention, **dict.fromkeys(("territory", "origin", "target"), local_name)}


class EventHandlers(dict[type[Event], Callable[[Any, T], None]]):
    def register(self, handler: Callable[[Any, T], None]) -> None:
        """For the kind of event that its `event` is annotated with."""
        self[get_type_hints(handler)["event"]] = handler


def handler_for(handlers: Handlers[T], kind: type[Event]) -> Callable[[Any, T], None] | None:
    return next((handlers[base] for base in kind.__mro__ if base in handlers), None)


class Story:
    """Lines that name players as the engine does. One line may use up several events."""

    # A digest is read by everybody, so a teller may leave details to the log.
    is_digest = False
    # The player who is addressed as "you".
    reader: str | None = None

    def __init__(self, game: Game, happened: Iterable[Event], tellers: Handlers[Any]) -> None:
        self.game = game
        self.words = game.words
        self.to_tell: deque[Event] = deque()
        self.lines: list[str] = []
        # For each line, the events that it tells of.
        self.sources: list[Sequence[Event]] = []
        self._being_told: list[Event] = []
        self._tellers = tellers
        self.tell(happened)

    def tell(self, happened: Iterable[Event]) -> None:
        self.to_tell.extend(happened)
        while self.to_tell:
            event = self.to_tell.popleft()
            self._being_told = [event]
            if teller := handler_for(self._tellers, type(event)):
                teller(event, self)

    def say(self, line: str, of: Sequence[Event] = ()) -> None:
        """The line is `of` these events, or else of all that its teller has taken."""
        self.lines.append(line)
        self.sources.append(of or self._being_told)

    def lead_with(self, line: str) -> None:
        """Say the biggest news. A digest puts it first."""
        self.say(line)

    def does(self, player: str, verb: str) -> str:
        """The start of an English sentence, with a regular verb: "You play", or "<red> plays"."""
        return f"You {verb}" if player == self.reader else f"{mention(player)} {verb}s"

    def take(self, kind: type[E], **fields: object) -> E | None:
        """Use up the next event, if it is of this kind and has these fields."""
        upcoming = self.to_tell[0] if self.to_tell else None
        if not isinstance(upcoming, kind) or asdict(upcoming) | fields != asdict(upcoming):
            return None
        self._being_told.append(self.to_tell.popleft())
        return upcoming


def saying(sentence: Phrase) -> Callable[[Event, Story], None]:
    """A teller for an event that is always told alike. It may name its fields, and `armies`."""

    def teller(event: Event, story: Story) -> None:
        fields = {k: _SHOWN.get(k, _as_it_is)(v) for k, v in asdict(event).items()}
        story.say(str(sentence(**{"armies": story.words.army.plural} | fields)))

    return teller


def _as_it_is(value: object) -> object:
    return value
