"""What its buttons ask for."""

from bot.features.ratings.leaderboard import Period
from bot.ui.routes import Route


class ShowLeaderboard(Route, frozen=True, tag="leaderboard"):
    game: str
    period: Period
    start: int
