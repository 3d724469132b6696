"""What its buttons ask for."""

from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.routes import GameRoute
from languages import tr


class ShowMyGame(GameRoute, frozen=True, tag="my-game"): ...


def my_game_button(table: Table) -> Button:
    return Button(tr("My game"), ShowMyGame(table.id), "primary")
