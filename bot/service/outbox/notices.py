"""Who has to be told what, after a change."""

from bot.engine.events import Eliminated, Lapsed, Resigned, TimedOut
from bot.engine.turn.endings import DrawOffered, yet_to_agree
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.service.outbox.deliveries import ChannelPost, Finale, Notice, TeamThreads
from bot.service.tables.change import TableChange
from bot.service.tables.table import Seat


def add_notices(change: TableChange) -> None:
    table = change.table
    if table.status == "finished":
        if table.game and not change.was_finished:
            for seat in table.seats:
                _tell_of_the_end(change, seat)
            if not table.closed:
                change.deliveries.append(Finale())
        return
    if table.team_threads and any(isinstance(event, Resigned) for event in change.events):
        change.deliveries.append(TeamThreads())
    for event in change.events:
        if isinstance(event, TimedOut) and event.missed == MISSES_TO_LAPSE - 1:
            change.notify(table.seat(event.player).user, "warned")
        elif isinstance(event, Lapsed):
            change.notify(table.seat(event.player).user, "lapsed")
        elif isinstance(event, Eliminated) and (user := table.seat(event.player).user):
            unseen = table.seat(event.player).last_entry, table.head
            change.personal.append(Notice("out", unseen, user=user))
        elif isinstance(event, DrawOffered) and not (event.agreeing or event.withdrawn):
            for colour in yet_to_agree(table.started()):
                change.notify(table.seat(colour).user, "draw")


def _tell_of_the_end(change: TableChange, seat: Seat) -> None:
    """Those who played to the end get their last briefing with it."""
    resigned = (event.player for event in change.events if isinstance(event, Resigned))
    had_left = seat.colour in (*(change.before.out if change.before else ()), *resigned)
    unseen = None if had_left or change.table.closed else (seat.last_entry, change.table.head)
    if seat.user:
        change.personal.append(Notice("over", unseen, user=seat.user))


def lobby_changed(change: TableChange) -> bool:
    return change.was_lobby and (bool(change.entries) or not change.unattended)


def channel_post(change: TableChange) -> ChannelPost | None:
    """None if nothing happened that the public may know of."""
    entries = [entry for entry, _ in change.entries]
    if any(entry.note or entry.events_seen_by(None) for entry in entries):
        return ChannelPost(entries[0].number, entries[-1].number, change.story_from, change.is_live)
    return None
