"""A moderator's tools. Each is announced and logged, with who used it."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.engine import Refusal, Resign, TimeOut
from bot.engine.words import Noun, listed, mention
from bot.orders.tokens import quoted
from bot.service.clocks import resume, stop_clocks
from bot.service.durations import DAY, MINUTE, read_duration, told
from bot.service.history import Entry
from bot.service.lobby import unseat
from bot.service.naming import named
from bot.service.seating import hand_over
from bot.service.sitting import Report, Sitting
from bot.service.table import Caller, Person, Seat, Table
from bot.service.tables import Tables, table_in_row
from db import games

MOST_CHECKPOINTS = 25
_MOVE = Noun("move", "moves")
_MOVED_ON = "The game has moved on since you asked, so nothing was done. Give the command again."


class Moderation:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def table(self, caller: Caller) -> Table:
        await self._tables.servers.require_moderator(caller)
        return await self._tables.at(caller.channel)

    @asynccontextmanager
    async def _sitting(self, caller: Caller, game_id: int | None = None) -> AsyncIterator[Sitting]:
        await self._tables.servers.require_moderator(caller)
        async with self._tables.sitting(caller.channel, game_id) as sitting:
            if sitting.table.status != "lobby":
                sitting.table.running()
            sitting.table.guild = caller.guild
            sitting.replies_in_channel = True
            yield sitting

    async def pause(self, caller: Caller) -> Report:
        async with self._sitting(caller) as sitting:
            sitting.table.running()
            if sitting.table.paused == "moderator":
                raise Refusal("The game is already paused. `/riskmod resume` goes on with it.")
            sitting.table.paused = "moderator"
            stop_clocks(sitting)
            sitting.note("{by} paused the game. The clocks stand still.", by=caller.user)
        return sitting.report

    async def resume(self, caller: Caller) -> Report:
        async with self._sitting(caller) as sitting:
            if not sitting.table.paused:
                raise Refusal("The game is not paused.")
            resume(sitting)
            sitting.note("{by} resumed the game.", by=caller.user)
        return sitting.report

    async def extend(self, caller: Caller, duration: str) -> Report:
        async with self._sitting(caller) as sitting:
            sitting.table.running()
            seconds = read_duration(duration, MINUTE, 7 * DAY)
            timed = [s for s in sitting.table.waiting_seats if s.countdown and s.countdown.allowed]
            if not timed:
                raise Refusal("No clock is running, so there is nothing to extend.")
            for seat in timed:
                assert seat.countdown
                seat.countdown.extend(seconds, sitting.now, sitting.outages)
            names = listed(mention(seat.colour) for seat in timed)
            sitting.note(f"{{by}} gave {names} {told(seconds)} more.", by=caller.user)
        return sitting.report

    async def skip(self, caller: Caller, game_id: int, go: int) -> Report:
        async with self._sitting(caller, game_id) as sitting:
            game = sitting.table.running()
            if game.go.number != go:
                raise Refusal(_MOVED_ON)
            names = listed(map(mention, game.waiting_for))
            sitting.note(f"{{by}} skipped {names}.", by=caller.user)
            for colour in game.waiting_for:
                sitting.act(TimeOut(colour, counts=False))
        return sitting.report

    async def replace(
        self, caller: Caller, game_id: int, player: int, substitute: Person
    ) -> Report:
        async with self._sitting(caller, game_id) as sitting:
            seat = seat_to_replace(sitting.table, caller, player, substitute.user)
            note = f"{{by}} gave the {seat.colour} seat to {{about}}."
            sitting.note(note, by=caller.user, about=substitute.user)
            hand_over(sitting, seat, substitute)
            sitting.table.not_joined.append(substitute.user)
        return sitting.report

    async def kick(self, caller: Caller, game_id: int, player: int) -> Report:
        async with self._sitting(caller, game_id) as sitting:
            seat = seat_in_play(sitting.table, player)
            sitting.note("{by} removed {about} from the game.", by=caller.user, about=player)
            sitting.notify(player, "kicked")
            if sitting.table.game:
                sitting.act(Resign(seat.colour))
            else:
                unseat(sitting.table, seat)
        return sitting.report

    async def moves_back(self, table: Table, moves: int) -> Entry:
        """The earliest move that a rollback of that many would take back."""
        table.running()
        # A computer's moves go with the move before them: alone, it would only make them again.
        computers = [seat.colour for seat in table.seats if seat.computer]
        entries = await self._tables.history(table).standing()
        made = [entry for entry in entries if entry.kind == "move" and entry.seat not in computers]
        if moves < 1:
            raise Refusal("Roll back at least 1 move.")
        if moves > len(made):
            raise Refusal(f"That is past the start: the game has had {_MOVE(len(made))}.")
        return made[-moves]

    async def roll_back(self, caller: Caller, game_id: int, head: int, moves: int) -> Report:
        async with self._sitting(caller, game_id) as sitting:
            if sitting.table.head != head:
                raise Refusal(_MOVED_ON)
            first = await self.moves_back(sitting.table, moves)
            await self._go_back(
                sitting, first.follows, f"rolled the game back {_MOVE(moves)}", caller
            )
        return sitting.report

    async def save(self, caller: Caller, typed: str) -> Report:
        async with self._sitting(caller) as sitting:
            sitting.table.running()
            name = " ".join(re.findall(r"[^\W_]+", typed[:100].casefold()))
            saved = await self._tables.history(sitting.table).checkpoints()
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
            sitting.checkpoint = name
            sitting.note(f"{{by}} saved the checkpoint `{name}`.", by=caller.user)
        return sitting.report

    async def checkpoint(self, table: Table, typed: str) -> tuple[str, int]:
        table.running()
        saved = await self._tables.history(table).checkpoints()
        name = named(typed, saved, "checkpoint")
        return name, saved[name]

    async def load(self, caller: Caller, game_id: int, head: int, typed: str) -> Report:
        async with self._sitting(caller, game_id) as sitting:
            if sitting.table.head != head:
                raise Refusal(_MOVED_ON)
            name, entry = await self.checkpoint(sitting.table, typed)
            await self._go_back(sitting, entry, f"loaded the checkpoint `{name}`", caller)
        return sitting.report

    async def _go_back(self, sitting: Sitting, entry: int, what: str, caller: Caller) -> None:
        position = await self._tables.history(sitting.table).position(entry)
        assert position
        when = f"round {position.round}" if position.round else "the set-up"
        whose = listed(map(mention, position.waiting_for))
        sitting.rewind(
            entry, position, f"{{by}} {what}, to {when} with {whose} to play.", caller.user
        )
        sitting.drop_countdowns()
        sitting.reseed()

    async def reset(self, caller: Caller, game_id: int) -> Report:
        async with self._sitting(caller, game_id) as sitting:
            sitting.table.closed = "reset"
            undo = " `/riskmod restore` brings it back." if sitting.table.game else ""
            sitting.note(f"{{by}} reset the game.{undo}", by=caller.user)
        return sitting.report

    async def restore(self, caller: Caller) -> Report:
        await self._tables.servers.require_moderator(caller)
        async with self._tables.lock(caller.channel):
            await self._tables.require_vacant(caller.channel)
            past = map(
                table_in_row, await games.latest_in(self._tables.database.reads, caller.channel, 20)
            )
            table = next((t for t in past if t.closed == "reset" and t.game), None)
            if table is None:
                raise Refusal("No game has been reset in this channel.")
            sitting = self._tables.open(table)
            table.closed = None
            sitting.note("{by} brought back the game that was reset.", by=caller.user)
            sitting.drop_countdowns()
            sitting.reseed()
            for seat in table.seats:
                if not seat.user and not seat.computer and seat.colour in table.started().living:
                    hand_over(sitting, seat, "simple")
            sitting.replies_in_channel = True
            await self._tables.commit(sitting)
        return sitting.report

    async def move_here(self, caller: Caller, game_id: int) -> Report:
        """Bring one of the server's games to this channel, for instance when its own is gone."""
        await self._tables.servers.require_moderator(caller, server_wide=True)
        await self._tables.servers.require_game_channel(caller)
        await self._tables.require_vacant(caller.channel)
        table = await self._tables.numbered(game_id)
        if not table or table.guild != caller.guild or table.status != "playing":
            raise Refusal("No running game of this server has that number. See `/riskmod games`.")
        async with self._tables.sitting(table.channel, game_id) as sitting:
            sitting.note(f"{{by}} moved the game here from <#{table.channel}>.", by=caller.user)
            sitting.table.channel = caller.channel
            if sitting.table.paused != "moderator":
                resume(sitting)
            sitting.replies_in_channel = True
        return sitting.report

    async def open_tables(self, caller: Caller) -> list[Table]:
        await self._tables.servers.require_moderator(caller, server_wide=True)
        return await self._tables.open_in(caller.guild or 0)


def seat_in_play(table: Table, user: int) -> Seat:
    seat = table.seat_of(user)
    if not seat or (table.game and seat.colour in table.game.out):
        raise Refusal(f"<@{user}> is not playing in this game. `/status` lists who is.")
    return seat


def seat_to_replace(table: Table, caller: Caller, player: int, substitute: int) -> Seat:
    if table.status == "lobby":
        raise Refusal("In a lobby, use `/riskmod kick` and let the other player join.")
    table.running()
    if substitute == caller.user:
        raise Refusal("That would show you a player's hand. Ask another moderator to seat you.")
    if table.seat_of(substitute):
        raise Refusal(f"<@{substitute}> already has a seat in this game. Choose somebody else.")
    return seat_in_play(table, player)
