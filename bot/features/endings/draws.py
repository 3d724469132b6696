"""A draw, as an offer that everybody has to accept."""

from bot.engine.turn.endings import AgreeDraw
from bot.features.offers.notices import Offered
from bot.tables import TableChange
from bot.tables.proposals import Proposal


class DrawProposed(Offered, frozen=True, tag="DrawProposed"):
    sentence = "{player} offered a draw."


class Draw(Proposal, tag="draw"):
    topic = "a draw"
    asks = "offers", "offered"
    warning = "Agree to a draw? The game ends as soon as everyone has."
    limit = 1, 3

    def announce(self, change: TableChange) -> None:
        change.note(DrawProposed(self.maker or ""))

    def carry_out(self, change: TableChange) -> None:
        change.act(AgreeDraw(change.table.started().living[0]), "table")
