"""Orders that name one territory and nothing else."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from bot.engine import Action, Game
from bot.orders.parsing.phrases import Part
from bot.orders.ranking import chosen_among
from bot.orders.verb import Verb, only_name
from bot.orders.writing import Namer, Order, order_for


def picking_verb(name: str, description: str, example: str, kind: type[Action]) -> Verb:
    """`kind` is made of a player and a `territory`."""

    def build(game: Game, player: str, parts: Sequence[Part]) -> Action:
        make = cast(Callable[[str, str], Action], kind)
        return make(player, only_name(parts, game.words.territory.one))

    def write(action: Any, game: Game, named: Namer) -> Order:
        return Order(name, named(action.territory))

    order_for.register(kind, write)
    return Verb(name, description, example, kind, build, lambda g, p: chosen_among(g, p, kind))
