"""Taps on the panel, and on the buttons that lead to it."""

from typing import Any

import discord

from bot.chat.client import Interaction
from bot.chat.interactions.component_router import route
from bot.chat.interactions.error_handler import announce, caller_of, conclude, show, table_of
from bot.chat.interactions.orders import give_order, open_panel, report_move
from bot.engine import Refusal
from bot.engine.core.words import listed
from bot.orders.parsing.tokens import MAX_ORDER_LENGTH, quoted
from bot.orders.verbs import END, VERBS
from bot.panel.controls import tap
from bot.service.playing import MoveToken, check_token


@route("turn")
async def take_turn(interaction: Interaction, game_id: int) -> None:
    table, _ = await table_of(interaction)
    table.require_id(game_id)
    await open_panel(interaction)


@route("do")
async def do(
    interaction: Interaction, game_id: int, colour: str, moves: str, verb: str, text: str
) -> None:
    await give_order(interaction, VERBS[verb], text, MoveToken(game_id, colour, int(moves)))


@route("sure")
async def confirm(
    interaction: Interaction, game_id: int, colour: str, moves: str, verb: str, text: str
) -> None:
    await give_order(
        interaction, VERBS[verb], text, MoveToken(game_id, colour, int(moves)), sure=True
    )


@route("undo")
async def undo(interaction: Interaction, game_id: int, colour: str, moves: str) -> None:
    report = await interaction.client.playing.undo(
        caller_of(interaction), MoveToken(game_id, colour, int(moves))
    )
    await report_move(interaction, report, typed=False)


@route("see")
async def see(
    interaction: Interaction, game_id: int, colour: str, moves: str, screen: str, *arguments: str
) -> None:
    table, _ = await table_of(interaction)
    table.require_id(game_id)
    table.running()
    check_token(table.own_seat(interaction.user.id), MoveToken(game_id, colour, int(moves)))
    has_map = bool(interaction.message and interaction.message.attachments)
    if not has_map or table.paused or colour not in table.started().waiting_for:
        await open_panel(interaction)
        return
    numbers, panels = [int(argument) for argument in arguments], interaction.client.panels
    await show(
        interaction, lambda: panels.screen(table, colour, screen, numbers), keep_picture=True
    )


@route("type")
async def ask_for_order(interaction: Interaction, game_id: int, colour: str, moves: str) -> None:
    form = discord.ui.Modal(title="Type an order", custom_id=tap("typed", game_id, colour, moves))
    example = "attack Alaska Kamchatka Japan blitz keep 3"
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="order", placeholder=example, max_length=MAX_ORDER_LENGTH
    )
    form.add_item(discord.ui.Label(text="Order", component=field))
    form.stop()
    await interaction.response.send_modal(form)


@route("typed")
async def take_typed_order(interaction: Interaction, game_id: int, colour: str, moves: str) -> None:
    data: Any = interaction.data
    name, _, text = data["components"][0]["component"]["value"].strip(" /").partition(" ")
    if name.casefold() not in VERBS:
        raise Refusal(f"{quoted(name)} is not an order. Start with {listed(VERBS, 'or')}.")
    verb, token = VERBS[name.casefold()], MoveToken(game_id, colour, int(moves))
    await give_order(
        interaction, verb, text if verb is not END else "", token, sure=verb is not END
    )


@route("seat")
async def take_seat(interaction: Interaction, game_id: int) -> None:
    report = await interaction.client.seating.take_up(caller_of(interaction), game_id)
    if report.fallback_delivery:
        await announce(interaction, report)
    else:
        await conclude(interaction, "The seat is yours again.")
