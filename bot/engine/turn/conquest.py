"""The rules that all four games share: the shape of a turn, and the last side standing."""

from bot.engine.core.base import Step
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game, Outcome
from bot.engine.turn.manoeuvres import Manoeuvring
from bot.engine.turn.reinforce import CollectIncome
from bot.engine.turn.timeouts import ABANDONED
from languages import coded

_LAST_LEFT = coded("last-left", "no rival is left")


class Conquest(RuleModule):
    def turn_steps(self, game: Game, player: str) -> tuple[Step, ...]:
        return (*super().turn_steps(game, player), CollectIncome(player), Manoeuvring(player))

    def outcome(self, game: Game) -> Outcome | None:
        if not game.out and not game.lapsed:
            return super().outcome(game)
        living = game.living
        side = self.allies(game, living[0])
        if len(living) <= len(side) and set(living) <= set(side):
            return Outcome(side, _LAST_LEFT)
        if len(game.lapsed) == len(living):
            return ABANDONED
        return super().outcome(game)
