"""From an empty channel to a game's first turn."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from bot.engine import Option, Preset, Refusal, new_game
from bot.engine.core.words import mention
from bot.service.clocks.end_dates import ends_option
from bot.service.preferences import preferences_of
from bot.service.tables import notes
from bot.service.tables.change import Report, TableChange
from bot.service.tables.options import (
    CLOCK,
    added_to,
    end_date_of,
    engine_options,
    read_game,
    read_options,
    resolve_options,
    style_in,
    style_options,
    suiting,
)
from bot.service.tables.store import TableStore
from bot.service.tables.table import Caller, Seat, Table
from renderer import COLOURS

_COMPUTER_NAMES = ("Badger", "Cobra", "Falcon", "Heron", "Jackal", "Lynx", "Otter", "Raven")


class Lobbies:
    def __init__(self, tables: TableStore) -> None:
        self._tables = tables

    async def open(self, caller: Caller, game: str, rules: str, *, playing: bool = True) -> Table:
        preset = read_game(game)
        settings = await self._tables.servers.settings(caller.guild)
        usual = suiting(preset, read_options(settings.rules))
        if usual.get("map") not in settings.map_keys:
            usual.pop("map", None)
        chosen = added_to(preset, usual, read_options(rules, preset))
        table = await self._draft(caller, preset, chosen, playing)
        if style := style_in(rules):
            before = preset.defaults | {CLOCK.name: CLOCK.default} | usual
            styled = style_options(style, preset)
            _note_style(table, style, {n: v for n, v in before.items() if n in styled | usual})
        return await self._open(caller, table)

    async def rematch(self, caller: Caller, game_id: int) -> Table:
        """The same game again. Nobody is seated unasked, because joining turns reminders on."""
        old = await self._tables.numbered(game_id)
        if not old:
            raise Refusal("That game is no longer known. Open one with `/risk new`.")
        current = await self._tables.find(caller.channel)
        if current and current.status == "lobby":
            return await self.join(caller)
        computers = [seat for seat in old.seats if seat.computer]
        options = old.options | {"ends": "off"}
        table = await self._draft(caller, old.preset, options, playing=True, seats=computers)
        return await self._open(caller, table)

    async def _draft(
        self,
        caller: Caller,
        preset: Preset,
        chosen: Mapping[str, str],
        playing: bool,
        seats: list[Seat] | None = None,
    ) -> Table:
        await self._tables.servers.require_game_channel(caller)
        if not playing:
            await self._tables.servers.require_moderator(caller)
        table = Table(
            guild=caller.guild,
            channel=caller.channel,
            host=caller.user,
            game_name="",
            options={},
            map_key="",
        )
        await self._configure(table, caller, preset, chosen)
        for seat in seats or ():
            table.seats.append(Seat(seat.colour, ""))
            seat_computer(table, table.seats[-1], seat.computer or "")
        if playing:
            _new_seat(table).give_to(caller)
        return table

    async def _open(self, caller: Caller, table: Table) -> Table:
        async with self._tables.lock(caller.channel):
            await self._tables.end_unreadable(caller.channel)
            await self._tables.require_vacant(caller.channel)
            await self._tables.commit(self._tables.open(table))
        caller.receipt.saved = True
        return table

    async def _configure(
        self, table: Table, caller: Caller, preset: Preset, chosen: Mapping[str, str]
    ) -> None:
        if len(table.seats) > preset.players[-1]:
            raise Refusal(f"{preset.title} is for at most {preset.players[-1]} players.")
        keys = (await self._tables.servers.settings(caller.guild)).map_keys
        if table.options:
            keys = keys | {table.options["map"]: table.map_key}
        table.options = resolve_options(preset, chosen, keys, await self._ends_option(caller))
        table.game_name, table.map_key = preset.name, keys[table.options["map"]]

    async def _ends_option(self, caller: Caller) -> Option:
        await self._tables.uptime.catch_up()
        preferences = await preferences_of(self._tables.database.reads, [caller.user])
        return ends_option(self._tables.now(), preferences[caller.user].zone)

    @asynccontextmanager
    async def _lobby(
        self, caller: Caller, game_id: int | None, *, as_host: bool = False
    ) -> AsyncIterator[TableChange]:
        async with self._tables.change_for(caller, game_id) as change:
            table = change.table
            table.require_lobby()
            if as_host:
                await self._tables.require_host(table, caller)
            yield change

    async def join(self, caller: Caller, game_id: int | None = None) -> Table:
        async with self._lobby(caller, game_id) as change:
            if change.table.seat_of(caller.user):
                raise Refusal("You have already joined. The host starts it with `/risk start`.")
            _seat_newcomer(change.table, caller)
        return change.table

    async def leave(self, caller: Caller, game_id: int | None = None) -> Table:
        async with self._lobby(caller, game_id) as change:
            unseat(change.table, change.table.own_seat(caller.user))
        return change.table

    async def take_colour(self, caller: Caller, colour: str, game_id: int) -> Table:
        async with self._lobby(caller, game_id) as change:
            table = change.table
            seat = table.seat_of(caller.user) or _seat_newcomer(table, caller)
            holder = next((other for other in table.seats if other.colour == colour), None)
            if holder and holder is not seat and not holder.computer:
                raise Refusal(f"{mention(colour)} has that colour. Choose another.")
            if holder:
                holder.colour = seat.colour
            seat.colour = colour
            seat.give_to(caller)
        return table

    async def switch_team(self, caller: Caller, game_id: int) -> Table:
        """Teams are dealt from the list of seats, so the next seat is always another team's."""
        async with self._lobby(caller, game_id) as change:
            seats = change.table.seats
            own = seats.index(change.table.own_seat(caller.user))
            other = own + 1 if own + 1 < len(seats) else own - 1
            seats[own], seats[other] = seats[other], seats[own]
        return change.table

    async def add_computer(self, caller: Caller, level: str, game_id: int | None = None) -> Table:
        async with self._lobby(caller, game_id, as_host=True) as change:
            seat_computer(change.table, _new_seat(change.table), level)
        return change.table

    async def remove(self, caller: Caller, colour: str, user: int | None, game_id: int) -> Table:
        """The colour may have gone to somebody else since the menu was shown."""
        async with self._lobby(caller, game_id, as_host=True) as change:
            table = change.table
            seat = next((s for s in table.seats if (s.colour, s.user) == (colour, user)), None)
            if seat is None:
                raise Refusal("That player has left, or changed colour. Use the newest lobby.")
            (unseat if user == caller.user else send_away)(table, seat)
            if user:
                change.note(notes.RemovedFromLobby(), by=caller.user, about=user)
        return table

    async def cancel(self, caller: Caller, game_id: int) -> Report:
        async with self._lobby(caller, game_id, as_host=True) as change:
            change.table.closed = "cancelled"
            change.note(notes.LobbyCancelled(), by=caller.user)
            change.replies_in_channel = True
        return change.report

    async def set_option(self, caller: Caller, name: str, value: str, game_id: int) -> Table:
        """Besides the options proper, `game` changes the game and `style` sets several at once."""
        async with self._lobby(caller, game_id, as_host=True) as change:
            table = change.table
            preset = read_game(value) if name == "game" else table.preset
            if name == "game":
                chosen = suiting(preset, _departures(table))
            elif name == "style":
                chosen = added_to(preset, table.options, style_options(value, preset))
            else:
                chosen = table.options | {name: value}
            before = table.options
            await self._configure(table, caller, preset, chosen)
            _note_style(table, value if name == "style" else "", before)
        return table

    async def start(self, caller: Caller, game_id: int | None = None) -> Report:
        async with self._lobby(caller, game_id, as_host=True) as change:
            table = change.table
            if len(table.seats) < table.preset.players[0]:
                raise Refusal(
                    "It takes two to play. Ask a friend to `/risk join`, "
                    "or add a computer player with `/risk computer`."
                )
            if (end_date := end_date_of(table.options)) and end_date <= change.now:
                raise Refusal("This game's end date has passed. Change `ends` in the lobby.")
            board = (await self._tables.servers.map(table.map_key)).board
            change.note(notes.Started(), by=caller.user)
            change.reseed()
            colours, options = [seat.colour for seat in table.seats], engine_options(table.options)
            game, events = new_game(table.game_name, colours, board, options, change.dice())
            change.log("start", game, events=tuple(events))
            for seat in table.seats:
                seat.last_entry = table.head
            change.replies_in_channel = True
        return change.report


