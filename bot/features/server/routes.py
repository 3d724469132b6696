"""What its buttons ask for."""

from bot.ui.routes import Route


class RemoveMap(Route, frozen=True, tag="unmap"):
    name: str
