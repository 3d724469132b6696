"""Where a practice game teaches, and how it ends if it is left."""

from bot.engine import view
from bot.engine.turn.timeouts import Vacate
from bot.features.learning.lessons import LESSONS, next_lesson, step_of_first_turn
from bot.features.turn.extensions import private_remarks
from bot.tables import Table, TableChange
from bot.tables.clocks.deadlines import IDLE_LIMIT
from bot.tables.hooks import before_wake, on_change


@on_change
def note_lesson(change: TableChange) -> None:
    """One at a time, as the learner moves and as their turn comes."""
    table = change.table
    if not table.is_practice or table.status != "playing" or not change.entries:
        return
    for seat in (seat for seat in table.seats if seat.user):
        has_moved = any(entry.seat == seat.colour for entry, _ in change.entries)
        if (has_moved or seat in table.waiting_seats) and (name := next_lesson(table, seat.colour)):
            table.lessons[name] = seat.moves


@private_remarks
def teach(table: Table, player: str) -> list[str]:
    """A lesson stands until the learner's next move."""
    if not table.is_practice or table.status != "playing":
        return []
    seen, moves = view(table.started(), player), table.seat(player).moves
    lines = [LESSONS[name] for name in LESSONS if table.lessons.get(name) == moves]
    lines += [step_of_first_turn(seen, player)] if seen.round == 1 else []
    return [f"🎓 {line}" for line in lines]


@before_wake
def end_if_left(change: TableChange) -> None:
    """Vacate the learner's seat after a week. With no clock, nothing else would end the game."""
    table = change.table
    if table.is_practice and change.now >= table.changed_at + IDLE_LIMIT:
        for seat in (seat for seat in table.waiting_seats if seat.user):
            change.act(Vacate(seat.colour), "table")