def _note_style(table: Table, style: str, before: Mapping[str, str]) -> None:
    changed = [name for name, value in before.items() if table.options.get(name, value) != value]
    table.style, table.changed_by_style = style, changed if style else []


def _departures(table: Table) -> dict[str, str]:
    """The options that are not at their game's defaults."""
    defaults = table.preset.defaults | {"map": table.preset.map}
    return {name: value for name, value in table.options.items() if value != defaults.get(name)}


def _new_seat(table: Table) -> Seat:
    if len(table.seats) >= table.preset.players[-1]:
        raise Refusal(f"The game is full: {table.preset.title} seats {len(table.seats)}.")
    taken = {seat.colour for seat in table.seats}
    table.seats.append(Seat(next(colour for colour in COLOURS if colour not in taken), ""))
    return table.seats[-1]


def _seat_newcomer(table: Table, caller: Caller) -> Seat:
    if caller.user in table.former_players:
        raise Refusal("You were removed from this lobby. You can join the next one, or open yours.")
    seat = _new_seat(table)
    seat.give_to(caller)
    return seat


def seat_computer(table: Table, seat: Seat, level: str) -> None:
    """Under a name that no other seat has, such as Strong Heron."""
    taken = {other.name.rpartition(" ")[2] for other in table.seats if other is not seat}
    name = next(name for name in _COMPUTER_NAMES if name not in taken)
    seat.user, seat.left_by, seat.computer = None, None, level
    seat.name = seat.username = f"{level.title()} {name}"


def unseat(table: Table, seat: Seat) -> None:
    table.seats.remove(seat)
    table.pass_on_hosting(seat.user)
    if table.host is None:
        table.closed = "cancelled"


def send_away(table: Table, seat: Seat) -> None:
    """Out of this lobby for good."""
    unseat(table, seat)
    if seat.user:
        table.former_players.append(seat.user)
