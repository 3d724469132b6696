"""What powers leave in force: help for this turn, and defences that wait for an attack."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from bot.engine.core.base import Event, Ledger
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game, Plain
from bot.engine.core.terms import Battle, Marker, MoveTerms, Terms
from bot.engine.events import Conquered, Fought, Moved, Resigned, TurnStarted
from bot.engine.variants.middle_earth.features import BATTALION
from languages import local_name, tr

Gift = Literal["attack bonus", "ties", "free move", "defence bonus", "relief"]


class Advantage(Plain, frozen=True):
    card: str
    gives: Gift
    territory: str | None = None
    battalions: int = 0
    # An armed advantage waits for an attack. Any other is gone when the next turn starts.
    armed: bool = False


class InForce(Ledger, frozen=True, tag="InForce"):
    edges: tuple[Advantage, ...] = ()


class DefenceFired(Event, frozen=True, tag="DefenceFired"):
    """An armed power took part in the battle just told."""

    player: str
    card: str
    territory: str
    # Those that it brought, if it is not one that adds to the dice.
    battalions: int = 0


def advantages(game: Game) -> tuple[Advantage, ...]:
    return game.ledger(InForce).edges


def add_advantage(play: Play, advantage: Advantage) -> None:
    play.record(InForce((*advantages(play.game), advantage)))


def _remove(play: Play, is_over: Callable[[Advantage], bool]) -> None:
    play.record(InForce(tuple(each for each in advantages(play.game) if not is_over(each))))


class Advantages(RuleModule):
    def battle_terms(self, game: Game, battle: Battle) -> Terms:
        terms = super().battle_terms(game, battle)
        for advantage in advantages(game):
            match advantage.gives if advantage.territory == battle.target else None:
                case "attack bonus":
                    terms = terms.helping_attack(advantage.card)
                case "ties":
                    terms = replace(terms, attacker_wins_ties=True)
                case "defence bonus":
                    terms = terms.helping_defence(advantage.card)
                case "relief":
                    terms = replace(terms, relief=terms.relief + advantage.battalions)
        return terms

    def move_terms(self, game: Game, player: str) -> MoveTerms:
        terms = super().move_terms(game, player)
        is_free = any(advantage.gives == "free move" for advantage in advantages(game))
        return replace(terms, then="anything") if is_free else terms

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if not advantages(play.game):
            return
        if isinstance(event, TurnStarted):
            _remove(play, lambda advantage: not advantage.armed)
        elif isinstance(event, Moved):
            _remove(play, lambda advantage: advantage.gives == "free move")
        elif isinstance(event, Conquered):
            _remove(play, lambda advantage: advantage.territory == event.target)
        elif isinstance(event, Resigned):
            abandoned = play.game.territories_of(event.player)
            _remove(play, lambda advantage: advantage.armed and advantage.territory in abandoned)
        elif isinstance(event, Fought):
            _fire(play, event)

    def markers(self, game: Game) -> tuple[Marker, ...]:
        shields = [
            Marker(each.territory, "shield", f"{local_name(each.card)} ({_format_defence(each)})")
            for each in advantages(game)
            if each.territory and each.gives in ("defence bonus", "relief")
        ]
        return (*super().markers(game), *shields)


def _fire(play: Play, battle: Fought) -> None:
    for advantage in advantages(play.game):
        if advantage.armed and advantage.territory == battle.target:
            _remove(play, advantage.__eq__)
            # A bonus holds for the rest of the turn, or one roll of one die would use it up.
            if advantage.gives == "defence bonus":
                add_advantage(play, replace(advantage, armed=False))
            play.emit(
                DefenceFired(battle.defender, advantage.card, battle.target, advantage.battalions)
            )


def _format_defence(advantage: Advantage) -> str:
    if advantage.battalions:
        return tr("{battalions} more if attacked", battalions=BATTALION(advantage.battalions))
    return tr("+1 in defence")
