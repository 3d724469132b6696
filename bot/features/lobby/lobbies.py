"""From an empty channel to a game's first turn."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from cachetools import FIFOCache

from bot.engine import Preset, Refusal, mention
from bot.features.computers.players import seat_computer
from bot.features.lobby import invitations, new_tables, notices
from bot.tables import Caller, Person, Report, Table, TableChange, TableStore, options
from bot.tables.clocks.countdown import Countdown
from bot.tables.clocks.durations import DAY
from bot.tables.servers import Servers
from bot.ui.formatting import timestamp
from languages import joined, tr

OPEN_TABLE_SEATS, OPEN_TABLE_WAIT = 4, DAY
_DRAFTS_REMEMBERED = 500


@dataclass
class Lobbies:
    tables: TableStore
    servers: Servers
    setup: new_tables.TableSetup

    def __post_init__(self) -> None:
        # By interaction: the drafts whose hosts have been asked where to open them.
        self.awaiting_place: FIFOCache[int, Table] = FIFOCache(_DRAFTS_REMEMBERED)

    async def open(self, caller: Caller, game: str, rules: str) -> Table:
        return await self.place(caller, await self.draft(caller, game, rules), caller.channel)

    async def draft(
        self, caller: Caller, game: str, rules: str, name: str = "", *, playing: bool = True
    ) -> Table:
        """A lobby that has passed every check, and only needs its channel."""
        preset, title = options.read_game(game), new_tables.read_title(name)
        usual = await self.setup.usual_options(caller.guild, preset)
        typed = options.read_options(rules, preset)
        table = await self._draft(caller, preset, options.added_to(preset, usual, typed), playing)
        table.name = title
        if style := options.style_in(rules):
            before = preset.defaults | {
                o.name: o.default for o in (options.CLOCK, *options.SWITCHES)
            }
            before |= usual
            styled = options.style_options(style, preset)
            left_to_style = [n for n in styled | usual if typed.get(n) == styled.get(n)]
            _note_style(table, style, {n: v for n, v in before.items() if n in left_to_style})
        return table

    async def draft_rematch(self, caller: Caller, old: Table) -> Table:
        """Draft a rematch. Its players are invited, because joining turns reminders on."""
        table = await self._draft(caller, old.preset, old.options | {"ends": "off"}, playing=True)
        people = [seat.user for seat in old.seats if seat.user and seat.user != caller.user]
        table.name, table.invited = "" if old.league else old.name, people
        table.names |= {user: old.own_seat(user).name for user in people}
        table.rematch_of, table.line_up = old.id, [(seat.colour, seat.user) for seat in old.seats]
        # The last seat is the host's to fill, or the game would start before its lobby is seen.
        if not people:
            table.options["players"] = "off"
        table.seats = []
        new_tables.seat_newcomer(table, caller)
        for seat in old.seats:
            if seat.computer and len(table.seats) + bool(people) < table.capacity:
                seat_computer(table, new_tables.new_seat(table, seat.colour), seat.computer)
        invitations.hold_seats(table, people, self.setup.clock.now())
        return table

    async def draft_open_table(self, caller: Caller) -> Table:
        """A lobby that nobody hosts, under the server's default rules. It starts when full."""
        preset, table = options.read_game("classic"), new_tables.blank_table(caller)
        usual = await self.setup.usual_options(caller.guild, preset)
        own = usual | {"players": str(OPEN_TABLE_SEATS), "private": "off"}
        # No other number of teams can be made of four.
        own["teams"] = "2" if own.get("teams") == "2" else "off"
        await self.setup.configure(table, caller, preset, own)
        new_tables.seat_newcomer(table, caller)
        table.host, table.names = None, {}
        table.wait_to_fill = Countdown.running(OPEN_TABLE_WAIT, self.setup.clock.now())
        return table

    async def rematch_of(self, old: Table) -> Table | None:
        """The lobby that somebody has already opened for it."""
        lobbies = [t for t in await self.tables.open_in(old.guild or 0) if t.status == "lobby"]
        return next((table for table in lobbies if table.rematch_of == old.id), None)

    async def _draft(
        self, caller: Caller, preset: Preset, chosen: Mapping[str, str], playing: bool
    ) -> Table:
        await self.servers.require_game_channel(caller)
        if not playing:
            await self.servers.require_moderator(caller)
        table = new_tables.blank_table(caller)
        await self.setup.configure(table, caller, preset, chosen)
        if playing:
            new_tables.seat_newcomer(table, caller)
        return table

    async def place(self, caller: Caller, draft: Table, channel: int) -> Table:
        async with self.tables.lock(channel):
            await self.tables.end_unreadable(channel)
            await self.tables.require_vacant(channel)
            draft.channel = channel
            change = self.tables.open(draft)
            change.reply_shows_table = True
            await self.tables.commit(change)
        caller.receipt.saved = True
        return draft

    @asynccontextmanager
    async def _lobby(self, caller: Caller, *, as_host: bool = False) -> AsyncIterator[TableChange]:
        async with self.tables.change_for(caller) as change:
            table = change.table
            table.require_lobby()
            if as_host:
                await self.servers.require_host(table, caller)
            was_full = len(table.seats) == table.capacity and table.options["players"] == "off"
            change.reply_shows_table = True
            yield change
            if table.status == "lobby" and len(table.seats) == table.capacity:
                await self._start_if_asked(change)
                if not table.game and not was_full and table.host != caller.user:
                    change.notify(table.host, notices.LobbyFull)

    async def _start_if_asked(self, change: TableChange) -> None:
        if change.table.options["players"] != "off":
            # If it cannot start, the host hears that it is full, and **Start** says why.
            with suppress(Refusal):
                board = await self.setup.board_of(change.table)
                new_tables.begin_game(change, board, notices.StartedWhenFull())

    async def invite(self, caller: Caller, people: Sequence[Person]) -> tuple[Table, list[int]]:
        """Returns who is newly invited. A private game that has started invites substitutes."""
        async with self.tables.change_for(caller) as change:
            table = change.table
            if not (table.is_private and table.status == "playing"):
                table.require_lobby()
            elif not table.started().lapsed:
                raise Refusal(tr("No seat has lapsed, so there is none to invite anybody to."))
            await self.servers.require_host(table, caller)
            change.reply_shows_table = True
            new = invitations.invite(change, {each.user: each.name for each in people}, caller.user)
        return table, new

    async def decline(self, caller: Caller) -> Table:
        async with self._lobby(caller) as change:
            invitations.decline(change.table, caller.user)
            change.notify(change.table.host, partial(notices.Declined, guest=caller.user))
        return change.table

    async def withdraw_invitation(self, caller: Caller, user: int) -> Table:
        async with self._lobby(caller, as_host=True) as change:
            invitations.withdraw(change.table, user)
        return change.table

    async def join(self, caller: Caller) -> Table:
        async with self._lobby(caller) as change:
            if change.table.seat_of(caller.user):
                who = (
                    tr("The host starts it.")
                    if change.table.host
                    else tr("It starts once it is full.")
                )
                raise Refusal(joined([tr("You have already joined."), who]))
            new_tables.seat_newcomer(change.table, caller)
        return change.table

    async def leave(self, caller: Caller) -> Table:
        async with self._lobby(caller) as change:
            new_tables.unseat(change.table, change.table.own_seat(caller.user))
        return change.table

    async def take_colour(self, caller: Caller, colour: str) -> Table:
        async with self._lobby(caller) as change:
            table = change.table
            seat = table.seat_of(caller.user) or new_tables.seat_newcomer(table, caller)
            holder = next((other for other in table.seats if other.colour == colour), None)
            if holder and holder is not seat and not holder.computer:
                raise Refusal(
                    tr("{colour} has that colour. Choose another.", colour=mention(colour))
                )
            new_tables.change_colour(table, seat, colour)
            seat.give_to(caller)
        return table

    async def switch_team(self, caller: Caller) -> Table:
        async with self._lobby(caller) as change:
            new_tables.change_team(change.table, change.table.own_seat(caller.user))
        return change.table

    async def add_computer(self, caller: Caller, level: str) -> Table:
        async with self._lobby(caller, as_host=True) as change:
            seat_computer(change.table, new_tables.new_seat(change.table), level)
        return change.table

    async def remove(self, caller: Caller, colour: str, user: int | None) -> Table:
        """Remove a player, unless the colour has gone to another since the menu was shown."""
        async with self._lobby(caller, as_host=True) as change:
            table = change.table
            seat = next((s for s in table.seats if (s.colour, s.user) == (colour, user)), None)
            if seat is None:
                raise Refusal(
                    tr("That player has left, or changed colour. Look at the lobby again.")
                )
            if user:
                change.note(notices.RemovedFromLobby(), by=caller, about=user)
            (new_tables.unseat if user == caller.user else new_tables.send_away)(table, seat)
        return table

    async def cancel(self, caller: Caller) -> Report:
        async with self._lobby(caller, as_host=True) as change:
            change.table.closed = "cancelled"
            change.note(notices.LobbyCancelled(), by=caller)
            change.replies_in_channel = True
        return change.report

    async def set_option(self, caller: Caller, name: str, value: str) -> Table:
        """Set an option. `game` changes the game, and `style` sets several at once."""
        async with self._lobby(caller, as_host=True) as change:
            table = change.table
            preset = options.read_game(value) if name == "game" else table.preset
            if name == "game":
                chosen = options.suiting(preset, _departures(table))
            elif name == "style":
                chosen = options.added_to(
                    preset, table.options, options.style_options(value, preset)
                )
            else:
                chosen = table.options | {name: value}
            before = table.options
            await self.setup.configure(table, caller, preset, chosen)
            _note_style(table, value if name == "style" else "", before)
        return table

    async def start(self, caller: Caller, *, with_computers: bool = False) -> Report:
        async with self._lobby(caller) as change:
            table = change.table
            await self._require_right_to_start(change, caller)
            while with_computers and table.free_seats:
                seat_computer(table, new_tables.new_seat(table), "strong")
            board = await self.setup.board_of(table)
            new_tables.begin_game(change, board, notices.Started(), caller)
            change.replies_in_channel = True
        return change.report

    async def _require_right_to_start(self, change: TableChange, caller: Caller) -> None:
        """With no host, those who are in it have that right once they have waited."""
        table, settings = change.table, await self.servers.settings(change.table.guild)
        if table.host or not table.seat_of(caller.user) or settings.moderated_by(caller):
            await self.servers.require_host(table, caller)
        elif table.wait_to_fill:
            when = timestamp(table.wait_to_fill.deadline(change.outages) or change.now)
            raise Refusal(
                tr("It starts once it is full. If it is not, you can start it {when}.", when=when)
            )


def _note_style(table: Table, style: str, before: Mapping[str, str]) -> None:
    changed = [name for name, value in before.items() if table.options.get(name, value) != value]
    table.style, table.changed_by_style = style, changed if style else []


def _departures(table: Table) -> dict[str, str]:
    """The options that are not at their game's defaults."""
    defaults = table.preset.defaults | {"map": table.preset.map}
    return {name: value for name, value in table.options.items() if value != defaults.get(name)}
