"""Seating a computer player."""

from bot.tables.table import Seat, Table

_COMPUTER_NAMES = ("Badger", "Cobra", "Falcon", "Heron", "Jackal", "Lynx", "Otter", "Raven")


def seat_computer(table: Table, seat: Seat, level: str) -> None:
    """Under a name that no other seat has, such as Strong Heron."""
    taken = {other.name.rpartition(" ")[2] for other in table.seats if other is not seat}
    name = next(name for name in _COMPUTER_NAMES if name not in taken)
    seat.user, seat.left_by, seat.computer = None, None, level
    seat.name = seat.username = f"{level.title()} {name}"
