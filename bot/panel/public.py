"""The buttons under the channel's map. They show nothing that is the player's secret."""

from bot.engine.api import moves_are_secret
from bot.engine.cards.sets import owes_trade
from bot.engine.plans.handing_in import collecting
from bot.panel import routes
from bot.panel.attacking import occupy_buttons, plain_attack_buttons
from bot.panel.context import PanelContext
from bot.panel.controls import Button, Row
from bot.panel.picture_buttons import map_buttons
from bot.panel.placing import placing_buttons, spread_buttons
from bot.service.tables.table import Table


def take_turn_button(table: Table) -> Button:
    label = "Write my plan" if collecting(table.game) else "Take my turn"
    return Button(label, routes.TakeTurn(table.id), "success")


def public_rows(table: Table, *, next_steps: bool) -> list[Row]:
    """`next_steps` adds the likeliest moves, for a player who is typing their turn."""
    if table.game is None:
        return []
    if table.status == "finished":
        return [[Button("Rematch", routes.Rematch(table.id), "primary")]]
    seats, last_row = table.waiting_seats, [take_turn_button(table)]
    if table.game.lapsed:
        last_row.append(Button("Take a lapsed seat", routes.TakeSeat(table.id)))
    regions = map_buttons(table.id, table.game.board, table.game.words, "whole")
    if not next_steps or len(seats) > 1 or seats[0].computer or moves_are_secret(table.game):
        return [[*last_row, *regions]]
    panel = PanelContext(table, seats[0].colour)
    likely = [*placing_buttons(panel), *spread_buttons(panel)]
    likely += [*plain_attack_buttons(panel), *occupy_buttons(panel)]
    if panel.offers and not likely and owes_trade(panel.seen, panel.player):
        likely = [Button("Trade my best set", panel.order("trade", "best"), "primary")]
    return [likely, [*last_row, *panel.end_buttons(), *regions]]
