"""The steps, each done once."""

from contextlib import suppress

from msgspec.structs import replace

from bot.engine import Game
from bot.engine.core.codec import decode_position, encode_position
from bot.engine.events import Resigned
from bot.features.ratings.records import name_record, rate_afresh
from bot.features.teams.hooks import TeamThreads
from bot.runtime.parts import Parts
from bot.tables import TableStore
from bot.tables.hooks import on_start
from bot.tables.outbox import enqueue
from bot.tables.table import encode_table
from bot.tables.unreadable import Unreadable, table_in_row
from bot.tables.upgrade import note_earlier_holders, upgraded_log
from db import entries, facts, games, results
from db.database import Database
from db.errors import StoreError
from db.packed_entries import Whole


@on_start
async def upgrade(parts: Parts) -> None:
    tables, database = parts[TableStore], parts[Database]
    for fact, step in (
        ("upgrade: ratings", _rate_old_games),
        ("upgrade: holders", _find_holders),
        ("upgrade: secrets", _mend_open_games),
    ):
        if await facts.get(database.reads, fact) is not None:
            await step(tables, database)
            async with database.transaction() as queries:
                await facts.remove(queries, fact)


async def _rate_old_games(tables: TableStore, database: Database) -> None:
    async with database.transaction() as queries:
        await rate_afresh(queries)
        for user, game_id in await results.unnamed(queries):
            with suppress(Unreadable):
                if row := await games.by_id(queries, game_id):
                    await name_record(queries, table_in_row(row), user)


async def _mend_open_games(tables: TableStore, database: Database) -> None:
    """Take the plans out of their logs, note who is beaten, and close their teams' threads."""
    for channel in await games.open_channels(database.reads):
        table = await tables.find(channel)
        if (
            table
            and (game := table.game)
            and (table.team_threads or game.out or table.options.get("turns") == "together")
        ):
            played = await tables.history(table).standing()
            left = {e.player for entry in played for e in entry.events if isinstance(e, Resigned)}
            async with database.transaction() as queries:
                log = upgraded_log(await entries.unpacked(queries, table.id), game.ruleset)
                log = [_with_beaten_in(each, game, left) for each in log]
                await entries.rewrite(queries, table.id, log)
                table.game = _with_beaten(game, left)
                await games.rewrite(queries, table.id, encode_table(table))
                if table.team_threads:
                    await enqueue(queries, table, TeamThreads(), 0)
    # Earlier releases left what they deleted in free pages. A full disk is no reason not to start.
    with suppress(StoreError):
        await database.shrink(if_over=0)


def _with_beaten(game: Game, resigned: set[str]) -> Game:
    return replace(game, beaten=tuple(player for player in game.out if player not in resigned))


def _with_beaten_in(entry: Whole, now: Game, resigned: set[str]) -> Whole:
    if not entry.position or not now.out:
        return entry
    position = _with_beaten(decode_position(entry.position, now.ruleset), resigned)
    return entry._replace(position=encode_position(position))


async def _find_holders(tables: TableStore, database: Database) -> None:
    reads = database.reads
    for game_id in await entries.games_with_notes_on(reads, "seat"):
        row = await games.by_id(reads, game_id)
        for table in await tables.readable([row] if row else []):
            log = await tables.history(table).between(1, table.head)
            note_earlier_holders(table, {entry.number: entry.note for entry in log})
            async with database.transaction() as queries:
                await games.rewrite(queries, game_id, encode_table(table))
