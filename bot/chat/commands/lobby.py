"""Opening, joining and starting a game."""

from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import risk, riskmod, suggestions
from bot.chat.discord_errors import TRANSIENT, trouble_behind
from bot.chat.interactions.component_router import route
from bot.chat.interactions.error_handler import (
    announce,
    answered,
    bot_is_in_server,
    caller_of,
    privately,
    publicly,
    table_of,
)
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.engine.core.presets import PRESETS
from bot.engine.core.words import listed
from bot.panel.controls import Button, tap
from bot.panel.lobby import lobby_rows, lobby_text
from bot.presentation.notices import NEEDED_PERMISSIONS, format_trouble
from bot.service.channel_access import lose_channel
from bot.service.tables.options import CLOCK, STYLES
from bot.service.tables.table import Table

Level = Literal["simple", "strong"]


async def _lobby(interaction: Interaction, table: Table, changing: str | None = None) -> Outgoing:
    settings = await interaction.client.tables.servers.settings(table.guild)
    return Outgoing(lobby_text(table), lobby_rows(table, settings.map_keys, changing))


async def _post(interaction: Interaction, table: Table) -> None:
    await publicly(interaction, await _lobby(interaction, table))


async def _post_briefly(interaction: Interaction, table: Table) -> None:
    """Without the host's menus, which the first lobby message still has."""
    lobby = await _lobby(interaction, table)
    await publicly(interaction, Outgoing(lobby.text, lobby.rows[:2]))


async def _update(interaction: Interaction, table: Table, changing: str | None = None) -> None:
    interaction.extras["saved"] = True
    await (await _lobby(interaction, table, changing)).edit(interaction.response.edit_message)


