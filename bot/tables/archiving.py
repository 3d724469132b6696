"""What is done with a game once it is over: people are forgotten, and its log is packed."""

import asyncio

from bot.engine.plans.handing_in import without_plans
from bot.tables.forgetting import honour_requests
from bot.tables.table import Table, encode_table
from bot.tables.unreadable import table_in_row
from bot.tables.upgrade import upgraded_log
from db import entries, games
from db.database import Database
from db.packed_entries import blocks_of


async def archive(database: Database, table: Table) -> None:
    """Doing it twice does no harm, and a game that has been restored meanwhile is left alone."""
    if table.status != "finished":
        return
    log = await entries.unpacked(database.reads, table.id) if table.game else []
    # A block goes by its first entry's number, so only a log without gaps can be packed.
    log = log if len(log) == table.head else []
    blocks = await asyncio.to_thread(
        lambda: blocks_of(upgraded_log(log, table.started().ruleset)) if log else []
    )
    async with database.transaction() as queries:
        row = await games.by_id(queries, table.id)
        if not row or row.is_open or (now := table_in_row(row)).head != table.head:
            return
        if blocks:
            await entries.pack(queries, table.id, blocks)
        if now.game and (position := without_plans(now.game)) != now.game:
            now.game = position
            await games.rewrite(queries, now.id, encode_table(now))
        await honour_requests(queries, now)
