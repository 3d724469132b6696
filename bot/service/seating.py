"""Seats that change hands in a running game."""

from bot.engine import Refusal, SetOrders, StandingOrders
from bot.engine.absence import TakeUpSeat, Vacate
from bot.engine.play import is_legal
from bot.engine.words import mention
from bot.service.lobby import seat_computer
from bot.service.sitting import Report, Sitting
from bot.service.table import HOLIDAY_ALLOWANCE, Caller, Person, Seat, Table
from bot.service.tables import Tables


class Seating:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def take_up(self, caller: Caller, game_id: int | None = None) -> Report:
        """A lapsed seat goes back to its player, or to a newcomer."""
        async with self._tables.sitting(caller.channel, game_id) as sitting:
            table, game = sitting.table, sitting.table.running()
            own = table.seat_of(caller.user)
            had_joined = caller.user not in table.not_joined
            table.not_joined = [user for user in table.not_joined if user != caller.user]
            if own and own.colour in game.lapsed:
                sitting.act(TakeUpSeat(own.colour), "table")
            elif own and not had_joined:
                sitting.note("{by} has joined the game.", by=caller.user)
            elif own:
                raise Refusal("You already have a seat in this game. `/turn` opens your panel.")
            elif caller.user in table.former_players:
                raise Refusal("You have lost a seat in this game. A moderator can give you one.")
            else:
                seat = _lapsed_seat(table)
                sitting.note(f"{{by}} took over the {seat.colour} seat.", by=caller.user)
                hand_over(sitting, seat, caller)
            sitting.replies_in_channel = caller.guild is not None
        return sitting.report

    async def give_to_computer(self, caller: Caller, level: str) -> Report:
        async with self._tables.sitting(caller.channel) as sitting:
            await self._tables.require_host(sitting.table, caller)
            seat = _lapsed_seat(sitting.table)
            sitting.note(f"{{by}} gave the {seat.colour} seat to a computer.", by=caller.user)
            hand_over(sitting, seat, level)
            sitting.replies_in_channel = True
        return sitting.report

    async def left_server(self, table: Table, user: int) -> None:
        async with self._tables.sitting(table.channel, table.id) as sitting:
            colour, game = sitting.table.colour_of(user), sitting.table.running()
            if colour and is_legal(game, Vacate(colour)):
                sitting.note(f"{mention(colour)} has left the server.")
                sitting.act(Vacate(colour), "table")


def _lapsed_seat(table: Table) -> Seat:
    if lapsed := table.running().lapsed:
        return table.seat(lapsed[0])
    raise Refusal("The game has started, and no seat has lapsed. Open another in a new thread.")


def hand_over(sitting: Sitting, seat: Seat, successor: Person | str) -> None:
    """Give a seat to a person, or to a computer player of that level, with a fresh clock."""
    table = sitting.table
    if seat.user:
        table.former_players.append(seat.user)
        if seat.colour in table.running().lapsed:
            table.deserters.append(seat.user)
        sitting.notify(seat.user, "replaced")
    if isinstance(successor, Person):
        seat.give_to(successor)
    else:
        seat_computer(seat, successor)
    if table.host in table.former_players:
        table.host = next((other.user for other in table.seats if other.user), None)
    seat.countdown, seat.holiday, seat.holiday_left = None, None, HOLIDAY_ALLOWANCE
    seat.moves += 1
    sitting.act(SetOrders(seat.colour, StandingOrders()), "orders")
    sitting.act(TakeUpSeat(seat.colour), "table")
