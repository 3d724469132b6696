"""The events that every game shares."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from bot.engine.core.base import Event
from bot.engine.core.state import Outcome
from bot.engine.core.terms import Income, Terms
from languages import Wording


class GameStarted(Event, frozen=True, tag="GameStarted"):
    players: tuple[str, ...]


class Claimed(Event, frozen=True, tag="Claimed"):
    player: str
    territory: str
    neutral: bool = False

    def places(self) -> tuple[str, ...]:
        return (self.territory,)


class Placed(Event, frozen=True, tag="Placed"):
    player: str
    territory: str
    armies: int
    # What the armies came from, when they are not ordinary reinforcements.
    source: str = ""

    def places(self) -> tuple[str, ...]:
        return (self.territory,)


class TookBack(Event, frozen=True, tag="TookBack"):
    player: str
    armies: dict[str, int] = {}


class Deployed(Event, frozen=True, tag="Deployed"):
    """The player has placed the last of their starting armies, in secret."""

    player: str


class DeploymentRevealed(Event, frozen=True, tag="DeploymentRevealed"):
    reveals: ClassVar[bool] = True


class TurnStarted(Event, frozen=True, tag="TurnStarted"):
    player: str
    round: int


class PlanningBegan(Event, frozen=True, tag="PlanningBegan"):
    """A round has begun for which everyone hands in a plan."""

    round: int
    order: tuple[str, ...]


# Either way, players are called and their clocks start.
GoBegan = TurnStarted | PlanningBegan


class HandedIn(Event, frozen=True, tag="HandedIn"):
    player: str


class PlanWithdrawn(Event, frozen=True, tag="PlanWithdrawn"):
    player: str


class PlansPlayed(Event, frozen=True, tag="PlansPlayed"):
    round: int
    order: tuple[str, ...]

    reveals: ClassVar[bool] = True


class PathEnded(Event, frozen=True, tag="PathEnded"):
    """For the writer of a plan that was handed in."""

    player: str
    path: tuple[str, ...]
    # How many territories along the path were taken, and why no more were.
    reached: int
    reason: Wording = ""


class MoveCutShort(Event, frozen=True, tag="MoveCutShort"):
    """For the writer of a plan that was handed in."""

    player: str
    origin: str
    target: str
    reason: Wording


class Reinforced(Event, frozen=True, tag="Reinforced"):
    player: str
    income: tuple[Income, ...]


class Traded(Event, frozen=True, tag="Traded"):
    player: str
    cards: tuple[str, ...]
    armies: int

    reveals: ClassVar[bool] = True


# Stands for each die of a roll that low luck decides.
NO_FACE = 0


class Roll(Struct, frozen=True, array_like=True):
    attack: tuple[int, ...]
    defence: tuple[int, ...]
    attacker_lost: int
    defender_lost: int

    @property
    def has_faces(self) -> bool:
        return NO_FACE not in self.attack


class Fought(Event, frozen=True, tag="Fought"):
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
    # In a huge battle, an item of `rolls` can stand for a run of them, all with as many dice. It
    # has the last one's dice and the losses of all. These are each such item's index and length.
    runs: tuple[tuple[int, int], ...] = ()

    @property
    def attacker_lost(self) -> int:
        return sum(roll.attacker_lost for roll in self.rolls)

    @property
    def defender_lost(self) -> int:
        return sum(roll.defender_lost for roll in self.rolls)

    @property
    def times_rolled(self) -> int:
        return sum(times for _, times in self.counted_rolls())

    def counted_rolls(self) -> list[tuple[Roll, int]]:
        """Each item of `rolls`, with how many rolls it stands for."""
        lengths = dict(self.runs)
        return [(roll, lengths.get(index, 1)) for index, roll in enumerate(self.rolls)]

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


class Conquered(Passage, frozen=True, tag="Conquered"):
    # None if the territory was empty.
    loser: str | None
    pieces: int = 0


class Occupied(Passage, frozen=True, tag="Occupied"):
    armies: int


class Moved(Passage, frozen=True, tag="Moved"):
    armies: int
    pieces: int = 0


class Halted(Event, frozen=True, tag="Halted"):
    """The rest of an order was not carried out."""

    player: str
    reason: Wording


class CardDrawn(Event, frozen=True, tag="CardDrawn"):
    player: str

    reveals: ClassVar[bool] = True


class CardSeen(Event, frozen=True, tag="CardSeen"):
    """Which card it was, for its owner alone."""

    player: str
    card: str


class TurnEnded(Event, frozen=True, tag="TurnEnded"):
    player: str


class Eliminated(Event, frozen=True, tag="Eliminated"):
    player: str
    by: str
    cards: int


class Resigned(Event, frozen=True, tag="Resigned"):
    player: str


# Either way, a player has left the game.
WentOut = Eliminated | Resigned


class TimedOut(Event, frozen=True, tag="TimedOut"):
    player: str
    # Turns missed in a row, or 0 if this one does not count as missed.
    missed: int
    skipped: bool = False
    # Whether the player's own draft is played, and not only their standing orders.
    drafted: bool = False
    # Whether only the draft's placements are.
    placed_by_plan: bool = False


class Lapsed(Event, frozen=True, tag="Lapsed"):
    player: str


class Returned(Event, frozen=True, tag="Returned"):
    player: str


class GameOver(Event, frozen=True, tag="GameOver"):
    outcome: Outcome

    reveals: ClassVar[bool] = True
