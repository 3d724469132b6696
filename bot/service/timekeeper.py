"""What happens to a table when nobody acts: reminders, timeouts, and computer players' turns."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot import ai
from bot.engine import Action, Game, TimeOut, view
from bot.engine.variants.sure_end import CallLastRound, last_round_is_called
from bot.service.clocks import (
    IDLE_LOBBY_LIMIT,
    ROLL_CALL_INTERVAL,
    computers_play_at,
    held_seats,
    people_play,
)
from bot.service.letters import AccessCheck, RollCall
from bot.service.sitting import Sitting
from bot.service.table import Seat
from bot.service.table_options import end_date_of
from bot.service.tables import Tables

# With no person left in a game, this many computer turns are played and told at a time.
_UNWATCHED_TURNS = 100
# A game of computer players alone is decided on points after this round.
_LAST_UNWATCHED_ROUND = 200
# One thread, so that however many computers are playing, people's commands get their share.
_THINKING = ThreadPoolExecutor(1, "think")


async def wake(tables: Tables, channel: int) -> None:
    """Do whatever is due at this channel's table."""
    async with tables.sitting(channel) as sitting:
        table = sitting.table
        if table.status == "lobby":
            _close_if_idle(sitting)
        elif table.status == "playing" and not table.paused:
            _call_last_round_if_due(sitting)
            for seat in table.waiting_seats:
                _watch_clock(sitting, seat)
            if held_seats(table):
                sitting.letters.append(AccessCheck())
            computers_wait = any(seat.computer for seat in table.waiting_seats)
            if computers_wait and not sitting.entries and computers_play_at(table) <= sitting.now:
                loop = asyncio.get_running_loop()
                await loop.run_in_executor(_THINKING, _play_computers, sitting)


def _close_if_idle(sitting: Sitting) -> None:
    table = sitting.table
    if sitting.now >= table.changed_at + IDLE_LOBBY_LIMIT:
        table.closed = "idle"
        sitting.note("The lobby stood idle for a week, and has closed. `/risk new` opens another.")
        sitting.notify(table.host, "idle")


def _call_last_round_if_due(sitting: Sitting) -> None:
    game, end_date = sitting.table.running(), end_date_of(sitting.table.options)
    overlong = game.round >= _LAST_UNWATCHED_ROUND and not people_play(sitting.table)
    if (overlong or (end_date and end_date <= sitting.now)) and not last_round_is_called(game):
        sitting.act(CallLastRound(game.living[0]), "table")


def _watch_clock(sitting: Sitting, seat: Seat) -> None:
    countdown, game = seat.countdown, sitting.table.started()
    # Another seat's timeout may just have ended this go, or the game.
    if not countdown or countdown.go != game.go.number or seat.colour not in game.waiting_for:
        return

    def reached(seconds_left: float) -> bool:
        moment = countdown.when_left(seconds_left, sitting.outages)
        return moment is not None and moment <= sitting.now

    if not reached(0):
        due = sum(map(reached, countdown.reminder_marks))
        if due > countdown.reminders_sent:
            countdown.reminders_sent = due
            sitting.call(seat, due)
    elif countdown.allowed:
        sitting.act(TimeOut(seat.colour))
    elif seat.user:
        countdown.left, countdown.since = ROLL_CALL_INTERVAL, sitting.now
        sitting.letters.append(RollCall(seat.user))


def _play_computers(sitting: Sitting) -> None:
    """One turn at a time while people play, so that each turn is one message."""
    table = sitting.table
    in_setup = table.running().round == 0
    for _ in range(_UNWATCHED_TURNS):
        seat = next((seat for seat in table.waiting_seats if seat.computer), None)
        if seat is None:
            return
        _play_go(sitting, seat)
        if people_play(sitting.table) and not (in_setup and table.started().round == 0):
            return


def _play_go(sitting: Sitting, seat: Seat) -> None:
    go = sitting.table.running().go.number

    def next_move(game: Game, done: int) -> Action | None:
        if game.go.number != go or seat.colour not in game.waiting_for:
            return None
        return ai.choose(view(game, seat.colour), seat.colour, seat.computer or "")

    sitting.act_while(seat.colour, next_move)
