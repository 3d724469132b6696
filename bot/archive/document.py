"""The export format: a summary for people's own scripts, then everything needed to play on."""

import json
import re

import msgspec
from msgspec import Raw, Struct

from bot.archive.errors import ExportError
from bot.engine import Game, Refusal
from bot.engine.core.codec import to_json
from bot.engine.plans.handing_in import without_plans
from bot.engine.turn.placing import Placing
from bot.runtime.parts import Parts
from bot.tables import Entry, Seat, Table, TableStore
from bot.tables.history import decode_entry
from bot.tables.servers import Servers
from bot.tables.table import encode_table
from bot.tables.unreadable import Versioned, decode_table
from db import servers
from db.database import Database
from db.errors import StoreError
from maps.catalogue import BUILT_IN

FORMAT = 1


class TurnSummary(Struct, frozen=True):
    player: str
    phase: str
    to_place: int
    # Everyone whom the game is waiting for: several, if they set up or plan at once.
    waiting: tuple[str, ...] = ()


class Held(Struct, frozen=True):
    owner: str | None
    armies: int


class ExportSummary(Struct, frozen=True):
    format: int
    game: str
    status: str
    round: int
    players: tuple[str, ...]
    winners: tuple[str, ...]
    turn: TurnSummary | None
    territories: dict[str, Held]


class Logged(Struct, frozen=True):
    entry: Raw
    position: Raw


class Export(ExportSummary, frozen=True):
    table: Raw
    log: tuple[Logged, ...]
    checkpoints: dict[str, int]
    # A server's own map, whole. null for a built-in one.
    map: Raw


def player_id(seat: Seat) -> str:
    kind = "computer" if seat.computer else "former"
    return str(seat.user or f"{kind}-{seat.colour}")


def summary_of(table: Table, territories: tuple[str, ...]) -> ExportSummary:
    ids: dict[str | None, str] = {seat.colour: player_id(seat) for seat in table.seats}
    game, opening = table.game, (FORMAT, table.game_name, table.status)
    if game is None:
        empty = dict.fromkeys(territories, Held(None, 0))
        return ExportSummary(*opening, 0, tuple(ids.values()), (), None, empty)
    return ExportSummary(
        *opening,
        game.round,
        tuple(ids[player] for player in game.players),
        tuple(ids[winner] for winner in game.outcome.winners) if game.outcome else (),
        _turn(game, ids) if table.status == "playing" else None,
        {
            name: Held(ids.get(owner, owner), game.armies[name])
            for name, owner in game.owners.items()
        },
    )


def _turn(game: Game, ids: dict[str | None, str]) -> TurnSummary:
    step, waiting = game.decision, game.waiting_for
    assert step
    to_place = step.to_place(waiting[0])[0] if isinstance(step, Placing) else 0
    phase = step.phase
    if phase == "plan":
        # Scripts know only the phases of a turn, and a plan starts with the first of them.
        phase, to_place = "reinforce", sum(i.armies for i in game.rules.income(game, waiting[0]))
    return TurnSummary(ids[waiting[0]], phase, to_place, tuple(ids[player] for player in waiting))


def read_export(data: bytes) -> tuple[Export, Table, list[Entry]]:
    where, text = "The file", ""
    try:
        # A shell on Windows saves a command's output as UTF-16.
        text = data.decode(json.detect_encoding(data))
        if msgspec.json.decode(text, type=Versioned).format > FORMAT:
            raise ExportError("That export is from a newer riskbot. Upgrade to open it.")
        export = msgspec.json.decode(text, type=Export)
        where = "`table`"
        table = decode_table(export.table)
        table.preset  # noqa: B018 (refuses an unknown game)
        entries = []
        for index, logged in enumerate(export.log):
            where = f"`log[{index}].entry`"
            entries.append(decode_entry(logged.entry))
    except (msgspec.DecodeError, UnicodeError, Refusal, RecursionError, StoreError) as error:
        cause = _with_line(str(error), text)
        raise ExportError(f"{where} is not as riskbot exports it: {cause}") from error
    if len(entries) != table.head or any(e.number != n for n, e in enumerate(entries, 1)):
        raise ExportError(f"`log` has to hold entries 1 to {table.head}, in order.")
    return export, table, entries


def _with_line(cause: str, text: str) -> str:
    """msgspec counts bytes, and an editor counts lines."""

    def line_of(match: re.Match[str]) -> str:
        line = text.encode().count(b"\n", 0, int(match[1])) + 1
        return f"(line {line}, byte {match[1]})"

    return re.sub(r"\(byte (\d+)\)$", line_of, cause)


async def export_game(parts: Parts, channel: int) -> bytes:
    """The log only grows, so reading it up to the snapshot's head is safe while the bot runs."""
    tables, database = parts[TableStore], parts[Database]
    table = await tables.latest(channel)
    if table is None:
        raise ExportError(f"Channel {channel} has no game in {database.path}.")
    for seat in table.seats:
        # A plan is its writer's alone, and an import would drop it anyway.
        seat.draft = seat.spent = None
    for offer in table.proposals:
        # It was written to the people at the table, and not to whoever is given the file.
        offer.line = ""
    reads, history = database.reads, tables.history(table)
    logged = await history.between(1, table.head)
    positions = await history.stored_positions([entry.number for entry in logged])
    table.game = table.game and without_plans(table.game)
    own_map = None if table.map_key in BUILT_IN else await servers.map_data(reads, table.map_key)
    board = (await parts[Servers].map(table.map_key)).board
    export = Export(
        **msgspec.structs.asdict(summary_of(table, board.names)),
        table=Raw(encode_table(table)),
        log=tuple(
            Logged(Raw(to_json(entry)), Raw(positions.get(entry.number, b"null")))
            for entry in logged
        ),
        checkpoints={n: at for n, at in (await history.checkpoints()).items() if at <= table.head},
        map=Raw(own_map or b"null"),
    )
    return to_json(export)
