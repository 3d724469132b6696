"""Opening, joining and starting a game."""

from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands

from bot.ai import LEVELS
from bot.chat.client import Interaction
from bot.chat.commands.groups import GAME_NAMES, Suggestions, risk, riskmod, suggestions
from bot.chat.discord_errors import TRANSIENT, trouble_behind
from bot.chat.images import board_filename
from bot.chat.interactions.caller import bot_is_in_server
from bot.chat.interactions.dispatch import handles, with_reply
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing, remove_controls, replace_picture
from bot.engine import Refusal
from bot.engine.core.words import listed
from bot.games.registry import presets
from bot.panel import routes
from bot.panel.lobby import lobby_rows, lobby_text
from bot.presentation.notices import NEEDED_PERMISSIONS, format_trouble
from bot.service.channel_access import lose_channel
from bot.service.tables.options import CLOCK, STYLES
from bot.service.tables.table import Table
from renderer import COLOURS

Level = Literal["simple", "strong", "expert"]


async def _lobby(reply: Reply, table: Table, changing: str | None = None) -> Outgoing:
    settings = await reply.bot.tables.servers.settings(table.guild)
    return Outgoing(lobby_text(table), lobby_rows(table, settings.map_keys, changing))


async def _post_briefly(reply: Reply, table: Table) -> None:
    """Without the host's menus, which the first lobby message still has."""
    lobby = await _lobby(reply, table)
    await reply.publicly(Outgoing(lobby.text, lobby.rows[:2]))


async def _update(reply: Reply, table: Table, changing: str | None = None) -> None:
    tapped = reply.interaction.message
    shown = bool(tapped and board_filename(table) in (a.filename for a in tapped.attachments))
    await reply.update(await _lobby(reply, table, changing), keep_picture=shown)
    if not shown:
        await _show_board(reply, table)


async def _show_board(reply: Reply, table: Table) -> None:
    """Added to the answer afterwards, since a board's first picture can take seconds."""
    if table.status != "lobby" or not reply.interaction.app_permissions.attach_files:
        return
    picture = await reply.bot.images.empty_board(table)
    now = await reply.bot.tables.find(table.channel)
    if now and now.map_key == table.map_key:
        # The lobby works without it, and the next tap tries again.
        with suppress(discord.HTTPException, *TRANSIENT):
            await replace_picture(reply.interaction.edit_original_response, picture)


async def _complete_game(interaction: Interaction, typed: str) -> Suggestions:
    return suggestions(name for name in presets() if typed.strip().casefold() in name)


async def complete_options(interaction: Interaction, typed: str) -> Suggestions:
    earlier, _, last = typed.rpartition(" ")
    preset = presets().get(interaction.namespace.game or "", presets()["classic"])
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
    game=GAME_NAMES,
    rules="For example: setup=deal sets=fixed clock=24h. The lobby's menus set the same",
    playing="Moderators: False to host without playing",
)
@app_commands.autocomplete(game=_complete_game, rules=complete_options)
@with_reply
async def new(reply: Reply, game: str = "classic", rules: str = "", playing: bool = True) -> None:
    _require_bot_in_server(reply)
    table = await reply.bot.lobbies.open(reply.caller, game, rules, playing=playing)
    await reply.publicly(await _lobby(reply, table))
    await _warn_of_missing_access(reply, table)
    await _show_board(reply, table)


def _require_bot_in_server(reply: Reply) -> None:
    if not bot_is_in_server(reply.interaction):
        raise Refusal(
            "This server has my commands but not me, so I could post no maps or turns. "
            f"Somebody with Manage Server can add me with <{reply.bot.invite_link}>"
        )


async def _warn_of_missing_access(reply: Reply, table: Table) -> None:
    bot, trouble = reply.bot, None
    try:
        await bot.poster.try_posting(table.channel)
    except (discord.HTTPException, *TRANSIENT) as error:
        if trouble := trouble_behind(error, reply.interaction.guild, table.channel):
            await lose_channel(bot.tables, table, trouble, tell=False)
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [
        label
        for name, label in NEEDED_PERMISSIONS.items()
        if name != unneeded and not getattr(reply.interaction.app_permissions, name)
    ]
    if missing:
        await reply.publicly(
            f"⚠️ I lack {listed(missing)} here, so maps or turn messages will be missing. "
            "A moderator can allow that in this channel's settings, under Permissions."
        )
    if trouble and not (missing and trouble == "permissions"):
        await reply.publicly(format_trouble(table, trouble))


@risk.command(description="Join the lobby, or take up a lapsed seat. This turns on turn reminders")
@with_reply
async def join(reply: Reply) -> None:
    table, _ = await reply.table()
    if table.status == "playing":
        await reply.announce(await reply.bot.seating.take_up(reply.caller))
    else:
        await _post_briefly(reply, await reply.bot.lobbies.join(reply.caller))


