"""Giving an order, whether it was typed or tapped."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

from bot.chat.interactions import BaseReply, Reply
from bot.chat.interactions.dispatch import on_stale_tap
from bot.chat.interactions.questions import Answer, Questions
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, view
from bot.features.turn import routes
from bot.features.turn.extensions import private_remarks
from bot.features.turn.my_games import offer_next_game
from bot.features.turn.panels import Panels
from bot.features.turn.playing import GoesInThePlan, NeedsConfirming, Playing
from bot.features.turn.posts import announce
from bot.features.turn.prompts import examples, set_reminder
from bot.features.turn.screens.context import PanelContext
from bot.games.registry import written
from bot.orders.breaches import Breach
from bot.orders.verb import Order, Question, Verb
from bot.runtime.hooks import Hook
from bot.tables import Report
from bot.ui.controls import ROW_LIMIT, Button
from bot.ui.formatting import message, with_names
from bot.ui.narration import private_lines
from bot.ui.progress import stacks_drawn
from bot.ui.routes import GameRoute, MoveToken, OutOfDate, Stale
from languages import listed, tr

# An order, or with None an undo, has been typed in a go whose orders are not carried out live.
on_planned_order = Hook[[Reply, tuple[Verb, str] | None], Awaitable[None]]()


async def give_order(
    reply: Reply,
    verb: Verb,
    text: str,
    token: MoveToken | None = None,
    sure: bool = False,
    breaking: Collection[str] = (),
) -> None:
    async def gain_time(public: bool) -> None:
        await (reply.defer_in_public() if public else reply.defer())

    try:
        report = await reply.part(Playing).order(
            reply.caller, verb, text, token, sure, gain_time, breaking
        )
    except Stale:
        raise
    except GoesInThePlan:
        await (open_panel(reply) if token else put_in_plan(reply, (verb, text)))
    except Breach as breach:
        table, _ = await reply.table()
        until_moved = PanelContext(table, table.own_seat(reply.user).colour).token
        again = partial(give_order, verb=verb, text=text, token=until_moved, sure=sure)
        await reply.defer()
        await ask_about_breach(reply, breach, again, routes.TakeTurn(table.id))
    except Refusal as refusal:
        await _refuse(reply, refusal, Order(verb.name, text))
    else:
        await report_move(reply, report, typed=token is None)


async def ask_about_breach(
    reply: BaseReply, breach: Breach, again: Callable[..., Awaitable[None]], back: GameRoute
) -> None:
    """On **Confirm**, `again` gets the tap's reply, and as `breaking` what was confirmed."""
    table, _ = await reply.table()
    number = reply.part(Questions).ask(reply.user, lambda tap, _: again(tap, breaking=breach.keys))
    buttons = [
        Button(tr("Confirm"), Answer(table.id, number, 0), "danger"),
        Button(tr("Back"), back),
    ]
    await reply.update(Outgoing(with_names(table, str(breach)), [buttons]))


async def put_in_plan(reply: Reply, order: tuple[Verb, str] | None) -> None:
    for take in on_planned_order:
        await take(reply, order)


async def report_move(reply: Reply, report: Report, *, typed: bool) -> None:
    player = report.table.own_seat(reply.user).colour
    if report.secret or not typed or reply.caller.is_elsewhere:
        await reply.defer()
        await reply.update(await reply.part(Panels).after(report, player))
    else:
        await _report_in_public(reply, report, player)
    await offer_next_game(reply, report)


async def _report_in_public(reply: Reply, report: Report, player: str) -> None:
    table = report.table
    await announce(reply, report)
    seen = view(table.started(), player)
    asides = [*private_lines(table, report.entries, player), *stacks_drawn(report, player)]
    if asides := asides + set_reminder(seen, player) + private_remarks.collect(table, player):
        await reply.privately(message(table, asides))


async def _refuse(reply: Reply, refusal: Refusal, given: Order) -> None:
    """Say why, and what can be done instead."""
    table, player = await reply.table_if_any()
    if not table or not player or table.status != "playing":
        raise refusal
    panel, lines, buttons = PanelContext(table, player), [str(refusal)], list[Button]()
    if isinstance(refusal, NeedsConfirming):
        buttons = [
            Button(
                tr("Confirm"), routes.ConfirmOrder(panel.token, given.verb, given.text), "danger"
            ),
            panel.back,
        ]
    elif isinstance(refusal, Question) and refusal.likely:
        orders = {panel.do(action): written(action, panel.seen) for action in refusal.likely}
        likely = list(orders.items())[:ROW_LIMIT]
        buttons = [Button(order.text, route, "primary") for route, order in likely]
        lines += [f"-# `{order}`" for _, order in likely if len(order.text) < 200]
    elif panel.offers:
        lines.append(
            tr(
                "-# You could try {orders}.",
                orders=listed([*examples(panel.seen, player), "`/turn`"], "or"),
            )
        )
    answer = Outgoing(with_names(table, "\n".join(lines)), [buttons])
    if buttons and reply.is_on_private_message:
        await reply.update(answer, keep_picture=True)
    else:
        await reply.privately(answer)


async def open_panel(reply: Reply, remark: str = "") -> None:
    table, player = await reply.table()
    if not (player and table.started().outcome):
        # Once it is played out, its players can still read how their last turn went.
        table.running()
    seat = table.own_seat(reply.user)
    heading = [remark] if remark else []
    await reply.defer()
    await reply.update(await reply.part(Panels).opened(table, seat.colour, heading))


@on_stale_tap
async def offer_fresh_panel(reply: Reply, refusal: OutOfDate | Stale) -> None:
    if isinstance(refusal, Stale):
        await open_panel(reply, f"⚠️ {refusal}")
        return
    table, player = await reply.table_if_any()
    is_playing = table and player and table.status == "playing"
    fresh = [Button(tr("Open a fresh panel"), routes.FreshPanel(), "primary")]
    rows = [fresh] if is_playing or not reply.caller.guild else []
    await reply.explain(Outgoing(str(refusal), rows))
