"""Seats that change hands in a running game."""

from bot.engine import Refusal, SetOrders, StandingOrders
from bot.engine.core.play import is_legal
from bot.engine.turn.endings import ForgetOffers
from bot.engine.turn.timeouts import TakeUpSeat, Vacate
from bot.service.drafts import others_remain
from bot.service.lobby_seats import seat_computer, unseat
from bot.service.outbox.deliveries import TeamThreads
from bot.service.tables import notes
from bot.service.tables.change import Report, TableChange
from bot.service.tables.store import TableStore
from bot.service.tables.table import HOLIDAY_ALLOWANCE, Caller, Person, Seat, Table


class Seating:
    def __init__(self, tables: TableStore) -> None:
        self._tables = tables

    async def take_up(self, caller: Caller, game_id: int | None = None) -> Report:
        """A lapsed seat goes back to its player, or to a newcomer."""
        async with self._tables.change_for(caller, game_id) as change:
            table, game = change.table, change.table.running()
            own = table.seat_of(caller.user)
            had_joined = caller.user not in table.not_joined
            table.not_joined = [user for user in table.not_joined if user != caller.user]
            if own and own.colour in game.lapsed:
                change.act(TakeUpSeat(own.colour), "table")
            elif own and not had_joined:
                change.note(notes.Joined(), by=caller)
            elif own:
                raise Refusal("You already have a seat in this game. `/turn` opens your panel.")
            elif caller.user in table.former_players:
                raise Refusal("You have lost a seat in this game. A moderator can give you one.")
            else:
                seat = _lapsed_seat(table)
                change.note(notes.TookOver(seat.colour), by=caller)
                hand_over(change, seat, caller)
            change.replies_in_channel = caller.guild is not None
        return change.report

    async def give_to_computer(self, caller: Caller, level: str) -> Report:
        async with self._tables.change_for(caller) as change:
            await self._tables.require_host(change.table, caller)
            seat = _lapsed_seat(change.table)
            change.note(notes.GivenToComputer(seat.colour), by=caller)
            hand_over(change, seat, level)
            change.replies_in_channel = True
        return change.report

    async def left_server(self, table: Table, user: int) -> None:
        async with self._tables.change(table.channel) as change:
            if change.table.id == table.id and change.table.status != "finished":
                _drop_leaver(change, user)


def _drop_leaver(change: TableChange, user: int) -> None:
    table = change.table
    seat, was_host = table.seat_of(user), table.host == user
    table.pass_on_hosting(user)
    if was_host and table.host:
        change.note(notes.HostChanged(), about=table.host)
    if not table.game:
        if seat:
            unseat(table, seat)
        elif table.host is None:
            table.closed = "cancelled"
    # A lapse plays the seat's turn, which has to wait while a moderator has paused the game.
    elif seat and table.paused != "moderator" and is_legal(table.game, Vacate(seat.colour)):
        change.note(notes.LeftServer(seat.colour))
        change.act(Vacate(seat.colour, not others_remain(change, seat)), "table")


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
        change.notify(seat.user, "replaced")
    change.drop_plans(seat)
    change.act(SetOrders(seat.colour, StandingOrders()), "orders")
    change.act(ForgetOffers(seat.colour), "table")
    seat.vacate(table.head)
    if isinstance(successor, Person):
        seat.give_to(successor)
    else:
        seat_computer(table, seat, successor)
    table.pass_on_hosting(predecessor)
    if table.team_threads:
        change.deliveries.append(TeamThreads())
    seat.countdown, seat.holiday, seat.holiday_left = None, None, HOLIDAY_ALLOWANCE
    seat.moves += 1
    change.act(TakeUpSeat(seat.colour), "table")
