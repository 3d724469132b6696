"""Setting a table up and starting its game: for a lobby, a practice game or a league."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from bot.engine import Preset, Refusal, new_game
from bot.runtime.clock import Clock
from bot.tables.change import TableChange
from bot.tables.clocks.uptime import Uptime
from bot.tables.dates.end_dates import ends_option
from bot.tables.notes import Note
from bot.tables.options import end_date_of, engine_options, read_options, resolve_options, suiting
from bot.tables.preferences import People
from bot.tables.servers import Servers
from bot.tables.table import Caller, Person, Table
from maps.board import Board

LONGEST_TITLE = 50


def read_title(typed: str) -> str:
    """The name of a game or a league: one line, with nothing invisible in it."""
    spaced = " ".join(typed.split())
    shown = (c for c in spaced if c == "\u200d" or unicodedata.category(c)[0] != "C")
    title = " ".join("".join(shown).split())
    if len(title) > LONGEST_TITLE:
        raise Refusal(f"A name can be {LONGEST_TITLE} characters long. Choose a shorter one.")
    return title


def blank_table(caller: Caller) -> Table:
    return Table(
        guild=caller.guild,
        channel=caller.channel,
        host=caller.user,
        names={caller.user: caller.name},
        game_name="",
        options={},
        map_key="",
    )


@dataclass
class TableSetup:
    servers: Servers
    people: People
    clock: Clock
    uptime: Uptime

    async def usual_options(self, guild: int | None, preset: Preset) -> dict[str, str]:
        """Those of the server's defaults that this game can have."""
        settings = await self.servers.settings(guild)
        usual = suiting(preset, read_options(settings.rules))
        if usual.get("map") not in settings.map_keys:
            usual.pop("map", None)
        return usual

    async def configure(
        self, table: Table, caller: Caller, preset: Preset, chosen: Mapping[str, str]
    ) -> None:
        if len(table.seats) > preset.players[-1]:
            raise Refusal(f"{preset.title} is for at most {preset.players[-1]} players.")
        keys = (await self.servers.settings(caller.guild)).map_keys
        if table.options:
            keys = keys | {table.options["map"]: table.map_key}
        await self.uptime.catch_up()
        zone = (await self.people.preferences(caller.user)).zone
        table.options = resolve_options(preset, chosen, keys, ends_option(self.clock.now(), zone))
        table.game_name, table.map_key = preset.name, keys[table.options["map"]]
        if len(table.seats) > table.capacity:
            raise Refusal(f"{len(table.seats)} have joined already. Choose at least that many.")
        if table.options["players"] != "off":
            check_size(table, await self.board_of(table), table.capacity)

    async def board_of(self, table: Table) -> Board:
        return (await self.servers.map(table.map_key)).board


def check_size(table: Table, board: Board, players: int) -> None:
    """Refuses if the table's game cannot be played by so many."""
    options = engine_options(table.options)
    table.preset.check_players(players)
    table.preset.rules_for(options).check_table(board, options, players)


def begin_game(change: TableChange, board: Board, note: Note, by: Person | None = None) -> None:
    """A refusal leaves the change as it was."""
    table = change.table
    if len(table.seats) < table.preset.players[0]:
        raise Refusal(
            "It takes two to play. Ask a friend to `/risk join`, "
            "or add a computer player with `/risk computer`."
        )
    if (end_date := end_date_of(table.options)) and end_date <= change.now:
        raise Refusal("This game's end date has passed. Change it in the lobby.")
    check_size(table, board, len(table.seats))
    change.note(note, by=by)
    change.reseed()
    colours, options = [seat.colour for seat in table.seats], engine_options(table.options)
    game, events = new_game(table.game_name, colours, board, options, change.dice())
    change.log("start", game, events=tuple(events))
    table.names = {user: name for user, name in table.names.items() if user == table.host}
    table.invited, table.declined, table.line_up = [], [], []
    for seat in table.seats:
        seat.last_entry = table.head
