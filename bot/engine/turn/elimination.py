"""The two ways out of a game: beaten, or resigned."""

from typing import ClassVar

from bot.engine.core.base import Action
from bot.engine.core.play import Play
from bot.engine.core.state import NEUTRAL
from bot.engine.events import Eliminated, Resigned


class Resign(Action, frozen=True, tag="Resign"):
    is_move: ClassVar[bool] = False

    def carry_out(self, play: Play) -> None:
        _remove(play, self.player)
        play.emit(Resigned(self.player))
        abandoned = dict.fromkeys(play.game.territories_of(self.player), NEUTRAL)
        play.update(owners=play.game.owners | abandoned)


def eliminate_if_landless(play: Play, owner: str | None, by: str) -> None:
    game = play.game
    if owner is not None and owner not in game.owners.values() and owner in game.living:
        _remove(play, owner)
        play.update(beaten=(*game.beaten, owner))
        play.emit(Eliminated(owner, by, len(game.hands[owner])))


def _remove(play: Play, player: str) -> None:
    agenda = [left for step in play.game.agenda if (left := step.drop(play, player))]
    lapsed = tuple(other for other in play.game.lapsed if other != player)
    play.update(agenda=tuple(agenda), out=(*play.game.out, player), lapsed=lapsed)
