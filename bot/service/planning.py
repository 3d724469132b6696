"""Writing a plan, and letting it go."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import msgspec

from bot.engine import Game, Refusal, view
from bot.engine.core.play import check_standing
from bot.engine.plans.steps import PlanStep, Steps
from bot.engine.turn.timeouts import TakeUpSeat
from bot.service.drafts import play_plan, record_run
from bot.service.heavy.pool import run_heavy
from bot.service.playing import (
    MoveToken,
    Playing,
    check_not_lapsed,
    check_owner,
    fought_elsewhere,
    require_playable,
)
from bot.service.tables.change import Report, TableChange
from bot.service.tables.draft import Draft
from bot.service.tables.played import has_huge_stacks
from bot.service.tables.store import TableStore
from bot.service.tables.table import Caller, Seat, Table

T = TypeVar("T")

# A path's odds take time as the stack, times the armies that it can get through.
_QUICK = 150**2

# Given the writer's view, their colour and the plan so far: the new plan.
Edit = Callable[[Game, str, Steps], Steps]


class PlanChanged(Refusal):
    """A button from before the plan's last change, or the player's last move."""


def path_odds_are_slow(game: Game, player: str) -> bool:
    own = max((game.armies[name] for name in game.territories_of(player)), default=0)
    others = sum(armies for name, armies in game.armies.items() if game.owners[name] != player)
    return own * min(own, others) > _QUICK


async def with_path_odds(table: Table, player: str, work: Callable[[], T]) -> T:
    if path_odds_are_slow(table.started(), player):
        return await run_heavy(table.channel, work, game=table.game_name)
    return await asyncio.to_thread(work)


def plan_token(table: Table, seat: Seat) -> MoveToken:
    """A checksum takes the place of the count of moves, so any change makes a button stale."""
    state = seat.moves, seat.plan, seat.plays_by_plan
    return MoveToken(table.id, seat.colour, zlib.crc32(msgspec.json.encode(state)))


def planning_seat(table: Table, user: int, token: MoveToken | None = None) -> Seat:
    """The user's seat, if they may plan, and may use that button."""
    table.require_id(token.game_id if token else None)
    table.running()
    seat = table.own_seat(user)
    check_owner(seat, token)
    _check_may_plan(table, seat)
    if token and token != plan_token(table, seat):
        raise PlanChanged("That button is out of date, so nothing was done.")
    return seat


def _check_may_plan(table: Table, seat: Seat) -> None:
    check_standing(table.running(), PlanStep, seat.colour)
    check_not_lapsed(table.running(), seat)


def may_plan(table: Table, player: str) -> bool:
    try:
        _check_may_plan(table, table.seat(player))
    except Refusal:
        return False
    return True


class Planning:
    def __init__(self, tables: TableStore, playing: Playing) -> None:
        self._tables = tables
        self._playing = playing

    @asynccontextmanager
    async def _drafting(
        self, caller: Caller, token: MoveToken
    ) -> AsyncIterator[tuple[TableChange, Seat]]:
        async with self._playing.seated(caller, None) as (change, _):
            change.replies_in_channel = False
            yield change, planning_seat(change.table, caller.user, token)

    async def write(
        self, caller: Caller, edit: Edit, token: MoveToken | None = None, *, anew: bool = False
    ) -> Table:
        """It is worked out without the channel's lock, so it holds up nobody's turn."""
        table = await self._tables.at(caller.channel)
        writer = planning_seat(table, caller.user, token)
        seen = view(table.running(), writer.colour)
        work = partial(edit, seen, writer.colour, writer.plan)
        steps = await with_path_odds(table, writer.colour, work)
        async with self._drafting(caller, plan_token(table, writer)) as (change, seat):
            seat.draft = Draft.of(steps, seat.plays_by_plan and not anew) if steps else None
            if not seen.round and seat.colour in seen.missed:
                # They are back, so standing orders need not finish their set-up.
                change.act(TakeUpSeat(seat.colour), "table")
        return change.table

    async def play_when_due(self, caller: Caller, token: MoveToken, automatic: bool) -> Table:
        async with self._drafting(caller, token) as (change, seat):
            if automatic and seat in change.table.waiting_seats:
                raise PlanChanged("Your turn has come meanwhile. Look again, and tap **Go**.")
            seat.draft = Draft.of(seat.plan, automatic) if seat.plan else None
        return change.table

    async def go(self, caller: Caller, token: MoveToken) -> Report:
        async with self._drafting(caller, token) as (change, seat):
            if seat.colour not in require_playable(change, seat).waiting_for:
                raise PlanChanged("It is not your turn, so nothing was done.")
            game = change.table.running()
            work = partial(play_plan, game, seat.colour, seat.plan, change.dice())
            # Each battle's chance is worked out before it is fought.
            is_long = has_huge_stacks(game) or path_odds_are_slow(game, seat.colour)
            done = fought_elsewhere(change.table, work) if is_long else asyncio.to_thread(work)
            record_run(change, seat, *await done)
        return change.report
