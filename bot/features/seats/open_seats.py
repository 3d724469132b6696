"""Going back brings a seat's land back, but not a person who has left."""

from collections.abc import Sequence

from bot.engine import Game, Refusal
from bot.engine.core.words import mention
from bot.engine.events import Resigned, Returned
from bot.engine.turn.timeouts import Vacate
from bot.features.seats import notices
from bot.tables.change import TableChange
from bot.tables.history import History
from bot.tables.notes import NewHolder
from bot.tables.table import Seat, Table

OPEN_SEAT_NAME = "Open seat"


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
            "Without the players who have left, the game would end at once from there. "
            "Nothing was done. Choose another point to go back to."
        )


def _remove_player(table: Table, seat: Seat) -> None:
    seat.vacate(table.head)
    if user := seat.user:
        table.former_players.append(user)
        table.deserters.append(user)
        table.pass_on_hosting(user)
        seat.user, seat.left_by = None, user
    seat.name = seat.username = OPEN_SEAT_NAME


def empty_seats_warning(seats: Sequence[Seat]) -> list[str]:
    return [
        f"The land of {mention(seat.colour)} comes back as a seat open to a substitute. "
        "Its player has left, and does not come back."
        for seat in seats
    ]
