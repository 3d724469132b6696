"""Taking back a step that showed nothing hidden."""

from collections.abc import Sequence

from bot.engine import Game, Refusal
from bot.engine.core.base import Agreement
from bot.engine.core.play import is_legal
from bot.engine.setup.together import TakeBack
from bot.features.turn import notices
from bot.tables import Entry, History, Seat, Table, TableChange
from bot.tables.clocks.durations import MINUTE
from bot.tables.clocks.quiet_hours import Span
from bot.tables.table import Draft
from languages import tr

# How far back the latest move is looked for, past notes and standing orders.
_SEARCHED = 12
# The next player has been told by then, and may be thinking already.
_END_UNDONE_WITHIN = 5 * MINUTE


async def _own_latest_move(history: History, colour: str) -> Entry | None:
    recent = await history.standing(newest=_SEARCHED)
    moves = [entry for entry in recent if entry.kind in ("start", "move", "table")]
    return moves[-1] if moves and moves[-1].kind == "move" and moves[-1].seat == colour else None


async def _move_to_undo(
    history: History, table: Table, seat: Seat, now: float, outages: Sequence[Span]
) -> tuple[Entry, Game]:
    """The move, and the position before it."""
    move = await _own_latest_move(history, seat.colour)
    if move is None:
        raise Refusal(tr("You have nothing to undo: only the game's latest move can be."))
    if move.number < table.seeds[-1].first_entry:
        raise Refusal(tr("That cannot be undone: the game has since been put back to this point."))
    before = await history.position(move.follows) if move.undoable else None
    if before is None:
        raise Refusal(tr("That cannot be undone: dice, cards and timeouts are final."))
    if before.go.number != table.started().go.number:
        if any(other.computer for other in table.waiting_seats):
            raise Refusal(tr("That cannot be undone: a computer player is already on its turn."))
        if any(other.plays_by_plan for other in table.waiting_seats):
            raise Refusal(tr("That cannot be undone: the next turn is already being played."))
        countdown = seat.countdown
        deadline = countdown.deadline(outages) if countdown else None
        too_late = now > move.at + _END_UNDONE_WITHIN or (deadline is not None and now >= deadline)
        if too_late or (countdown and countdown.end_undone):
            raise Refusal(
                tr(
                    "The end of a turn can be undone once, within five minutes and with time "
                    "left. A moderator can still use `/riskmod rollback`."
                )
            )
    return move, before


async def can_undo(
    history: History, table: Table, colour: str, now: float, outages: Sequence[Span]
) -> bool:
    if table.status != "playing" or table.play_is_paused:
        return False
    if is_legal(table.started(), TakeBack(colour)):
        return True
    try:
        await _move_to_undo(history, table, table.seat(colour), now, outages)
    except Refusal:
        return False
    return True


async def undo(history: History, change: TableChange, seat: Seat) -> None:
    game = change.table.running()
    if is_legal(game, TakeBack(seat.colour)):
        _keep_plan(seat, change.table.head)
        change.act(TakeBack(seat.colour))
        return
    move, before = await _move_to_undo(history, change.table, seat, change.now, change.outages)
    _keep_plan(seat, move.number)
    same_go = before.go.number == game.go.number
    note = None if change.secret and same_go else notices.Undone(seat.colour)
    since = await history.standing(after=move.number)
    change.go_back(move.follows, before, note, by=None)
    for event in (event for entry in since for event in entry.events):
        if isinstance(event, Agreement):
            change.log("orders", event.carried_into(change.table.started()), events=(event,))
    change.undone = move.events
    if seat.countdown and not same_go:
        # The old countdown has run on, so undoing wins no time.
        seat.countdown.end_undone = True
        change.remind(seat)


def _keep_plan(seat: Seat, undone: int) -> None:
    """Give back what the move used of the plan. It then waits, or it would redo the move."""
    steps = seat.spent[1].steps if seat.spent and seat.spent[0] == undone else seat.plan
    seat.draft, seat.spent = Draft.of(steps) if steps else None, None
