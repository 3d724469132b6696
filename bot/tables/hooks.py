"""The moments in a table's life at which features can act. Register in a feature's `hooks.py`."""

from collections.abc import Awaitable, Sequence

from bot.runtime.hooks import Hook
from bot.runtime.parts import Parts
from bot.tables.change import TableChange
from bot.tables.finishing import Finisher
from bot.tables.history import Entry
from bot.tables.table import Seat, Table
from db.database import Queries

# A change has been made, and more may follow from it, even the end of the game.
after_play = Hook[[TableChange], None]()
# A change is about to be saved.
on_change = Hook[[TableChange], None]()
# The same, for whatever has to read the database first.
before_saving = Hook[[Queries, TableChange], Awaitable[None]]()
# A game has been played out. It comes with its finishing order and its whole log.
on_ending = Hook[[TableChange, Sequence[Finisher], Sequence[Entry]], None]()
# A game has been put back, by a rollback, a checkpoint, a restore, an import or a backup.
on_rewind = Hook[[TableChange], None]()
# A seat is about to go to another player.
on_seat_change = Hook[[TableChange, Seat], None]()
# That user turns out to have left the table's server.
on_leaving_server = Hook[[TableChange, int], None]()

# The time for which the players paused the game is up.
on_pause_over = Hook[[TableChange], None]()
# When an open table that is not paused next has to be woken.
wake_times = Hook[[TableChange], Sequence[float | None]]()
# It has been woken: first for bookkeeping, then for play, and last once that has been saved.
before_wake = Hook[[TableChange], None]()
on_wake = Hook[[TableChange], Awaitable[None]]()
after_wake = Hook[[Parts, TableChange], Awaitable[None]]()

# The bot has opened its database, and is about to connect.
on_start = Hook[[Parts], Awaitable[None]]()


# A finished table has been rewritten without somebody who asked to be forgotten.
on_forgetting = Hook[[Queries, Table], Awaitable[None]]()
