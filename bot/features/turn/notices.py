"""What a turn adds to the log, and whom it tells."""

from bot.tables import Table, TableChange
from bot.tables.hooks import on_change
from bot.tables.notes import Note, Word
from bot.ui.notices import Notice
from languages import lazy, tr


class Undone(Note, frozen=True, tag="Undone"):
    sentence = lazy("{player} took back a move.")
    is_passing = True
    player: Word


class TurnTakenBack(Notice, frozen=True, tag="taken back"):
    def text(self, table: Table) -> str | None:
        is_true = table.seat_of(self.user) and not table.waits_for(self.user)
        return tr("↩️ A move was taken back, so it is not your turn after all.") if is_true else None


@on_change
def tell_of_turns_taken_back(change: TableChange) -> None:
    for entry, after in change.entries:
        if entry.kind == "rewind" and change.before and after:
            for colour in (c for c in change.before.waiting_for if c not in after.waiting_for):
                change.notify(change.table.seat(colour).user, TurnTakenBack)
