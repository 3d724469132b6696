"""The buttons that lead to a plan, or let one go."""

from bot.engine import view
from bot.engine.plans.steps import Steps
from bot.features.plans import routes
from bot.features.plans.goals import goals
from bot.features.plans.planning import plan_token
from bot.features.plans.words import format_goal
from bot.features.turn.mode import mode_of
from bot.tables.table import Table
from bot.ui.controls import Button


def goal_buttons(table: Table, player: str, after: Steps = ()) -> list[Button]:
    seen, seat = view(table.started(), player), table.seat(player)
    return [
        Button(
            format_goal(goal, table), routes.AddGoal(plan_token(table, seat), goal.name), "success"
        )
        for goal in goals(seen, player, after)
    ]


def start_button(table: Table, player: str) -> Button:
    seat = table.seat(player)
    token = plan_token(table, seat)
    if own := mode_of(table.game).plan_button(table, player):
        return own
    if seat.plays_by_plan:
        return Button("Wait for me instead", routes.PlayWhenDue(token, 0))
    if seat in table.waiting_seats:
        return Button("Go", routes.PlayPlan(token), "success")
    return Button("Play it for me", routes.PlayWhenDue(token, 1), "success")
