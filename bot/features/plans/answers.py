"""Showing the planner after a change to the plan. Every answer is private."""

from collections.abc import Awaitable, Sequence
from functools import partial
from typing import Literal

from bot.chat.interactions import Reply
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, view
from bot.features.plans import routes
from bot.features.plans.picture import with_plan
from bot.features.plans.planner import planner_screen
from bot.features.plans.planning import Edit, Planning, plan_token, planning_seat, with_path_odds
from bot.features.plans.words import plan_lines, planner_advice
from bot.features.turn.extensions import mode_of
from bot.features.turn.screens.picture_buttons import framed
from bot.games.registry import written, written_briefly
from bot.orders.verb import Question
from bot.tables import Table
from bot.ui.controls import ROW_LIMIT, Button
from bot.ui.formatting import message, with_names
from bot.ui.framing import PictureKind
from bot.ui.routes import MoveToken


async def planners_table(reply: Reply, token: MoveToken | None = None) -> Table:
    table, _ = await reply.table()
    planning_seat(table, reply.user, token)
    return table


async def planner_message(
    reply: Reply,
    table: Table,
    heading: Sequence[str] = (),
    name: str = "home",
    arguments: Sequence[int] = (),
    wanted: PictureKind | Literal[""] = "",
) -> Outgoing:
    seat, images = table.own_seat(reply.user), reply.bot.images
    player, work = seat.colour, partial(planner_screen, table, seat.colour, name, arguments)
    screen, foreseen = await with_path_odds(table, player, work)
    advice = mode_of(table.game).plan_advice(table, player, foreseen, reply.bot.uptime.outages)
    below = (
        [screen.heading] if screen.heading else advice or planner_advice(table, player, foreseen)
    )
    text = message(table, plan_lines(table, player, foreseen), heading, below)
    here = routes.ShowPlanScreen(plan_token(table, seat), wanted, name, tuple(arguments))
    screen, framing = framed(screen, here, await images.game_map(table), table.started().words)
    overlay = partial(with_plan, player=player, foreseen=foreseen)
    picture = await images.map(table, player, threats=True, overlay=overlay, framing=framing)
    return Outgoing(text, screen.rows, [picture])


async def show_planner(
    reply: Reply,
    found: Awaitable[Table],
    screen: str = "home",
    arguments: Sequence[int] = (),
    wanted: PictureKind | Literal[""] = "",
) -> None:
    await reply.defer()
    try:
        table = await found
    except Refusal as refusal:
        await show_refusal(reply, refusal)
    else:
        planner = await planner_message(reply, table, (), screen, arguments, wanted)
        await reply.update(planner)


async def show_refusal(reply: Reply, refusal: Refusal) -> None:
    """Show the refusal above the planner. Whoever may not plan is told that instead."""
    table, heading = await planners_table(reply), [f"⚠️ {refusal}"]
    seat = table.own_seat(reply.user)
    if isinstance(refusal, Question) and refusal.likely:
        seen, token = view(table.started(), seat.colour), plan_token(table, seat)
        likely = {written_briefly(move, seen): written(move, seen) for move in refusal.likely}
        buttons = [
            Button(order.text, routes.AddStep(token, brief.verb, brief.text), "primary")
            for brief, order in likely.items()
        ]
        await reply.update(Outgoing(with_names(table, str(refusal)), [buttons[:ROW_LIMIT]]))
    else:
        await reply.update(await planner_message(reply, table, heading))


async def edit_plan(reply: Reply, edit: Edit, token: MoveToken | None = None) -> None:
    await show_planner(reply, reply.part(Planning).write(reply.caller, edit, token))
