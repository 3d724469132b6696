"""Setting a table up, seating it and starting its game: for a lobby, practice or a league."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from bot.engine import Preset, Refusal, new_game
from bot.features.lobby import notices
from bot.features.lobby.invitations import NOT_INVITED
from bot.runtime.clock import Clock
from bot.tables import Caller, Person, Seat, Table, TableChange
from bot.tables.clocks.uptime import Uptime
from bot.tables.dates.date_grammar import ends_option
from bot.tables.notes import Note
from bot.tables.options import end_date_of, engine_options, read_options, resolve_options, suiting
from bot.tables.preferences import People
from bot.tables.servers import Servers
from languages import tr
from maps.board import Board
from renderer import COLOURS

LONGEST_TITLE = 50


def read_title(typed: str) -> str:
    """The name of a game or a league: one line, with nothing invisible in it."""
    spaced = " ".join(typed.split())
    shown = (c for c in spaced if c == "\u200d" or unicodedata.category(c)[0] != "C")
    title = " ".join("".join(shown).split())
    if len(title) > LONGEST_TITLE:
        raise Refusal(
            tr(
                "A name can be {longest_title} characters long. Choose a shorter one.",
                longest_title=LONGEST_TITLE,
            )
        )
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
            raise Refusal(
                tr(
                    "{title} is for at most {players} players.",
                    title=preset.title,
                    players=preset.players[-1],
                )
            )
        keys = (await self.servers.settings(caller.guild)).map_keys
        if table.options:
            keys = keys | {table.options["map"]: table.map_key}
        await self.uptime.catch_up()
        zone = (await self.people.preferences(caller.user)).zone
        table.options = resolve_options(preset, chosen, keys, ends_option(self.clock.now(), zone))
        table.game_name, table.map_key = preset.name, keys[table.options["map"]]
        if len(table.seats) > table.capacity:
            raise Refusal(
                tr(
                    "{seated} have joined already. Choose at least that many.",
                    seated=len(table.seats),
                )
            )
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
    """Start the table's game. A refusal leaves the change as it was."""
    table = change.table
    if len(table.seats) < table.preset.players[0]:
        way = tr("For a computer, tap **Start with computers**.")
        way = tr("For a computer, add one with `/risk computer`.") if table.host else way
        raise Refusal(tr("It takes two to play. Ask a friend to `/risk join`. {way}", way=way))
    if (end_date := end_date_of(table.options)) and end_date <= change.now:
        raise Refusal(tr("This game's end date has passed. Change it in the lobby."))
    check_size(table, board, len(table.seats))
    change.note(note, by=by)
    change.reseed()
    colours, options = [seat.colour for seat in table.seats], engine_options(table.options)
    game, events = new_game(table.game_name, colours, board, options, change.dice())
    change.log("start", game, events=tuple(events))
    _tell_of_the_start(change, by)
    # In a private game, those who were invited can still take over a seat.
    table.invited = table.invited if table.is_private else []
    table.names = {u: name for u, name in table.names.items() if u in (table.host, *table.invited)}
    table.declined, table.line_up, table.seats_held, table.wait_to_fill = [], [], {}, None
    for seat in table.seats:
        seat.last_entry = table.head


def _tell_of_the_start(change: TableChange, by: Person | None) -> None:
    """Tell those who were invited or found the game, and so may not be watching its channel."""
    table = change.table
    for guest in table.awaited:
        # They have not agreed to DMs.
        change.send(notices.StartedWithoutYou(user=guest, by="ping"))
    for user in (seat.user for seat in table.seats if not by or seat.user != by.user):
        if user in table.invited or (change.was_lobby and table.id and not table.host):
            change.notify(user, notices.YourGameStarted)


def new_seat(table: Table, colour: str | None = None, *, is_held: bool = False) -> Seat:
    """Add a seat, of that colour if it is free. In a rematch it goes where it was last time."""
    if len(table.seats) >= table.capacity:
        raise Refusal(tr("The game is full: it seats {capacity}.", capacity=table.capacity))
    if not table.free_seats and not is_held:
        raise Refusal(
            tr(
                "The seats that are left are held for invited members, for up to two days. The "
                "host can withdraw an invitation."
            )
        )
    taken = {seat.colour for seat in table.seats}
    kept = [colour for colour, user in table.line_up if user in table.awaited]
    given_up = [colour for colour, _ in table.line_up if colour not in kept]
    choices = (colour, *given_up, *(each for each in COLOURS if each not in kept), *kept)
    seat = Seat(next(each for each in choices if each and each not in taken), "")
    table.seats.append(seat)
    table.seats.sort(key=lambda each: _place_in_line(table, each.colour))
    return seat


def _place_in_line(table: Table, colour: str) -> int:
    colours = [colour for colour, _ in table.line_up]
    return colours.index(colour) if colour in colours else len(colours)


def seat_newcomer(table: Table, person: Person) -> Seat:
    if person.user in table.former_players:
        raise Refusal(
            tr("You were removed from this lobby. You can join the next one, or open yours.")
        )
    if not table.admits(person.user):
        raise Refusal(NOT_INVITED)
    colour = next((colour for colour, user in table.line_up if user == person.user), None)
    seat = new_seat(table, colour, is_held=person.user in (*table.seats_held, table.host))
    table.seats_held.pop(person.user, None)
    seat.give_to(person)
    return seat


def seats_in_line(table: Table) -> list[Seat | None]:
    """The list from which teams are dealt, with a gap for each player whom a rematch awaits."""
    taken = {seat.colour for seat in table.seats}
    line: list[Seat | None] = list(table.seats)
    for index, (colour, user) in enumerate(table.line_up):
        if user in table.awaited and colour not in taken:
            line.insert(index, None)
    return line


def change_colour(table: Table, seat: Seat, colour: str) -> None:
    """Whoever has that colour, or is awaited in it, gets the seat's old one. No team changes."""
    swapped = {seat.colour: colour, colour: seat.colour}
    for each in table.seats:
        each.colour = swapped.get(each.colour, each.colour)
    table.line_up = [(swapped.get(each, each), user) for each, user in table.line_up]


def change_team(table: Table, seat: Seat) -> None:
    """Swap the seat with the next. Teams are dealt from that list, so it is another team's."""
    line = seats_in_line(table)
    own = line.index(seat)
    other = own + 1 if own + 1 < len(line) else own - 1
    line[own], line[other] = line[other], line[own]
    table.seats = [each for each in line if each]
    if table.line_up:
        colours = {each.colour for each in table.seats}
        gaps = (p for p in table.line_up if p[1] in table.awaited and p[0] not in colours)
        table.line_up = [(each.colour, each.user) if each else next(gaps) for each in line]


def unseat(table: Table, seat: Seat) -> None:
    table.seats.remove(seat)
    table.line_up = [(c, None if user == seat.user else user) for c, user in table.line_up]
    if seat.user in table.invited:
        table.declined.append(seat.user)
    if seat.user:
        table.pass_on_hosting(seat.user)
    close_if_deserted(table)


def close_if_deserted(table: Table) -> None:
    if table.host is None and not any(seat.user for seat in table.seats):
        table.closed = "cancelled"


def send_away(table: Table, seat: Seat) -> None:
    """Put the seat's player out of this lobby for good."""
    unseat(table, seat)
    if seat.user:
        table.former_players.append(seat.user)