@risk.command(description="Leave the lobby")
@with_reply
async def leave(reply: Reply) -> None:
    table, _ = await reply.table()
    if table.status == "playing":
        raise Refusal("The game has started. To leave it, use `/resign`.")
    await _post_briefly(reply, await reply.bot.lobbies.leave(reply.caller))


@risk.command(description="Host: start the game")
@with_reply
async def start(reply: Reply) -> None:
    await reply.announce(await reply.bot.lobbies.start(reply.caller))


@riskmod.command(name="start", description="Start this channel's game")
@with_reply
async def start_as_moderator(reply: Reply) -> None:
    await reply.bot.tables.servers.require_moderator(reply.caller)
    await reply.announce(await reply.bot.lobbies.start(reply.caller))


@risk.command(description="Host: add a computer player to the lobby, or give it a lapsed seat")
@app_commands.describe(level="How well it plays")
@with_reply
async def computer(reply: Reply, level: Level = "strong") -> None:
    table, _ = await reply.table()
    if table.status == "playing":
        await reply.announce(await reply.bot.seating.give_to_computer(reply.caller, level))
    else:
        await _post_briefly(reply, await reply.bot.lobbies.add_computer(reply.caller, level))


@handles(routes.Join)
async def tap_join(reply: Reply, route: routes.Join) -> None:
    await _update(reply, await reply.bot.lobbies.join(reply.caller, route.game_id))


@handles(routes.Leave)
async def tap_leave(reply: Reply, route: routes.Leave) -> None:
    await _update(reply, await reply.bot.lobbies.leave(reply.caller, route.game_id))


@handles(routes.SwitchTeam)
async def tap_team(reply: Reply, route: routes.SwitchTeam) -> None:
    await _update(reply, await reply.bot.lobbies.switch_team(reply.caller, route.game_id))


@handles(routes.Start)
async def tap_start(reply: Reply, route: routes.Start) -> None:
    await reply.announce(await reply.bot.lobbies.start(reply.caller, route.game_id))
    if reply.interaction.message:
        # Only tidying: the lobby's menus would just answer that the game has started.
        with suppress(discord.HTTPException):
            await remove_controls(reply.interaction.message.edit)


@handles(routes.Cancel)
async def tap_cancel(reply: Reply, route: routes.Cancel) -> None:
    await _hosted_lobby(reply, route.game_id)
    question = "Close this lobby for everyone?"
    await reply.ask_to_confirm(question, routes.ConfirmCancel(route.game_id))


@handles(routes.ConfirmCancel)
async def confirm_cancelling(reply: Reply, route: routes.ConfirmCancel) -> None:
    await reply.announce(await reply.bot.lobbies.cancel(reply.caller, route.game_id))


@handles(routes.TakeColour)
async def tap_colour(reply: Reply, route: routes.TakeColour) -> None:
    colour = routes.known(route.colour, COLOURS)
    await _update(reply, await reply.bot.lobbies.take_colour(reply.caller, colour, route.game_id))


@handles(routes.AddComputer)
async def tap_computer(reply: Reply, route: routes.AddComputer) -> None:
    level = routes.known(route.level, LEVELS)
    await _update(reply, await reply.bot.lobbies.add_computer(reply.caller, level, route.game_id))


@handles(routes.RemovePlayer)
async def tap_remove(reply: Reply, route: routes.RemovePlayer) -> None:
    user = route.user or None
    table = await reply.bot.lobbies.remove(reply.caller, route.colour, user, route.game_id)
    await _update(reply, table)


async def _hosted_lobby(reply: Reply, game_id: int) -> Table:
    table, _ = await reply.table()
    table.require_id(game_id)
    table.require_lobby()
    await reply.bot.tables.require_host(table, reply.caller)
    return table


@handles(routes.ShowOption)
async def tap_option(reply: Reply, route: routes.ShowOption) -> None:
    await _update(reply, await _hosted_lobby(reply, route.game_id), changing=route.name)


@handles(routes.SetOption)
async def tap_set(reply: Reply, route: routes.SetOption) -> None:
    value = routes.known(route.value, STYLES) if route.name == "style" else route.value
    table = await reply.bot.lobbies.set_option(reply.caller, route.name, value, route.game_id)
    await _update(reply, table)


@handles(routes.Rematch)
async def tap_rematch(reply: Reply, route: routes.Rematch) -> None:
    _require_bot_in_server(reply)
    table = await reply.bot.lobbies.rematch(reply.caller, route.game_id)
    await reply.publicly(await _lobby(reply, table))
    await _warn_of_missing_access(reply, table)
    await _show_board(reply, table)
