"""A moderator's tools. Each is announced and logged, with who used it."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from bot.engine import Refusal, Resign
from bot.engine.events import HandedIn, PlansPlayed, PlanWithdrawn
from bot.features.lobby.new_tables import send_away
from bot.features.moderation import notices
from bot.features.seats.notices import Replaced
from bot.features.seats.seating import hand_over, open_to_substitutes, seats_without_players
from bot.features.seats.timing_out import time_out
from bot.orders.parsing.tokens import named, quoted
from bot.tables import Caller, Entry, Person, Report, Seat, Table, TableChange, TableStore
from bot.tables.clocks.deadlines import resume, stop_clocks
from bot.tables.clocks.durations import DAY, MINUTE, read_duration
from bot.tables.notes import Note
from bot.tables.saving import start_afresh
from bot.tables.servers import Servers
from bot.tables.unreadable import Unreadable
from db import entries, games
from db.database import Database
from languages import lazy, tr

MOST_CHECKPOINTS = 25
_MOVED_ON = lazy(
    "The game has moved on since you asked, so nothing was done. Give the command again."
)


@dataclass
class Moderation:
    tables: TableStore
    servers: Servers
    database: Database

    async def table(self, caller: Caller) -> Table:
        await self.servers.require_moderator(caller)
        return await self.tables.at(caller.channel)

    @asynccontextmanager
    async def _change(self, caller: Caller, or_lobby: bool = False) -> AsyncIterator[TableChange]:
        await self.servers.require_moderator(caller)
        async with self.tables.change_for(caller) as change:
            if not or_lobby or change.table.status != "lobby":
                change.table.running()
            change.table.guild = caller.guild
            change.replies_in_channel = True
            yield change

    async def pause(self, caller: Caller) -> Report:
        async with self._change(caller) as change:
            if change.table.paused == "moderator":
                raise Refusal(tr("The game is already paused. `/riskmod resume` goes on with it."))
            change.table.paused, change.table.paused_until = "moderator", None
            stop_clocks(change)
            change.note(notices.Paused(), by=caller)
        return change.report

    async def resume(self, caller: Caller) -> Report:
        async with self._change(caller, or_lobby=True) as change:
            if not change.table.paused:
                raise Refusal(tr("The game is not paused."))
            resume(change)
            change.note(notices.Resumed(), by=caller)
        return change.report

    async def extend(self, caller: Caller, duration: str) -> Report:
        async with self._change(caller) as change:
            seconds = read_duration(duration, MINUTE, 7 * DAY)
            timed = [s for s in change.table.waiting_seats if s.countdown and s.countdown.allowed]
            if not timed:
                raise Refusal(tr("No clock is running, so there is nothing to extend."))
            for seat in timed:
                assert seat.countdown
                seat.countdown.extend(seconds, change.now, change.outages)
            change.note(notices.Extended(tuple(s.colour for s in timed), seconds), by=caller)
        return change.report

    async def skip(self, caller: Caller, go: int) -> Report:
        async with self._change(caller) as change:
            game = change.table.running()
            if game.go.number != go:
                raise Refusal(_MOVED_ON)
            change.note(notices.Skipped(game.waiting_for), by=caller)
            for colour in game.waiting_for:
                await time_out(change, change.table.seat(colour), counts=False)
        return change.report

    async def replace(self, caller: Caller, player: int, substitute: Person) -> Report:
        async with self._change(caller, or_lobby=True) as change:
            seat = seat_to_replace(change.table, caller, player, substitute.user)
            change.note(Replaced(seat.colour), by=caller, about=substitute)
            hand_over(change, seat, substitute)
            change.table.not_joined.append(substitute.user)
        return change.report

    async def kick(self, caller: Caller, player: int) -> Report:
        async with self._change(caller, or_lobby=True) as change:
            seat = seat_in_play(change.table, player)
            change.note(notices.Kicked(), by=caller, about=player)
            change.notify(player, notices.KickedOut)
            if change.table.game:
                change.act(Resign(seat.colour))
                change.table.pass_on_hosting(player)
            else:
                send_away(change.table, seat)
        return change.report

    async def moves_back(self, table: Table, moves: int) -> Entry:
        """The earliest move that a rollback of that many would take back."""
        table.running()
        computers = [seat.colour for seat in table.seats if seat.computer]
        log = await self.tables.history(table).standing()
        made = [entry for entry in log if _counts_as_a_move(entry, computers)]
        if moves < 1:
            raise Refusal(tr("Roll back at least 1 move."))
        if moves > len(made):
            raise Refusal(
                tr(
                    "That is past the start: the game has had {moves}.",
                    moves=notices.MOVE(len(made)),
                )
            )
        return made[-moves]

    async def roll_back(self, caller: Caller, head: int, moves: int) -> Report:
        async with self._change(caller) as change:
            if change.table.head != head:
                raise Refusal(_MOVED_ON)
            first = await self.moves_back(change.table, moves)
            await self._go_back(change, first.follows, partial(notices.RolledBack, moves), caller)
        return change.report

    async def save(self, caller: Caller, typed: str) -> Report:
        async with self._change(caller) as change:
            name = " ".join(re.findall(r"[^\W_]+", typed[:100].casefold()))
            saved = await self.tables.history(change.table).checkpoints()
            if not 0 < len(name) <= 30:
                raise Refusal(tr("A checkpoint's name is 1 to 30 letters and digits."))
            if name.replace(" ", "") in (other.replace(" ", "") for other in saved):
                raise Refusal(
                    tr(
                        "There is already a checkpoint called {typed}. Use a new name.",
                        typed=quoted(name),
                    )
                )
            if len(saved) >= MOST_CHECKPOINTS:
                raise Refusal(
                    tr(
                        "A game holds {most_checkpoints} checkpoints. Use `/riskmod rollback`.",
                        most_checkpoints=MOST_CHECKPOINTS,
                    )
                )
            change.note(notices.CheckpointSaved(name), by=caller)
            table = change.table
            change.writes.append(
                lambda queries: entries.add_checkpoint(queries, table.id, name, table.head)
            )
        return change.report

    async def checkpoint(self, table: Table, typed: str) -> tuple[str, int]:
        table.running()
        saved = await self.tables.history(table).checkpoints()
        name = named(typed, saved, lazy("There is no checkpoint called {name}."))
        return name, saved[name]

    async def load(self, caller: Caller, head: int, typed: str) -> Report:
        async with self._change(caller) as change:
            if change.table.head != head:
                raise Refusal(_MOVED_ON)
            name, entry = await self.checkpoint(change.table, typed)
            await self._go_back(change, entry, partial(notices.CheckpointLoaded, name), caller)
        return change.report

    async def returning_empty(self, table: Table, entry: int) -> list[Seat]:
        """The seats that going back to that entry would put in play without their players."""
        history, lapsed = self.tables.history(table), table.running().lapsed
        position = await history.position(entry)
        assert position
        seats = await seats_without_players(history, table, position)
        return [seat for seat in seats if seat.colour not in lapsed]

    async def _go_back(
        self, change: TableChange, entry: int, note: Callable[..., Note], caller: Caller
    ) -> None:
        history = self.tables.history(change.table)
        position = await history.position(entry)
        assert position
        empty = await seats_without_players(history, change.table, position)
        change.go_back(entry, position, note(position.round, position.waiting_for), caller)
        start_afresh(change)
        open_to_substitutes(change, empty)

    async def game_to_reset(self, caller: Caller) -> int:
        await self.servers.require_moderator(caller)
        if why := await self.tables.unreadable_in(caller.channel):
            return why.row.id
        table = await self.tables.at(caller.channel)
        if table.status != "lobby":
            table.running()
        return table.id

    async def reset(self, caller: Caller) -> Report | None:
        """End the game. Returns None if it was unreadable, so there is nothing to show."""
        await self.servers.require_moderator(caller)
        async with self.tables.lock(caller.channel):
            if await self.tables.end_unreadable(caller.channel, caller.game_id):
                caller.receipt.saved = True
                return None
        async with self._change(caller, or_lobby=True) as change:
            change.table.closed = "reset"
            note = notices.Reset(bool(change.table.game), bool(change.table.league))
            change.note(note, by=caller)
        return change.report

    async def game_to_restore(self, caller: Caller) -> tuple[Table, bool]:
        """The last game that was reset here, and whether nothing has been opened since."""
        await self.servers.require_moderator(caller)
        await self.tables.require_vacant(caller.channel)
        past = await self.tables.recent_in(caller.channel, 20)
        if past and isinstance(past[0], Unreadable):
            raise past[0]
        for table in past:
            if isinstance(table, Table) and table.closed == "reset" and table.game:
                return table, table is past[0]
        raise Refusal(
            tr(
                "No game has been reset in this channel. A lobby cannot be brought back: open "
                "another with `/risk new`."
            )
        )

    async def restore(self, caller: Caller) -> Report:
        async with self.tables.lock(caller.channel):
            table, _ = await self.game_to_restore(caller)
            table.require_id(caller.game_id)
            change = self.tables.open(table)
            table.closed = None
            change.note(notices.Restored(), by=caller)
            start_afresh(change)
            game = table.started()
            for seat in table.seats:
                if seat.is_empty and seat.colour not in (*game.out, *game.lapsed):
                    hand_over(change, seat, "simple")
            # The host may have asked to be forgotten.
            table.pass_on_hosting(None)
            change.replies_in_channel = True
            await self.tables.commit(change)
        caller.receipt.saved = True
        return change.report

    async def move_here(self, caller: Caller, game_id: int) -> Report:
        """Bring one of the server's games to this channel, for instance when its own is gone."""
        await self.servers.require_moderator(caller, server_wide=True)
        await self.servers.require_game_channel(caller)
        await self.tables.require_vacant(caller.channel)
        table = await self.tables.numbered(game_id)
        if not table or table.guild != caller.guild or table.status != "playing":
            raise Refusal(
                tr("No running game of this server has that number. See `/riskmod games`.")
            )
        async with self.tables.change(table.channel, game_id) as change:
            change.note(notices.MovedHere(table.channel), by=caller)
            change.table.channel = caller.channel
            if not change.table.play_is_paused:
                resume(change)
            change.replies_in_channel = True
        caller.receipt.saved = True
        return change.report

    async def open_tables(self, caller: Caller) -> list[Table | Unreadable]:
        await self.servers.require_moderator(caller, server_wide=True)
        rows = await games.open_in_guild(self.database.reads, caller.guild or 0)
        return await self.tables.read_all(rows)


