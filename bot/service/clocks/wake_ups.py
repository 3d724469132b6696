"""What happens to a table when nobody acts: reminders, timeouts, and computer players' turns."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot import ai
from bot.engine import Action, Game, TimeOut, view
from bot.engine.turn.endings import CallLastRound, last_round_is_called
from bot.service.clocks.deadlines import (
    IDLE_LOBBY_LIMIT,
    MEMBERSHIP_CHECK_INTERVAL,
    computers_play_at,
    held_seats,
    people_play,
)
from bot.service.outbox.deliveries import AccessCheck, MembershipCheck
from bot.service.tables import notes
from bot.service.tables.change import TableChange
from bot.service.tables.options import end_date_of
from bot.service.tables.store import TableStore
from bot.service.tables.table import Seat
from bot.service.tables.unreadable import Unreadable

# With no person left in a game, this many computer turns are played and told at a time.
_UNWATCHED_TURNS = 100
# A game of computer players alone is decided on points after this round.
_LAST_UNWATCHED_ROUND = 200
# One thread, so that however many computers are playing, people's commands get their share.
_THINKING = ThreadPoolExecutor(1, "think")


async def wake(tables: TableStore, channel: int) -> None:
    """Do whatever is due at this channel's table."""
    with suppress(Unreadable):
        async with tables.change(channel) as change:
            table = change.table
            if table.status == "lobby":
                _close_if_idle(change)
            elif table.status == "playing" and not table.paused:
                _call_last_round_if_due(change)
                for seat in table.waiting_seats:
                    _watch_clock(change, seat)
                if held_seats(table):
                    change.deliveries.append(AccessCheck())
                computers_wait = any(seat.computer for seat in table.waiting_seats)
                if computers_wait and not change.entries and computers_play_at(table) <= change.now:
                    loop = asyncio.get_running_loop()
                    await loop.run_in_executor(_THINKING, _play_computers, change)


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

    if not reached(0):
        due = sum(map(reached, countdown.reminder_marks))
        if due > countdown.reminders_sent:
            countdown.reminders_sent = due
            change.remind(seat, due)
    elif countdown.allowed:
        change.act(TimeOut(seat.colour))
    elif seat.user:
        countdown.left, countdown.since = MEMBERSHIP_CHECK_INTERVAL, change.now
        change.deliveries.append(MembershipCheck(seat.user))


def _play_computers(change: TableChange) -> None:
    """One turn at a time while people play, so that each turn is one message."""
    table = change.table
    in_setup = table.running().round == 0
    for _ in range(_UNWATCHED_TURNS):
        seat = next((seat for seat in table.waiting_seats if seat.computer), None)
        if seat is None:
            return
        _play_go(change, seat)
        if people_play(change.table) and not (in_setup and table.started().round == 0):
            return


def _play_go(change: TableChange, seat: Seat) -> None:
    go = change.table.running().go.number

    def next_move(game: Game, done: int) -> Action | None:
        if game.go.number != go or seat.colour not in game.waiting_for:
            return None
        return ai.choose(view(game, seat.colour), seat.colour, seat.computer or "")

    change.act_while(seat.colour, next_move)
