"""Showing the planner after a change to the plan. Every answer is private."""

from collections.abc import Awaitable, Sequence
from functools import partial

from bot.chat.interactions.my_games import offer_next_game
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, view
from bot.engine.events import PlansPlayed
from bot.games.registry import written, written_briefly
from bot.orders.verb import Question, Verb
from bot.orders.verbs import END
from bot.panel import routes
from bot.panel.controls import ROW_LIMIT, Button
from bot.presentation.formatting import with_names
from bot.presentation.framing import PictureKind
from bot.service import plan_edits as edits
from bot.service.planning import Edit, is_ready, plan_token, planning_seat
from bot.service.playing import MoveToken, NeedsConfirming
from bot.service.tables.table import Table


async def planners_table(reply: Reply, token: MoveToken | None = None) -> Table:
    table, _ = await reply.table()
    planning_seat(table, reply.user, token)
    return table


async def show_planner(
    reply: Reply,
    found: Awaitable[Table],
    screen: str = "home",
    arguments: Sequence[int] = (),
    wanted: PictureKind = "close",
) -> None:
    await reply.defer()
    try:
        table = await found
    except Refusal as refusal:
        await show_refusal(reply, refusal)
    else:
        player = table.own_seat(reply.user).colour
        planner = await reply.bot.panels.planner(table, player, screen, arguments, (), wanted)
        await reply.update(planner)


async def show_refusal(reply: Reply, refusal: Refusal) -> None:
    """With the planner as it stands. Whoever may not plan is told that instead."""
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
        await reply.update(await reply.bot.panels.planner(table, seat.colour, "home", (), heading))


async def edit_plan(reply: Reply, edit: Edit, token: MoveToken | None = None) -> None:
    await show_planner(reply, reply.bot.planning.write(reply.caller, edit, token))


async def add_to_plan(reply: Reply, verb: Verb, text: str) -> None:
    """What a single order does while the game collects plans."""
    await (
        hand_in(reply) if verb is END else edit_plan(reply, partial(edits.add_order, verb, text))
    )


async def undo_in_plan(reply: Reply) -> None:
    table = await planners_table(reply)
    if is_ready(table, table.own_seat(reply.user).colour):
        await show_planner(reply, reply.bot.planning.withdraw(reply.caller))
    else:
        await edit_plan(reply, edits.remove_last)


async def hand_in(reply: Reply, token: MoveToken | None = None, *, sure: bool = False) -> None:
    await reply.defer()
    # Taken first, so that Confirm cannot stand for a later round than the question does.
    asked_at, _ = await reply.table()
    try:
        report = await reply.bot.planning.hand_in(reply.caller, token, sure=sure)
    except NeedsConfirming as question:
        confirm = routes.ConfirmReady(plan_token(asked_at, asked_at.own_seat(reply.user)))
        buttons = [
            Button("Confirm", confirm, "danger"),
            Button("Back", routes.TakeTurn(asked_at.id)),
        ]
        await reply.update(Outgoing(str(question), [buttons]))
        return
    except Refusal as refusal:
        await show_refusal(reply, refusal)
        return
    table, panels = report.table, reply.bot.panels
    player = table.own_seat(reply.user).colour
    if any(isinstance(event, PlansPlayed) for event in report.entries[-1].events):
        await reply.update(await panels.opened(table, player))
    else:
        await reply.update(await panels.planner(table, player, "home", (), ()))
    await offer_next_game(reply, report)
