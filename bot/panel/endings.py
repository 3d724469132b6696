"""The button with which a player can end the game, when there is one."""

from bot.engine.turn.endings import must_answer_draw
from bot.panel import routes
from bot.panel.controls import Button
from bot.service.clocks.lapsed_seats import may_claim_win
from bot.service.tables.table import Table


def ending_buttons(table: Table, player: str | None) -> list[Button]:
    """At most one."""
    if table.status != "playing" or table.paused == "moderator":
        return []
    if may_claim_win(table, player):
        return [Button("Claim the win", routes.ClaimWin(table.id), "success")]
    if must_answer_draw(table.started(), player):
        return [Button("Agree to a draw", routes.AgreeToDraw(table.id))]
    return []
