"""Playing everyone's plans: placements, then paths, then moves, then cards.

Each part is made of the usual actions. A step that the rules refuse by then is passed over, so no
plan can make the round fail.
"""

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from bot.engine.cards.sets import owes_trade
from bot.engine.core.base import Action, Refusal, Step
from bot.engine.core.play import Play
from bot.engine.core.state import Go
from bot.engine.events import PlansPlayed
from bot.engine.modes.together.order import order_of_play
from bot.engine.modes.together.steps import fight_path, make_move
from bot.engine.plans.handing_in import Plans
from bot.engine.plans.steps import Advance, PlaceSafely, TradeBest, Transfer, bent
from bot.engine.turn.manoeuvres import Manoeuvring
from bot.engine.turn.placing import Place, Placing
from bot.engine.turn.reinforce import Trade


class PlayRound(Step, frozen=True, tag="PlayRound"):
    plans: Plans

    def run(self, play: Play) -> None:
        number, playing = play.game.go.number, _Round(play, self.plans)
        play.emit(PlansPlayed(play.game.round, playing.order))
        playing.reinforce()
        playing.fight()
        playing.finish()
        play.update(go=Go(number, attacked=any(go.attacked for go in playing.goes.values())))
        play.push(EndRound())


class EndRound(Step, frozen=True, tag="EndRound"):
    """While this is next, anybody can win."""

    def run(self, play: Play) -> None:
        pass


class _Round:
    def __init__(self, play: Play, plans: Plans) -> None:
        self.play, self.plans = play, plans
        self.order = tuple(player for player in order_of_play(play.game) if player in plans)
        self.goes = {player: Go(play.game.go.number, player) for player in self.order}
        self.late_moves: dict[str, list[Transfer]] = {}

    @contextmanager
    def _on_turn(self, player: str) -> Iterator[None]:
        """The game as if it were the middle of this player's turn."""
        self.play.update(go=self.goes[player])
        self.play.push(Manoeuvring(player))
        yield
        self.play.pop()
        self.goes[player] = self.play.game.go

    def _rest_of_turn(self, player: str) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
        """What the rules put before a turn's attacks, and after them."""
        steps = self.play.rules.turn_steps(self.play.game, player)
        middle = steps.index(Manoeuvring(player))
        return steps[:middle], steps[middle + 1 :]

    def reinforce(self) -> None:
        """Each starts from the board and the price of a set as the round began."""
        play, opening = self.play, self.play.game
        armies, sets = Counter(opening.armies), opening.sets_traded
        for player in self.order:
            with self._on_turn(player):
                for step in self._rest_of_turn(player)[0]:
                    step.run(play)
                self._place(player)
                self._move_early(player)
            armies.update(play.game.armies)
            armies.subtract(opening.armies)
            sets += play.game.sets_traded - opening.sets_traded
            play.update(armies=opening.armies, sets_traded=opening.sets_traded)
        play.update(armies=dict(armies), sets_traded=sets)

    def _place(self, player: str) -> None:
        play = self.play
        for step in self.plans[player]:
            if isinstance(step, Place | PlaceSafely):
                while owes_trade(play.game, player) and self._try(TradeBest(player)):
                    pass
            if isinstance(step, Place):
                # An ally may have resigned since it was written.
                open_to = play.game.friendly_territories(player)
                kept = tuple(each for each in step.placements if each.territory in open_to)
                self._try(replace(step, placements=kept))
            elif isinstance(step, TradeBest | Trade | PlaceSafely):
                self._try(step)
        while isinstance(placing := play.game.decision, Placing):
            placing.fallback(play.game, player).carry_out(play)

    def _try(self, step: Action) -> bool:
        with suppress(Refusal):
            if action := bent(self.play.game, step):
                action.carry_out(self.play)
                return True
        return False

    def _move_early(self, player: str) -> None:
        is_early = self.play.rules.move_terms(self.play.game, player).then == "anything"
        self.late_moves[player] = []
        for step in self.plans[player]:
            is_early &= not isinstance(step, Advance)
            if isinstance(step, Transfer) and is_early:
                make_move(self.play, step)
            elif isinstance(step, Transfer):
                self.late_moves[player].append(step)

    def fight(self) -> None:
        paths = {
            player: deque(step for step in self.plans[player] if isinstance(step, Advance))
            for player in self.order
        }
        order = list(self.order)
        while any(paths.values()):
            for player in order:
                if player in self.play.game.out:
                    paths[player].clear()
                    continue
                with self._on_turn(player):
                    while paths[player] and not fight_path(self.play, paths[player].popleft()):
                        pass
            order.reverse()

    def finish(self) -> None:
        play = self.play
        survivors = [player for player in self.order if player not in play.game.out]
        for player in survivors:
            with self._on_turn(player):
                only_one = play.rules.move_terms(play.game, player).then == "end"
                for step in self.late_moves[player][: 1 if only_one else None]:
                    make_move(play, step)
        for player in survivors:
            with self._on_turn(player):
                for closing in self._rest_of_turn(player)[1]:
                    closing.run(play)
