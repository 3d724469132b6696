"""The buttons under the channel's map. They show nothing that is the player's secret."""

from bot.engine.api import moves_are_secret
from bot.engine.cards.sets import owes_trade
from bot.features.turn import routes
from bot.features.turn.extensions import channel_buttons
from bot.features.turn.mode import mode_of
from bot.features.turn.screens.attacking import occupy_buttons, plain_attack_buttons
from bot.features.turn.screens.context import PanelContext
from bot.features.turn.screens.placing import placing_buttons, spread_buttons
from bot.tables.table import Table
from bot.ui.controls import Button, Row


def take_turn_button(table: Table) -> Button:
    return Button(mode_of(table.game).take_turn, routes.TakeTurn(table.id), "success")


def public_rows(table: Table, *, next_steps: bool) -> list[Row]:
    """`next_steps` adds the likeliest moves, for a player who is typing their turn."""
    if table.game is None:
        return []
    added = channel_buttons.collect(table)
    if table.status == "finished":
        return [added]
    seats, own = table.waiting_seats, take_turn_button(table)
    if not next_steps or len(seats) > 1 or seats[0].computer or moves_are_secret(table.game):
        return [[own, *added]]
    panel = PanelContext(table, seats[0].colour)
    likely = [*placing_buttons(panel), *spread_buttons(panel)]
    likely += [*plain_attack_buttons(panel), *occupy_buttons(panel)]
    if panel.offers and not likely and owes_trade(panel.seen, panel.player):
        likely = [Button("Trade my best set", panel.order("trade", "best"), "primary")]
    return [likely, [own, *panel.end_buttons(), *added]]
