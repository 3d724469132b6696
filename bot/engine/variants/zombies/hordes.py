"""Hordes: how they form and march, and the strike that is the only way to hurt one."""

from typing import ClassVar

from bot.engine.core.base import Action, Refusal, Step
from bot.engine.core.dice import one_of
from bot.engine.core.play import Play, check_territories
from bot.engine.core.state import Game
from bot.engine.turn.elimination import eliminate_if_landless
from bot.engine.turn.reinforce import Reinforcing
from bot.engine.turn.rounds import end_turn
from bot.engine.variants.zombies.state import (
    HORDE_POINTS,
    HORDE_SIZE,
    ZOMBIES,
    HordeFed,
    HordeFormed,
    HordeMarched,
    Struck,
    ZombieState,
    amend,
    hordes,
    stacks,
)
from bot.engine.variants.zombies.targets import pick_target
from languages import local_name, local_names, tr


class HordesForm(Step, frozen=True, tag="HordesForm"):
    def run(self, play: Play) -> None:
        for territory in stacks(play.game):
            if (zombies := play.game.armies[territory]) >= HORDE_SIZE:
                play.set_armies({territory: 0})
                _set_points(play, territory, HORDE_POINTS)
                play.emit(HordeFormed(territory, zombies))


class HordesPick(Step, frozen=True, tag="HordesPick"):
    def run(self, play: Play) -> None:
        heading_for: dict[str, list[str]] = {}
        for origin in hordes(play.game):
            if target := pick_target(play, origin):
                heading_for.setdefault(target, []).append(origin)
        marches = []
        for target, origins in heading_for.items():
            first = one_of(origins, play.dice)
            marches.append(HordeMarch(first, target))
            for other in origins:
                if other != first:
                    _set_points(play, other, HORDE_POINTS)
                    play.emit(HordeFed(other))
        play.push(*marches)


class HordeMarch(Step, frozen=True, tag="HordeMarch"):
    origin: str
    target: str

    def run(self, play: Play) -> None:
        game = play.game
        owner, points = game.owners[self.target], hordes(game)[self.origin]
        assert owner
        _set_points(play, self.origin, 0)
        _set_points(play, self.target, points)
        play.emit(HordeMarched(self.origin, self.target, owner, game.armies[self.target]))
        eliminate_if_landless(play, owner, by=ZOMBIES)


def _set_points(play: Play, territory: str, points: int) -> None:
    """With no points there is no Horde, and the territory is empty."""
    left = {name: each for name, each in (hordes(play.game) | {territory: points}).items() if each}
    amend(play, hordes=left)
    play.hand_over(territory, ZOMBIES if points else None, 0)


def check_for_hordes(game: Game) -> None:
    if not hordes(game):
        raise Refusal(tr("There is no Horde to strike at."))


def may_strike(game: Game) -> bool:
    return isinstance(game.decision, Reinforcing) and not game.ledger(ZombieState).turn_begun


class Strike(Action, frozen=True, tag="Strike"):
    """Give up the whole turn to roll against a Horde."""

    territory: str

    needs: ClassVar[str | None] = ZOMBIES

    def check(self, game: Game) -> None:
        check_territories(game, self.territory)
        check_for_hordes(game)
        if self.territory not in hordes(game):
            raise Refusal(
                tr(
                    "No Horde is in {territory}. Try {hordes}.",
                    territory=local_name(self.territory),
                    hordes=local_names(hordes(game), "or"),
                )
            )
        if not may_strike(game):
            raise Refusal(
                tr("A strike takes the whole turn, so it comes before trading or placing.")
            )

    def carry_out(self, play: Play) -> None:
        points, rolls = hordes(play.game)[self.territory], []
        while points:
            rolls.append(play.dice.roll(2))
            if sum(rolls[-1]) % 2:
                break
            points -= 1
        _set_points(play, self.territory, points)
        play.emit(Struck(self.player, self.territory, tuple(rolls), points))
        play.pop()  # The reinforcements are given up too.
        end_turn(play, self.player)
