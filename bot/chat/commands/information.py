"""The commands that only show something. Their answers are private, to keep the channel quiet."""

import asyncio

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import AnyCommand, risk, suggestions
from bot.chat.interactions.component_router import route
from bot.chat.interactions.error_handler import (
    answered,
    channel_of,
    in_pages,
    privately,
    show,
    table_if_any,
    table_of,
)
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, Words, view
from bot.engine.cards.sets import sets_in_hand
from bot.engine.core.words import listed
from bot.orders.completion import complete_odds, complete_place_name
from bot.orders.odds_query import read_odds
from bot.orders.parsing.reading import read_names
from bot.panel.controls import Button, tap
from bot.presentation.briefing import format_hand
from bot.presentation.formatting import message
from bot.presentation.help import format_options, help_lines, rules_of
from bot.presentation.log import log_page
from bot.presentation.odds import odds_lines
from bot.presentation.prompts import next_in_private
from bot.presentation.status import board_lines, close_up_lines, format_threats, status_lines
from bot.service.tables.options import read_game


@app_commands.command(name="map", description="The map, as you can see it")
@app_commands.guild_only()
@answered
async def show_map(interaction: Interaction) -> None:
    bot, (table, viewer) = interaction.client, await table_of(interaction)
    threats = format_threats(view(table.started(), viewer))
    text = message(table, threats, below=next_in_private(table, viewer, bot.tables.uptime.outages))

    async def make() -> Outgoing:
        return Outgoing(text, (), [await bot.images.map(table, viewer, threats=True)])

    await show(interaction, make)


async def _complete_place(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    table = await interaction.client.tables.find(channel_of(interaction))
    return suggestions(complete_place_name(typed, table.game.board) if table and table.game else [])


@app_commands.command(description="A close-up of a territory or a continent")
@app_commands.guild_only()
@app_commands.describe(order="For example: Europe, Ukraine or t17")
@app_commands.autocomplete(order=_complete_place)
@answered
async def zoom(interaction: Interaction, order: str) -> None:
    table, viewer = await table_of(interaction)
    game = table.started()
    names = read_names(order, game, tuple(game.board.regions))
    if len(names) != 1:
        raise Refusal(f"Name one {game.words.territory.one} or {game.words.region.one}.")
    focus = names if names[0] in game.owners else game.board.regions[names[0]].territories

    async def make() -> Outgoing:
        picture = await interaction.client.images.close_up(table, viewer, focus)
        return Outgoing(message(table, close_up_lines(table, viewer, names[0])), (), [picture])

    await show(interaction, make)


@app_commands.command(description="The whole position in words")
@app_commands.guild_only()
@answered
async def board(interaction: Interaction) -> None:
    await in_pages(interaction, board_lines(*await table_of(interaction)))


@app_commands.command(description="Your hand, shown to you alone")
@app_commands.guild_only()
@answered
async def cards(interaction: Interaction) -> None:
    table, _ = await table_of(interaction)
    game, player = table.started(), table.own_seat(interaction.user.id).colour
    seen = view(game, player)
    lines = format_hand(seen, player) or [
        f"You hold no cards in this game of {table.preset.title}."
    ]
    if sets := sets_in_hand(seen, player):
        lines.append(
            f"🃏 Your best set pays {sets[0].armies}. `/trade best` trades it on your turn."
        )
    if owned := [card for card in seen.hands[player] if seen.owners.get(card) == player]:
        lines.append(f"Of these, you hold {listed(owned)}.")

    async def make() -> Outgoing:
        pictures = (
            [await interaction.client.images.hand(table, player)] if seen.hands[player] else []
        )
        return Outgoing(message(table, lines), (), pictures)

    await show(interaction, make)


@app_commands.command(description="Standings, income, the next set's value and the deadline")
@app_commands.guild_only()
@answered
async def status(interaction: Interaction) -> None:
    tables, (table, viewer) = interaction.client.tables, await table_of(interaction)
    await in_pages(interaction, status_lines(table, viewer, tables.now(), tables.uptime.outages))


@app_commands.command(name="log", description="What has happened in this game")
@app_commands.guild_only()
@answered
async def show_log(interaction: Interaction) -> None:
    table, _ = await table_of(interaction)
    table.started()
    await older_log(interaction, table.id, str(table.head), "0")


@route("log")
async def older_log(interaction: Interaction, game_id: int, entry: str, shown: str) -> None:
    tables = interaction.client.tables
    table = await tables.numbered(game_id)
    assert table

    async def make() -> Outgoing:
        viewer = table.colour_of(interaction.user.id)
        text, older = await log_page(table, tables.history(table), viewer, int(entry), int(shown))
        return Outgoing(text, [[Button("Older", tap("log", game_id, *older))]] if older else [])

    await show(interaction, make)


async def _complete_odds(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    table, player = await table_if_any(interaction)
    if not table or not table.game or not player:
        return []
    return suggestions(complete_odds(typed, view(table.game, player), player))


@app_commands.command(description="The exact odds of a blitz")
@app_commands.guild_only()
@app_commands.describe(order="For example: Alaska Kamchatka, Alaska Kamchatka keep 4, or 10 6")
@app_commands.autocomplete(order=_complete_odds)
@answered
async def odds(interaction: Interaction, order: str) -> None:
    table, viewer = await table_if_any(interaction)
    seen = view(table.started(), viewer) if table and table.status == "playing" else None
    query = read_odds(order, seen, viewer)

    async def make() -> Outgoing:
        lines = await asyncio.to_thread(odds_lines, query, seen.words if seen else Words())
        return Outgoing("\n".join(lines))

    await show(interaction, make)


@app_commands.command(description="A time-lapse of the game so far")
@app_commands.guild_only()
@answered
async def replay(interaction: Interaction) -> None:
    table, viewer = await table_of(interaction)
    table.started()

    async def make() -> Outgoing:
        return Outgoing(
            "The war so far.", (), [await interaction.client.images.timelapse(table, viewer)]
        )

    await show(interaction, make)


@risk.command(description="This game's rules, on one screen")
@app_commands.describe(game="Another game: classic, zombies, drunken or middle-earth")
@answered
async def rules(interaction: Interaction, game: str = "") -> None:
    table = None if game else await interaction.client.tables.find(channel_of(interaction))
    preset = table.preset if table else read_game(game or "classic")
    await privately(interaction, f"## {preset.title}\n{rules_of(preset)}")
    if table:
        await in_pages(
            interaction, ["**This game's options**", *format_options(table, all_of_them=True)]
        )


@risk.command(name="help", description="What you can do now")
@answered
async def show_help(interaction: Interaction) -> None:
    table = await interaction.client.tables.find(channel_of(interaction))
    await in_pages(interaction, help_lines(table, interaction.user.id))


COMMANDS: tuple[AnyCommand, ...] = (show_map, zoom, board, cards, status, show_log, odds, replay)
