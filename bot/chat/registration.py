"""Registering the slash commands. Discord rations that, so it is done only when they change."""

import hashlib
import json
import logging

import discord
from discord import app_commands

from db import facts
from db.database import Database

log = logging.getLogger(__name__)


async def register_commands(
    tree: app_commands.CommandTree, database: Database, guild_id: int | None
) -> None:
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    commands = tree.get_commands(guild=guild)
    payload = json.dumps([command.to_dict(tree) for command in commands], sort_keys=True)
    digest = hashlib.sha256(payload.encode()).hexdigest()
    fact = f"commands of {tree.client.application_id} in {guild_id or 'every server'}"
    try:
        if await facts.get(database.reads, fact) == digest:
            registered = {command.name for command in await tree.fetch_commands(guild=guild)}
            if registered == {command.name for command in commands}:
                return
        await tree.sync(guild=guild)
    except discord.Forbidden:
        log.warning(
            "Invite the bot to server %s and start it again, to register commands there.", guild_id
        )
        return
    async with database.transaction() as queries:
        await facts.put(queries, fact, digest)
    log.info("Registered %s commands", len(commands))