async def _complete_game(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions(name for name in PRESETS if typed.strip().casefold() in name)


async def complete_options(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    earlier, _, last = typed.rpartition(" ")
    preset = PRESETS.get(interaction.namespace.game or "", PRESETS["classic"])
    settings = [f"{o.name}={value}" for o in (CLOCK, *preset.options) for value in o.values]
    maps = (await interaction.client.tables.servers.settings(interaction.guild_id)).map_keys
    settings += [f"map={name}" for name in maps if preset.any_map]
    fitting = [
        s
        for s in [*([] if earlier else STYLES), *settings]
        if s.casefold().startswith(last.casefold())
    ]
    return suggestions(f"{earlier} {setting}".strip() for setting in fitting)


@risk.command(name="new", description="Open a lobby in this channel")
@app_commands.describe(
    game="classic, zombies, drunken or middle-earth",
    rules="For example: setup=deal sets=fixed clock=24h. The lobby's menus set the same",
    playing="Moderators: False to host without playing",
)
@app_commands.autocomplete(game=_complete_game, rules=complete_options)
@answered
async def new(
    interaction: Interaction, game: str = "classic", rules: str = "", playing: bool = True
) -> None:
    _require_bot_in_server(interaction)
    table = await interaction.client.lobbies.open(
        caller_of(interaction), game, rules, playing=playing
    )
    await _post(interaction, table)
    await _warn_of_missing_access(interaction, table)


def _require_bot_in_server(interaction: Interaction) -> None:
    if not bot_is_in_server(interaction):
        raise Refusal(
            "This server has my commands but not me, so I could post no maps or turns. "
            f"Somebody with Manage Server can add me with <{interaction.client.invite_link}>"
        )


async def _warn_of_missing_access(interaction: Interaction, table: Table) -> None:
    bot, trouble = interaction.client, None
    try:
        await bot.poster.try_posting(table.channel)
    except (discord.HTTPException, *TRANSIENT) as error:
        if trouble := trouble_behind(error, interaction.guild, table.channel):
            await lose_channel(bot.tables, table, trouble, tell=False)
    in_thread = isinstance(interaction.channel, discord.Thread)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [
        label
        for name, label in NEEDED_PERMISSIONS.items()
        if name != unneeded and not getattr(interaction.app_permissions, name)
    ]
    if missing:
        await interaction.followup.send(
            f"⚠️ I lack {listed(missing)} here, so maps or turn messages will be missing. "
            "A moderator can allow that in this channel's settings, under Permissions."
        )
    if trouble and not (missing and trouble == "permissions"):
        await interaction.followup.send(format_trouble(table, trouble))


@risk.command(description="Join the lobby, or take up a lapsed seat. This turns on turn reminders")
@answered
async def join(interaction: Interaction) -> None:
    table, _ = await table_of(interaction)
    if table.status == "playing":
        await announce(
            interaction, await interaction.client.seating.take_up(caller_of(interaction))
        )
    else:
        await _post_briefly(
            interaction, await interaction.client.lobbies.join(caller_of(interaction))
        )


@risk.command(description="Leave the lobby")
@answered
async def leave(interaction: Interaction) -> None:
    table, _ = await table_of(interaction)
    if table.status == "playing":
        raise Refusal("The game has started. To leave it, use `/resign`.")
    await _post_briefly(interaction, await interaction.client.lobbies.leave(caller_of(interaction)))


@risk.command(description="Host: start the game")
@answered
async def start(interaction: Interaction) -> None:
    await announce(interaction, await interaction.client.lobbies.start(caller_of(interaction)))


@riskmod.command(name="start", description="Start this channel's game")
@answered
async def start_as_moderator(interaction: Interaction) -> None:
    await interaction.client.tables.servers.require_moderator(caller_of(interaction))
    await announce(interaction, await interaction.client.lobbies.start(caller_of(interaction)))


@risk.command(description="Host: add a computer player to the lobby, or give it a lapsed seat")
@app_commands.describe(level="How well it plays")
@answered
async def computer(interaction: Interaction, level: Level = "strong") -> None:
    table, _ = await table_of(interaction)
    bot, caller = interaction.client, caller_of(interaction)
    if table.status == "playing":
        await announce(interaction, await bot.seating.give_to_computer(caller, level))
    else:
        await _post_briefly(interaction, await bot.lobbies.add_computer(caller, level))


@route("join")
async def tap_join(interaction: Interaction, game_id: int) -> None:
    await _update(
        interaction, await interaction.client.lobbies.join(caller_of(interaction), game_id)
    )


@route("leave")
async def tap_leave(interaction: Interaction, game_id: int) -> None:
    await _update(
        interaction, await interaction.client.lobbies.leave(caller_of(interaction), game_id)
    )


@route("team")
async def tap_team(interaction: Interaction, game_id: int) -> None:
    await _update(
        interaction, await interaction.client.lobbies.switch_team(caller_of(interaction), game_id)
    )


@route("start")
async def tap_start(interaction: Interaction, game_id: int) -> None:
    await announce(
        interaction, await interaction.client.lobbies.start(caller_of(interaction), game_id)
    )
    if interaction.message:
        # Only tidying: the lobby's menus would just answer that the game has started.
        with suppress(discord.HTTPException):
            await interaction.message.edit(view=None)


@route("cancel")
async def tap_cancel(interaction: Interaction, game_id: int) -> None:
    await _hosted_lobby(interaction, game_id)
    confirm = Button("Confirm", tap("cancelled", game_id), "danger")
    await privately(interaction, Outgoing("Close this lobby for everyone?", [[confirm]]))


@route("cancelled")
async def confirm_cancelling(interaction: Interaction, game_id: int) -> None:
    report = await interaction.client.lobbies.cancel(caller_of(interaction), game_id)
    await announce(interaction, report)


@route("colour")
async def tap_colour(interaction: Interaction, game_id: int, colour: str) -> None:
    table = await interaction.client.lobbies.take_colour(caller_of(interaction), colour, game_id)
    await _update(interaction, table)


@route("computer")
async def tap_computer(interaction: Interaction, game_id: int, level: str) -> None:
    table = await interaction.client.lobbies.add_computer(caller_of(interaction), level, game_id)
    await _update(interaction, table)


@route("remove")
async def tap_remove(interaction: Interaction, game_id: int, colour: str, user: str) -> None:
    lobbies, caller = interaction.client.lobbies, caller_of(interaction)
    await _update(interaction, await lobbies.remove(caller, colour, int(user) or None, game_id))


async def _hosted_lobby(interaction: Interaction, game_id: int) -> Table:
    table, _ = await table_of(interaction)
    table.require_id(game_id)
    table.require_lobby()
    await interaction.client.tables.require_host(table, caller_of(interaction))
    return table


@route("option")
async def tap_option(interaction: Interaction, game_id: int, name: str) -> None:
    await _update(interaction, await _hosted_lobby(interaction, game_id), changing=name)


@route("set")
async def tap_set(interaction: Interaction, game_id: int, name: str, value: str) -> None:
    table = await interaction.client.lobbies.set_option(
        caller_of(interaction), name, value, game_id
    )
    await _update(interaction, table)


@route("rematch")
async def tap_rematch(interaction: Interaction, game_id: int) -> None:
    _require_bot_in_server(interaction)
    table = await interaction.client.lobbies.rematch(caller_of(interaction), game_id)
    await _post(interaction, table)
    await _warn_of_missing_access(interaction, table)
