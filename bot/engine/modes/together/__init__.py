"""Rounds played together: everyone writes a hidden plan, and the plans are played at once."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.core.base import Event, Step
from bot.engine.core.options import Option
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import CardTerms, MoveTerms
from bot.engine.core.words import mention
from bot.engine.events import Conquered, PlanningBegan, Returned
from bot.engine.modes.together.order import RoundState, next_leader, order_of_play
from bot.engine.modes.together.playing import EndRound, PlayRound
from bot.engine.plans.handing_in import CollectingPlans, collecting
from bot.engine.setup.dealing import check_room
from bot.engine.turn.endings import scores_by_side
from languages import lazy, tr
from maps.board import Board

TURNS = Option(
    "turns",
    "in-turn",
    {
        "in-turn": lazy("One player after another"),
        "together": lazy("Everyone plans at once, and the round is played when the last is ready"),
    },
    off="in-turn",
    suggestions={2: ("together", lazy("You plan at once, so nobody gains by going first."))}
    | dict.fromkeys(
        range(5, 9), ("together", lazy("All plan at once, so nobody waits for a turn."))
    ),
)
_NO_LIMIT = 10**6


class Together(RuleModule):
    def check_table(self, board: Board, options: Mapping[str, str], players: int) -> None:
        super().check_table(board, options, players)
        check_room(board, players)

    def round_steps(self, game: Game) -> tuple[Step, ...]:
        return (OpenRound(),)

    def card_terms(self, game: Game) -> CardTerms:
        # Nobody is there to place the armies, so a beaten player's cards wait for the next round.
        return replace(super().card_terms(game), windfall_limit=_NO_LIMIT)

    def move_terms(self, game: Game, player: str) -> MoveTerms:
        terms = super().move_terms(game, player)
        # A move written after an attack is made after all battles, so no attack may count on it.
        is_late = terms.then == "anything" and game.go.attacked
        return replace(terms, then="more moves") if is_late else terms

    def passable(self, game: Game, player: str) -> tuple[str, ...]:
        return tuple(n for n in game.ledger(RoundState).taken if game.owners[n] == player)

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if isinstance(event, Conquered):
            state = play.game.ledger(RoundState)
            play.record(replace(state, taken=(*state.taken, event.target)))
        elif isinstance(event, Returned) and (step := collecting(play.game)):
            play.swap(step.asking(play.game, event.player))

    def contenders(self, game: Game) -> tuple[str, ...]:
        if game.agenda[:1] != (EndRound(),):
            return ()
        scores = scores_by_side(game)
        return tuple(
            sorted(order_of_play(game), key=lambda p: scores[self.allies(game, p)], reverse=True)
        )

    def notes(self, game: Game) -> tuple[str, ...]:
        step = collecting(game)
        return (*super().notes(game), *([step.order_of_play(game)] if step else []))


class OpenRound(Step, frozen=True, tag="OpenRound"):
    def run(self, play: Play) -> None:
        game, leader = play.game, next_leader(play.game)
        play.begin_go(None)
        play.record(RoundState(leader))
        play.push(PlanningRound(tuple(p for p in game.living if p not in game.lapsed)))
        play.emit(PlanningBegan(game.round, order_of_play(play.game)))


class PlanningRound(CollectingPlans, frozen=True, tag="PlanningRound"):
    def playing(self) -> Step:
        return PlayRound(self.plans)

    def order_of_play(self, game: Game) -> str:
        order = ", ".join(map(mention, order_of_play(game)))
        return tr(
            "All place first. Then each fights one path, in this order and back: {order}.",
            order=order,
        )
