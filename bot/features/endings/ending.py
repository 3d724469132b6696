"""What players do to end a game, or their part in it."""

from dataclasses import dataclass

from bot.engine import Refusal, Resign, check
from bot.engine.core.play import is_legal
from bot.engine.turn.endings import ClaimWin, rivals_of
from bot.features.turn.playing import require_playable
from bot.tables import Caller, Report, Seat, Table, TableChange, TableStore
from bot.tables.clocks.countdown import Countdown
from languages import tr

# A lapsed seat has no go, so its countdown is free for this. It stops whenever the others do.
NO_GO = -1


def unopposed_seats(table: Table) -> list[Seat]:
    """The people who are still playing, if all of their rivals' seats have lapsed."""
    if table.status != "playing" or not (game := table.started()).lapsed:
        return []
    present = [seat for seat in table.seats if seat.user and seat.colour not in game.lapsed]
    return [seat for seat in present if is_legal(game, ClaimWin(seat.colour))]


def win_claimable_at(change: TableChange) -> float | None:
    """When the win can be claimed. None while a rival is playing, or the clocks stand still."""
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


@dataclass
class Endings:
    tables: TableStore

    async def resign(self, caller: Caller) -> Report:
        async with self.tables.change_for(caller) as change:
            change.act(Resign(change.table.own_seat(caller.user).colour))
            change.replies_in_channel = True
        return change.report

    async def claim_win(self, caller: Caller) -> Report:
        async with self.tables.change_for(caller) as change:
            change.table.running()
            seat = change.table.own_seat(caller.user)
            check(require_playable(change, seat), ClaimWin(seat.colour))
            moment = win_claimable_at(change)
            if not change.table.win_claimable and (moment is None or moment > change.now):
                raise Refusal(
                    tr("Your rivals get one turn's time to come back. You are told when it is up.")
                )
            change.act(ClaimWin(seat.colour), "table")
            change.replies_in_channel = caller.guild is not None
        return change.report
