"""Where it joins in with tables, and with the panel."""

from contextlib import suppress

from bot.engine import Refusal
from bot.engine.events import TimedOut
from bot.features.favours import notices
from bot.features.favours import seat as seat  # A stored table may hold its kind of offer.
from bot.features.favours.screen import ShowFavours
from bot.features.favours.time import NewClock, end_pause
from bot.features.offers.settling import make
from bot.features.turn.extensions import people_buttons
from bot.tables import Table, TableChange
from bot.tables.clocks.countdown import is_live
from bot.tables.hooks import after_play, on_pause_over
from bot.tables.options import CLOCK, clock_of
from bot.ui.controls import Button
from languages import tr


@after_play
def offer_a_slow_clock(change: TableChange) -> None:
    """Somebody who misses a turn of a live game may have gone to bed."""
    table = change.table
    missed = any(isinstance(event, TimedOut) and event.missed for event in change.events)
    if missed and table.status == "playing" and is_live(clock_of(table.options)):
        # It may be on offer already, or have been declined.
        with suppress(Refusal):
            make(change, NewClock(CLOCK.default))


@on_pause_over
def go_on(change: TableChange) -> None:
    end_pause(change)
    for each in change.table.seats_in_play:
        change.notify(each.user, notices.PauseIsOver)


@people_buttons
def way_to_favours(table: Table, player: str) -> list[Button]:
    is_playing = table.status == "playing" and table.seat(player) in table.seats_in_play
    return [Button(tr("Favours…"), ShowFavours(table.id))] if is_playing else []
