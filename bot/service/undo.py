"""Taking back a step that showed nothing hidden."""

from bot.engine import Refusal
from bot.engine.play import is_legal
from bot.engine.setup_together import TakeBack
from bot.engine.words import mention
from bot.service.history import Entry, History
from bot.service.sitting import Sitting
from bot.service.table import Seat, Table

# How far back the latest move is looked for, past notes and standing orders.
_SEARCHED = 12


async def _own_latest_move(history: History, colour: str) -> Entry | None:
    recent = await history.standing(newest=_SEARCHED)
    moves = [entry for entry in recent if entry.kind in ("start", "move", "table")]
    return moves[-1] if moves and moves[-1].kind == "move" and moves[-1].seat == colour else None


async def can_undo(table: Table, history: History, colour: str) -> bool:
    if table.status != "playing" or table.paused == "moderator":
        return False
    if is_legal(table.started(), TakeBack(colour)):
        return True
    move = await _own_latest_move(history, colour)
    return bool(move and move.undoable)


async def undo(sitting: Sitting, history: History, seat: Seat) -> None:
    game = sitting.table.running()
    if is_legal(game, TakeBack(seat.colour)):
        sitting.act(TakeBack(seat.colour))
        return
    move = await _own_latest_move(history, seat.colour)
    if move is None:
        raise Refusal("You have nothing to undo: only the game's latest move can be.")
    before = await history.position(move.follows)
    if not move.undoable or before is None:
        raise Refusal("That cannot be undone: dice, cards and timeouts are final.")
    same_go = before.go.number == game.go.number
    note = "" if sitting.secret and same_go else f"{mention(seat.colour)} took back a move."
    sitting.rewind(move.follows, before, note, by=None)
    if not same_go:
        # The old countdown has run on, so undoing wins no time.
        sitting.call(seat)
