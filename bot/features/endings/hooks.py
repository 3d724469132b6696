"""Where it joins in with tables, and with earlier features."""

from collections.abc import Sequence
from functools import partial

from bot.engine.events import Eliminated, Resigned
from bot.engine.turn import endings
from bot.features.endings import ending, notices
from bot.features.endings.words import WIN_CLAIMABLE
from bot.features.turn.extensions import question_buttons, question_lines
from bot.tables import Entry, Seat, Table, TableChange
from bot.tables.clocks.durations import DAY
from bot.tables.finishing import Finisher
from bot.tables.hooks import before_wake, on_change, on_ending, wake_times
from bot.tables.options import clock_of, end_date_of
from bot.ui.controls import Button


@on_ending
def tell_of_places(change: TableChange, order: Sequence[Finisher], log: Sequence[Entry]) -> None:
    sides = len({(each.place, each.side) for each in order})
    places = {each.colour: (each.place + 1, sides) for each in order}
    for seat in change.table.seats:
        _tell_of_the_end(change, seat, places.get(seat.colour))


@on_change
def tell_of_endings(change: TableChange) -> None:
    table = change.table
    if table.status == "finished" and table.game and not change.was_finished:
        for seat in () if table.game.outcome else table.seats:
            _tell_of_the_end(change, seat, None)
        if not table.closed:
            change.send(notices.Finale())
    for event in change.events if table.status == "playing" else ():
        if isinstance(event, Eliminated):
            seat = table.seat(event.player)
            change.notify(seat.user, partial(notices.KnockedOut, (seat.last_entry, table.head)))


def _tell_of_the_end(change: TableChange, seat: Seat, place: tuple[int, int] | None) -> None:
    """Tell a player of the ending, with a last briefing if they played to the end."""
    resigned = (event.player for event in change.events if isinstance(event, Resigned))
    had_left = seat.colour in (*(change.before.out if change.before else ()), *resigned)
    unseen = None if had_left or change.table.closed else (seat.last_entry, change.table.head)
    change.notify(seat.user, partial(notices.GameEnded, unseen, place))


@on_change
def time_lapsed_seats(change: TableChange) -> None:
    """Start the countdown of each newly lapsed seat, and tell whoever may now claim the win."""
    table = change.table
    lapsed = table.started().lapsed if table.status == "playing" else ()
    for seat in table.seats:
        if seat.colour in lapsed and not ending.lapse_countdown(seat):
            allowed = clock_of(table.options) or DAY
            change.start_countdown(seat, ending.NO_GO, allowed, allowed)
            table.win_claimable = False
        elif seat.colour not in lapsed and ending.lapse_countdown(seat):
            seat.countdown = None
    unopposed, moment = ending.unopposed_seats(table), ending.win_claimable_at(change)
    if not unopposed:
        table.win_claimable = False
    elif not table.win_claimable and moment is not None and moment <= change.now:
        table.win_claimable = True
        for seat in unopposed:
            change.notify(seat.user, notices.Unopposed)


@wake_times
def end_date_and_claim(change: TableChange) -> list[float | None]:
    table = change.table
    is_open_ended = table.game and not endings.last_round_is_called(table.game)
    end_date = end_date_of(table.options) if is_open_ended else None
    return [end_date, None if table.win_claimable else ending.win_claimable_at(change)]


@before_wake
def call_last_round(change: TableChange) -> None:
    game, end_date = change.table.game, end_date_of(change.table.options)
    if game and end_date and end_date <= change.now and not endings.last_round_is_called(game):
        change.act(endings.CallLastRound(game.living[0]), "table")


@question_lines
def way_to_win(table: Table, player: str | None) -> list[str]:
    return [str(WIN_CLAIMABLE)] if ending.may_claim_win(table, player) else []


@question_buttons
def button_to_win(table: Table, player: str | None) -> list[Button]:
    return notices.claim_buttons(table) if ending.may_claim_win(table, player) else []
