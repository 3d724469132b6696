"""`/plan`, and the planner's buttons. Every answer is private."""

import asyncio
import re
from collections.abc import Awaitable, Sequence
from functools import partial

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import AnyCommand, Suggestions, suggestions
from bot.chat.interactions.dispatch import handles, with_reply
from bot.chat.interactions.reply import Reply
from bot.engine import Refusal, view
from bot.games.registry import unit_of, verbs
from bot.orders.plans import MAX_PLAN_LENGTH, complete_plan, verb_and_text
from bot.panel import routes
from bot.presentation.plans import EXAMPLE_PLAN
from bot.service import plan_edits as edits
from bot.service.planning import Edit, PlanChanged, may_plan, planning_seat
from bot.service.playing import MoveToken
from bot.service.tables.table import Table


async def _show(
    reply: Reply, found: Awaitable[Table], screen: str = "home", arguments: Sequence[int] = ()
) -> None:
    await reply.defer()
    try:
        table = await found
    except Refusal as refusal:
        await _show_refusal(reply, refusal)
    else:
        player = table.own_seat(reply.user).colour
        await reply.update(await reply.bot.panels.planner(table, player, screen, arguments, ()))


async def _show_refusal(reply: Reply, refusal: Refusal) -> None:
    """With the planner as it stands. Whoever may not plan is told that instead."""
    table, heading = await _table(reply), [f"⚠️ {refusal}"]
    player = table.own_seat(reply.user).colour
    await reply.update(await reply.bot.panels.planner(table, player, "home", (), heading))


async def _table(reply: Reply, token: MoveToken | None = None) -> Table:
    table, _ = await reply.table()
    planning_seat(table, reply.user, token)
    return table


async def _edit(reply: Reply, edit: Edit, token: MoveToken | None = None) -> None:
    await _show(reply, reply.bot.planning.write(reply.caller, edit, token))


async def _complete(interaction: Interaction, typed: str) -> Suggestions:
    table, player = await Reply(interaction).table_if_any()
    if not table or not player or not may_plan(table, player):
        return []
    seen, adding = view(table.started(), player), re.match(r"(?i)\s*add\s+", typed)
    start, steps = (adding[0], table.seat(player).plan) if adding else ("", ())
    rest, verbs = typed.removeprefix(start), unit_of(seen).verbs
    found = await asyncio.to_thread(complete_plan, rest, seen, player, verbs, steps)
    words = [word for word in ("show", "clear") if word.startswith(typed.strip().casefold())]
    return suggestions([*(start + text for text in found), *words])


@app_commands.command(
    description="Write your turn as a plan, now or ahead of time. Only you see it"
)
@app_commands.guild_only()
@app_commands.describe(order=f"For example: {EXAMPLE_PLAN}. Or add…, show, clear")
@app_commands.autocomplete(order=_complete)
@with_reply
async def plan(reply: Reply, order: str) -> None:
    word, rest = verb_and_text(order.strip(" .") or "show")
    if word in ("show", "help"):
        await _show(reply, _table(reply))
    elif word == "clear":
        await _edit(reply, edits.clear)
    elif word == "add":
        await _edit(reply, partial(edits.add_typed, rest))
    else:
        rewrite = partial(edits.rewrite, order)
        await _show(reply, reply.bot.planning.write(reply.caller, rewrite, anew=True))


@handles(routes.OpenPlanner)
async def open_planner(reply: Reply, route: routes.OpenPlanner) -> None:
    (await reply.table())[0].require_id(route.game_id)
    await _show(reply, _table(reply))


@handles(routes.ShowPlanScreen)
async def show_plan_screen(reply: Reply, route: routes.ShowPlanScreen) -> None:
    await _show(reply, _table(reply, route.token), route.screen, route.arguments)


@handles(routes.AddStep)
async def add_step(reply: Reply, route: routes.AddStep) -> None:
    verb = verbs()[routes.known(route.verb, verbs())]
    await _edit(reply, partial(edits.add_tapped, verb, route.text), route.token)


@handles(routes.AddGoal)
async def add_goal(reply: Reply, route: routes.AddGoal) -> None:
    await _edit(reply, partial(edits.add_goal, route.name), route.token)


@handles(routes.RemoveStep)
async def remove_step(reply: Reply, route: routes.RemoveStep) -> None:
    await _edit(reply, partial(edits.remove, route.number, bool(route.shorten)), route.token)


@handles(routes.DropThreshold)
async def drop_threshold(reply: Reply, route: routes.DropThreshold) -> None:
    await _edit(reply, partial(edits.drop_threshold, route.number), route.token)


@handles(routes.ClearPlan)
async def clear_plan(reply: Reply, route: routes.ClearPlan) -> None:
    await _edit(reply, edits.clear, route.token)


@handles(routes.OpenPlanForm)
async def ask_for_steps(reply: Reply, route: routes.OpenPlanForm) -> None:
    await reply.open_form(
        "Add steps", routes.SubmitPlanForm(route.token), EXAMPLE_PLAN, MAX_PLAN_LENGTH
    )


@handles(routes.SubmitPlanForm)
async def take_typed_steps(reply: Reply, route: routes.SubmitPlanForm) -> None:
    await _edit(reply, partial(edits.add_typed, reply.form_text), route.token)


@handles(routes.PlayWhenDue)
async def play_when_due(reply: Reply, route: routes.PlayWhenDue) -> None:
    await _show(
        reply, reply.bot.planning.play_when_due(reply.caller, route.token, bool(route.automatic))
    )


@handles(routes.PlayPlan)
async def play_plan(reply: Reply, route: routes.PlayPlan) -> None:
    await reply.defer()
    try:
        report = await reply.bot.planning.go(reply.caller, route.token)
    except PlanChanged as changed:
        await _show_refusal(reply, changed)
    else:
        await reply.update(await reply.bot.panels.after(report, route.token.colour))


COMMANDS: list[AnyCommand] = [plan]
