"""Seats that change hands in a running game."""

from dataclasses import dataclass

from bot.engine import Refusal, SetOrders, StandingOrders
from bot.engine.turn.endings import ForgetOffers
from bot.engine.turn.timeouts import TakeUpSeat
from bot.features.computers.seating import seat_computer
from bot.features.seats import notices
from bot.tables.change import Report, TableChange
from bot.tables.hooks import on_seat_change
from bot.tables.servers import Servers
from bot.tables.store import TableStore
from bot.tables.table import HOLIDAY_ALLOWANCE, Caller, Person, Seat, Table


@dataclass
class Seating:
    tables: TableStore
    servers: Servers

    async def take_up(self, caller: Caller, game_id: int | None = None) -> Report:
        """A lapsed seat goes back to its player, or to a newcomer."""
        async with self.tables.change_for(caller, game_id) as change:
            table, game = change.table, change.table.running()
            own = table.seat_of(caller.user)
            had_joined = caller.user not in table.not_joined
            table.not_joined = [user for user in table.not_joined if user != caller.user]
            if own and own.colour in game.lapsed:
                change.act(TakeUpSeat(own.colour), "table")
            elif own and not had_joined:
                change.note(notices.Joined(), by=caller)
            elif own:
                raise Refusal("You already have a seat in this game. `/turn` opens your panel.")
            elif caller.user in table.former_players:
                raise Refusal("You have lost a seat in this game. A moderator can give you one.")
            else:
                seat = _lapsed_seat(table)
                change.note(notices.TookOver(seat.colour), by=caller)
                hand_over(change, seat, caller)
            change.replies_in_channel = caller.guild is not None
        return change.report

    async def give_to_computer(self, caller: Caller, level: str) -> Report:
        async with self.tables.change_for(caller) as change:
            await self.servers.require_host(change.table, caller)
            seat = _lapsed_seat(change.table)
            change.note(notices.GivenToComputer(seat.colour), by=caller)
            hand_over(change, seat, level)
            change.replies_in_channel = True
        return change.report


def _lapsed_seat(table: Table) -> Seat:
    if lapsed := table.running().lapsed:
        return table.seat(lapsed[0])
    raise Refusal("The game has started, and no seat has lapsed. Open another in a new thread.")


def hand_over(change: TableChange, seat: Seat, successor: Person | str) -> None:
    """Give a seat to a person, or to a computer player of that level, with a fresh clock."""
    table, predecessor = change.table, seat.user
    if seat.user:
        table.former_players.append(seat.user)
        if seat.colour in table.running().lapsed:
            table.deserters.append(seat.user)
        change.notify(seat.user, notices.SeatLost)
    on_seat_change.run(change, seat)
    change.act(SetOrders(seat.colour, StandingOrders()), "orders")
    change.act(ForgetOffers(seat.colour), "table")
    seat.vacate(table.head)
    if isinstance(successor, Person):
        seat.give_to(successor)
    else:
        seat_computer(table, seat, successor)
    table.pass_on_hosting(predecessor)
    seat.countdown, seat.holiday, seat.holiday_left = None, None, HOLIDAY_ALLOWANCE
    seat.moves += 1
    change.act(TakeUpSeat(seat.colour), "table")
