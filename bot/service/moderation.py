"""A moderator's tools. Each is announced and logged, with who used it."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from bot.engine import Refusal, Resign
from bot.engine.core.words import Noun
from bot.engine.events import HandedIn, PlansPlayed, PlanWithdrawn
from bot.orders.parsing.tokens import quoted
from bot.service.clocks.deadlines import resume, stop_clocks
from bot.service.clocks.durations import DAY, MINUTE, read_duration
from bot.service.drafts import time_out
from bot.service.lobby_seats import send_away
from bot.service.name_lookup import named
from bot.service.open_seats import open_to_substitutes, seats_without_players
from bot.service.outbox.deliveries import TeamThreads
from bot.service.seating import hand_over
from bot.service.tables import notes
from bot.service.tables.change import Report, TableChange
from bot.service.tables.history import Entry
from bot.service.tables.store import TableStore
from bot.service.tables.table import Caller, Person, Seat, Table
from bot.service.tables.unreadable import Unreadable
from db import games

MOST_CHECKPOINTS = 25
_MOVE = Noun("move", "moves")
_MOVED_ON = "The game has moved on since you asked, so nothing was done. Give the command again."


class Moderation:
    def __init__(self, tables: TableStore) -> None:
        self._tables = tables

    async def table(self, caller: Caller) -> Table:
        await self._tables.servers.require_moderator(caller)
        return await self._tables.at(caller.channel)

    @asynccontextmanager
    async def _change(
        self, caller: Caller, game_id: int | None = None
    ) -> AsyncIterator[TableChange]:
        await self._tables.servers.require_moderator(caller)
        async with self._tables.change_for(caller, game_id) as change:
            if change.table.status != "lobby":
                change.table.running()
            change.table.guild = caller.guild
            change.replies_in_channel = True
            yield change

    async def pause(self, caller: Caller) -> Report:
        async with self._change(caller) as change:
            change.table.running()
            if change.table.paused == "moderator":
                raise Refusal("The game is already paused. `/riskmod resume` goes on with it.")
            change.table.paused = "moderator"
            stop_clocks(change)
            change.note(notes.Paused(), by=caller)
        return change.report

    async def resume(self, caller: Caller) -> Report:
        async with self._change(caller) as change:
            if not change.table.paused:
                raise Refusal("The game is not paused.")
            resume(change)
            change.note(notes.Resumed(), by=caller)
        return change.report

    async def extend(self, caller: Caller, duration: str) -> Report:
        async with self._change(caller) as change:
            change.table.running()
            seconds = read_duration(duration, MINUTE, 7 * DAY)
            timed = [s for s in change.table.waiting_seats if s.countdown and s.countdown.allowed]
            if not timed:
                raise Refusal("No clock is running, so there is nothing to extend.")
            for seat in timed:
                assert seat.countdown
                seat.countdown.extend(seconds, change.now, change.outages)
            change.note(notes.Extended(tuple(s.colour for s in timed), seconds), by=caller)
        return change.report

    async def skip(self, caller: Caller, game_id: int, go: int) -> Report:
        async with self._change(caller, game_id) as change:
            game = change.table.running()
            if game.go.number != go:
                raise Refusal(_MOVED_ON)
            change.note(notes.Skipped(game.waiting_for), by=caller)
            for colour in game.waiting_for:
                time_out(change, change.table.seat(colour), counts=False)
        return change.report

    async def replace(
        self, caller: Caller, game_id: int, player: int, substitute: Person
    ) -> Report:
        async with self._change(caller, game_id) as change:
            seat = seat_to_replace(change.table, caller, player, substitute.user)
            change.note(notes.Replaced(seat.colour), by=caller, about=substitute)
            hand_over(change, seat, substitute)
            change.table.not_joined.append(substitute.user)
        return change.report

    async def kick(self, caller: Caller, game_id: int, player: int) -> Report:
        async with self._change(caller, game_id) as change:
            seat = seat_in_play(change.table, player)
            change.note(notes.Kicked(), by=caller, about=player)
            change.notify(player, "kicked")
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
        entries = await self._tables.history(table).standing()
        made = [entry for entry in entries if _counts_as_a_move(entry, computers)]
        if moves < 1:
            raise Refusal("Roll back at least 1 move.")
        if moves > len(made):
            raise Refusal(f"That is past the start: the game has had {_MOVE(len(made))}.")
        return made[-moves]

    async def roll_back(self, caller: Caller, game_id: int, head: int, moves: int) -> Report:
        async with self._change(caller, game_id) as change:
            if change.table.head != head:
                raise Refusal(_MOVED_ON)
            first = await self.moves_back(change.table, moves)
            await self._go_back(change, first.follows, partial(notes.RolledBack, moves), caller)
        return change.report

    async def save(self, caller: Caller, typed: str) -> Report:
        async with self._change(caller) as change:
            change.table.running()
            name = " ".join(re.findall(r"[^\W_]+", typed[:100].casefold()))
            saved = await self._tables.history(change.table).checkpoints()
            if not 0 < len(name) <= 30:
                raise Refusal("A checkpoint's name is 1 to 30 letters and digits.")
            if name.replace(" ", "") in (other.replace(" ", "") for other in saved):
                raise Refusal(
                    f"There is already a checkpoint called {quoted(name)}. Use a new name."
                )
            if len(saved) >= MOST_CHECKPOINTS:
                raise Refusal(
                    f"A game holds {MOST_CHECKPOINTS} checkpoints. Use `/riskmod rollback`."
                )
            change.checkpoint = name
            change.note(notes.CheckpointSaved(name), by=caller)
        return change.report

    async def checkpoint(self, table: Table, typed: str) -> tuple[str, int]:
        table.running()
        saved = await self._tables.history(table).checkpoints()
        name = named(typed, saved, "checkpoint")
        return name, saved[name]

    async def load(self, caller: Caller, game_id: int, head: int, typed: str) -> Report:
        async with self._change(caller, game_id) as change:
            if change.table.head != head:
                raise Refusal(_MOVED_ON)
            name, entry = await self.checkpoint(change.table, typed)
            await self._go_back(change, entry, partial(notes.CheckpointLoaded, name), caller)
        return change.report

    async def returning_empty(self, table: Table, entry: int) -> list[Seat]:
        """The seats that going back to that entry would put in play without their players."""
        history, lapsed = self._tables.history(table), table.running().lapsed
        position = await history.position(entry)
        assert position
        seats = await seats_without_players(history, table, position)
        return [seat for seat in seats if seat.colour not in lapsed]

    async def _go_back(
        self, change: TableChange, entry: int, note: Callable[..., notes.Note], caller: Caller
    ) -> None:
        history = self._tables.history(change.table)
        position = await history.position(entry)
        assert position
        empty = await seats_without_players(history, change.table, position)
        change.rewind(entry, position, note(position.round, position.waiting_for), caller)
        change.drop_countdowns()
        change.reseed()
        change.drop_plans(*change.table.seats)
        open_to_substitutes(change, empty)

    async def game_to_reset(self, caller: Caller) -> int:
        await self._tables.servers.require_moderator(caller)
        if why := await self._tables.unreadable_in(caller.channel):
            return why.row.id
        table = await self._tables.at(caller.channel)
        if table.status != "lobby":
            table.running()
        return table.id

    async def reset(self, caller: Caller, game_id: int) -> Report | None:
        """None if the game was unreadable, so that there is nothing of it to show."""
        await self._tables.servers.require_moderator(caller)
        async with self._tables.lock(caller.channel):
            if await self._tables.end_unreadable(caller.channel, game_id):
                caller.receipt.saved = True
                return None
        async with self._change(caller, game_id) as change:
            change.table.closed = "reset"
            note = notes.Reset(bool(change.table.game), bool(change.table.league))
            change.note(note, by=caller)
        return change.report

    async def game_to_restore(self, caller: Caller) -> tuple[Table, bool]:
        """The last game that was reset here, and whether nothing has been opened since."""
        await self._tables.servers.require_moderator(caller)
        await self._tables.require_vacant(caller.channel)
        rows = await games.latest_in(self._tables.database.reads, caller.channel, 20)
        past = await self._tables.read_all(rows)
        if past and isinstance(past[0], Unreadable):
            raise past[0]
        for table in past:
            if isinstance(table, Table) and table.closed == "reset" and table.game:
                return table, table is past[0]
        raise Refusal(
            "No game has been reset in this channel. A lobby cannot be brought back: "
            "open another with `/risk new`."
        )

    async def restore(self, caller: Caller, game_id: int) -> Report:
        async with self._tables.lock(caller.channel):
            table, _ = await self.game_to_restore(caller)
            table.require_id(game_id)
            change = self._tables.open(table)
            table.closed = None
            change.note(notes.Restored(), by=caller)
            change.drop_countdowns()
            change.reseed()
            change.drop_plans(*table.seats)
            game = table.started()
            for seat in table.seats:
                if seat.is_empty and seat.colour not in (*game.out, *game.lapsed):
                    hand_over(change, seat, "simple")
            if table.teams:
                change.deliveries.append(TeamThreads())
            # The host may have asked to be forgotten.
            table.pass_on_hosting(None)
            change.replies_in_channel = True
            await self._tables.commit(change)
        caller.receipt.saved = True
        return change.report

    async def move_here(self, caller: Caller, game_id: int) -> Report:
        """Bring one of the server's games to this channel, for instance when its own is gone."""
        await self._tables.servers.require_moderator(caller, server_wide=True)
        await self._tables.servers.require_game_channel(caller)
        await self._tables.require_vacant(caller.channel)
        table = await self._tables.numbered(game_id)
        if not table or table.guild != caller.guild or table.status != "playing":
            raise Refusal("No running game of this server has that number. See `/riskmod games`.")
        async with self._tables.change(table.channel, game_id) as change:
            change.note(notes.MovedHere(table.channel), by=caller)
            change.table.channel = caller.channel
            if change.table.paused != "moderator":
                resume(change)
            change.replies_in_channel = True
        caller.receipt.saved = True
        return change.report

    async def open_tables(self, caller: Caller) -> list[Table | Unreadable]:
        await self._tables.servers.require_moderator(caller, server_wide=True)
        rows = await games.open_in_guild(self._tables.database.reads, caller.guild or 0)
        return await self._tables.read_all(rows)


