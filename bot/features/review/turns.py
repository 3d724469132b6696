"""A finished game as a list of turns, each with the positions that it lies between."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.engine import Event, Game
from bot.engine.core.codec import decode_position
from bot.engine.core.state import Ruleset
from bot.engine.events import Conquered, Lapsed, Resigned
from bot.engine.turn.endings import AgreeDraw, ClaimWin
from bot.features.history.past import TurnEnd
from bot.tables import Entry
from bot.tables.history import decode_entry


class PastTurn(NamedTuple):
    """A turn, or a round played together, with whatever the rules then did by themselves."""

    # Among the game's turns, as **Turn by turn** counts them.
    number: int
    # The entry in which it began.
    began_in: int
    before: Game
    after: Game
    entries: Sequence[Entry]

    @property
    def player(self) -> str | None:
        return self.before.go.player

    @property
    def is_play(self) -> bool:
        """Whether play alone moved the chances, and nobody left, agreed a draw or claimed a win."""
        actions = (action for entry in self.entries for action in entry.actions)
        is_settled = any(isinstance(action, AgreeDraw | ClaimWin) for action in actions)
        return not is_settled and not any(isinstance(e, Resigned | Lapsed) for e in self.events())

    @property
    def has_aftermath(self) -> bool:
        """Whether a side that has no player took land in it."""
        conquerors = {event.player for event in self.events() if isinstance(event, Conquered)}
        return not conquerors.issubset(self.before.players)

    def events(self) -> Iterator[Event]:
        return (event for entry in self.entries for event in entry.events)


class StoredGame(NamedTuple):
    """Left for another process to decode."""

    ruleset: Ruleset
    records: Sequence[bytes]
    ends: Sequence[TurnEnd]
    # By entry, for those of the ends that are reviewed.
    positions: Mapping[int, bytes]

    def turns(self) -> list[PastTurn]:
        """Without the set-up."""
        games = {n: decode_position(data, self.ruleset) for n, data in self.positions.items()}
        log = [decode_entry(record) for record in self.records]
        place = {entry.number: index + 1 for index, entry in enumerate(log)}
        return [
            PastTurn(number, start, games[start], games[end], log[place[start] : place[end]])
            for number, (start, end) in enumerate(pairwise(e.entry for e in self.ends), start=1)
            if start in games and games[start].round
        ]
