"""Who has to be told what, after a sitting."""

from bot.engine.absence import MISSES_TO_LAPSE
from bot.engine.events import Eliminated, Lapsed, TimedOut
from bot.service.letters import Finale, Post
from bot.service.sitting import Sitting


def add_notices(sitting: Sitting) -> None:
    table = sitting.table
    if table.status == "finished":
        if table.game and not sitting.was_finished:
            for seat in table.seats:
                sitting.notify(seat.user, "over")
            if not table.closed:
                sitting.letters.append(Finale())
        return
    for event in sitting.events:
        if isinstance(event, TimedOut) and event.missed == MISSES_TO_LAPSE - 1:
            sitting.notify(table.seat(event.player).user, "warned")
        elif isinstance(event, Lapsed):
            sitting.notify(table.seat(event.player).user, "lapsed")
        elif isinstance(event, Eliminated):
            sitting.notify(table.seat(event.player).user, "out")


def channel_post(sitting: Sitting) -> Post | None:
    """None if nothing happened that the public may know of."""
    entries = [entry for entry, _ in sitting.entries]
    if any(entry.note or entry.events_seen_by(None) for entry in entries):
        return Post(entries[0].number, entries[-1].number)
    return None
