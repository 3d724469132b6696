"""The buttons and menus under a league's messages."""

from collections.abc import Sequence

from bot.features.leagues import routes
from bot.features.leagues.league import League
from bot.features.leagues.words import format_progress
from bot.ui.controls import Button, Item, Menu, Row


def public_buttons(league: League) -> list[Button]:
    if league.status == "sign-up":
        join = Button("Join", routes.JoinLeague(league.id), "success")
        return [join, Button("Leave", routes.Withdraw(league.id))]
    is_called_off = league.status == "finished" and not league.rounds
    return [] if is_called_off else [Button("Standings", routes.ShowLeague(league.id))]


def own_buttons(league: League, user: int) -> list[Button]:
    entrant = league.entrant(user)
    if entrant and not entrant.left and league.status != "finished":
        return [Button("Withdraw", routes.Withdraw(league.id), "danger")]
    return public_buttons(league)[:1] if league.status == "sign-up" else []


def league_menus(league: League, others: Sequence[League]) -> list[Row]:
    rounds = range(1, len(league.rounds) + 1)
    views = [Item(f"Games of round {n}", routes.ShowLeague(league.id, n)) for n in rounds]
    views = [Item("Standings", routes.ShowLeague(league.id)), *views] if views else []
    leagues = [
        Item(other.name, routes.ShowLeague(other.id), format_progress(other))
        for other in others
        if other.id != league.id
    ]
    return [Menu("Standings and games…", views), Menu("Another league…", leagues)]
