"""What players are told of endings."""

from bot.engine.turn.endings import must_answer_draw
from bot.features.endings.ending import may_claim_win
from bot.features.endings.words import WIN_CLAIMABLE, format_closing, format_draw_offer
from bot.features.turn.extensions import question_buttons
from bot.games.common_story import format_outcome
from bot.tables import Table
from bot.tables.outbox import Delivery
from bot.ui.controls import Button
from bot.ui.notices import Notice


class Finale(Delivery, frozen=True, tag="Finale"):
    """Show the channel the finishing order, the time-lapse and the chart."""


class Unopposed(Notice, frozen=True, tag="unopposed"):
    def text(self, table: Table) -> str | None:
        return WIN_CLAIMABLE if may_claim_win(table, table.colour_of(self.user)) else None

    def buttons(self, table: Table) -> list[Button]:
        return question_buttons.collect(table, table.colour_of(self.user))


class DrawAsked(Notice, frozen=True, tag="draw"):
    def text(self, table: Table) -> str | None:
        game = table.started()
        is_asked = table.status == "playing" and must_answer_draw(game, table.colour_of(self.user))
        return format_draw_offer(game) if is_asked else None

    def buttons(self, table: Table) -> list[Button]:
        return question_buttons.collect(table, table.colour_of(self.user))


class KnockedOut(Notice, frozen=True, tag="out"):
    def text(self, table: Table) -> str | None:
        is_out = table.colour_of(self.user) in table.started().out
        return "💀 You are out of the game. Thank you for playing." if is_out else None


class GameEnded(Notice, frozen=True, tag="over"):
    def text(self, table: Table) -> str | None:
        if table.game and table.game.outcome:
            return format_outcome(table.game.outcome)
        return format_closing(table) if table.closed else None
