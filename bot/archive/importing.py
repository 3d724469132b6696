"""Loading an export into a channel."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.archive.consistency import Past, check_past, check_position, check_table
from bot.archive.document import Export, read_export
from bot.archive.dry_run import try_entry, try_game, try_position
from bot.archive.edits import take_edits
from bot.archive.errors import ExportError
from bot.engine import Game
from bot.engine.core.codec import decode_position
from bot.tables import Entry, Table, TableChange, TableStore
from bot.tables.notes import Imported
from bot.tables.saving import start_afresh
from bot.tables.servers import digest_of
from bot.tables.upgrade import note_earlier_holders
from db import entries, servers
from db.database import Queries
from maps.board import Board
from maps.catalogue import BUILT_IN, built_in
from maps.errors import MapError
from maps.loading import decode_map, encode_map

# A seat's buttons carry its count of moves. This takes it past those made since the copy was.
_MOVES_PAST_ANY_BUTTON = 10_000


class Incoming(Struct, frozen=True):
    """An export that has passed every check."""

    table: Table
    past: Past
    checkpoints: dict[str, int]
    own_map: bytes | None
    edited: bool


def checked_export(data: bytes) -> Incoming:
    export, table, log = read_export(data)
    is_built_in = table.map_key in BUILT_IN
    try:
        game_map = built_in(table.map_key) if is_built_in else decode_map(bytes(export.map))
    except MapError as error:
        raise ExportError(f"`map`: {error}") from error
    if table.game:
        table.game = _on_board(table.game, game_map.board)
    check_table(table)
    past = _past(export, table, log)
    check_past(table, past, export.checkpoints)
    for index, (entry, position) in enumerate(past):
        try_entry(table, entry, f"log[{index}].entry")
        if position:
            check_position(position, table, f"log[{index}].position")
            try_position(position, f"log[{index}].position")
    note_earlier_holders(table, {entry.number: entry.note for entry in log})
    edited = take_edits(export, table, game_map.board.names)
    if table.game:
        where = "territories" if edited else "table.game"
        check_position(table.game, table, where)
        try_game(table, game_map, where)
    own_map = None if is_built_in else encode_map(game_map)
    return Incoming(table, past, export.checkpoints, own_map, edited)


def _on_board(game: Game, board: Board) -> Game:
    """The map's own board has been checked, and the copy of it in the game has not."""
    if (game.board.neighbours, game.board.regions) != (board.neighbours, board.regions):
        raise ExportError("`table.game.ruleset.board` is not the board of the game's map.")
    return _in_board_order(replace(game, ruleset=replace(game.ruleset, board=board)))


def _in_board_order(game: Game) -> Game:
    """An editor may have sorted the keys."""
    order = [name for name in game.board.names if name in game.owners]
    return replace(game, owners={name: game.owners[name] for name in order} | game.owners)


def _past(export: Export, table: Table, log: list[Entry]) -> Past:
    past: Past = []
    for index, (entry, logged) in enumerate(zip(log, export.log, strict=True)):
        position = None
        if table.game and bytes(logged.position) != b"null":
            try:
                position = decode_position(logged.position, table.game.ruleset)
            except msgspec.DecodeError as error:
                raise ExportError(
                    f"`log[{index}].position` is not as riskbot exports it: {error}"
                ) from error
        past.append((entry, position and _in_board_order(position)))
    return past


async def import_game(tables: TableStore, channel: int, incoming: Incoming) -> Table:
    table, own_map = incoming.table, incoming.own_map
    existing = await tables.find(channel)
    if existing and existing.status != "finished":
        raise ExportError(
            f"Channel {channel} already has a game. Use `/riskmod reset` there first."
        )
    if why := await tables.unreadable_in(channel):
        raise why
    if channel != table.channel:
        # It may be in another server. If no game here says which, the bot finds out.
        table.imported_from = table.guild or table.imported_from
        table.guild = existing.guild if existing else None
    table.id, table.sequence, table.channel, table.trouble = 0, 0, channel, None
    table.rematch_of = None
    table.team_threads, table.league, table.holiday_hold = {}, None, None
    table.paused = table.paused if table.paused == "moderator" else None
    table.map_key = digest_of(own_map) if own_map else table.map_key
    change = tables.open(table)
    table.outages_allowed_to = change.now
    change.note(Imported(incoming.edited))
    take_in(change)

    async def write_the_rest(queries: Queries) -> None:
        if own_map:
            await servers.add_map(queries, table.map_key, own_map)
        for name, entry in incoming.checkpoints.items():
            await entries.add_checkpoint(queries, table.id, name, entry)

    change.writes.append(write_the_rest)
    await tables.commit(change, incoming.past)
    return table


def take_in(change: TableChange) -> None:
    """Make ready a table that comes back from a copy, which a running bot knows nothing of."""
    table = change.table
    table.changed_outside = True
    table.story_from = change.story_from = table.head - len(change.entries)
    if table.status == "playing":
        start_afresh(change)
        for seat in table.seats:
            seat.moves += _MOVES_PAST_ANY_BUTTON
