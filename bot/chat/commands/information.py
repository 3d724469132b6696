"""The commands that only show something. Their answers are private, to keep the channel quiet."""

import asyncio
from functools import partial
from typing import Literal

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import GAME_NAMES, AnyCommand, Suggestions, risk, suggestions
from bot.chat.commands.past import played_table
from bot.chat.interactions.dispatch import handles, with_reply
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing
from bot.chat.slow_odds import are_slow
from bot.engine import Refusal, Words, view
from bot.engine.cards.sets import sets_in_hand
from bot.engine.core.words import listed
from bot.orders.completion import complete_odds, complete_place_name
from bot.orders.odds_query import read_odds
from bot.orders.parsing.reading import read_names
from bot.panel import routes
from bot.panel.picture_buttons import map_buttons
from bot.panel.welcome import welcome_row
from bot.presentation.board_text import board_by_owner, board_by_region, close_up_lines
from bot.presentation.briefing import format_hand
from bot.presentation.formatting import message
from bot.presentation.framing import Framing, PictureKind
from bot.presentation.help import HELP_IN_DMS, help_lines, rules_page
from bot.presentation.odds import odds_lines
from bot.presentation.options import format_options
from bot.presentation.progress import format_forecast, progress_lines
from bot.presentation.prompts import next_in_private
from bot.presentation.status import status_lines
from bot.service.heavy.pool import run_heavy
from bot.service.tables.options import read_game
from bot.service.tables.table import Table


@app_commands.command(name="map", description="The map, as you can see it")
@app_commands.guild_only()
@with_reply
async def show_map(reply: Reply) -> None:
    await _show_map(reply, *await played_table(reply), "whole")


@handles(routes.ShowMap)
async def switch_map(reply: Reply, route: routes.ShowMap) -> None:
    table, viewer = await played_table(reply)
    table.require_id(route.game_id)
    await _show_map(reply, table, viewer, route.picture)


async def _show_map(reply: Reply, table: Table, viewer: str | None, kind: PictureKind) -> None:
    bot, seen = reply.bot, view(table.started(), viewer)
    below = next_in_private(table, viewer, bot.tables.uptime.outages)
    text = message(table, format_forecast(seen), below=below)
    await reply.defer()
    picture = await bot.images.map(table, viewer, threats=True, framing=Framing(kind))
    buttons = map_buttons(table.id, seen.board, seen.words, kind)
    await reply.update(Outgoing(text, [buttons], [picture]))


async def _complete_place(interaction: Interaction, typed: str) -> Suggestions:
    table = await interaction.client.tables.find(interaction.channel_id or 0)
    return suggestions(complete_place_name(typed, table.game.board) if table and table.game else [])


@app_commands.command(description="A close-up of a territory or a continent")
@app_commands.guild_only()
@app_commands.describe(order="For example: Europe, Ukraine or t17")
@app_commands.autocomplete(order=_complete_place)
@with_reply
async def zoom(reply: Reply, order: str) -> None:
    table, viewer = await reply.table()
    seen = view(table.started(), viewer)
    names = read_names(order, seen, tuple(seen.board.regions))
    if len(names) != 1:
        raise Refusal(f"Name one {seen.words.territory.one} or {seen.words.region.one}.")
    focus = names if names[0] in seen.owners else seen.board.regions[names[0]].territories
    await reply.defer()
    picture = await reply.bot.images.close_up(table, viewer, focus)
    text = message(table, close_up_lines(table, viewer, names[0]))
    await reply.update(Outgoing(text, (), [picture]))


@app_commands.command(description="The whole position in words")
@app_commands.guild_only()
@app_commands.describe(by="By continent, it has your front lines and each territory's number")
@with_reply
async def board(reply: Reply, by: Literal["owner", "continent"] = "owner") -> None:
    listing = board_by_owner if by == "owner" else board_by_region
    await reply.in_pages(listing(*await reply.table()))


@app_commands.command(description="Your hand, shown to you alone")
@app_commands.guild_only()
@with_reply
async def cards(reply: Reply) -> None:
    table, _ = await reply.table()
    game, player = table.started(), table.own_seat(reply.user).colour
    seen = view(game, player)
    lines = format_hand(seen, player) or [
        f"You hold no cards in this game of {table.preset.title}."
    ]
    remarks = []
    if sets := sets_in_hand(seen, player):
        remarks.append(
            f"🃏 Your best set pays {sets[0].armies}. `/trade best` trades it on your turn."
        )
    if owned := [card for card in seen.hands[player] if seen.owners.get(card) == player]:
        remarks.append(f"Of the {seen.words.territory.many} on them, you hold {listed(owned)}.")
    # They are about the territory cards, which come first.
    lines = [lines[0], *remarks, *lines[1:], *progress_lines(seen, player)]
    await reply.defer()
    pictures = [await reply.bot.images.hand(table, player)] if seen.hands[player] else []
    await reply.update(Outgoing(message(table, lines), (), pictures))


@app_commands.command(description="Standings, income, the next set's value and the deadline")
@app_commands.guild_only()
@with_reply
async def status(reply: Reply) -> None:
    tables, (table, viewer) = reply.bot.tables, await reply.table()
    await reply.in_pages(status_lines(table, viewer, tables.now(), tables.uptime.outages))


async def _complete_odds(interaction: Interaction, typed: str) -> Suggestions:
    table, player = await Reply(interaction).table_if_any()
    if not table or not table.game or not player:
        return []
    return suggestions(complete_odds(typed, view(table.game, player), player))


@app_commands.command(description="The exact odds of a blitz")
@app_commands.guild_only()
@app_commands.describe(order="For example: Alaska Kamchatka, Alaska Kamchatka keep 4, or 10 6")
@app_commands.autocomplete(order=_complete_odds)
@with_reply
async def odds(reply: Reply, order: str) -> None:
    table, viewer = await reply.table_if_any()
    seen = view(table.started(), viewer) if table and table.status == "playing" else None
    query = read_odds(order, seen, viewer)
    await reply.defer()
    work = partial(odds_lines, query, seen.words if seen else Words())
    lines = await (run_heavy(reply.user, work) if are_slow([query]) else asyncio.to_thread(work))
    await reply.update("\n".join(lines))


@risk.command(description="This game's rules, on one screen")
@app_commands.describe(game=f"Another game: {GAME_NAMES}")
@with_reply
async def rules(reply: Reply, game: str = "") -> None:
    table = None if game else await reply.bot.tables.find(reply.channel)
    preset = table.preset if table else read_game(game or "classic")
    await reply.privately(f"## {preset.title}\n{rules_page(preset)}")
    if table:
        options = format_options(preset, table.options, all_of_them=True)
        await reply.in_pages(["### This game's options", *options])


@risk.command(name="help", description="What you can do now")
@with_reply
async def show_help(reply: Reply) -> None:
    table = await reply.bot.tables.find(reply.channel)
    in_server = bool(reply.interaction.guild_id)
    lines = help_lines(table, reply.user) if in_server else [HELP_IN_DMS]
    buttons = welcome_row() if in_server else welcome_row()[-1:]
    await reply.privately(Outgoing("\n".join(lines), [buttons]))


COMMANDS: tuple[AnyCommand, ...] = (show_map, zoom, board, cards, status, odds)
