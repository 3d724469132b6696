"""Writing a plan, and letting it go."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import msgspec

from bot.engine import Game, Refusal, mention, view
from bot.engine.core.play import check_standing
from bot.engine.plans.steps import PlanStep, Steps
from bot.engine.turn.timeouts import TakeUpSeat
from bot.service.drafts import play_draft
from bot.service.heavy.pool import run_heavy
from bot.service.playing import MoveToken, Playing, require_playable
from bot.service.tables.change import Report, TableChange
from bot.service.tables.draft import Draft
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


def check_plan_token(table: Table, seat: Seat, token: MoveToken | None) -> None:
    if token and token.colour != seat.colour:
        raise Refusal(f"That button is for {mention(token.colour)}. `/turn` opens your own.")
    if token and token != plan_token(table, seat):
        raise PlanChanged("That button is out of date, so nothing was done.")


def check_may_plan(table: Table, seat: Seat) -> None:
    check_standing(table.running(), PlanStep, seat.colour)
    if seat.colour in table.running().lapsed:
        raise Refusal("Your seat has lapsed. Take it up again with `/risk join`.")


class Planning:
    def __init__(self, playing: Playing) -> None:
        self._playing = playing

    @asynccontextmanager
    async def _drafting(
        self, caller: Caller, token: MoveToken | None
    ) -> AsyncIterator[tuple[TableChange, Seat]]:
        async with self._playing.seated(caller, None) as (change, seat):
            change.table.require_id(token.game_id if token else None)
            check_plan_token(change.table, seat, token)
            check_may_plan(change.table, seat)
            change.replies_in_channel = False
            yield change, seat

    async def edit(self, caller: Caller, edit: Edit, token: MoveToken | None = None) -> Table:
        async with self._drafting(caller, token) as (change, seat):
            seen = view(change.table.running(), seat.colour)
            work = partial(edit, seen, seat.colour, seat.plan)
            steps = await with_path_odds(change.table, seat.colour, work)
            seat.draft = Draft.of(steps, seat.plays_by_plan) if steps else None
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
            await asyncio.to_thread(play_draft, change, seat)
        return change.report
