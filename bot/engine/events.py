"""The events that every game shares."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from bot.engine.kinds import Event
from bot.engine.state import Outcome
from bot.engine.terms import Income, Terms


class GameStarted(Event, frozen=True):
    players: tuple[str, ...]


class Claimed(Event, frozen=True):
    player: str
    territory: str
    neutral: bool = False

    def places(self) -> tuple[str, ...]:
        return (self.territory,)


class Placed(Event, frozen=True):
    player: str
    territory: str
    armies: int
    # What the armies came from, when they are not ordinary reinforcements.
    source: str = ""

    def places(self) -> tuple[str, ...]:
        return (self.territory,)


class TookBack(Event, frozen=True):
    player: str


class Deployed(Event, frozen=True):
    """The player has placed the last of their starting armies, in secret."""

    player: str


class DeploymentRevealed(Event, frozen=True):
    reveals: ClassVar[bool] = True


class TurnStarted(Event, frozen=True):
    player: str
    round: int


class Reinforced(Event, frozen=True):
    player: str
    income: tuple[Income, ...]


class Traded(Event, frozen=True):
    player: str
    cards: tuple[str, ...]
    armies: int

    reveals: ClassVar[bool] = True


class Roll(Struct, frozen=True, array_like=True):
    attack: tuple[int, ...]
    defence: tuple[int, ...]
    attacker_lost: int
    defender_lost: int


class Fought(Event, frozen=True):
    attacker: str
    defender: str
    origins: tuple[str, ...]
    target: str
    terms: Terms
    rolls: tuple[Roll, ...]
    # What is left on each side, those who stay behind included.
    attackers: int
    defenders: int
    blitz: bool = False

    @property
    def attacker_lost(self) -> int:
        return sum(roll.attacker_lost for roll in self.rolls)

    @property
    def defender_lost(self) -> int:
        return sum(roll.defender_lost for roll in self.rolls)

    def places(self) -> tuple[str, ...]:
        return (*self.origins, self.target)

    def throws(self) -> Iterable[tuple[int, ...]]:
        return [throw for roll in self.rolls for throw in (roll.attack, roll.defence)]


class Passage(Event, frozen=True):
    """Something went from one territory to another."""

    player: str
    origin: str
    target: str

    def places(self) -> tuple[str, ...]:
        return self.origin, self.target


class Conquered(Passage, frozen=True):
    # None if the territory was empty.
    loser: str | None
    pieces: int = 0


class Occupied(Passage, frozen=True):
    armies: int


class Moved(Passage, frozen=True):
    armies: int
    pieces: int = 0


class Halted(Event, frozen=True):
    """The rest of an order was not carried out."""

    player: str
    reason: str


class CardDrawn(Event, frozen=True):
    player: str

    reveals: ClassVar[bool] = True


class CardSeen(Event, frozen=True):
    """Which card it was, for its owner alone."""

    player: str
    card: str


class TurnEnded(Event, frozen=True):
    player: str


class Eliminated(Event, frozen=True):
    player: str
    by: str
    cards: int


class Resigned(Event, frozen=True):
    player: str


# Either way, a player has left the game.
WentOut = Eliminated | Resigned


class TimedOut(Event, frozen=True):
    player: str
    # Turns missed in a row, or 0 if this one does not count as missed.
    missed: int
    skipped: bool = False


class Lapsed(Event, frozen=True):
    player: str


class Returned(Event, frozen=True):
    player: str


class GameOver(Event, frozen=True):
    outcome: Outcome

    reveals: ClassVar[bool] = True
