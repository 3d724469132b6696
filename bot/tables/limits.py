"""How much one player can add to a game's log. Real play stays far below both limits."""

from bot.engine import Refusal
from bot.engine.events import GoBegan, HandedIn, Resigned
from bot.tables.change import TableChange
from bot.tables.clocks.durations import DAY
from bot.tables.table import Activity

MOST_MOVES_A_DAY = 1000
# Undoing, withdrawing a plan, standing orders, holidays and the like.
MOST_CHANGES_A_DAY = 100


def count_activity(change: TableChange, user: int) -> None:
    """Count a command towards its player's day, or refuse it. Nobody is kept from leaving."""
    seat, entries = change.table.seat_of(user), [entry for entry, _ in change.entries]
    if not seat or not entries or change.was_lobby or any(entry.by for entry in entries):
        return
    today = int(change.now // DAY)
    so_far = (
        seat.activity if seat.activity and seat.activity.day == today else Activity(today, 0, 0)
    )
    is_move = any(action.is_move for entry in entries for action in entry.actions)
    seat.activity = Activity(today, so_far.moves + is_move, so_far.changes + (not is_move))
    moves_on = any(isinstance(event, GoBegan | HandedIn | Resigned) for event in change.events)
    if moves_on or change.table.status == "finished":
        return
    again = f"You can again <t:{(today + 1) * DAY}:R>."
    if is_move and so_far.moves >= MOST_MOVES_A_DAY:
        raise Refusal(
            f"You have made {MOST_MOVES_A_DAY:,} moves in this game today, which is the limit. "
            f"{again} Until then you can still end a turn, or play one whole with `/plan`."
        )
    if not is_move and so_far.changes >= MOST_CHANGES_A_DAY:
        raise Refusal(
            f"You have taken something back or changed a setting {MOST_CHANGES_A_DAY} times in "
            f"this game today, which is the limit. {again}"
        )
