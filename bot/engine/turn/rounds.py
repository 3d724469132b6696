"""Rounds and turns."""

from bot.engine.core.base import PlayerStep, Step
from bot.engine.core.play import Play
from bot.engine.events import TurnEnded, TurnStarted


class StartRound(Step, frozen=True, tag="StartRound"):
    def run(self, play: Play) -> None:
        play.update(round=play.game.round + 1)
        turns = play.rules.round_steps(play.game) or map(StartTurn, play.game.living)
        play.push(*turns, *play.rules.round_end_steps(play.game), self)


class StartTurn(PlayerStep, frozen=True, tag="StartTurn"):
    def run(self, play: Play) -> None:
        if self.player in play.game.lapsed:
            return
        play.begin_go(self.player)
        play.push(*play.rules.turn_steps(play.game, self.player))
        play.emit(TurnStarted(self.player, play.game.round))


def end_turn(play: Play, player: str) -> None:
    """Leave the current decision. Whatever the rules put after it still happens."""
    play.pop()
    play.emit(TurnEnded(player))
