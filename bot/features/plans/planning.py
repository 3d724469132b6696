"""Writing a plan, and letting it go."""

import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import TypeVar

from bot.engine import Game, Refusal, view
from bot.engine.core.codec import to_json
from bot.engine.core.play import check_standing
from bot.engine.plans.handing_in import WithdrawPlan, handed_in
from bot.engine.plans.steps import PlanStep, Steps
from bot.engine.turn.timeouts import TakeUpSeat
from bot.features.plans.drafts import play_draft
from bot.features.plans.suggestions import suggest
from bot.features.turn.extensions import mode_of
from bot.features.turn.playing import Playing, check_not_lapsed, check_owner, require_playable
from bot.runtime.work import run_work
from bot.tables import Caller, Report, Seat, Table, TableChange, TableStore
from bot.tables.costs import planning_cost
from bot.tables.table import Draft
from bot.ui.routes import MoveToken
from languages import tr

T = TypeVar("T")


# Given the writer's view, their colour and the plan so far: the new plan.
Edit = Callable[[Game, str, Steps], Steps]


class PlanChanged(Refusal):
    """A button from before the plan's last change, or the player's last move."""


class IsHandedIn(Refusal):
    """The plan cannot be changed without taking it back, which changes the game."""


async def with_path_odds(table: Table, player: str, work: Callable[[], T]) -> T:
    return await run_work(
        work, planning_cost(table.started(), player), table.channel, table.game_name
    )


def plan_token(table: Table, seat: Seat) -> MoveToken:
    """A token with a checksum for its count of moves, so any change makes a button stale."""
    state: tuple[object, ...] = seat.moves, seat.plan, seat.plays_by_plan
    if not mode_of(table.game).is_live:
        # The round is played without a move by those who were ready.
        state += table.started().go.number, seat in table.waiting_seats
    return MoveToken(table.id, seat.colour, zlib.crc32(to_json(state)))


def planning_seat(table: Table, user: int, token: MoveToken | None = None) -> Seat:
    """The user's seat, if they may plan, and may use that button."""
    table.require_id(token.game_id if token else None)
    table.running()
    seat = table.own_seat(user)
    check_owner(seat, token)
    _check_may_plan(table, seat)
    if token and token != plan_token(table, seat):
        raise PlanChanged(tr("That button is out of date, so nothing was done."))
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
    return table.has_aids and not table.is_rated and table.started().round > 0


@dataclass
class Planning:
    tables: TableStore
    playing: Playing

    @asynccontextmanager
    async def drafting(
        self, caller: Caller, token: MoveToken | None
    ) -> AsyncIterator[tuple[TableChange, Seat]]:
        async with self.playing.seated(caller, None) as (change, _):
            change.replies_in_channel = False
            yield change, planning_seat(change.table, caller.user, token)

    async def write(self, caller: Caller, edit: Edit, token: MoveToken | None = None) -> Table:
        return await self.keep(caller, *await self.work_out(caller, edit, token))

    async def work_out(
        self, caller: Caller, edit: Callable[[Game, str, Steps], T], token: MoveToken | None
    ) -> tuple[T, MoveToken]:
        """What an edit gives, and for which plan. It takes no lock, so it holds up nobody."""
        table = await self.tables.at(caller.channel)
        writer = planning_seat(table, caller.user, token)
        seen = view(table.running(), writer.colour)
        work = partial(edit, seen, writer.colour, table.plan_of(writer.colour))
        return await with_path_odds(table, writer.colour, work), plan_token(table, writer)

    async def keep(
        self,
        caller: Caller,
        steps: Steps,
        token: MoveToken,
        *,
        waits: bool = False,
        only_the_draft: bool = False,
    ) -> Table:
        """Make those steps the plan. If it `waits`, it is no longer played automatically."""
        async with self.drafting(caller, token) as (change, seat):
            game = change.table.running()
            if seat.colour in handed_in(game):
                if only_the_draft:
                    raise IsHandedIn(tr("You have said that you are ready, so your plan stands."))
                # Otherwise the round might be played between one change and the next.
                withdraw(change, seat)
            steps = mode_of(game).kept(steps)
            seat.draft = Draft.of(steps, seat.plays_by_plan and not waits) if steps else None
            # Whoever plans again has caught up with what was played for them.
            seat.last_entry, seat.spent = max(seat.last_entry, seat.played_for), None
            if not game.round and seat.colour in game.missed and not only_the_draft:
                # They are back, so standing orders need not finish their set-up.
                change.act(TakeUpSeat(seat.colour), "table")
        return change.table

    async def suggest(self, caller: Caller, token: MoveToken) -> tuple[Table, str]:
        """The table with the expert's plan as the caller's draft, and why it would play that."""
        table = await self.tables.at(caller.channel)
        player = planning_seat(table, caller.user, token).colour
        if not may_be_advised(table):
            raise Refusal(
                tr("The expert advises only in unrated games with aids, after the set-up.")
            )
        seen = view(table.running(), player)
        found = await run_work(partial(suggest, seen, player), inf, caller.user, table.game_name)
        return await self.keep(caller, found.steps, token, waits=True), str(found.why)

    async def play_when_due(self, caller: Caller, token: MoveToken, automatic: bool) -> Table:
        async with self.drafting(caller, token) as (change, seat):
            if automatic and seat in change.table.waiting_seats:
                raise PlanChanged(tr("Your turn has come meanwhile. Look again, and tap **Go**."))
            seat.draft = Draft.of(seat.plan, automatic) if seat.plan else None
        return change.table

    async def go(self, caller: Caller, token: MoveToken) -> tuple[Report, list[str]]:
        """Play the plan. The lines say which paths failed without stopping it."""
        async with self.drafting(caller, token) as (change, seat):
            if seat.colour not in require_playable(change, seat).waiting_for:
                raise PlanChanged(tr("It is not your turn, so nothing was done."))
            run = await play_draft(change, seat, in_person=True)
        return change.report, [
            tr("↪️ {setback} Your plan went on.", setback=setback) for setback in run.setbacks
        ]


def withdraw(change: TableChange, seat: Seat) -> None:
    """Make a plan that was handed in a draft again. Its player's clock has run on meanwhile."""
    # In a pause, they could not hand it in again.
    require_playable(change, seat)
    steps, countdown = change.table.plan_of(seat.colour), seat.countdown
    if countdown and countdown.go == change.table.started().go.number:
        deadline = countdown.deadline(change.outages)
        if deadline is not None and deadline <= change.now:
            raise Refusal(tr("Your time for this round is up, so your plan stays as it is."))
    change.act(WithdrawPlan(seat.colour))
    seat.draft = Draft.of(steps) if steps else None
