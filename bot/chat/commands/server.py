"""Moderators' tools for the whole server: its settings and its own maps."""

import logging

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.chat.client import Interaction
from bot.chat.commands.groups import riskmod
from bot.chat.commands.lobby import complete_options
from bot.chat.interactions.component_router import route
from bot.chat.interactions.error_handler import answered, caller_of, conclude, privately, publicly
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.engine.core.words import listed
from bot.orders.parsing.tokens import quoted
from bot.panel.controls import Button, tap
from bot.service.name_lookup import named
from bot.service.people import is_off
from bot.service.servers import ServerSettings, channels_in
from bot.service.tables.options import tidy_default_options
from maps.limits import MAX_FILE_BYTES

log = logging.getLogger(__name__)

maps = app_commands.Group(name="map", description="This server's own maps", parent=riskmod)


def _format(settings: ServerSettings) -> str:
    role = f"<@&{settings.moderator_role}>" if settings.moderator_role else "none"
    channels = listed(f"<#{channel}>" for channel in settings.channels) or "any"
    rules = f"`{settings.rules}`" if settings.rules else "none"
    return f"**Moderator role:** {role}\n**Game channels:** {channels}\n**Default rules:** {rules}"


@riskmod.command(
    name="settings", description="This server's moderator role, channels and default rules"
)
@app_commands.describe(
    role="Its members may use /riskmod too. @everyone takes the role away again",
    channels="Where games may be opened: #risk #games, or any",
    rules="Options for every new game, such as clock=2d sets=capped; or off",
)
@app_commands.autocomplete(rules=complete_options)
@answered
async def server_settings(
    interaction: Interaction,
    role: discord.Role | None = None,
    channels: str | None = None,
    rules: str | None = None,
) -> None:
    tables, caller = interaction.client.tables, caller_of(interaction)
    await tables.servers.require_moderator(caller, server_wide=True)
    current, changes = await tables.servers.settings(caller.guild), dict[str, object]()
    if role:
        if not caller.manages_server:
            raise Refusal(
                "Only a member with Manage Server or Manage Channels can change the role."
            )
        changes["moderator_role"] = None if role.is_default() else role.id
    if channels is not None:
        known = {c.name: c.id for c in interaction.guild.channels} if interaction.guild else {}
        changes["channels"] = channels_in(channels, known)
    if rules is not None:
        changes["rules"] = (
            "" if is_off(rules) else tidy_default_options(rules, current.map_keys, tables.now())
        )
    if not changes:
        await privately(interaction, _format(current))
        return
    changed = await tables.servers.amend(caller.guild, lambda old: replace(old, **changes))
    log.info("User %s changed the settings of server %s: %s", caller.user, caller.guild, changes)
    await publicly(
        interaction, Outgoing(f"<@{caller.user}> changed the settings.\n{_format(changed)}")
    )


@maps.command(
    name="add",
    description="Add a map: riskbot's own format, Domination or Conquest, loose or zipped",
)
@app_commands.describe(
    name="What players call it, as in /risk new rules:map=NAME",
    file="The .json, .map or .zip file",
    picture="For a loose .map: its picture",
    shapes="For a loose Domination map: its grey picture",
    cards="For a loose Domination map: its .cards file",
)
@answered
async def add_map(
    interaction: Interaction,
    name: str,
    file: discord.Attachment,
    picture: discord.Attachment | None = None,
    shapes: discord.Attachment | None = None,
    cards: discord.Attachment | None = None,
) -> None:
    servers, caller = interaction.client.tables.servers, caller_of(interaction)
    await servers.require_moderator(caller, server_wide=True)
    name = await servers.check_new_map(caller.guild, name)
    attached = [each for each in (file, picture, shapes, cards) if each]
    for each in attached:
        if each.size > MAX_FILE_BYTES:
            raise Refusal(
                f"{quoted(each.filename)} is over the limit of {MAX_FILE_BYTES >> 20} MB."
            )
    await interaction.response.defer(ephemeral=True, thinking=True)
    files = {each.filename: await each.read() for each in attached}
    board = (await servers.add_map(caller.guild, name, files)).board
    interaction.extras["saved"] = True
    log.info("User %s added the map %s to server %s", caller.user, name, caller.guild)
    await interaction.edit_original_response(content=f"The map `{name}` is ready.")
    await interaction.followup.send(
        f"<@{caller.user}> added a map of {len(board.names)} territories in {len(board.regions)} "
        f"regions. Play it with `/risk new rules:map={name}`."
    )


@maps.command(name="list", description="The maps that this server can play on")
@answered
async def list_maps(interaction: Interaction) -> None:
    settings = await interaction.client.tables.servers.settings(interaction.guild_id)
    await privately(
        interaction, f"The maps here are {listed(f'`{name}`' for name in settings.map_keys)}."
    )


@maps.command(name="remove", description="Remove one of this server's maps. Running games keep it")
@app_commands.describe(name="The map")
@answered
async def remove_map(interaction: Interaction, name: str) -> None:
    servers, caller = interaction.client.tables.servers, caller_of(interaction)
    await servers.require_moderator(caller, server_wide=True)
    name = named(name, (await servers.settings(caller.guild)).maps, "map of this server's own")
    confirm = Button("Confirm", tap("unmap", name), "danger")
    await privately(interaction, Outgoing(f"Remove `{name}`? Running games keep it.", [[confirm]]))


@route("unmap")
async def confirm_removing(interaction: Interaction, name: str) -> None:
    servers, caller = interaction.client.tables.servers, caller_of(interaction)
    await servers.require_moderator(caller, server_wide=True)
    await servers.remove_map(caller.guild, name)
    log.info("User %s removed the map %s from server %s", caller.user, name, caller.guild)
    await conclude(interaction, "Removed.")
    await interaction.followup.send(f"<@{caller.user}> removed the map `{name}`.")
