"""The main part of a turn: which attacks and moves are open, fortifying, and ending it."""

from bot.engine.core.base import Action, PlayerDecision, Refusal
from bot.engine.core.offers import AttackOffer, EndOffer, MoveOffer, Offer
from bot.engine.core.pacts import open_attacks
from bot.engine.core.play import Play, check_owner, expect
from bot.engine.core.state import Game
from bot.engine.events import Moved
from bot.engine.turn.rounds import end_turn
from languages import Phrase, lazy, local_name, tr


class Closable(PlayerDecision, frozen=True):
    """A decision that the player leaves by ending their turn."""

    def fallback(self, game: Game, player: str) -> Action:
        return EndTurn(player)


_CANNOT_END = lazy("You cannot end your turn now.")


def cannot_fortify(game: Game) -> Phrase:
    return lazy("You cannot {fortify} now.", fortify=game.words.fortify)


class Manoeuvring(Closable, frozen=True, tag="Manoeuvring"):
    # Set by a fortifying move that allows more of them, but no more attacks.
    attacks_over: bool = False

    @property
    def phase(self) -> str:
        return "fortify" if self.attacks_over else "attack"

    def prompt(self, game: Game, player: str) -> str:
        if self.attacks_over:
            return tr("You may fortify again, or end your turn.")
        if game.rules.move_terms(game, player).ban:
            return tr("You may attack or end your turn.")
        return tr("You may attack, {fortify} or end your turn.", fortify=game.words.fortify)

    def offers(self, game: Game, player: str) -> list[Offer]:
        attacks = [] if self.attacks_over else _attacks(game, player)
        return [*attacks, *_moves(game, player), EndOffer()]


class EndTurn(Action, frozen=True, tag="EndTurn"):
    def check(self, game: Game) -> None:
        expect(game, Closable, self.player, _CANNOT_END)

    def carry_out(self, play: Play) -> None:
        end_turn(play, self.player)


def _attacks(game: Game, player: str) -> list[AttackOffer]:
    origins = [origin for origin in game.territories_of(player) if game.armies[origin] > 1]
    return [AttackOffer(*ends) for ends in open_attacks(game, player, origins)]


def _moves(game: Game, player: str) -> list[MoveOffer]:
    terms = game.rules.move_terms(game, player)
    friendly = set(game.friendly_territories(player))
    if terms.ban or len(friendly) < 2:
        return []
    return [
        MoveOffer(origin, game.armies[origin] - 1, ends_turn=terms.then == "end")
        for origin in game.territories_of(player)
        if game.armies[origin] > 1
        and (terms.reach == "anywhere" or not friendly.isdisjoint(game.board.neighbours[origin]))
    ]


def reachable(game: Game, origin: str) -> tuple[str, ...]:
    """The territories to which armies can be moved from this one."""
    player = game.owners[origin] or ""
    friendly = game.friendly_territories(player)
    reach = game.rules.move_terms(game, player).reach
    if reach == "anywhere":
        found = set(friendly)
    elif reach == "adjacent":
        found = set(game.board.neighbours[origin])
    else:
        neighbours, unseen, queue = game.board.neighbours, set(friendly) - {origin}, [origin]
        for name in queue:
            for other in neighbours[name]:
                if other in unseen:
                    unseen.remove(other)
                    queue.append(other)
        found = set(queue)
    return tuple([name for name in friendly if name in found and name != origin])


def pieces_going(game: Game, origin: str, wanted: int | None) -> int:
    """Pieces go along unless the order says how many do."""
    present = game.rules.pieces(game, origin)
    if wanted is not None and not 0 <= wanted <= present:
        raise Refusal(
            tr(
                "{origin} has {pieces}.",
                origin=local_name(origin),
                pieces=game.words.piece(present),
            )
        )
    return present if wanted is None else wanted


class Fortify(Action, frozen=True, tag="Fortify"):
    """Move armies between friendly territories."""

    origin: str
    target: str
    armies: int
    # How many of the origin's pieces go along. None for all.
    pieces: int | None = None

    def check(self, game: Game) -> None:
        expect(game, Manoeuvring, self.player, cannot_fortify(game))
        terms, army = game.rules.move_terms(game, self.player), game.words.army
        if terms.ban:
            raise Refusal(terms.ban)
        check_owner(game, self.origin, (self.player,))
        check_owner(game, self.target, game.rules.allies(game, self.player))
        if self.origin == self.target:
            raise Refusal(
                tr(
                    "They are in {origin} already. Name where from, then where to.",
                    origin=local_name(self.origin),
                )
            )
        is_beside = self.target in game.board.neighbours[self.origin]
        if not is_beside and self.target not in reachable(game, self.origin):
            if terms.reach == "adjacent":
                raise Refusal(
                    tr(
                        "{origin} does not border {target}. In this game a move crosses one "
                        "border.",
                        origin=local_name(self.origin),
                        target=local_name(self.target),
                    )
                )
            raise Refusal(
                tr(
                    "No chain of your {territories} leads from {origin} to {target}.",
                    territories=game.words.territory.plural,
                    origin=local_name(self.origin),
                    target=local_name(self.target),
                )
            )
        most = game.armies[self.origin] - 1
        if not most:
            raise Refusal(
                tr(
                    "{origin} has only {armies}, which must stay.",
                    origin=local_name(self.origin),
                    armies=army(1),
                )
            )
        if self.armies > most:
            raise Refusal(
                tr(
                    "One {army} must stay in {origin}. Move 1 to {most}.",
                    army=army.singular,
                    origin=local_name(self.origin),
                    most=most,
                )
            )
        if self.armies < 1:
            raise Refusal(
                tr(
                    "At least one {army} has to move. Move 1 to {most}.",
                    army=army.singular,
                    most=most,
                )
            )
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
