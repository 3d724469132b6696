"""What it adds to the log, and what it tells people."""

from bot.tables.notes import NewHolder, Note, Word
from bot.tables.table import Table
from bot.ui.notices import Notice


class Replaced(NewHolder, frozen=True, tag="Replaced"):
    sentence = "{by} gave the {seat} seat to {about}."


class TookOver(NewHolder, frozen=True, tag="TookOver"):
    sentence = "{by} took over the {seat} seat."


class GivenToComputer(NewHolder, frozen=True, tag="GivenToComputer"):
    sentence = "{by} gave the {seat} seat to a computer."


class SeatOpened(NewHolder, frozen=True, tag="SeatOpened"):
    sentence = "The {seat} seat is back without its player, and open to a substitute."


class Joined(Note, frozen=True, tag="Joined"):
    sentence = "{by} has joined the game."


class HostChanged(Note, frozen=True, tag="HostChanged"):
    sentence = "The host has left the server, so {about} hosts now."


class LeftServer(Note, frozen=True, tag="LeftServer"):
    sentence = "{player} has left the server."
    player: Word


class SeatLost(Notice, frozen=True, tag="replaced"):
    def text(self, table: Table) -> str | None:
        return (
            None
            if table.seat_of(self.user)
            else "Your seat in the game has gone to another player."
        )
