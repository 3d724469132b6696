"""A first game: one person against computers, with nothing at stake."""

from bot.engine import Refusal
from bot.games.registry import presets
from bot.service.lobby_seats import new_seat, seat_computer
from bot.service.new_tables import begin_game, blank_table, board_of, configure
from bot.service.tables import notes
from bot.service.tables.store import TableStore
from bot.service.tables.table import Caller, Table
from db import games

_OPTIONS = {"goal": "70%", "rounds": "15", "clock": "off", "rated": "off"}
_PLAYERS = 3


async def running_practice(tables: TableStore, caller: Caller) -> Table | None:
    """A member has one at a time on a server."""
    rows = await games.of_member(tables.database.reads, caller.user, is_open=True)
    for table in await tables.readable([row for row in rows if row.guild_id == caller.guild]):
        colour = table.colour_of(caller.user)
        if table.is_practice and not table.trouble and colour in table.started().living:
            return table
    return None


async def start_practice(tables: TableStore, caller: Caller, channel: int) -> Table:
    if running := await running_practice(tables, caller):
        raise Refusal(f"You have a practice game already, in <#{running.channel}>.")
    table = blank_table(caller)
    table.channel, table.name, table.is_practice = channel, "Practice", True
    await configure(tables, table, caller, presets()["classic"], _OPTIONS)
    for _ in range(_PLAYERS):
        seat_computer(table, new_seat(table), "simple")
    async with tables.lock(channel):
        await tables.require_vacant(channel)
        change = tables.open(table)
        begin_game(change, await board_of(tables, table), notes.Started(), caller)
        # The learner goes first, so that there is nothing to catch up on.
        table.seat(table.started().players[0]).give_to(caller)
        await tables.commit(change)
    caller.receipt.saved = True
    return table
