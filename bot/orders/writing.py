"""From an action to the order that would be typed for it. Buttons carry their action this way."""

from collections.abc import Callable
from functools import singledispatch

from msgspec import Struct

from bot.engine import Action, EndTurn, Game

Namer = Callable[[str], str]


class Order(Struct, frozen=True):
    verb: str
    text: str = ""

    def __str__(self) -> str:
        return f"/{self.verb} {self.text}".strip()


@singledispatch
def order_for(action: Action, game: Game, name: Namer) -> Order:
    raise NotImplementedError(type(action))


@order_for.register
def _(action: EndTurn, game: Game, name: Namer) -> Order:
    return Order("end")


def written(action: Action, game: Game) -> Order:
    return order_for(action, game, str)


def written_briefly(action: Action, game: Game) -> Order:
    """With territories by number, to fit into a button."""
    return order_for(action, game, lambda territory: f"t{game.board.numbers[territory]}")


def pieces_written(game: Game, pieces: int | None) -> str:
    if pieces is None:
        return ""
    return f" with {game.words.piece(pieces)}" if pieces else " alone"
