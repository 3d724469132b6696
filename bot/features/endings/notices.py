"""What players are told of endings."""

from bot.features.endings.draws import Draw
from bot.features.endings.ending import may_claim_win
from bot.features.endings.routes import ClaimTheWin
from bot.features.endings.words import WIN_CLAIMABLE, format_closing
from bot.features.finding.routes import find_button
from bot.features.lobby.routes import Rematch
from bot.features.offers.standing import waiting_for
from bot.features.review.routes import my_game_button
from bot.games.common_story import format_outcome
from bot.tables import Table
from bot.tables.outbox import Delivery
from bot.ui.controls import Button
from bot.ui.notices import Notice
from languages import tr


class Finale(Delivery, frozen=True, tag="Finale"):
    """Show the channel the finishing order, the time-lapse and the chart."""


def claim_buttons(table: Table) -> list[Button]:
    claim = Button(tr("Claim the win"), ClaimTheWin(table.id), "success")
    return [] if table.play_is_paused else [claim]


class Unopposed(Notice, frozen=True, tag="unopposed"):
    def text(self, table: Table) -> str | None:
        return str(WIN_CLAIMABLE) if may_claim_win(table, table.colour_of(self.user)) else None

    def buttons(self, table: Table) -> list[Button]:
        return claim_buttons(table)


class DrawAsked(Notice, frozen=True, tag="draw"):
    """Only an older outbox has it."""

    def text(self, table: Table) -> str | None:
        is_asked = any(isinstance(offer, Draw) for offer in waiting_for(table, self.user))
        return tr("🤝 A draw is on offer. `/draw` agrees.") if is_asked else None


class KnockedOut(Notice, frozen=True, tag="out"):
    def text(self, table: Table) -> str | None:
        is_out = table.colour_of(self.user) in table.started().out
        return tr("💀 You are out of the game. Would you like another?") if is_out else None

    def buttons(self, table: Table) -> list[Button]:
        return [find_button(table)]


class GameEnded(Notice, frozen=True, tag="over"):
    # The reader's, counting from 1, and how many sides there were. None if nobody was placed.
    place: tuple[int, int] | None = None
    # The reader's new one, and its change.
    rating: tuple[int, int] | None = None

    def text(self, table: Table) -> str | None:
        if not table.game or not (outcome := table.game.outcome):
            return format_closing(table) if table.closed else None
        own = []
        if table.colour_of(self.user) in outcome.winners and not outcome.drawn:
            own.append(tr("🥇 **You have won.**"))
        elif self.place:
            place, players = self.place
            own.append(
                tr("You finished in place **{place}** of {players}.", place=place, players=players)
            )
        if self.rating:
            rating, change = self.rating
            own.append(
                tr("Your rating is now **{rating}** ({change:+}).", rating=rating, change=change)
            )
        return "\n".join(filter(None, [" ".join(own), format_outcome(outcome)]))

    def buttons(self, table: Table) -> list[Button]:
        if not table.game or not table.game.outcome:
            return [find_button(table)]
        return [my_game_button(table), Button(tr("Rematch"), Rematch(table.id)), find_button(table)]
