"""Waking the tables at which something is due."""

from contextlib import suppress
from dataclasses import dataclass

from bot.runtime.parts import Parts
from bot.tables.clocks.deadlines import held_seats
from bot.tables.clocks.uptime import Uptime
from bot.tables.hooks import after_wake, before_wake, on_pause_over, on_wake
from bot.tables.outbox import AccessCheck
from bot.tables.store import TableStore
from bot.tables.unreadable import Unreadable
from db import games
from db.database import Database


@dataclass
class TableWaker:
    parts: Parts
    tables: TableStore
    database: Database
    uptime: Uptime

    async def upcoming(self, limit: int, but: list[int]) -> list[tuple[int, float]]:
        await self.uptime.beat()
        return await games.next_wakes(self.database.reads, limit, but)

    async def wake(self, channel: int) -> None:
        with suppress(Unreadable):
            async with self.tables.change(channel) as change:
                table, is_over = change.table, change.table.status == "finished"
                if table.paused_until and table.paused_until <= change.now and not is_over:
                    on_pause_over.run(change)
                if is_over or table.paused:
                    return
                before_wake.run(change)
                for play in on_wake:
                    await play(change)
                if held_seats(change.table):
                    change.send(AccessCheck())
            for follow_up in after_wake:
                await follow_up(self.parts, change)
