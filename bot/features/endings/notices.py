"""What players are told of endings."""

from bot.features.endings.draws import Draw
from bot.features.endings.ending import may_claim_win
from bot.features.endings.routes import ClaimTheWin
from bot.features.endings.words import WIN_CLAIMABLE, format_closing
from bot.features.finding.routes import find_button
from bot.features.offers.standing import waiting_for
from bot.games.common_story import format_outcome
from bot.tables import Table
from bot.tables.outbox import Delivery
from bot.ui.controls import Button
from bot.ui.notices import Notice


class Finale(Delivery, frozen=True, tag="Finale"):
    """Show the channel the finishing order, the time-lapse and the chart."""


def claim_buttons(table: Table) -> list[Button]:
    claim = Button("Claim the win", ClaimTheWin(table.id), "success")
    return [] if table.play_is_paused else [claim]


class Unopposed(Notice, frozen=True, tag="unopposed"):
    def text(self, table: Table) -> str | None:
        return WIN_CLAIMABLE if may_claim_win(table, table.colour_of(self.user)) else None

    def buttons(self, table: Table) -> list[Button]:
        return claim_buttons(table)


class DrawAsked(Notice, frozen=True, tag="draw"):
    """Only an older outbox has it."""

    def text(self, table: Table) -> str | None:
        is_asked = any(isinstance(offer, Draw) for offer in waiting_for(table, self.user))
        return "🤝 A draw is on offer. `/draw` agrees." if is_asked else None


class KnockedOut(Notice, frozen=True, tag="out"):
    def text(self, table: Table) -> str | None:
        is_out = table.colour_of(self.user) in table.started().out
        return "💀 You are out of the game. Would you like another?" if is_out else None

    def buttons(self, table: Table) -> list[Button]:
        return [find_button(table)]


class GameEnded(Notice, frozen=True, tag="over"):
    def text(self, table: Table) -> str | None:
        if table.game and table.game.outcome:
            return format_outcome(table.game.outcome)
        return format_closing(table) if table.closed else None

    def buttons(self, table: Table) -> list[Button]:
        return [find_button(table)]
