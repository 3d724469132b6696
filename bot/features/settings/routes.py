"""What its buttons ask for."""

from typing import Literal

from bot.tables.preferences import Reminders
from bot.ui.routes import GameRoute, Route


class Forget(Route, frozen=True, tag="forget"): ...


class SetPlainText(Route, frozen=True, tag="plain"):
    wanted: Literal[0, 1]


class SetReminders(Route, frozen=True, tag="reminders"):
    way: Reminders


class SetDefence(GameRoute, frozen=True, tag="defence"):
    dice: Literal[1, 2]
