"""A first game: one person against computers, with nothing at stake."""

from bot.engine import Refusal
from bot.features.computers.seating import seat_computer
from bot.features.lobby.new_tables import TableSetup, begin_game, blank_table
from bot.features.lobby.notices import Started
from bot.features.lobby.seating import new_seat
from bot.games.registry import presets
from bot.tables.store import TableStore
from bot.tables.table import Caller, Table

_OPTIONS = {"goal": "70%", "rounds": "15", "clock": "off", "rated": "off"}
_PLAYERS = 3


async def running_practice(tables: TableStore, caller: Caller) -> Table | None:
    """A member has one at a time on a server."""
    for table in await tables.open_for(caller.user):
        if not isinstance(table, Table) or table.guild != caller.guild:
            continue
        colour = table.colour_of(caller.user)
        if table.is_practice and not table.trouble and colour in table.started().living:
            return table
    return None


async def start_practice(
    tables: TableStore, setup: TableSetup, caller: Caller, channel: int
) -> Table:
    if running := await running_practice(tables, caller):
        raise Refusal(f"You have a practice game already, in <#{running.channel}>.")
    table = blank_table(caller)
    table.channel, table.name, table.is_practice = channel, "Practice", True
    await setup.configure(table, caller, presets()["classic"], _OPTIONS)
    for _ in range(_PLAYERS):
        seat_computer(table, new_seat(table), "simple")
    async with tables.lock(channel):
        await tables.require_vacant(channel)
        change = tables.open(table)
        begin_game(change, await setup.board_of(table), Started(), caller)
        # The learner goes first, so that there is nothing to catch up on.
        table.seat(table.started().players[0]).give_to(caller)
        await tables.commit(change)
    caller.receipt.saved = True
    return table
