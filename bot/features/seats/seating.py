"""Seats that change hands in a running game, or that a rewind leaves open."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass

from bot.engine import Game, Refusal, SetOrders, StandingOrders, mention
from bot.engine.events import Resigned, Returned
from bot.engine.turn.timeouts import TakeUpSeat, Vacate
from bot.features.computers.players import seat_computer
from bot.features.seats import notices
from bot.runtime.hooks import Hook
from bot.tables import Caller, History, Person, Report, Seat, Table, TableChange, TableStore
from bot.tables.hooks import on_seat_change
from bot.tables.notes import NewHolder
from bot.tables.servers import Servers
from bot.tables.table import HOLIDAY_ALLOWANCE, OPEN_SEAT
from db.database import Database, Queries
from languages import tr

# Why that user may not take over a seat at that table, if they may not.
bars_to_taking_over = Hook[[Queries, Table, int], Awaitable[str | None]]()


async def bar_to_taking_over(reads: Queries, table: Table, user: int) -> str | None:
    return next(filter(None, [await bar(reads, table, user) for bar in bars_to_taking_over]), None)


@dataclass
class Seating:
    tables: TableStore
    servers: Servers
    database: Database

    async def take_up(self, caller: Caller) -> Report:
        """Give a lapsed seat back to its player, or to a newcomer."""
        async with self.tables.change_for(caller) as change:
            table, game = change.table, change.table.running()
            own = table.seat_of(caller.user)
            had_joined = caller.user not in table.not_joined
            table.not_joined = [user for user in table.not_joined if user != caller.user]
            if own and own.colour in game.lapsed:
                change.act(TakeUpSeat(own.colour), "table")
            elif own and not had_joined:
                change.note(notices.Joined(), by=caller)
            elif own:
                raise Refusal(tr("You already have a seat in this game. `/turn` opens your panel."))
            elif caller.user in table.former_players:
                raise Refusal(
                    tr("You have lost a seat in this game. A moderator can give you one.")
                )
            elif not table.admits(caller.user):
                raise Refusal(
                    tr("This game is private. Its host can invite you with `/risk invite`.")
                )
            elif bar := await bar_to_taking_over(self.database.reads, table, caller.user):
                raise Refusal(bar)
            else:
                seat = _lapsed_seat(table)
                change.note(notices.TookOver(seat.colour), by=caller)
                hand_over(change, seat, caller)
            change.replies_in_channel = caller.guild is not None and not caller.is_elsewhere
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
    raise Refusal(tr("The game has started, and no seat has lapsed. Open another in a new thread."))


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
    seat.vacate(table.head)
    if isinstance(successor, Person):
        seat.give_to(successor)
    else:
        seat_computer(table, seat, successor)
    if predecessor:
        table.pass_on_hosting(predecessor)
    seat.countdown, seat.holiday, seat.holiday_left = None, None, HOLIDAY_ALLOWANCE
    seat.moves += 1
    change.act(TakeUpSeat(seat.colour), "table")


async def seats_without_players(history: History, table: Table, position: Game) -> list[Seat]:
    """Those that are in play in that position, and whose players have left the game or server."""
    game = table.running()
    seats = [table.seat(colour) for colour in position.living]
    away = {seat.colour for seat in seats} & {*game.out, *game.lapsed}
    resigned: set[str] = set()
    left_server: set[str] = set()
    # The whole log, because who holds a seat does not change with what was taken back.
    for entry in await history.between(1, table.head) if away else ():
        if isinstance(entry.note, NewHolder):
            resigned.discard(entry.note.seat)
            left_server.discard(entry.note.seat)
        elif isinstance(entry.note, notices.LeftServer):
            left_server.add(entry.note.player)
        resigned |= {event.player for event in entry.events if isinstance(event, Resigned)}
        left_server -= {event.player for event in entry.events if isinstance(event, Returned)}
    gone = away & (resigned | (left_server - set(position.lapsed)))
    return [seat for seat in seats if seat.colour in gone or seat.is_empty]


def open_to_substitutes(change: TableChange, seats: list[Seat]) -> None:
    """Call it just after the rewind. Whoever only left the server may still return to the seat."""
    table = change.table
    assert change.before
    for seat in seats:
        if seat.colour in change.before.out:
            _remove_player(table, seat)
            change.note(notices.SeatOpened(seat.colour))
        game = table.started()
        if not game.outcome and seat.colour in game.living and seat.colour not in game.lapsed:
            change.act(Vacate(seat.colour, may_abandon=False), "table")
    if table.started().outcome:
        raise Refusal(
            tr(
                "Without the players who have left, the game would end at once from there. "
                "Nothing was done. Choose another point to go back to."
            )
        )


def _remove_player(table: Table, seat: Seat) -> None:
    seat.vacate(table.head)
    if user := seat.user:
        table.former_players.append(user)
        table.deserters.append(user)
        table.pass_on_hosting(user)
        seat.user, seat.left_by = None, user
    seat.name = seat.username = OPEN_SEAT


def empty_seats_warning(seats: Sequence[Seat]) -> list[str]:
    return [
        tr(
            "The land of {player} comes back as a seat open to a substitute. Its player has "
            "left, and does not come back.",
            player=mention(seat.colour),
        )
        for seat in seats
    ]
