"""What its buttons ask for."""

from bot.ui.framing import Wanted
from bot.ui.routes import GameRoute, MoveRoute, Route


class GiveOrder(MoveRoute, frozen=True, tag="do"):
    verb: str
    text: str


# fmt: off
class FreshPanel(Route, frozen=True, tag="panel"): ...
class TakeTurn(GameRoute, frozen=True, tag="turn"): ...
class Undo(MoveRoute, frozen=True, tag="undo"): ...
class OpenOrderForm(MoveRoute, frozen=True, tag="type"): ...
class SubmitOrderForm(MoveRoute, frozen=True, tag="typed"): ...
class ConfirmOrder(GiveOrder, frozen=True, tag="sure"): ...
class TurnOffDms(Route, frozen=True, tag="dms-off"): ...
# fmt: on


class WholeNews(GameRoute, frozen=True, tag="news"):
    # The last entry that the player had seen.
    since: int


class ShowScreen(MoveRoute, frozen=True, tag="see"):
    picture: Wanted
    screen: str
    arguments: tuple[int, ...]
