"""Writing a plan, and letting it go."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

import msgspec

from bot.engine import AttackOffer, Game, Refusal, view
from bot.engine.core.play import check_standing
from bot.engine.plans.handing_in import HandIn, WithdrawPlan, collecting, planned
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import Advance, PlaceSafely, PlanStep, Steps, Transfer
from bot.engine.turn.timeouts import TakeUpSeat
from bot.orders.ranking import offered
from bot.service.drafts import play_plan, record_run
from bot.service.heavy.pool import run_heavy
from bot.service.playing import (
    MoveToken,
    NeedsConfirming,
    Playing,
    check_not_lapsed,
    check_owner,
    fought_elsewhere,
    require_playable,
)
from bot.service.suggestions import suggest
from bot.service.tables.change import Report, TableChange
from bot.service.tables.draft import Draft
from bot.service.tables.played import has_huge_stacks, play_one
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


async def _fought(table: Table, players: Iterable[str], work: Callable[[], T]) -> T:
    """For these players' plans. Each battle's chance is worked out before it is fought."""
    game = table.running()
    if has_huge_stacks(game) or any(path_odds_are_slow(game, player) for player in players):
        return await fought_elsewhere(table, work)
    return await asyncio.to_thread(work)


def is_ready(table: Table, player: str) -> bool:
    step = collecting(table.game)
    return step is not None and player not in step.waiting


def plan_token(table: Table, seat: Seat) -> MoveToken:
    """A checksum takes the place of the count of moves, so any change makes a button stale."""
    state: tuple[object, ...] = seat.moves, seat.plan, seat.plays_by_plan
    if collecting(table.game):
        # The round is played without a move by those who were ready.
        state += table.started().go.number, is_ready(table, seat.colour)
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


def may_be_advised(table: Table) -> bool:
    return not table.is_rated and table.started().round > 0


class Planning:
    def __init__(self, tables: TableStore, playing: Playing) -> None:
        self._tables = tables
        self._playing = playing

    @asynccontextmanager
    async def _drafting(
        self, caller: Caller, token: MoveToken | None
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
        work = partial(edit, seen, writer.colour, table.plan_of(writer.colour))
        steps = await with_path_odds(table, writer.colour, work)
        async with self._drafting(caller, plan_token(table, writer)) as (change, seat):
            if is_ready(table, seat.colour):
                # Otherwise the round might be played between one change and the next.
                _withdraw(change, seat)
            steps = planned(steps) if collecting(seen) else steps
            seat.draft = Draft.of(steps, seat.plays_by_plan and not anew) if steps else None
            # Whoever plans again has caught up with what was played for them.
            seat.last_entry, seat.spent = max(seat.last_entry, seat.played_for), None
            if not seen.round and seat.colour in seen.missed:
                # They are back, so standing orders need not finish their set-up.
                change.act(TakeUpSeat(seat.colour), "table")
        return change.table

    async def suggest(self, caller: Caller, token: MoveToken) -> tuple[Table, str]:
        """The table with the expert's plan as the caller's draft, and why it would play that."""
        table = await self._tables.at(caller.channel)
        player = planning_seat(table, caller.user, token).colour
        if not may_be_advised(table):
            raise Refusal("The expert only makes suggestions in unrated games, after the set-up.")
        seen = view(table.running(), player)
        found = await run_heavy(caller.user, suggest, seen, player, game=table.game_name)
        return await self.write(caller, lambda *_: found.steps, token, anew=True), found.why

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
            record_run(change, seat, *await _fought(change.table, [seat.colour], work))
        return change.report

    async def hand_in(
        self, caller: Caller, token: MoveToken | None = None, *, sure: bool = False
    ) -> Report:
        """The last plan to come in has the round played, in the same change."""
        async with self._drafting(caller, token) as (change, seat):
            game = require_playable(change, seat)
            if seat.colour not in game.waiting_for:
                raise PlanChanged("You are ready already.")
            if not sure:
                _check_for_attacks(view(game, seat.colour), seat)
            work = partial(play_one, game, change.dice(), HandIn(seat.colour, planned(seat.plan)))
            is_last = len(game.waiting_for) == 1
            played = await _fought(change.table, game.living, work) if is_last else work()
            change.record(seat.colour, played)
        return change.report

    async def withdraw(self, caller: Caller, token: MoveToken | None = None) -> Table:
        async with self._drafting(caller, token) as (change, seat):
            _withdraw(change, seat)
        return change.table


def _check_for_attacks(seen: Game, seat: Seat) -> None:
    """The question names the round, since an `/end` may have been meant for the one before."""
    if not seat.plan:
        raise NeedsConfirming(
            f"Your plan for round {seen.round} is empty, so you would only place by standing "
            "orders. Are you ready all the same?"
        )
    if not any(isinstance(step, Advance) for step in seat.plan):
        placed = preview(seen, seat.colour, (*_before_moves(seat.plan), PlaceSafely(seat.colour)))
        if offered(placed.game, seat.colour, AttackOffer):
            raise NeedsConfirming(
                f"Your plan for round {seen.round} has no attack. Are you ready all the same?"
            )


def _before_moves(steps: Steps) -> Steps:
    return tuple(step for step in steps if not isinstance(step, Transfer))


def _withdraw(change: TableChange, seat: Seat) -> None:
    """The plan is a draft again, and the player's clock has run on meanwhile."""
    # In a pause, they could not hand it in again.
    require_playable(change, seat)
    steps, countdown = change.table.plan_of(seat.colour), seat.countdown
    if countdown and countdown.go == change.table.started().go.number:
        deadline = countdown.deadline(change.outages)
        if deadline is not None and deadline <= change.now:
            raise Refusal("Your time for this round is up, so your plan stays as it is.")
    change.act(WithdrawPlan(seat.colour))
    seat.draft = Draft.of(steps) if steps else None
