"""What its buttons ask for."""

from bot.ui.routes import Route


class HowToPlay(Route, frozen=True, tag="how"): ...
