"""`/plan`, and the planner's buttons. Every answer is private."""

import asyncio
import re
from functools import partial

from bot.chat.interactions import BaseReply, Reply, command, handles
from bot.engine import Refusal, view
from bot.features.plans import edits, routes
from bot.features.plans.answers import (
    Written,
    add_to_plan,
    edit_plan,
    plan_in_words,
    planner_message,
    planners_table,
    show_planner,
    show_refusal,
)
from bot.features.plans.as_text import plan_as_text
from bot.features.plans.planning import PlanChanged, Planning, may_plan
from bot.features.plans.reading import MAX_PLAN_LENGTH
from bot.features.plans.reading.completion import complete_plan
from bot.features.plans.words import example_plan
from bot.features.turn.commands import on_typed_turn
from bot.features.turn.my_games import offer_next_game
from bot.features.turn.panels import Panels
from bot.games.registry import verbs
from bot.orders.parsing.spellings import in_english, spelt
from bot.ui.routes import known
from languages import lazy, tr


async def _complete(reply: Reply, typed: str) -> list[str]:
    table, player = await reply.table_if_any()
    if not table or not player or not may_plan(table, player):
        return []
    seen, adding = view(table.started(), player), re.match(r"(?i)\s*add\s+", typed)
    start, steps = (adding[0], table.plan_of(player)) if adding else ("", ())
    found = await asyncio.to_thread(
        complete_plan, typed.removeprefix(start), seen, player, steps, has_aids=table.has_aids
    )
    words = [
        word for word in map(spelt, ("show", "clear")) if word.startswith(typed.strip().casefold())
    ]
    return [*(start + text for text in found), *words]


@command(
    "plan",
    lazy("Write your turn as a plan, now or ahead of time. No rival sees it"),
    "game",
    order=(
        lazy("For example: all on Siam, take India and Middle East, done. Or add…, show, clear"),
        _complete,
    ),
)
async def plan(reply: BaseReply, order: str) -> None:
    word, rest = re.split(r"[\s:]+|$", order.strip(" ."), maxsplit=1)
    word = in_english(word, ("show", "help", "clear", "add")).casefold() or "show"
    if word in ("show", "help"):
        await show_planner(reply, planners_table(reply))
    elif word == "clear":
        await edit_plan(reply, edits.clear)
    elif word == "add":
        await plan_in_words(reply, Written(rest, adds=True, waits=False))
    else:
        await plan_in_words(reply, Written(order, adds=False, waits=True))


@on_typed_turn
async def take_typed_turn(reply: Reply, text: str) -> None:
    await plan_in_words(reply, Written(text, adds=None, waits=True))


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
    await add_to_plan(reply, partial(edits.add_tapped, verb, route.text), route.token)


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


@handles(routes.GoOnAfter)
async def go_on_after(reply: Reply, route: routes.GoOnAfter) -> None:
    await edit_plan(reply, partial(edits.go_on_after, route.number), route.token)


@handles(routes.MendPlan)
async def mend_plan(reply: Reply, route: routes.MendPlan) -> None:
    await edit_plan(reply, edits.mend, route.token)


@handles(routes.ClearPlan)
async def clear_plan(reply: Reply, route: routes.ClearPlan) -> None:
    await edit_plan(reply, edits.clear, route.token)


@handles(routes.OpenPlanForm)
async def open_as_text(reply: Reply, route: routes.OpenPlanForm) -> None:
    table, player = await planners_table(reply, route.token), route.token.colour
    text = plan_as_text(view(table.started(), player), table.plan_of(player))
    if len(text) > MAX_PLAN_LENGTH:
        raise Refusal(tr("Your plan is too long for a form. Change it under **More…**."))
    submit, example = routes.SubmitPlanForm(route.token), example_plan(table, player)
    await reply.open_form(tr("Your plan"), submit, example, MAX_PLAN_LENGTH, text)


@handles(routes.SubmitPlanForm)
async def take_edited_text(reply: Reply, route: routes.SubmitPlanForm) -> None:
    await plan_in_words(reply, Written(reply.form_text, adds=False, waits=False), route.token)


@handles(routes.PlayWhenDue)
async def play_when_due(reply: BaseReply, route: routes.PlayWhenDue) -> None:
    await show_planner(
        reply, reply.part(Planning).play_when_due(reply.caller, route.token, bool(route.automatic))
    )


@handles(routes.PlayPlan)
async def play_plan(reply: BaseReply, route: routes.PlayPlan) -> None:
    await reply.defer()
    try:
        report, setbacks = await reply.part(Planning).go(reply.caller, route.token)
    except PlanChanged as changed:
        await show_refusal(reply, changed)
    else:
        await reply.update(await reply.part(Panels).after(report, route.token.colour, setbacks))
        await offer_next_game(reply, report)
