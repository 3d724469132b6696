"""What powers leave in force: help for this turn, and defences that wait for an attack."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from bot.engine.events import Conquered, Fought, Moved, Resigned, TurnStarted
from bot.engine.kinds import Event, Ledger
from bot.engine.play import Play
from bot.engine.rules import RuleModule
from bot.engine.state import Game, Plain
from bot.engine.terms import Battle, Marker, MoveTerms, Terms
from bot.engine.variants.middle_earth.lands import BATTALION

Gift = Literal["attack bonus", "ties", "free move", "defence bonus", "relief"]


class Edge(Plain, frozen=True):
    card: str
    gives: Gift
    territory: str | None = None
    battalions: int = 0
    # An armed edge waits for an attack. Any other is gone when the next turn starts.
    armed: bool = False


class InForce(Ledger, frozen=True):
    edges: tuple[Edge, ...] = ()


class DefenceFired(Event, frozen=True):
    """An armed power took part in the battle just told."""

    player: str
    card: str
    territory: str
    # Those that it brought, if it is not one that adds to the dice.
    battalions: int = 0


def edges(game: Game) -> tuple[Edge, ...]:
    return game.ledger(InForce).edges


def add_edge(play: Play, edge: Edge) -> None:
    play.record(InForce((*edges(play.game), edge)))


def _remove(play: Play, is_over: Callable[[Edge], bool]) -> None:
    play.record(InForce(tuple(edge for edge in edges(play.game) if not is_over(edge))))


class Edges(RuleModule):
    def battle_terms(self, game: Game, battle: Battle) -> Terms:
        terms = super().battle_terms(game, battle)
        for edge in edges(game):
            match edge.gives if edge.territory == battle.target else None:
                case "attack bonus":
                    terms = terms.helping_attack(edge.card)
                case "ties":
                    terms = replace(terms, attacker_wins_ties=True)
                case "defence bonus":
                    terms = terms.helping_defence(edge.card)
                case "relief":
                    terms = replace(terms, relief=terms.relief + edge.battalions)
        return terms

    def move_terms(self, game: Game, player: str) -> MoveTerms:
        terms = super().move_terms(game, player)
        is_free = any(edge.gives == "free move" for edge in edges(game))
        return replace(terms, then="anything") if is_free else terms

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if not edges(play.game):
            return
        if isinstance(event, TurnStarted):
            _remove(play, lambda edge: not edge.armed)
        elif isinstance(event, Moved):
            _remove(play, lambda edge: edge.gives == "free move")
        elif isinstance(event, Conquered):
            _remove(play, lambda edge: edge.territory == event.target)
        elif isinstance(event, Resigned):
            abandoned = play.game.territories_of(event.player)
            _remove(play, lambda edge: edge.armed and edge.territory in abandoned)
        elif isinstance(event, Fought):
            _fire(play, event)

    def markers(self, game: Game) -> tuple[Marker, ...]:
        shields = [
            Marker(edge.territory, "shield", f"{edge.card} ({_defence_told(edge)})")
            for edge in edges(game)
            if edge.territory and edge.gives in ("defence bonus", "relief")
        ]
        return (*super().markers(game), *shields)


def _fire(play: Play, battle: Fought) -> None:
    for edge in edges(play.game):
        if edge.armed and edge.territory == battle.target:
            _remove(play, edge.__eq__)
            # A bonus holds for the rest of the turn, or one roll of one die would use it up.
            if edge.gives == "defence bonus":
                add_edge(play, replace(edge, armed=False))
            play.emit(DefenceFired(battle.defender, edge.card, battle.target, edge.battalions))


def _defence_told(edge: Edge) -> str:
    return f"{BATTALION(edge.battalions)} more if attacked" if edge.battalions else "+1 in defence"
