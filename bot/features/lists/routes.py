"""What its buttons ask for."""

from bot.ui.routes import Route


class ShowOpenGames(Route, frozen=True, tag="open-games"):
    start: int


class ShowResults(Route, frozen=True, tag="results"):
    user: int  # 0 for everybody's.
    start: int
