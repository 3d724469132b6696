"""Registering the slash commands. Discord rations that, so it is done only when they change."""

import hashlib
import json
import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.translator import DescriptionTranslator
from db import facts
from db.database import Database

log = logging.getLogger(__name__)

_EVERYWHERE = "every server"


async def register_commands(
    tree: app_commands.CommandTree, database: Database, guild_id: int | None
) -> dict[str, int]:
    """Returns Discord's id for each command."""
    prefix = f"commands of {tree.client.application_id} in "
    fact = f"{prefix}{guild_id or _EVERYWHERE}"
    if not (registered := await _register(tree, database, guild_id, fact)):
        return {}
    # Discord shows the commands of both scopes, so any other has to be emptied.
    if guild_id and await tree.fetch_commands():
        tree.clear_commands(guild=None)
        await tree.sync()
    for other in set(await facts.starting_with(database.reads, prefix)) - {fact}:
        if (scope := other.removeprefix(prefix)) != _EVERYWHERE:
            # The bot may have left that server, which took its commands away.
            with suppress(discord.Forbidden, discord.NotFound):
                await tree.sync(guild=discord.Object(int(scope)))
        async with database.transaction() as queries:
            await facts.remove(queries, other)
    return {command.name: command.id for command in registered}


async def _register(
    tree: app_commands.CommandTree, database: Database, guild_id: int | None, fact: str
) -> list[app_commands.AppCommand]:
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    commands = tree.get_commands(guild=guild)
    await tree.set_translator(translator := DescriptionTranslator())
    translated = [await command.get_translated_payload(tree, translator) for command in commands]
    payload = json.dumps(translated, sort_keys=True)
    digest = hashlib.sha256(payload.encode()).hexdigest()
    try:
        if await facts.get(database.reads, fact) == digest:
            registered = await tree.fetch_commands(guild=guild)
            if {command.name for command in registered} == {command.name for command in commands}:
                return registered
        registered = await tree.sync(guild=guild)
    except discord.Forbidden:
        log.warning(
            "Invite the bot to server %s and start it again, to register commands there.", guild_id
        )
        return []
    async with database.transaction() as queries:
        await facts.put(queries, fact, digest)
    log.info("Registered %s commands", len(commands))
    return registered
