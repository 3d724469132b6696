"""Loading an export into a channel, with any edits to its `players` and `territories`."""

import re

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.archive.consistency import (
    Past,
    check_past,
    check_position,
    check_table,
    try_entry,
    try_game,
    try_position,
)
from bot.archive.document import Export, ExportSummary, read_export, summary_of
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
# From the ids in an export to the engine's names for the seats.
_Colours = dict[str | None, str]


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
    table.paused = table.paused if table.play_is_paused else None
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


def take_edits(export: Export, table: Table, names: tuple[str, ...]) -> bool:
    """Change the table to match the export's summary. True if anything was edited."""
    was = summary_of(table, names)
    order = table.game.players if table.game else tuple(seat.colour for seat in table.seats)
    if len(export.players) != len(order):
        raise ExportError(f"`players` has to list {len(order)} players.")
    if len(set(export.players)) < len(order):
        raise ExportError("`players` lists somebody twice.")
    old: _Colours = dict(zip(was.players, order, strict=True))
    # Whoever changes an id in `players` need not change it everywhere else.
    colours = old | dict(zip(export.players, order, strict=True))
    _require_same(_fixed_part(export, colours), _fixed_part(was, old))
    _seat_players(table, order, was.players, export.players)
    if table.game:
        table.game = _with_territories(table.game, export, colours)
    elif export.territories != was.territories:
        raise ExportError("`territories` cannot be edited before the game has started.")
    return summary_of(table, names) != was


def _fixed_part(summary: ExportSummary, colours: _Colours) -> dict[str, object]:
    turn = summary.turn
    return {
        **{key: getattr(summary, key) for key in ("format", "game", "status", "round")},
        "winners": [colours.get(winner) for winner in summary.winners],
        "turn": turn and (colours.get(turn.player), turn.phase, turn.to_place),
    }


def _require_same(given: dict[str, object], actual: dict[str, object]) -> None:
    for key in actual:
        if given[key] != actual[key]:
            raise ExportError(
                f"`{key}` does not match `table`. Only `players` and `territories` can be edited."
            )


def _seat_players(
    table: Table, order: tuple[str, ...], old_ids: tuple[str, ...], new_ids: tuple[str, ...]
) -> None:
    known = {seat.user: (seat.name, seat.username) for seat in table.seats}
    host = table.host
    for colour, old, new in zip(order, old_ids, new_ids, strict=True):
        if new == old:
            continue
        if not (re.fullmatch("[1-9][0-9]{0,18}", new) and int(new) < 2**63):
            raise ExportError(f"`players`: {new[:30]!r} is not a Discord user id.")
        seat = table.seat(colour)
        if host and seat.user == host and str(host) not in new_ids:
            table.host = int(new)
        if table.game:
            seat.vacate(table.head)
        seat.user, seat.computer, seat.left_by = int(new), None, None
        if seat.user not in known:
            table.not_joined.append(seat.user)
        # The bot learns a newcomer's name with their first move.
        seat.name, seat.username = known.get(seat.user, (colour.title(), ""))


def _with_territories(game: Game, export: Export, colours: _Colours) -> Game:
    for name in sorted(export.territories.keys() ^ game.owners.keys()):
        problem = "is missing" if name in game.owners else "is not on this map"
        raise ExportError(f"`territories`: {name[:40]!r} {problem}.")
    held = {name: export.territories[name] for name in game.owners}
    owners = {name: colours.get(each.owner, each.owner) for name, each in held.items()}
    armies = {name: each.armies for name, each in held.items()}
    for name, owner in owners.items():
        # A territory that has just fallen stands empty until its conqueror moves in.
        edited = (owner, armies[name]) != (game.owners[name], game.armies[name])
        if edited and owner is not None and armies[name] < 1:
            raise ExportError(f"`territories.{name}`: it needs at least 1 army.")
    for player in game.living:
        if player in game.owners.values() and player not in owners.values():
            raise ExportError(f"`territories`: the {player} player is left with nothing.")
    return replace(game, owners=owners, armies=armies)
