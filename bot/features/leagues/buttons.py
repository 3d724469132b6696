"""The buttons and menus under a league's messages."""

from collections.abc import Sequence

from bot.features.leagues.league import League
from bot.features.leagues.words import format_progress
from bot.ui.controls import Button, Item, Menu, Row
from bot.ui.routes import Route
from languages import tr


class LeagueRoute(Route, frozen=True):
    league_id: int


# fmt: off
class JoinLeague(LeagueRoute, frozen=True, tag="league-join"): ...
class Withdraw(LeagueRoute, frozen=True, tag="league-leave"): ...
class ConfirmWithdrawal(LeagueRoute, frozen=True, tag="league-left"): ...
class EndLeague(LeagueRoute, frozen=True, tag="league-end"): ...
# fmt: on


class RemoveEntrant(LeagueRoute, frozen=True, tag="league-remove"):
    user: int


class ShowLeague(LeagueRoute, frozen=True, tag="league"):
    round: int = 0  # 0 for the standings.
    start: int = 0


def _join(league: League) -> list[Button]:
    return [Button(tr("Join"), JoinLeague(league.id), "success")] if league.takes_entrants else []


def public_buttons(league: League) -> list[Button]:
    if league.status == "sign-up":
        return [*_join(league), Button(tr("Leave"), Withdraw(league.id))]
    is_called_off = league.status == "finished" and not league.rounds
    return [] if is_called_off else [Button(tr("Standings"), ShowLeague(league.id)), *_join(league)]


def own_buttons(league: League, user: int) -> list[Button]:
    entrant = league.entrant(user)
    if entrant and not entrant.left and league.status != "finished":
        return [Button(tr("Withdraw", context="league"), Withdraw(league.id), "danger")]
    return [] if entrant else _join(league)


def league_menus(league: League, others: Sequence[League]) -> list[Row]:
    rounds = range(1, len(league.rounds) + 1)
    views = [
        Item(tr("Games of round {number}", number=n), ShowLeague(league.id, n)) for n in rounds
    ]
    views = [Item(tr("Standings"), ShowLeague(league.id)), *views] if views else []
    leagues = [
        Item(other.name, ShowLeague(other.id), format_progress(other))
        for other in others
        if other.id != league.id
    ]
    return [Menu(tr("Standings and games…"), views), Menu(tr("Another league…"), leagues)]
