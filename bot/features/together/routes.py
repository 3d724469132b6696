"""What its buttons ask for."""

from bot.ui.routes import MoveRoute


# fmt: off
class Ready(MoveRoute, frozen=True, tag="ready"): ...
class ConfirmReady(Ready, frozen=True, tag="ready-sure"): ...
class NotReady(MoveRoute, frozen=True, tag="not-ready"): ...
# fmt: on
