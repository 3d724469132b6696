"""What a button or menu entry asks for. Its id is the route's tag and fields, joined by `|`.

An id that is no longer understood is answered as out of date.
"""

from collections.abc import Container, Iterator
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, Struct, ValidationError, convert, structs

from bot.engine import Refusal
from languages import tr

# SQLite takes nothing larger.
_Number = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class OutOfDate(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("That button is out of date, and does nothing."))


class Stale(Refusal):
    """A button from before the player's last move."""


def known(name: str, among: Container[str]) -> str:
    """The name, unless it has gone since the button was made, as a verb or a screen may."""
    if name not in among:
        raise OutOfDate
    return name


class Route(Struct, frozen=True):
    # Whether a tap from a DM has to wait for proof that its user is still in the server.
    needs_member: ClassVar[bool] = False

    @property
    def id(self) -> str:
        return "|".join([str(self.__struct_config__.tag), *_write(self)])

    @classmethod
    def read(cls, custom_id: str) -> Self:
        try:
            route: Self = _read(cls, iter(custom_id.split("|")[1:]))
        except (StopIteration, ValidationError):
            raise OutOfDate from None
        # Another route's tag, or more parts than there are fields.
        if route.id != custom_id:
            raise OutOfDate
        return route


def _write(value: object) -> list[str]:
    parts = structs.astuple(value) if isinstance(value, Struct) else value
    return [text for p in parts for text in _write(p)] if isinstance(parts, tuple) else [str(value)]


def _read(kind: Any, parts: Iterator[str]) -> Any:
    if kind == tuple[int, ...]:
        return convert(list(parts), tuple[_Number, ...], strict=False)
    if isinstance(kind, type) and issubclass(kind, Struct):
        return kind(*[_read(field.type, parts) for field in structs.fields(kind)])
    return convert(next(parts), _Number if kind is int else kind, strict=False)


class MoveToken(Struct, frozen=True):
    """What a button was made for. It works once, and only for that seat's player."""

    game_id: int
    colour: str
    moves: int


class GameRoute(Route, frozen=True):
    game_id: int


class MoveRoute(Route, frozen=True):
    """For one player, until their next move."""

    token: MoveToken

    @property
    def game_id(self) -> int:
        return self.token.game_id


class MenuRow(Route, frozen=True, tag="menu"):
    """A menu's own id. It has no handler, because each entry carries a route."""

    row: int
