"""A person's own settings, games and record."""

from typing import Literal, cast

import discord
from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import risk, suggestions
from bot.chat.interactions.component_router import route
from bot.chat.interactions.error_handler import (
    announce,
    answered,
    caller_of,
    channel_of,
    conclude,
    in_pages,
    privately,
)
from bot.chat.outgoing import Outgoing
from bot.panel.controls import Button, tap
from bot.panel.settings import settings_rows, settings_text
from bot.presentation.leaderboard import format_leaderboard, format_record
from bot.presentation.status import table_line
from bot.service.clocks.time_zones import zones_like
from bot.service.preferences import Reminders
from bot.service.ratings.leaderboard import leaderboard


async def _settings(interaction: Interaction) -> Outgoing:
    bot, user = interaction.client, interaction.user.id
    table = await bot.tables.find(channel_of(interaction))
    seated = table if table and table.status == "playing" and table.seat_of(user) else None
    return Outgoing(
        settings_text(await bot.people.preferences(user), seated, user), settings_rows(seated)
    )


async def _complete_zone(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions(zones_like(typed, 25))


@risk.command(description="Your reminders, quiet hours and standing orders")
@app_commands.describe(
    reminders="How you hear that it is your turn",
    timezone="For example: Europe/London, or a big city near you",
    quiet="Hours with no reminders and no clock, up to 10 a day: 23:00-08:00, or off",
    defence="This game: the most dice that you defend with",
    reinforce="This game: where your armies go if time runs out, such as Peru, Brazil; or off",
    protect="Zombie Hordes: the territories to steer zombies away from in a tie; or off",
)
@app_commands.autocomplete(timezone=_complete_zone)
@answered
async def settings(
    interaction: Interaction,
    reminders: Reminders | None = None,
    timezone: str | None = None,
    quiet: str | None = None,
    defence: Literal[1, 2] | None = None,
    reinforce: str | None = None,
    protect: str | None = None,
) -> None:
    people, caller = interaction.client.people, caller_of(interaction)
    changes = await people.read_preferences(caller.user, reminders, timezone, quiet)
    if (defence, reinforce, protect) != (None, None, None):
        await people.set_orders(caller, defence, reinforce, protect)
    if changes:
        await people.amend(caller.user, **changes)
    await privately(interaction, await _settings(interaction))


@route("reminders")
async def choose_reminders(interaction: Interaction, way: str) -> None:
    await interaction.client.people.amend(interaction.user.id, reminders=cast(Reminders, way))
    await (await _settings(interaction)).edit(interaction.response.edit_message)


@route("defence")
async def choose_defence(interaction: Interaction, game_id: int, dice: str) -> None:
    await interaction.client.people.set_orders(caller_of(interaction), int(dice), game_id=game_id)
    await (await _settings(interaction)).edit(interaction.response.edit_message)


@route("dms-off")
async def turn_off_dms(interaction: Interaction) -> None:
    people, user = interaction.client.people, interaction.user.id
    if (await people.preferences(user)).reminders != "neither":
        await people.amend(user, reminders="ping")
    await privately(interaction, "No more DMs. `/risk settings` says whether you are pinged.")


@risk.command(description="Stop your clock in this game for a while. You have 7 days in all")
@app_commands.describe(length="For example: 3 days. Or off, to come back early")
@answered
async def holiday(interaction: Interaction, length: str) -> None:
    await announce(
        interaction, await interaction.client.people.holiday(caller_of(interaction), length)
    )


@risk.command(name="games", description="Your games, and where it is your turn")
@answered
async def my_games(interaction: Interaction) -> None:
    bot, user = interaction.client, interaction.user.id
    tables = await bot.people.open_tables(user)
    lines = [table_line(table, bot.tables.uptime.outages, user) for table in tables]
    await in_pages(interaction, lines or ["You are in no game. `/risk new` opens one."])


@risk.command(name="leaderboard", description="This server's best players")
@answered
async def show_leaderboard(interaction: Interaction) -> None:
    await interaction.response.defer(thinking=True)
    records = await leaderboard(interaction.client.database.reads, interaction.guild_id or 0)
    await interaction.edit_original_response(content=format_leaderboard(records))


@risk.command(description="A player's rating, wins, speed and luck on this server")
@app_commands.describe(player="Whose. Yours, if you name nobody")
@answered
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    await interaction.response.defer(thinking=True, ephemeral=True)
    records = await leaderboard(interaction.client.database.reads, interaction.guild_id or 0)
    await interaction.edit_original_response(
        content=format_record(records, (player or interaction.user).id)
    )


@risk.command(description="Delete your settings, and become anonymous in past games")
@answered
async def forget(interaction: Interaction) -> None:
    question = (
        "Delete your settings and ratings, and take your name off every past game, on every server?"
    )
    await privately(interaction, Outgoing(question, [[Button("Confirm", tap("forget"), "danger")]]))


@route("forget")
async def confirm_forgetting(interaction: Interaction) -> None:
    still_open = await interaction.client.people.forget(interaction.user.id)
    done = "Done. Your settings are gone, and past games no longer name you."
    if still_open:
        done += " Games that are not over, or set aside, keep your name and choice of reminders."
    await conclude(interaction, done)
