"""What a player who misses their turns is told."""

from collections.abc import Sequence

from bot.engine.events import Lapsed, TimedOut
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.runtime.hooks import Hook
from bot.tables.change import TableChange
from bot.tables.hooks import on_change
from bot.tables.table import Table
from bot.ui.notices import Notice

# What else a lapsed seat costs its player at this table.
costs_of_lapsing = Hook[[Table], Sequence[str]]()


class LastWarning(Notice, frozen=True, tag="warned"):
    def text(self, table: Table) -> str | None:
        missed = table.started().missed.get(table.colour_of(self.user) or "")
        text = "⚠️ You have missed two turns in a row. Miss one more and your seat lapses."
        return text if missed == MISSES_TO_LAPSE - 1 else None


class SeatLapsed(Notice, frozen=True, tag="lapsed"):
    def text(self, table: Table) -> str | None:
        if table.colour_of(self.user) not in table.started().lapsed:
            return None
        text = "💤 Your seat has lapsed, and only defends. `/risk join` in the game takes it back."
        return " ".join([text, *costs_of_lapsing.collect(table)])


@on_change
def tell_of_missed_turns(change: TableChange) -> None:
    for event in change.events if change.table.status == "playing" else ():
        if isinstance(event, TimedOut) and event.missed == MISSES_TO_LAPSE - 1:
            change.notify(change.table.seat(event.player).user, LastWarning)
        elif isinstance(event, Lapsed):
            change.notify(change.table.seat(event.player).user, SeatLapsed)
