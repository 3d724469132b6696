"""Moving armies between friendly territories."""

from bot.engine.core.base import Action
from bot.engine.core.play import Play, check_owner, expect
from bot.engine.core.refusal import Refusal
from bot.engine.core.state import Game
from bot.engine.events import Moved
from bot.engine.turn.manoeuvres import Manoeuvring, pieces_going, reachable
from bot.engine.turn.rounds import end_turn


class Fortify(Action, frozen=True, tag="Fortify"):
    origin: str
    target: str
    armies: int
    # How many of the origin's pieces go along. None for all.
    pieces: int | None = None

    def check(self, game: Game) -> None:
        expect(game, Manoeuvring, self.player, game.words.fortify)
        terms, army = game.rules.move_terms(game, self.player), game.words.army
        if terms.ban:
            raise Refusal(terms.ban)
        check_owner(game, self.origin, (self.player,))
        check_owner(game, self.target, game.rules.allies(game, self.player))
        if self.origin == self.target:
            raise Refusal(f"They are in {self.origin} already. Name where from, then where to.")
        is_beside = self.target in game.board.neighbours[self.origin]
        if not is_beside and self.target not in reachable(game, self.origin):
            if terms.reach == "adjacent":
                rule = "In this game a move crosses one border."
                raise Refusal(f"{self.origin} does not border {self.target}. {rule}")
            chain = f"No chain of your {game.words.territory.many}"
            raise Refusal(f"{chain} leads from {self.origin} to {self.target}.")
        most = game.armies[self.origin] - 1
        if not most:
            raise Refusal(f"{self.origin} has only {army(1)}, which must stay.")
        if self.armies > most:
            raise Refusal(f"One {army.one} must stay in {self.origin}. Move 1 to {most}.")
        if self.armies < 1:
            raise Refusal(f"At least one {army.one} has to move. Move 1 to {most}.")
        pieces_going(game, self.origin, self.pieces)

    def carry_out(self, play: Play) -> None:
        then = play.rules.move_terms(play.game, self.player).then
        self.move(play)
        if then == "end":
            end_turn(play, self.player)
        elif then == "more moves":
            play.swap(Manoeuvring(self.player, attacks_over=True))

    def move(self, play: Play) -> None:
        pieces = pieces_going(play.game, self.origin, self.pieces)
        play.move_armies(self.origin, self.target, self.armies)
        play.emit(Moved(self.player, self.origin, self.target, self.armies, pieces))
