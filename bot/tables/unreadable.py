"""Reading a stored game, or saying why it cannot be read."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from bot.engine import Refusal, decode_game
from bot.games.registry import load_installed_games
from bot.runtime.hooks import any_of
from bot.tables.clocks.durations import MINUTE
from bot.tables.proposals import Proposal
from bot.tables.table import FORMAT, Table
from bot.tables.upgrade import upgraded_draw_offers, upgraded_options
from db.errors import StoreError
from db.games import GameRow
from languages import joined, tr

# How long an unreadable game, and each of its deliveries, waits to be tried again.
RETRY_UNREADABLE = 30 * MINUTE


class Unreadable(Refusal):
    def __init__(self, row: GameRow, why: str) -> None:
        text = tr(
            "Game `#{id}` in <#{channel_id}> is set aside, untouched: {why}.",
            id=row.id,
            channel_id=row.channel_id,
            why=why,
        )
        way_out = tr("It goes on once I can read it. `/riskmod reset` or `/risk new` ends it.")
        super().__init__(joined([text, way_out if row.is_open else ""]))
        self.row = row


@cache
def _decoder() -> "msgspec.json.Decoder[Any]":
    """It is made late, since the features have to bring their kinds of offer."""
    offers = list.__class_getitem__(any_of(Proposal))
    # The engine decodes the game, because only it knows every kind of step.
    fields = [("game", msgspec.Raw, msgspec.Raw(b"null")), ("proposals", offers | None, None)]
    return msgspec.json.Decoder(msgspec.defstruct("Stored", fields, bases=(Table,), kw_only=True))


class Versioned(Struct):
    format: int = FORMAT


def decode_table(data: bytes | msgspec.Raw) -> Table:
    load_installed_games()
    if msgspec.json.decode(data, type=Versioned).format > FORMAT:
        raise StoreError("This game was saved by a newer riskbot. Upgrade to open it.")
    fields = msgspec.structs.asdict(_decoder().decode(data))
    game = fields.pop("game")
    table = Table(**fields)
    # First, so that a game that is not installed is refused as such, and not for its unknown steps.
    table.options = upgraded_options(table.preset, table.options)
    table.game = None if bytes(game) == b"null" else decode_game(game)
    if fields["proposals"] is None:
        table.proposals = upgraded_draw_offers(table)
    return table


def table_in_row(row: GameRow) -> Table:
    try:
        table = decode_table(row.snapshot)
    except StoreError as error:
        raise Unreadable(row, tr("it was saved by a newer riskbot")) from error
    except Refusal as error:
        name = msgspec.json.decode(row.snapshot)["game_name"]
        raise Unreadable(row, tr("the game `{name}` is not installed", name=name)) from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Unreadable(row, tr("it is damaged, or was saved by a newer release")) from error
    table.id, table.sequence, table.guild = row.id, row.sequence, table.guild or row.guild_id
    if not row.is_open and table.status != "finished":
        # It was ended while it was unreadable, which left its snapshot as it was.
        table.closed = "reset"
    return table
