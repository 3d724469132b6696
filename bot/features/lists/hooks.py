"""The changes that a hub has to follow."""

from bot.features.leagues.store import on_league_saved
from bot.features.lists.notices import HubUpdate, update_hub_at
from bot.tables import Table, TableChange
from bot.tables.hooks import before_saving, on_forgetting
from bot.tables.servers import settings_of
from db.database import Queries


@before_saving
async def follow_table(reads: Queries, change: TableChange) -> None:
    table = change.table
    has_free_seat = any(game and game.lapsed for game in (change.before, table.game))
    may_be_shown = change.was_lobby or has_free_seat or table.status == "finished"
    if may_be_shown and table.guild and (await settings_of(reads, table.guild)).hub:
        change.send(HubUpdate(table.guild))


@on_league_saved
async def follow_league(queries: Queries, guild: int, now: float) -> None:
    await update_hub_at(queries, guild, now)


@on_forgetting
async def drop_the_name(queries: Queries, table: Table) -> None:
    await update_hub_at(queries, table.guild or 0, due=0)
