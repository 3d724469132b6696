"""Invitations, and the seats that they hold."""

from collections.abc import Mapping

from bot.engine import Refusal
from bot.tables import Table, TableChange
from bot.tables.clocks.countdown import Countdown
from bot.tables.clocks.durations import DAY
from languages import lazy, tr

MOST_INVITED = 20
SEAT_HELD_FOR = 2 * DAY
NOT_INVITED = lazy("This game is private, so its seats are for those whom its host invites.")


def invite(change: TableChange, names: Mapping[int, str], by: int) -> list[int]:
    """Returns who is newly invited. Nobody is asked again until they have answered."""
    table = change.table
    # Once it has started, an invitation is to another seat, so it can be made again.
    known = {by, *(() if table.game else table.awaited), *(seat.user for seat in table.seats)}
    new = {user: name for user, name in names.items() if user not in known}
    if not new:
        raise Refusal(tr("Everybody you named has joined, or has been invited already."))
    if not table.game and len(table.seats) == table.capacity:
        raise Refusal(tr("The game is full: it seats {capacity}.", capacity=table.capacity))
    if len({*table.invited, *new}) > MOST_INVITED:
        raise Refusal(
            tr("A game can invite {most_invited} members, and no more.", most_invited=MOST_INVITED)
        )
    table.invited = list(dict.fromkeys([*table.invited, *new]))
    table.names |= new
    table.declined = [user for user in table.declined if user not in new]
    if not table.game:
        table.former_players = [user for user in table.former_players if user not in new]
        hold_seats(table, list(new), change.now)
    return list(new)


def hold_seats(table: Table, users: list[int], now: float) -> None:
    """For as many of them as there are seats left."""
    held = users[: table.free_seats]
    table.seats_held |= {user: Countdown.running(SEAT_HELD_FOR, now) for user in held}


def decline(table: Table, user: int) -> None:
    if table.seat_of(user):
        raise Refusal(tr("You have joined. `/risk leave` gives up your seat."))
    if user not in table.awaited:
        raise Refusal(tr("No invitation to this game is waiting for your answer."))
    table.declined.append(user)
    table.seats_held.pop(user, None)


def withdraw(table: Table, user: int) -> None:
    if user not in table.awaited:
        raise Refusal(tr("That invitation has been answered. Look at the lobby again."))
    table.invited.remove(user)
    table.names.pop(user, None)
    table.seats_held.pop(user, None)


def holds_end(change: TableChange) -> dict[int, float | None]:
    return {user: hold.deadline(change.outages) for user, hold in change.table.seats_held.items()}
