"""A draw, as an offer that everybody has to accept."""

from bot.engine.turn.endings import AgreeDraw
from bot.features.offers.notices import Offered
from bot.tables import TableChange
from bot.tables.proposals import OFFERS, Proposal
from languages import lazy


class DrawProposed(Offered, frozen=True, tag="DrawProposed"):
    sentence = lazy("{player} offered a draw.")


class Draw(Proposal, tag="draw"):
    topic = lazy("a draw")
    asks = OFFERS
    warning = lazy("Agree to a draw? The game ends as soon as everyone has.")
    limit = 1, 3

    def announce(self, change: TableChange) -> None:
        change.note(DrawProposed(self.maker or ""))

    def carry_out(self, change: TableChange) -> None:
        change.act(AgreeDraw(change.table.started().living[0]), "table")
