"""What happens to a table when nobody acts: reminders, timeouts, and computer players' turns."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bot.engine.plans.handing_in import collecting
from bot.engine.turn.endings import CallLastRound, last_round_is_called
from bot.engine.turn.timeouts import Vacate
from bot.service.automatic_plans import play_automatic_plans
from bot.service.clocks.deadlines import (
    IDLE_LOBBY_LIMIT,
    MEMBERSHIP_CHECK_INTERVAL,
    computers_play_at,
    held_seats,
    people_play,
)
from bot.service.clocks.holidays import count_holidays, is_played_for
from bot.service.computers import play_computers, think_long
from bot.service.drafts import time_out
from bot.service.outbox.deliveries import AccessCheck, MembershipCheck
from bot.service.tables import notes
from bot.service.tables.change import TableChange
from bot.service.tables.options import end_date_of
from bot.service.tables.played import has_huge_stacks
from bot.service.tables.store import TableStore
from bot.service.tables.table import Seat
from bot.service.tables.unreadable import Unreadable

# A game of computer players alone is decided on points after this round.
_LAST_UNWATCHED_ROUND = 200


async def wake(
    tables: TableStore, channel: int, on_long_work: Callable[[int], None] = lambda channel: None
) -> None:
    """Do whatever is due at this channel's table."""
    computers_are_due = False
    with suppress(Unreadable):
        async with tables.change(channel) as change:
            table = change.table
            if table.status == "lobby":
                _close_if_idle(change)
            elif table.status == "playing" and not table.paused:
                _call_last_round_if_due(change)
                if any(seat.plays_by_plan for seat in table.waiting_seats):
                    await asyncio.to_thread(play_automatic_plans, change)
                count_holidays(change)
                for seat in table.waiting_seats:
                    if has_huge_stacks(table.started()) or collecting(table.game):
                        # Whatever moves between turns, or a whole round, may be long battles.
                        await asyncio.to_thread(_watch_clock, change, seat)
                    else:
                        _watch_clock(change, seat)
                if held_seats(table):
                    change.deliveries.append(AccessCheck())
                computers_wait = any(seat.computer for seat in table.waiting_seats)
                if computers_wait and not change.entries:
                    computers_are_due = computers_play_at(table) <= change.now
        if computers_are_due:
            if think_long(table):
                on_long_work(channel)
            await play_computers(tables, table)


def _close_if_idle(change: TableChange) -> None:
    table, change.unattended = change.table, True
    if change.now >= table.changed_at + IDLE_LOBBY_LIMIT:
        table.closed = "idle"
        change.note(notes.LobbyExpired())
        change.notify(table.host, "idle")


def _call_last_round_if_due(change: TableChange) -> None:
    game, end_date = change.table.running(), end_date_of(change.table.options)
    overlong = game.round >= _LAST_UNWATCHED_ROUND and not people_play(change.table)
    if (overlong or (end_date and end_date <= change.now)) and not last_round_is_called(game):
        change.act(CallLastRound(game.living[0]), "table")


def _watch_clock(change: TableChange, seat: Seat) -> None:
    countdown, game = seat.countdown, change.table.started()
    # Another seat's timeout may just have ended this go, or the game.
    if not countdown or countdown.go != game.go.number or seat.colour not in game.waiting_for:
        return

    def reached(seconds_left: float) -> bool:
        moment = countdown.when_left(seconds_left, change.outages)
        return moment is not None and moment <= change.now

    if is_played_for(change.table, seat, change.now):
        time_out(change, seat, counts=False)
    elif not reached(0):
        due = sum(map(reached, countdown.reminder_marks))
        if due > countdown.reminders_sent:
            countdown.reminders_sent = due
            change.remind(seat, due)
    elif countdown.allowed:
        time_out(change, seat, counts=not seat.is_away(change.now))
    elif change.table.is_practice and change.now >= change.table.changed_at + IDLE_LOBBY_LIMIT:
        # With no clock, nothing else would ever end it.
        change.act(Vacate(seat.colour), "table")
    elif seat.user:
        countdown.left, countdown.since = MEMBERSHIP_CHECK_INTERVAL, change.now
        change.deliveries.append(MembershipCheck(seat.user))
