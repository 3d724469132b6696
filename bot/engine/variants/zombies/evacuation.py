"""Evacuation: instead of attacking, pull right out of the zombies' way."""

from typing import ClassVar

from bot.engine.core.base import Action, Refusal
from bot.engine.core.offers import Choice, EndOffer, Offer
from bot.engine.core.play import Play, check_owner, expect
from bot.engine.core.state import Game, Plain
from bot.engine.events import Moved
from bot.engine.turn.manoeuvres import Closable, Manoeuvring
from bot.engine.turn.rounds import end_turn
from bot.engine.variants.zombies.state import ZOMBIES, Evacuated, borders_zombies
from languages import lazy, local_name, tr


class Retreat(Plain, frozen=True):
    origin: str
    target: str
    # None for all that the origin's other retreats leave.
    armies: int | None = None


class Evacuating(Closable, frozen=True, tag="Evacuating"):
    """An evacuation that is being ordered one territory at a time."""

    refuges: tuple[str, ...]

    phase = "fortify"

    def prompt(self, game: Game, player: str) -> str:
        return tr("You may evacuate another territory, or end your turn.")

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [EndOffer()]


class Evacuate(Action, frozen=True, tag="Evacuate"):
    flights: tuple[Retreat, ...]
    # Leave the turn open for more evacuating, and nothing else.
    more: bool = False

    needs: ClassVar[str | None] = ZOMBIES

    def check(self, game: Game) -> None:
        if not may_evacuate(game):
            expect(game, Manoeuvring, self.player, lazy("You cannot evacuate now."))
            raise Refusal(tr("You evacuate instead of attacking or fortifying, not afterwards."))
        if not self.flights:
            raise Refusal(tr("Name a territory to empty, and where its armies go."))
        emptied = {retreat.origin for retreat in self.flights}
        for retreat in self.flights:
            origin, target = retreat.origin, retreat.target
            check_owner(game, origin, (self.player,))
            check_owner(game, target, (self.player,))
            if not borders_zombies(game, origin):
                raise Refusal(
                    tr(
                        "{origin} does not border zombies, so it cannot be evacuated.",
                        origin=local_name(origin),
                    )
                )
            if target not in game.board.neighbours[origin]:
                raise Refusal(
                    tr(
                        "{origin} does not border {target}.",
                        origin=local_name(origin),
                        target=local_name(target),
                    )
                )
            if target in emptied:
                raise Refusal(
                    tr(
                        "{target} is being emptied too. Send them somewhere else.",
                        target=local_name(target),
                    )
                )
            if origin in _refuges(game):
                raise Refusal(
                    tr(
                        "{origin} has just taken armies in, so it cannot be emptied.",
                        origin=local_name(origin),
                    )
                )
        self._numbers(game)

    def carry_out(self, play: Play) -> None:
        refuges = _refuges(play.game) + tuple(retreat.target for retreat in self.flights)
        for retreat, armies in zip(self.flights, self._numbers(play.game), strict=True):
            play.move_armies(retreat.origin, retreat.target, armies)
            play.emit(Moved(self.player, retreat.origin, retreat.target, armies))
            if not play.game.armies[retreat.origin]:
                play.hand_over(retreat.origin, None, 0)
                play.emit(Evacuated(self.player, retreat.origin))
        play.swap(Evacuating(self.player, refuges))
        if not self.more or not evacuations(play.game, self.player):
            end_turn(play, self.player)

    def _numbers(self, game: Game) -> list[int]:
        """How many armies each retreat takes."""
        rest = {}
        for origin in dict.fromkeys(retreat.origin for retreat in self.flights):
            counts = [retreat.armies for retreat in self.flights if retreat.origin == origin]
            given = [count for count in counts if count is not None]
            rest[origin] = game.armies[origin] - sum(given)
            adds_up = rest[origin] > 0 if counts.count(None) == 1 else rest[origin] == 0
            if not adds_up or counts.count(None) > 1 or min(given, default=1) < 1:
                everyone = game.words.army(game.armies[origin])
                raise Refusal(
                    tr(
                        "Everyone leaves {origin}: the numbers must add up to {everyone}.",
                        origin=local_name(origin),
                        everyone=everyone,
                    )
                )
        return [retreat.armies or rest[retreat.origin] for retreat in self.flights]


def _refuges(game: Game) -> tuple[str, ...]:
    return game.decision.refuges if isinstance(game.decision, Evacuating) else ()


def may_evacuate(game: Game) -> bool:
    step = game.decision
    if isinstance(step, Manoeuvring):
        return not step.attacks_over and not game.go.attacked
    return isinstance(step, Evacuating)


def evacuations(game: Game, player: str) -> list[Choice]:
    if not may_evacuate(game):
        return []
    return [
        Choice(
            tr(
                "{origin} ({armies}) to {target}",
                origin=local_name(origin),
                armies=game.armies[origin],
                target=local_name(target),
            ),
            Evacuate(player, (Retreat(origin, target),), more=True),
            tr("Evacuate"),
            tr("Evacuating ends your turn"),
        )
        for origin in game.territories_of(player)
        if borders_zombies(game, origin) and origin not in _refuges(game)
        for target in game.board.neighbours[origin]
        if game.owners[target] == player
    ]
