"""What is done with a game once it is over: people are forgotten, and its log is packed."""

import asyncio
from collections.abc import Sequence

import msgspec

from bot.service.forgetting import honour_requests
from bot.service.tables.history import (
    decode_entry,
    stored_without_plans,
    without_plans,
    without_steps,
)
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table, encode_table
from bot.service.tables.unreadable import table_in_row
from db import entries, games
from db.packed_entries import Whole, blocks_of


async def archive(tables: TableStore, table: Table) -> None:
    """Doing it twice does no harm, and a game that has been restored meanwhile is left alone."""
    if table.status != "finished":
        return
    log = await entries.unpacked(tables.database.reads, table.id) if table.game else []
    # A block goes by its first entry's number, so only a log without gaps can be packed.
    log = log if len(log) == table.head else []
    blocks = await asyncio.to_thread(lambda: blocks_of(without_old_plans(table, log)))
    async with tables.database.transaction() as queries:
        row = await games.by_id(queries, table.id)
        if not row or row.is_open or (now := table_in_row(row)).head != table.head:
            return
        if blocks:
            await entries.pack(queries, table.id, blocks)
        if now.game and (position := without_plans(now.game)) != now.game:
            now.game = position
            await games.rewrite(queries, now.id, encode_table(now))
        await honour_requests(queries, now)


def without_old_plans(table: Table, log: Sequence[Whole]) -> list[Whole]:
    """Older logs hold every plan that was handed in."""
    cleaned = []
    for each in log:
        if b'"HandIn"' in each.record:
            record = msgspec.json.encode(without_steps(decode_entry(each.record)))
            each = each._replace(record=record)
        position = each.position and stored_without_plans(each.position, table.started().ruleset)
        cleaned.append(each._replace(position=position))
    return cleaned
