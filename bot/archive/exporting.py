"""Writing an export."""

import msgspec
from msgspec import Raw

from bot.archive.document import Export, Logged, summary_of
from bot.archive.errors import ExportError
from bot.service.tables.history import stored_without_plans, without_plans, without_steps
from bot.service.tables.store import TableStore
from bot.service.tables.table import encode_table
from db import entries, servers
from maps.catalogue import BUILT_IN


async def export_game(tables: TableStore, channel: int) -> bytes:
    """The log only grows, so reading it up to the snapshot's head is safe while the bot runs."""
    table = await tables.latest(channel)
    if table is None:
        raise ExportError(f"Channel {channel} has no game in {tables.database.path}.")
    for seat in table.seats:
        # A plan is its writer's alone, and an import would drop it anyway.
        seat.draft = seat.spent = None
    reads, history = tables.database.reads, tables.history(table)
    logged = [without_steps(entry) for entry in await history.between(1, table.head)]
    positions = await entries.positions(reads, table.id, [entry.number for entry in logged])
    if game := table.game:
        table.game = without_plans(game)
        positions = {n: stored_without_plans(each, game.ruleset) for n, each in positions.items()}
    own_map = None if table.map_key in BUILT_IN else await servers.map_data(reads, table.map_key)
    board = (await tables.servers.map(table.map_key)).board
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
