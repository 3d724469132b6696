"""When computer players move."""

from bot.engine.turn.endings import CallLastRound, last_round_is_called
from bot.features.computers.players import play_computers, thinking_cost
from bot.runtime.parts import Parts
from bot.runtime.scheduler import Schedulers
from bot.runtime.work import QUICK
from bot.tables import TableChange, TableStore
from bot.tables.clocks.deadlines import people_play
from bot.tables.clocks.durations import DAY
from bot.tables.hooks import after_wake, before_wake, wake_times
from bot.tables.options import clock_of

# A game of computer players alone is decided on points after this round.
_LAST_UNWATCHED_ROUND = 200


@wake_times
def computers_play_at(change: TableChange) -> list[float]:
    """When computers move: at once, or a turn's time after the last person's seat has lapsed."""
    table = change.table
    if not any(seat.computer for seat in table.waiting_seats):
        return []
    if people_play(table) or not any(table.seat(c).user for c in table.started().lapsed):
        return [table.changed_at]
    return [table.changed_at + (clock_of(table.options) or DAY)]


@before_wake
def end_unwatched_game(change: TableChange) -> None:
    game = change.table.game
    is_overlong = game and game.round >= _LAST_UNWATCHED_ROUND and not people_play(change.table)
    if game and is_overlong and not last_round_is_called(game):
        change.act(CallLastRound(game.living[0]), "table")


@after_wake
async def play_if_due(parts: Parts, change: TableChange) -> None:
    if not change.entries and any(at and at <= change.now for at in computers_play_at(change)):
        if thinking_cost(change.table) > QUICK:
            parts[Schedulers].free_place(change.table.channel)
        await play_computers(parts[TableStore], change.table)
