"""What a migration leaves to the bot, because SQL cannot do it. Each is done once."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.engine import Game
from bot.engine.core.codec import decode_position, encode_position
from bot.engine.events import Resigned
from bot.engine.plans.handing_in import collecting
from bot.service.archiving import without_old_plans
from bot.service.outbox.deliveries import TeamThreads
from bot.service.ratings.records import name_record, rate_afresh
from bot.service.tables import notes
from bot.service.tables.history import Entry
from bot.service.tables.store import TableStore
from bot.service.tables.table import Holder, Table, encode_table
from bot.service.tables.unreadable import Unreadable, table_in_row
from db import entries, facts, games, results
from db.errors import StoreError
from db.packed_entries import Whole

_UNKNOWN_HOLDER = "Earlier player"


async def upgrade(tables: TableStore) -> None:
    for fact, step in (
        ("upgrade: ratings", _rate_old_games),
        ("upgrade: holders", _find_holders),
        ("upgrade: secrets", _mend_open_games),
    ):
        if await facts.get(tables.database.reads, fact) is not None:
            await step(tables)
            async with tables.database.transaction() as queries:
                await facts.remove(queries, fact)


async def _rate_old_games(tables: TableStore) -> None:
    async with tables.database.transaction() as queries:
        await rate_afresh(queries)
        for user, game_id in await results.unnamed(queries):
            with suppress(Unreadable):
                if row := await games.by_id(queries, game_id):
                    await name_record(queries, table_in_row(row), user)


async def _mend_open_games(tables: TableStore) -> None:
    """Take the plans out of their logs, note who is beaten, and close their teams' threads."""
    for channel in await games.open_channels(tables.database.reads):
        table = await tables.find(channel)
        if table and (game := table.game) and (table.team_threads or game.out or collecting(game)):
            played = await tables.history(table).standing()
            left = {e.player for entry in played for e in entry.events if isinstance(e, Resigned)}
            async with tables.database.transaction() as queries:
                log = without_old_plans(table, await entries.unpacked(queries, table.id))
                log = [_with_beaten_in(each, game, left) for each in log]
                await entries.rewrite(queries, table.id, log)
                table.game = _with_beaten(game, left)
                await games.rewrite(queries, table.id, encode_table(table))
                if table.team_threads:
                    await tables.enqueue(queries, table, TeamThreads(), 0)
    # Earlier releases left what they deleted in free pages. A full disk is no reason not to start.
    with suppress(StoreError):
        await tables.database.shrink(if_over=0)


def _with_beaten(game: Game, resigned: set[str]) -> Game:
    return replace(game, beaten=tuple(player for player in game.out if player not in resigned))


def _with_beaten_in(entry: Whole, now: Game, resigned: set[str]) -> Whole:
    if not entry.position or not now.out:
        return entry
    position = _with_beaten(decode_position(entry.position, now.ruleset), resigned)
    return entry._replace(position=encode_position(position))


async def _find_holders(tables: TableStore) -> None:
    reads = tables.database.reads
    for game_id in await entries.games_with_notes_on(reads, "seat"):
        row = await games.by_id(reads, game_id)
        for table in await tables.readable([row] if row else []):
            note_earlier_holders(table, await tables.history(table).between(1, table.head))
            async with tables.database.transaction() as queries:
                await games.rewrite(queries, game_id, encode_table(table))


def note_earlier_holders(table: Table, log: Sequence[Entry]) -> None:
    """Older logs say when a seat changed hands, but not who had it until then."""
    for seat in table.seats:
        seat.earlier = seat.earlier or tuple(
            Holder(entry.number, _UNKNOWN_HOLDER)
            for entry in log
            if _seat_handed_over(entry) == seat.colour
        )


def _seat_handed_over(entry: Entry) -> str | None:
    if isinstance(entry.note, str):
        found = re.search(r"(?:gave|took over) the (\w+) seat", entry.note)
        return found[1] if found else None
    return entry.note.seat if isinstance(entry.note, notes.NewHolder) else None