def _counts_as_a_move(entry: Entry, computers: list[str]) -> bool:
    """A round that is played from plans is one move, however many handed one in."""
    kinds = {type(event) for event in entry.events}
    if kinds & {PlansPlayed, HandedIn, PlanWithdrawn}:
        return PlansPlayed in kinds
    # A computer's moves go with the move before them: alone, it would only make them again.
    return entry.kind == "move" and entry.seat not in computers


def seat_in_play(table: Table, user: int) -> Seat:
    seat = table.seat_of(user)
    if not seat or (table.game and seat.colour in table.game.out):
        raise Refusal("That member is not playing in this game. `/status` lists who is.")
    return seat


def seat_to_replace(table: Table, caller: Caller, player: int, substitute: int) -> Seat:
    if table.status == "lobby":
        raise Refusal("In a lobby, use `/riskmod kick` and let the other player join.")
    table.running()
    if substitute == caller.user:
        raise Refusal("That would show you a player's hand. Ask another moderator to seat you.")
    if table.seat_of(substitute):
        raise Refusal("That member already has a seat in this game. Choose somebody else.")
    opened = [s for s in table.seats if s.left_by == player and s.colour in table.running().lapsed]
    return opened[0] if opened and not table.seat_of(player) else seat_in_play(table, player)
