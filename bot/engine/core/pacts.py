"""Promises not to attack, and the actions that they hold back."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.engine.core.base import Action, Refusal

if TYPE_CHECKING:
    from bot.engine.core.state import Game


class Pact(Struct, frozen=True):
    """One player's promise to leave one territory alone."""

    partner: str
    # A sentence on why the territory is not attacked.
    ban: str
    # What an action names to break this very promise. None if it cannot be broken.
    key: str | None


class Promised(Refusal):
    """The action would break a pact, and does not say that it means to."""


class Hostile(Action, frozen=True, kw_only=True):
    """An action that may be aimed at another player's territories."""

    # The keys of the pacts that its player has confirmed that it may break.
    breaking: tuple[str, ...] = ()

    def targets(self, game: Game) -> tuple[str, ...]:
        raise NotImplementedError

    def check_pact(self, game: Game, target: str) -> None:
        pact = game.rules.pacts(game, self.player).get(target)
        if pact and pact.key not in self.breaking:
            raise Promised(pact.ban)


def open_attacks(game: Game, player: str, origins: Iterable[str]) -> list[tuple[str, str]]:
    """Each origin with each target that the rules, and the player's word, leave open to it."""
    rules, owners = game.rules, game.owners
    allies, pacts = rules.allies(game, player), rules.pacts(game, player)
    return [
        (origin, target)
        for origin in origins
        for target in game.board.neighbours[origin]
        if owners[target] not in allies
        and target not in pacts
        and not rules.attack_ban(game, origin, target)
    ]


def open_targets(game: Game, player: str, origin: str) -> list[str]:
    """From a territory that the player holds, or would once they had taken it."""
    if game.rules.onward_ban(game) and game.owners[origin] not in game.rules.allies(game, player):
        return []
    return [target for _, target in open_attacks(game, player, (origin,))]
