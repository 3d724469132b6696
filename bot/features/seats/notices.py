"""What it adds to the log, and what it tells people."""

from collections.abc import Sequence

from bot.engine.events import Lapsed, TimedOut
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.runtime.hooks import Hook
from bot.tables import Table, TableChange
from bot.tables.hooks import on_change
from bot.tables.notes import NewHolder, Note, Word
from bot.ui.notices import Notice
from languages import lazy, tr

# What else a lapsed seat costs its player at this table.
costs_of_lapsing = Hook[[Table], Sequence[str]]()


class Replaced(NewHolder, frozen=True, tag="Replaced"):
    sentence = lazy("{by} gave the {seat} seat to {about}.")


class TookOver(NewHolder, frozen=True, tag="TookOver"):
    sentence = lazy("{by} took over the {seat} seat.")


class GivenToComputer(NewHolder, frozen=True, tag="GivenToComputer"):
    sentence = lazy("{by} gave the {seat} seat to a computer.")


class SeatOpened(NewHolder, frozen=True, tag="SeatOpened"):
    sentence = lazy("The {seat} seat is back without its player, and open to a substitute.")


class Joined(Note, frozen=True, tag="Joined"):
    sentence = lazy("{by} has joined the game.")


class HostChanged(Note, frozen=True, tag="HostChanged"):
    sentence = lazy("The host has left the server, so {about} hosts now.")


class LeftServer(Note, frozen=True, tag="LeftServer"):
    sentence = lazy("{player} has left the server.")
    player: Word


class SeatLost(Notice, frozen=True, tag="replaced"):
    def text(self, table: Table) -> str | None:
        text = tr("Your seat in the game has gone to another player.")
        return None if table.seat_of(self.user) else text


class LastWarning(Notice, frozen=True, tag="warned"):
    def text(self, table: Table) -> str | None:
        missed = table.started().missed.get(table.colour_of(self.user) or "")
        text = tr("⚠️ You have missed two turns in a row. Miss one more and your seat lapses.")
        return text if missed == MISSES_TO_LAPSE - 1 else None


class SeatLapsed(Notice, frozen=True, tag="lapsed"):
    def text(self, table: Table) -> str | None:
        if table.colour_of(self.user) not in table.started().lapsed:
            return None
        text = tr(
            "💤 Your seat has lapsed, and only defends. `/risk join` in the game takes it back."
        )
        return " ".join([text, *costs_of_lapsing.collect(table)])


@on_change
def tell_of_missed_turns(change: TableChange) -> None:
    for event in change.events if change.table.status == "playing" else ():
        if isinstance(event, TimedOut) and event.missed == MISSES_TO_LAPSE - 1:
            change.notify(change.table.seat(event.player).user, LastWarning)
        elif isinstance(event, Lapsed):
            change.notify(change.table.seat(event.player).user, SeatLapsed)
