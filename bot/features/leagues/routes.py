"""What its buttons ask for."""

from bot.ui.routes import Route


class LeagueRoute(Route, frozen=True):
    league_id: int


# fmt: off
class JoinLeague(LeagueRoute, frozen=True, tag="league-join"): ...
class Withdraw(LeagueRoute, frozen=True, tag="league-leave"): ...
class ConfirmWithdrawal(LeagueRoute, frozen=True, tag="league-left"): ...
class EndLeague(LeagueRoute, frozen=True, tag="league-end"): ...
# fmt: on


class ShowLeague(LeagueRoute, frozen=True, tag="league"):
    round: int = 0  # 0 for the standings.
    start: int = 0
