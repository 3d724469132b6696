"""A game, as plain frozen data."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Literal, TypeVar

from msgspec import Struct

from bot.engine.core.base import Decision, Ledger, Step
from bot.engine.core.presets import Preset, preset_named
from bot.engine.core.rules import RuleModule
from bot.engine.core.words import Words
from languages import Wording
from maps.board import Board

NEUTRAL = "neutral"
# In a view of the game: an owner or a card that the viewer may not know.
UNKNOWN = "?"

L = TypeVar("L", bound=Ledger)


class Plain(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Ruleset(Plain, frozen=True, dict=True):
    """What is frozen when a game starts."""

    game: str
    options: dict[str, str]
    board: Board

    @cached_property
    def preset(self) -> Preset:
        return preset_named(self.game)

    @cached_property
    def rules(self) -> RuleModule:
        return self.preset.rules_for(self.every_option)

    @cached_property
    def every_option(self) -> dict[str, str]:
        return self.preset.completed(self.options)


class Go(Plain, frozen=True):
    """A turn, or a step of set-up. Each go has a clock of its own."""

    number: int = 0
    # None while several players act at once.
    player: str | None = None
    acted: bool = False
    attacked: bool = False
    conquered: bool = False


class StandingOrders(Plain, frozen=True):
    """A player's choices for the times when the game cannot wait for them."""

    defence_dice: Literal[1, 2] = 2
    reinforce: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()


class Outcome(Plain, frozen=True):
    """With no winners, the game was abandoned."""

    winners: tuple[str, ...]
    # A coded phrase. Older games, and those of other packages, have plain words.
    reason: Wording
    drawn: bool = False


class Game(Plain, frozen=True):
    ruleset: Ruleset
    # In turn order, those who are out included.
    players: tuple[str, ...]
    # A player, another side such as NEUTRAL, or None for an empty territory.
    owners: dict[str, str | None]
    armies: dict[str, int]
    hands: dict[str, tuple[str, ...]]
    # In no order: each draw picks at random, so there is no order to keep secret.
    deck: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    sets_traded: int = 0
    # Round 0 is set-up.
    round: int = 0
    go: Go = Go()
    # The first step is the current one.
    agenda: tuple[Step, ...] = ()
    ledgers: tuple[Ledger, ...] = ()
    orders: dict[str, StandingOrders] = {}
    # Turns missed in a row.
    missed: dict[str, int] = {}
    lapsed: tuple[str, ...] = ()
    # In the order in which they went out.
    out: tuple[str, ...] = ()
    outcome: Outcome | None = None
    # Those of `out` who were conquered. The others left, and no longer belong to their side.
    beaten: tuple[str, ...] = ()

    @property
    def board(self) -> Board:
        return self.ruleset.board

    @property
    def options(self) -> dict[str, str]:
        return self.ruleset.every_option

    @property
    def rules(self) -> RuleModule:
        return self.ruleset.rules

    @property
    def words(self) -> Words:
        return self.ruleset.preset.words

    @property
    def living(self) -> tuple[str, ...]:
        return _without(self.players, self.out) if self.out else self.players

    @property
    def decision(self) -> Decision | None:
        step = self.agenda[0] if self.agenda else None
        return step if isinstance(step, Decision) else None

    @property
    def waiting_for(self) -> tuple[str, ...]:
        step = self.agenda[0] if self.agenda else None
        return step.waiting_for() if isinstance(step, Decision) else ()

    def has_left(self, player: str | None) -> bool:
        return player in self.out and player not in self.beaten

    def territories_of(self, owner: str | None) -> tuple[str, ...]:
        return tuple([name for name, holder in self.owners.items() if holder == owner])

    def armies_of(self, owner: str) -> int:
        return sum([self.armies[name] for name in self.territories_of(owner)])

    def regions_of(self, owner: str) -> tuple[str, ...]:
        held = set(self.territories_of(owner))
        regions = self.board.regions
        return tuple([name for name in regions if held.issuperset(regions[name].territories)])

    def friendly_territories(self, player: str) -> tuple[str, ...]:
        allies = self.rules.allies(self, player)
        return tuple([name for name, owner in self.owners.items() if owner in allies])

    def orders_of(self, owner: str | None) -> StandingOrders:
        return self.orders.get(owner or "", _NO_ORDERS)

    def ledger(self, kind: type[L]) -> L:
        for ledger in self.ledgers:
            if isinstance(ledger, kind):
                return ledger
        return kind()

    def ledgers_with(self, new: Ledger) -> tuple[Ledger, ...]:
        return (*[ledger for ledger in self.ledgers if type(ledger) is not type(new)], new)


_NO_ORDERS = StandingOrders()


@lru_cache(maxsize=256)
def _without(players: tuple[str, ...], out: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(player for player in players if player not in out)
