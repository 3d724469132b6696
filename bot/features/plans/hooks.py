"""Where it joins in with tables, and with earlier features."""

from functools import partial

from bot.engine import view
from bot.engine.core.play import is_legal
from bot.engine.plans.handing_in import WithdrawPlan
from bot.features.plans import routes
from bot.features.plans.drafts import drop_spent_drafts, play_automatic_plans
from bot.features.plans.planner import goal_buttons, start_buttons
from bot.features.plans.planning import may_plan, with_path_odds
from bot.features.plans.words import example_plan, plan_lines, preview_of
from bot.features.turn.extensions import (
    panel_footers,
    private_remarks,
    rare_buttons,
    reminder_buttons,
    shortcuts,
)
from bot.runtime.work import QUICK
from bot.tables import Seat, Table, TableChange
from bot.tables.costs import planning_cost
from bot.tables.hooks import on_change, on_rewind, on_seat_change, on_wake, wake_times
from bot.ui.controls import Button
from languages import tr

_GOES_WITH_HINT = 2

on_change(drop_spent_drafts)


@on_seat_change
def drop_plan(change: TableChange, seat: Seat) -> None:
    """Drop the seat's plan, even if it has been handed in."""
    seat.draft = seat.spent = None
    if is_legal(change.table.started(), WithdrawPlan(seat.colour)):
        change.act(WithdrawPlan(seat.colour), "table")


@on_rewind
def drop_plans(change: TableChange) -> None:
    for seat in change.table.seats:
        drop_plan(change, seat)


@wake_times
def plans_are_due(change: TableChange) -> list[float]:
    return [change.now for seat in change.table.waiting_seats if seat.plays_by_plan]


@on_wake
async def play_due_plans(change: TableChange) -> None:
    if plans_are_due(change):
        await play_automatic_plans(change)


@shortcuts
def plan_or_goals(table: Table, player: str, can_move: bool) -> list[Button]:
    if not may_plan(table, player):
        return []
    if table.seat(player).plan:
        return [*start_buttons(table, player), Button(tr("My plan…"), routes.OpenPlanner(table.id))]
    # Otherwise they are in the planner, where the wait for them holds up no move.
    is_quick = can_move and planning_cost(view(table.started(), player), player) <= QUICK
    return goal_buttons(table, player) if is_quick else []


@rare_buttons
def way_to_planner(table: Table, player: str, can_move: bool) -> list[Button]:
    if not may_plan(table, player) or table.seat(player).plan:
        return []
    return [
        Button(tr("Plan…"), routes.OpenPlanner(table.id), "secondary" if can_move else "primary")
    ]


@reminder_buttons
def go_from_a_dm(table: Table, player: str) -> list[Button]:
    return start_buttons(table, player) if table.seat(player).plan else []


@private_remarks
def one_list_will_do(table: Table, player: str) -> list[str]:
    game, seat = table.started(), table.seat(player)
    if game.round or seat.plan or seat.moves > _GOES_WITH_HINT or player not in game.waiting_for:
        return []
    example = example_plan(table, player)
    return [
        tr(
            "-# One list can replace all your goes of the set-up: `/plan {example}`.",
            example=example,
        )
    ]


@panel_footers
async def own_plan(table: Table, player: str) -> list[str]:
    if not table.seat(player).draft:
        return []
    return plan_lines(
        table, player, await with_path_odds(table, player, partial(preview_of, table, player))
    )
