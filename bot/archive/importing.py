"""Loading an export into a channel."""

import msgspec
from msgspec.structs import replace

from bot.archive.document import Export, ExportError, read_export, summary_of
from bot.archive.soundness import check_table
from bot.engine import Game
from bot.engine.codec import decode_position
from bot.service.history import Entry
from bot.service.servers import digest_of
from bot.service.sitting import Sitting
from bot.service.table import Table
from bot.service.tables import Tables
from db import entries, servers
from maps.catalogue import BUILT_IN, built_in
from maps.errors import MapError
from maps.loading import decode_map


async def import_game(tables: Tables, channel: int, data: bytes) -> Table:
    export, table, log = read_export(data)
    own_map = None if table.map_key in BUILT_IN else bytes(export.map)
    try:
        board = (decode_map(own_map) if own_map else built_in(table.map_key)).board
    except MapError as error:
        raise ExportError(f"`map`: {error}") from error
    check_table(table, board)
    edited = _take_edits(export, table, board.names)
    check_table(table, board)
    past = _positions(export, table, log)
    existing = await tables.find(channel)
    if existing and existing.status != "finished":
        raise ExportError(
            f"Channel {channel} already has a game. Use `/riskmod reset` there first."
        )

    table.id, table.sequence, table.channel = 0, 0, channel
    table.guild = existing.guild if existing else table.guild
    table.map_key = digest_of(own_map) if own_map else table.map_key
    sitting = tables.open(table)
    sitting.note(f"The host of the bot loaded this game from a file{', edited by hand' * edited}.")
    start_afresh(sitting)
    await tables.prepare(sitting)
    async with tables.database.transaction() as queries:
        if own_map:
            await servers.add_map(queries, table.map_key, own_map)
        await tables.write(queries, sitting, past)
        for name, entry in export.checkpoints.items():
            await entries.add_checkpoint(queries, table.id, name, entry)
    return table


def start_afresh(sitting: Sitting) -> None:
    """For a table that comes back from a copy: its players may know what the old dice held."""
    table = sitting.table
    table.changed_outside = True
    if table.status == "playing":
        sitting.reseed()
        sitting.restart_clocks()
        for seat in table.seats:
            seat.moves += 1


def _positions(export: Export, table: Table, log: list[Entry]) -> list[tuple[Entry, Game | None]]:
    past: list[tuple[Entry, Game | None]] = []
    for index, (entry, logged) in enumerate(zip(log, export.log, strict=True)):
        position = None
        try:
            entry.note.format(by="", about="")
            if table.game and bytes(logged.position) != b"null":
                position = decode_position(logged.position, table.game.ruleset)
        except (msgspec.DecodeError, LookupError, ValueError, AttributeError) as error:
            raise ExportError(f"`log[{index}]` is not as riskbot exports it: {error}") from error
        if not 0 <= entry.follows < entry.number:
            raise ExportError(f"`log[{index}].entry.follows` has to name an earlier entry.")
        past.append((entry, position))
    playable = {entry.number for entry, position in past if position}
    if not playable.issuperset(export.checkpoints.values()):
        raise ExportError("`checkpoints` names an entry that has no position in `log`.")
    return past


def _take_edits(export: Export, table: Table, names: tuple[str, ...]) -> bool:
    """`players` and `territories` may have been changed by hand. True if either was."""
    was = summary_of(table, names)
    order = table.game.players if table.game else [seat.colour for seat in table.seats]
    if len(export.players) != len(order):
        raise ExportError(f"`players` has to list {len(order)} players.")
    colours: dict[str | None, str] = {}
    for colour, old, new in zip(order, was.players, export.players, strict=True):
        colours[new] = colour
        if new != old:
            if not (new.isascii() and new.isdigit()):
                raise ExportError(f"`players`: {new[:30]!r} is not a Discord user id.")
            seat = table.seat(colour)
            table.host = int(new) if table.host == seat.user else table.host
            seat.user, seat.computer = int(new), None
    if table.game and export.territories != summary_of(table, names).territories:
        table.game = _with_territories(table.game, export, colours)
    now = summary_of(table, names)
    for key in ("format", "game", "status", "round", "winners", "turn", "territories"):
        if getattr(export, key) != getattr(now, key):
            raise ExportError(
                f"`{key}` does not match `table`. Only `players` and `territories` can be edited."
            )
    return now != was


def _with_territories(game: Game, export: Export, colours: dict[str | None, str]) -> Game:
    for name in export.territories.keys() ^ game.owners.keys():
        problem = "is missing" if name in game.owners else "is not on this map"
        raise ExportError(f"`territories`: {name[:40]!r} {problem}.")
    held = {name: export.territories[name] for name in game.owners}
    owners = {name: colours.get(each.owner, each.owner) for name, each in held.items()}
    for name, each in held.items():
        if (
            each.owner
            and each.armies < 1
            and (owners[name], each.armies) != (game.owners[name], game.armies[name])
        ):
            raise ExportError(f"`territories.{name}`: it needs at least 1 army.")
    for player in game.living:
        if player in game.owners.values() and player not in owners.values():
            raise ExportError(f"`territories`: the {player} player is left with nothing.")
    return replace(game, owners=owners, armies={name: each.armies for name, each in held.items()})
