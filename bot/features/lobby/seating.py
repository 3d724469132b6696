"""Giving and taking seats before a game has started."""

from bot.engine import Refusal
from bot.tables.table import Person, Seat, Table
from renderer import COLOURS


def new_seat(table: Table, colour: str | None = None) -> Seat:
    """Add a seat, of that colour if it is free. In a rematch it goes where it was last time."""
    if len(table.seats) >= table.capacity:
        raise Refusal(f"The game is full: it seats {table.capacity}.")
    taken = {seat.colour for seat in table.seats}
    kept = [colour for colour, user in table.line_up if user in table.awaited]
    given_up = [colour for colour, _ in table.line_up if colour not in kept]
    choices = (colour, *given_up, *(each for each in COLOURS if each not in kept), *kept)
    seat = Seat(next(each for each in choices if each and each not in taken), "")
    table.seats.append(seat)
    table.seats.sort(key=lambda each: _place_in_line(table, each.colour))
    return seat


def _place_in_line(table: Table, colour: str) -> int:
    colours = [colour for colour, _ in table.line_up]
    return colours.index(colour) if colour in colours else len(colours)


def seat_newcomer(table: Table, person: Person) -> Seat:
    if person.user in table.former_players:
        raise Refusal("You were removed from this lobby. You can join the next one, or open yours.")
    seat = new_seat(table, next((c for c, user in table.line_up if user == person.user), None))
    seat.give_to(person)
    return seat


def seats_in_line(table: Table) -> list[Seat | None]:
    """The list from which teams are dealt, with a gap for each player whom a rematch awaits."""
    taken = {seat.colour for seat in table.seats}
    line: list[Seat | None] = list(table.seats)
    for index, (colour, user) in enumerate(table.line_up):
        if user in table.awaited and colour not in taken:
            line.insert(index, None)
    return line


def change_colour(table: Table, seat: Seat, colour: str) -> None:
    """Whoever has that colour, or is awaited in it, gets the seat's old one. No team changes."""
    swapped = {seat.colour: colour, colour: seat.colour}
    for each in table.seats:
        each.colour = swapped.get(each.colour, each.colour)
    table.line_up = [(swapped.get(each, each), user) for each, user in table.line_up]


def change_team(table: Table, seat: Seat) -> None:
    """Teams are dealt from the list of seats, so the next seat is always another team's."""
    line = seats_in_line(table)
    own = line.index(seat)
    other = own + 1 if own + 1 < len(line) else own - 1
    line[own], line[other] = line[other], line[own]
    table.seats = [each for each in line if each]
    if table.line_up:
        colours = {each.colour for each in table.seats}
        gaps = (p for p in table.line_up if p[1] in table.awaited and p[0] not in colours)
        table.line_up = [(each.colour, each.user) if each else next(gaps) for each in line]


def unseat(table: Table, seat: Seat) -> None:
    table.seats.remove(seat)
    table.line_up = [(c, None if user == seat.user else user) for c, user in table.line_up]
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
