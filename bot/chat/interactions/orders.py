"""Giving an order, whether it was typed or tapped."""

from bot.chat.client import Interaction
from bot.chat.interactions.error_handler import (
    announce,
    caller_of,
    is_on_private_message,
    privately,
    show,
    table_if_any,
    table_of,
)
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, view
from bot.orders.verb import Question, Verb
from bot.orders.writing import Order, written
from bot.panel.context import PanelContext
from bot.panel.controls import ROW_LIMIT, Button
from bot.presentation.formatting import message, with_names
from bot.presentation.narration import private_lines
from bot.presentation.prompts import examples, set_reminder
from bot.service.playing import MoveToken, Stale, UnusedAttack
from bot.service.tables.change import Report


async def give_order(
    interaction: Interaction,
    verb: Verb,
    text: str,
    token: MoveToken | None = None,
    sure: bool = False,
) -> None:
    try:
        report = await interaction.client.playing.order(
            caller_of(interaction), verb, text, token, sure
        )
    except Stale:
        raise
    except Refusal as refusal:
        await _refuse(interaction, refusal, Order(verb.name, text))
    else:
        await report_move(interaction, report, typed=token is None)


async def report_move(interaction: Interaction, report: Report, *, typed: bool) -> None:
    table, player = report.table, report.table.own_seat(interaction.user.id).colour
    interaction.extras["saved"] = True
    if report.secret or not typed:
        await show(interaction, lambda: interaction.client.panels.after(report, player))
        return
    await announce(interaction, report)
    seen = view(table.started(), player)
    if asides := private_lines(table, report.entries, player) + set_reminder(seen, player):
        await privately(interaction, message(table, asides))


async def _refuse(interaction: Interaction, refusal: Refusal, given: Order) -> None:
    """Say why, and what can be done instead."""
    table, player = await table_if_any(interaction)
    if not table or not player or table.status != "playing":
        raise refusal
    panel, lines, buttons = PanelContext(table, player), [str(refusal)], list[Button]()
    if isinstance(refusal, UnusedAttack):
        buttons = [
            Button("Confirm", panel.with_token("sure", given.verb, given.text), "danger"),
            panel.back,
        ]
    elif isinstance(refusal, Question) and refusal.likely:
        orders = {panel.do(action): written(action, panel.seen) for action in refusal.likely}
        likely = list(orders.items())[:ROW_LIMIT]
        buttons = [Button(order.text, tap, "primary") for tap, order in likely]
        lines += [f"-# `{order}`" for _, order in likely if len(order.text) < 200]
    elif panel.offers:
        lines.append(f"-# You could try {' or '.join(examples(panel.seen, player))}, or `/turn`.")
    answer = Outgoing(with_names(table, "\n".join(lines)), [buttons])
    if buttons and is_on_private_message(interaction):
        await answer.edit(interaction.response.edit_message, keep_picture=True)
    else:
        await privately(interaction, answer)


async def open_panel(interaction: Interaction, remark: str = "") -> None:
    table, _ = await table_of(interaction)
    table.running()
    seat = table.own_seat(interaction.user.id)
    heading = [remark] if remark else []
    await show(interaction, lambda: interaction.client.panels.opened(table, seat.colour, heading))
