"""Giving and taking seats before a game has started."""

from bot.engine import Refusal
from bot.service.tables.table import Person, Seat, Table
from renderer import COLOURS

_COMPUTER_NAMES = ("Badger", "Cobra", "Falcon", "Heron", "Jackal", "Lynx", "Otter", "Raven")


def new_seat(table: Table) -> Seat:
    if len(table.seats) >= table.capacity:
        raise Refusal(f"The game is full: it seats {table.capacity}.")
    taken = {seat.colour for seat in table.seats}
    table.seats.append(Seat(next(colour for colour in COLOURS if colour not in taken), ""))
    return table.seats[-1]


def seat_newcomer(table: Table, person: Person) -> Seat:
    if person.user in table.former_players:
        raise Refusal("You were removed from this lobby. You can join the next one, or open yours.")
    seat = new_seat(table)
    seat.give_to(person)
    return seat


def seat_computer(table: Table, seat: Seat, level: str) -> None:
    """Under a name that no other seat has, such as Strong Heron."""
    taken = {other.name.rpartition(" ")[2] for other in table.seats if other is not seat}
    name = next(name for name in _COMPUTER_NAMES if name not in taken)
    seat.user, seat.left_by, seat.computer = None, None, level
    seat.name = seat.username = f"{level.title()} {name}"


def unseat(table: Table, seat: Seat) -> None:
    table.seats.remove(seat)
    if seat.user in table.invited:
        table.declined.append(seat.user)
    table.pass_on_hosting(seat.user)
    if table.host is None:
        table.closed = "cancelled"


def send_away(table: Table, seat: Seat) -> None:
    """Out of this lobby for good."""
    unseat(table, seat)
    if seat.user:
        table.former_players.append(seat.user)
