"""The time that lapsed seats have left before whoever stayed may claim the win."""

from bot.engine.core.play import is_legal
from bot.engine.turn.endings import ClaimWin, rivals_of
from bot.tables.change import TableChange
from bot.tables.clocks.countdown import Countdown
from bot.tables.table import Seat, Table

# A lapsed seat has no go, so its countdown is free for this. It stops whenever the others do.
NO_GO = -1


def unopposed_seats(table: Table) -> list[Seat]:
    """The people who are still playing, if all of their rivals' seats have lapsed."""
    if table.status != "playing" or not (game := table.started()).lapsed:
        return []
    present = [seat for seat in table.seats if seat.user and seat.colour not in game.lapsed]
    return [seat for seat in present if is_legal(game, ClaimWin(seat.colour))]


def win_claimable_at(change: TableChange) -> float | None:
    """None while a rival is playing, or the clocks stand still."""
    table, moments = change.table, []
    for seat in unopposed_seats(table)[:1]:
        for rival in rivals_of(table.started(), seat.colour):
            countdown = lapse_countdown(table.seat(rival))
            if not countdown or (moment := countdown.when_left(0, change.outages)) is None:
                return None
            moments.append(moment)
    return max(moments, default=None)


def may_claim_win(table: Table, colour: str | None) -> bool:
    return table.win_claimable and any(seat.colour == colour for seat in unopposed_seats(table))


def lapse_countdown(seat: Seat) -> Countdown | None:
    return seat.countdown if seat.countdown and seat.countdown.go == NO_GO else None
