"""Writing an export."""

import msgspec
from msgspec import Raw

from bot.archive.document import Export, Logged, summary_of
from bot.archive.errors import ExportError
from bot.engine.plans.handing_in import without_plans
from bot.runtime.parts import Parts
from bot.tables import TableStore
from bot.tables.servers import Servers
from bot.tables.table import encode_table
from db import servers
from db.database import Database
from maps.catalogue import BUILT_IN


async def export_game(parts: Parts, channel: int) -> bytes:
    """The log only grows, so reading it up to the snapshot's head is safe while the bot runs."""
    tables, database = parts[TableStore], parts[Database]
    table = await tables.latest(channel)
    if table is None:
        raise ExportError(f"Channel {channel} has no game in {database.path}.")
    for seat in table.seats:
        # A plan is its writer's alone, and an import would drop it anyway.
        seat.draft = seat.spent = None
    reads, history = database.reads, tables.history(table)
    logged = await history.between(1, table.head)
    positions = await history.stored_positions([entry.number for entry in logged])
    table.game = table.game and without_plans(table.game)
    own_map = None if table.map_key in BUILT_IN else await servers.map_data(reads, table.map_key)
    board = (await parts[Servers].map(table.map_key)).board
    export = Export(
        **msgspec.structs.asdict(summary_of(table, board.names)),
        table=Raw(encode_table(table)),
        log=tuple(
            Logged(Raw(msgspec.json.encode(entry)), Raw(positions.get(entry.number, b"null")))
            for entry in logged
        ),
        checkpoints={n: at for n, at in (await history.checkpoints()).items() if at <= table.head},
        map=Raw(own_map or b"null"),
    )
    return msgspec.json.encode(export)
