"""What its buttons ask for."""

from bot.ui.routes import Route


class Practise(Route, frozen=True, tag="practise"): ...


class PractiseHere(Route, frozen=True, tag="practise-here"): ...
