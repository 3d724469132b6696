"""What its buttons ask for."""

from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.routes import Route
from languages import tr


class FindGame(Route, frozen=True, tag="find"):
    # For a button in a DM: the server, and a channel of it. Otherwise it is where it is tapped.
    guild: int = 0
    channel: int = 0


class FindNewGame(FindGame, frozen=True, tag="find-new"):
    pass


class Substitute(FindGame, frozen=True, tag="substitute"):
    game_id: int = 0


def find_button(beside: Table | None = None) -> Button:
    route = FindGame(beside.guild or 0, beside.channel) if beside else FindGame()
    return Button(tr("Find me a game"), route, "primary")
