"""What the zombie rules keep track of, and the events that they add."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.core.base import Event, Ledger
from bot.engine.core.play import Play
from bot.engine.core.state import Game
from languages import translatable

ZOMBIES = translatable("zombies")
HORDE_SIZE = 20
HORDE_POINTS = 3
HORDE_MARCHES = 2


class ZombieState(Ledger, frozen=True, tag="Plague"):
    # Each Horde's territory and Undead Points. That territory is the zombies', with no armies.
    hordes: dict[str, int] = {}
    # The origin and target of an attack on zombies that the player has not broken off.
    engaged: tuple[str, str] | None = None
    # The empty territories entered this turn.
    entered: tuple[str, ...] = ()
    # Whether the player has traded or placed this turn.
    turn_begun: bool = False


def amend(play: Play, **changes: object) -> None:
    play.record(replace(play.game.ledger(ZombieState), **changes))


def hordes(game: Game) -> dict[str, int]:
    return game.ledger(ZombieState).hordes


def is_horde(game: Game, territory: str) -> bool:
    """Whether the zombies here move as a Horde if the round ends now."""
    return territory in hordes(game) or game.armies[territory] >= HORDE_SIZE


def stacks(game: Game) -> tuple[str, ...]:
    """The zombies' territories, Hordes aside."""
    return tuple(name for name in game.territories_of(ZOMBIES) if game.armies[name])


def borders_zombies(game: Game, territory: str) -> bool:
    return any(game.owners[name] == ZOMBIES for name in game.board.neighbours[territory])


class BrokeOut(Event, frozen=True, tag="BrokeOut"):
    territory: str
    # Whose it was. On a Horde's territory nothing happens.
    owner: str | None
    on_horde: bool = False


class TieRolled(Event, frozen=True, tag="TieRolled"):
    """The owners of tied targets rolled, one die each, to see who chooses."""

    rolls: tuple[tuple[str, int], ...]

    def throws(self) -> Iterable[tuple[int, ...]]:
        return [(face,) for _, face in self.rolls]


class HordeFormed(Event, frozen=True, tag="HordeFormed"):
    territory: str
    zombies: int


class HordeMarched(Event, frozen=True, tag="HordeMarched"):
    origin: str
    target: str
    owner: str
    destroyed: int


class HordeFed(Event, frozen=True, tag="HordeFed"):
    """Another Horde got to its target first, so it stayed and went back to full strength."""

    territory: str


class Struck(Event, frozen=True, tag="Struck"):
    player: str
    territory: str
    rolls: tuple[tuple[int, ...], ...]
    points_left: int

    def throws(self) -> Iterable[tuple[int, ...]]:
        return self.rolls


class BrokeOff(Event, frozen=True, tag="BrokeOff"):
    """The battle that follows is the parting roll."""

    player: str


class Evacuated(Event, frozen=True, tag="Evacuated"):
    player: str
    territory: str
