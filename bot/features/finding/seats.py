"""Which seats are open to whom. The finder and the lists all ask here."""

from bot.tables import Table


def is_listed(table: Table) -> bool:
    return not table.is_private and not table.is_practice and table.trouble != "deleted"


def needs_substitute(table: Table) -> bool:
    return table.status == "playing" and bool(table.started().lapsed)


def is_open_to(table: Table, user: int | None) -> bool:
    """Whether that user could take a seat, or with None, somebody who is new to it."""
    if user and (table.seat_of(user) or user in table.former_players):
        return False
    has_seat = table.status == "lobby" and (table.free_seats or user in table.seats_held)
    return is_listed(table) and bool(has_seat or needs_substitute(table))
