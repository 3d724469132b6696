"""The buttons under the channel's map. They show nothing that is the player's secret."""

from bot.engine.api import moves_are_secret
from bot.engine.cards.sets import owes_trade
from bot.panel import routes
from bot.panel.context import PanelContext
from bot.panel.controls import Button, Row
from bot.panel.likely_moves import attack_buttons, end_buttons, occupy_buttons, placing_buttons
from bot.service.tables.table import Table


def take_turn_button(table: Table) -> Button:
    return Button("Take my turn", routes.TakeTurn(table.id), "success")


def public_rows(table: Table, *, next_steps: bool) -> list[Row]:
    """`next_steps` adds the likeliest moves, for a player who is typing their turn."""
    if table.status == "finished":
        return [[Button("Rematch", routes.Rematch(table.id), "primary")]]
    if table.game is None:
        return []
    seats, last_row = table.waiting_seats, [take_turn_button(table)]
    if table.game.lapsed:
        last_row.append(Button("Take a lapsed seat", routes.TakeSeat(table.id)))
    if not next_steps or len(seats) > 1 or seats[0].computer or moves_are_secret(table.game):
        return [last_row]
    panel = PanelContext(table, seats[0].colour)
    likely = [*placing_buttons(panel), *attack_buttons(panel, among=6), *occupy_buttons(panel)]
    if panel.offers and not likely and owes_trade(panel.seen, panel.player):
        best = routes.GiveOrder(panel.token, "trade", "best")
        likely = [Button("Trade my best set", best, "primary")]
    return [likely, [*last_row, *end_buttons(panel)]]