def _counts_as_a_move(entry: Entry, computers: list[str]) -> bool:
    """Whether a rollback counts it. A round of plans is one move, however many handed one in."""
    kinds = {type(event) for event in entry.events}
    if kinds & {PlansPlayed, HandedIn, PlanWithdrawn}:
        return PlansPlayed in kinds
    # A computer's moves go with the move before them: alone, it would only make them again.
    return entry.kind == "move" and entry.seat not in computers


def seat_in_play(table: Table, user: int) -> Seat:
    seat = table.seat_of(user)
    if not seat or (table.game and seat.colour in table.game.out):
        raise Refusal(tr("That member is not playing in this game. `/status` lists who is."))
    return seat


def seat_to_replace(table: Table, caller: Caller, player: int, substitute: int) -> Seat:
    if table.status == "lobby":
        raise Refusal(tr("In a lobby, use `/riskmod kick` and let the other player join."))
    table.running()
    if substitute == caller.user:
        raise Refusal(tr("That would show you a player's hand. Ask another moderator to seat you."))
    if table.seat_of(substitute):
        raise Refusal(tr("That member already has a seat in this game. Choose somebody else."))
    opened = [s for s in table.seats if s.left_by == player and s.colour in table.running().lapsed]
    return opened[0] if opened and not table.seat_of(player) else seat_in_play(table, player)
