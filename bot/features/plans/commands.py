"""`/plan`, and the planner's buttons. Every answer is private."""

import asyncio
import re
from functools import partial

from bot.chat.interactions import Reply, command, handles
from bot.engine import Refusal, view
from bot.features.plans import edits, routes
from bot.features.plans.answers import (
    edit_plan,
    planner_message,
    planners_table,
    show_planner,
    show_refusal,
)
from bot.features.plans.planning import PlanChanged, Planning, may_plan
from bot.features.plans.reading import MAX_PLAN_LENGTH, complete_plan, verb_and_text
from bot.features.turn.my_games import offer_next_game
from bot.features.turn.panels import Panels
from bot.games.registry import unit_of, verbs
from bot.ui.routes import known

EXAMPLE_PLAN = "place Siam; attack Siam India Middle East; end"


async def _complete(reply: Reply, typed: str) -> list[str]:
    table, player = await reply.table_if_any()
    if not table or not player or not may_plan(table, player):
        return []
    seen, adding = view(table.started(), player), re.match(r"(?i)\s*add\s+", typed)
    start, steps = (adding[0], table.plan_of(player)) if adding else ("", ())
    rest, verbs = typed.removeprefix(start), unit_of(seen).verbs
    found = await asyncio.to_thread(complete_plan, rest, seen, player, verbs, steps)
    words = [word for word in ("show", "clear") if word.startswith(typed.strip().casefold())]
    return [*(start + text for text in found), *words]


@command(
    "plan",
    "Write your turn as a plan, now or ahead of time. No rival sees it",
    order=(f"For example: {EXAMPLE_PLAN}. Or add…, show, clear", _complete),
)
async def plan(reply: Reply, order: str) -> None:
    word, rest = verb_and_text(order.strip(" .") or "show")
    if word in ("show", "help"):
        await show_planner(reply, planners_table(reply))
    elif word == "clear":
        await edit_plan(reply, edits.clear)
    elif word == "add":
        await edit_plan(reply, partial(edits.add_typed, rest))
    else:
        rewrite = partial(edits.rewrite, order)
        await show_planner(reply, reply.part(Planning).write(reply.caller, rewrite, anew=True))


@handles(routes.OpenPlanner)
async def open_planner(reply: Reply) -> None:
    await show_planner(reply, planners_table(reply))


@handles(routes.ShowPlanScreen)
async def show_plan_screen(reply: Reply, route: routes.ShowPlanScreen) -> None:
    table = planners_table(reply, route.token)
    await show_planner(reply, table, route.screen, route.arguments, route.picture)


@handles(routes.AddStep)
async def add_step(reply: Reply, route: routes.AddStep) -> None:
    verb = verbs()[known(route.verb, verbs())]
    await edit_plan(reply, partial(edits.add_tapped, verb, route.text), route.token)


@handles(routes.AddGoal)
async def add_goal(reply: Reply, route: routes.AddGoal) -> None:
    await edit_plan(reply, partial(edits.add_goal, route.name), route.token)


@handles(routes.SuggestPlan)
async def suggest_plan(reply: Reply, route: routes.SuggestPlan) -> None:
    await reply.defer()
    try:
        table, why = await reply.part(Planning).suggest(reply.caller, route.token)
    except Refusal as refusal:
        await show_refusal(reply, refusal)
    else:
        await reply.update(await planner_message(reply, table, [f"💡 {why}"]))


@handles(routes.RemoveStep)
async def remove_step(reply: Reply, route: routes.RemoveStep) -> None:
    await edit_plan(reply, partial(edits.remove, route.number, bool(route.shorten)), route.token)


@handles(routes.DropThreshold)
async def drop_threshold(reply: Reply, route: routes.DropThreshold) -> None:
    await edit_plan(reply, partial(edits.drop_threshold, route.number), route.token)


@handles(routes.ClearPlan)
async def clear_plan(reply: Reply, route: routes.ClearPlan) -> None:
    await edit_plan(reply, edits.clear, route.token)


@handles(routes.OpenPlanForm)
async def ask_for_steps(reply: Reply, route: routes.OpenPlanForm) -> None:
    await reply.open_form(
        "Add steps", routes.SubmitPlanForm(route.token), EXAMPLE_PLAN, MAX_PLAN_LENGTH
    )


@handles(routes.SubmitPlanForm)
async def take_typed_steps(reply: Reply, route: routes.SubmitPlanForm) -> None:
    await edit_plan(reply, partial(edits.add_typed, reply.form_text), route.token)


@handles(routes.PlayWhenDue)
async def play_when_due(reply: Reply, route: routes.PlayWhenDue) -> None:
    await show_planner(
        reply, reply.part(Planning).play_when_due(reply.caller, route.token, bool(route.automatic))
    )


@handles(routes.PlayPlan)
async def play_plan(reply: Reply, route: routes.PlayPlan) -> None:
    await reply.defer()
    try:
        report = await reply.part(Planning).go(reply.caller, route.token)
    except PlanChanged as changed:
        await show_refusal(reply, changed)
    else:
        await reply.update(await reply.part(Panels).after(report, route.token.colour))
        await offer_next_game(reply, report)
