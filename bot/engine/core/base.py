"""The kinds of thing that rules are made of. Variants add their own by subclassing these.

A subclass is stored under its tag and its field names, so those are part of the saved format.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct, StructMeta

from languages import Wording, for_storage

if TYPE_CHECKING:
    from bot.engine.core.offers import Offer
    from bot.engine.core.play import Play
    from bot.engine.core.state import Game


class Refusal(Exception):
    """An order that cannot be carried out. Its text names the cause and the way forward."""

    @property
    def reason(self) -> Wording:
        """Its text, for a reader who is not yet known."""
        return for_storage(str(self))


class _TagIsNotInherited(StructMeta):
    """Without a `tag` of its own, a class is stored under its name and not its parent's tag."""

    def __new__(cls, *definition: Any, tag: bool | str = True, **options: Any) -> Any:
        return super().__new__(cls, *definition, tag=tag, **options)


class Stored(
    Struct,
    metaclass=_TagIsNotInherited,
    frozen=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    pass


class Action(Stored, frozen=True):
    """Something that a player, or the table on a player's behalf, does."""

    player: str

    # A move is made on one's own go. Anything else, such as resigning, may come at any time.
    is_move: ClassVar[bool] = True
    # What a rule module must provide for this action to be part of the game.
    needs: ClassVar[str | None] = None

    def check(self, game: Game) -> None:
        """Raise a Refusal unless the action is legal."""

    def carry_out(self, play: Play) -> None:
        raise NotImplementedError


class Event(Stored, frozen=True, kw_only=True):
    """Something that happened. Messages, the log and the time-lapse are made from these."""

    # The players who may know of it, or None for everybody.
    audience: tuple[str, ...] | None = None

    # Whether it shows something that was hidden, so that it cannot be taken back.
    reveals: ClassVar[bool] = False

    def is_seen_by(self, viewer: str | None) -> bool:
        return self.audience is None or viewer in self.audience

    def places(self) -> tuple[str, ...]:
        """The territories that it tells something about."""
        return ()

    def throws(self) -> Iterable[tuple[int, ...]]:
        """Every throw of dice behind it, in order. Each throw belongs to exactly one event."""
        return ()


class Agreement(Event, frozen=True):
    """What players settled beside the play. Undoing a move leaves it as they were told."""

    def carried_into(self, earlier: Game) -> Game:
        raise NotImplementedError


class Step(Stored, frozen=True):
    """One item of a game's agenda. A plain step is taken off the agenda and runs by itself."""

    def run(self, play: Play) -> None:
        raise NotImplementedError

    def drop(self, play: Play, player: str) -> Step | None:
        """What is left of this step once the player is out of the game."""
        return self

    def wind_up(self, play: Play) -> None:
        """Tidy up, because the game has ended with this step still on the agenda."""

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        """The game as the viewer may know it while this step is the current one."""
        return game


class PlayerStep(Step, frozen=True):
    """A step that runs by itself, and only if its player is still in the game."""

    player: str

    def drop(self, play: Play, player: str) -> Step | None:
        return None if player == self.player else self


class Decision(Step, frozen=True):
    """A step that stays on the agenda until players have acted."""

    # Whether moves made during it are known to their player alone.
    secret: ClassVar[bool] = False

    @property
    def phase(self) -> str:
        raise NotImplementedError

    def waiting_for(self) -> tuple[str, ...]:
        raise NotImplementedError

    def prompt(self, game: Game, player: str) -> str:
        """One sentence on what the player has to do."""
        raise NotImplementedError

    def offers(self, game: Game, player: str) -> list[Offer]:
        raise NotImplementedError

    def fallback(self, game: Game, player: str) -> Action:
        """The safe move that is made for a player whose time has run out."""
        raise NotImplementedError


class PlayerDecision(Decision, frozen=True):
    """A decision that is one player's alone."""

    player: str

    def waiting_for(self) -> tuple[str, ...]:
        return (self.player,)

    def drop(self, play: Play, player: str) -> Step | None:
        return None if player == self.player else self


class Ledger(Stored, frozen=True):
    """A rule module's own state. Every field needs a default."""
