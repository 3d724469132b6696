"""The time that lapsed seats have left before whoever stayed may claim the win."""

from bot.engine.core.play import is_legal
from bot.engine.turn.endings import ClaimWin, rivals_of
from bot.service.clocks.countdown import Countdown
from bot.service.clocks.durations import DAY
from bot.service.preferences import preferences_of
from bot.service.tables.change import TableChange
from bot.service.tables.options import clock_of
from bot.service.tables.table import Seat, Table
from db.database import Queries

# A lapsed seat has no go, so its countdown is free for this. It stops whenever the others do.
_NO_GO = -1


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
            countdown = _lapse_countdown(table.seat(rival))
            if not countdown or (moment := countdown.when_left(0, change.outages)) is None:
                return None
            moments.append(moment)
    return max(moments, default=None)


async def time_lapsed_seats(reads: Queries, change: TableChange) -> None:
    """Start the countdown of each newly lapsed seat, and tell whoever may now claim the win."""
    table = change.table
    lapsed = table.started().lapsed if table.status == "playing" else ()
    for seat in table.seats:
        if seat.colour in lapsed and not _lapse_countdown(seat):
            await _start_countdown(reads, change, seat)
            table.win_claimable = False
        elif seat.colour not in lapsed and _lapse_countdown(seat):
            seat.countdown = None
    unopposed, moment = unopposed_seats(table), win_claimable_at(change)
    if not unopposed:
        table.win_claimable = False
    elif not table.win_claimable and moment is not None and moment <= change.now:
        table.win_claimable = True
        for seat in unopposed:
            change.notify(seat.user, "unopposed")


def may_claim_win(table: Table, colour: str | None) -> bool:
    return table.win_claimable and any(seat.colour == colour for seat in unopposed_seats(table))


def _lapse_countdown(seat: Seat) -> Countdown | None:
    return seat.countdown if seat.countdown and seat.countdown.go == _NO_GO else None


async def _start_countdown(reads: Queries, change: TableChange, seat: Seat) -> None:
    table, user = change.table, seat.user
    allowed = clock_of(table.options) or DAY
    seat.countdown = Countdown(
        _NO_GO,
        table.head,
        change.now,
        allowed,
        left=allowed,
        since=None if table.paused else change.now,
        quiet=(await preferences_of(reads, [user]))[user].quiet_hours if user else None,
    )
