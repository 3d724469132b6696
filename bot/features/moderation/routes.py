"""What its buttons ask for."""

from bot.ui.routes import GameRoute


class ConfirmReset(GameRoute, frozen=True, tag="reset"): ...


class Restore(GameRoute, frozen=True, tag="restore"): ...


class Skip(GameRoute, frozen=True, tag="skip"):
    go: int


class Replace(GameRoute, frozen=True, tag="replace"):
    player: int
    substitute: int


class Kick(GameRoute, frozen=True, tag="kick"):
    player: int


class RollBack(GameRoute, frozen=True, tag="rollback"):
    head: int
    moves: int


class Load(GameRoute, frozen=True, tag="load"):
    head: int
    name: str
