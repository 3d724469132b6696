"""Saying hello to a server, once."""

import logging

import discord
from msgspec.structs import replace

from bot.chat.client import RiskBot, on_joining_server
from bot.chat.discord_errors import TRANSIENT, cause_of
from bot.chat.outgoing import Outgoing
from bot.features.help.words import HELLO, welcome_row

log = logging.getLogger(__name__)


@on_joining_server
async def greet(bot: RiskBot, guild: discord.Guild) -> None:
    servers, links = bot.servers, bot.links
    channel = _best_channel(guild)
    if channel is None or (await servers.settings(guild.id)).greeted:
        return
    try:
        await links.in_server(Outgoing(HELLO, [welcome_row()])).send(channel.send)
    except (discord.HTTPException, *TRANSIENT) as error:
        log.warning("Could not say hello to server %s: %s", guild.id, cause_of(error))
    else:
        await servers.amend(guild.id, lambda settings: replace(settings, greeted=True))


def _best_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Where members can write, and so play. One named for the game, or else the server's own."""

    def writes(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        granted = channel.permissions_for(who)
        return granted.view_channel and granted.send_messages

    return min(
        (c for c in guild.text_channels if guild.me and not c.is_news() and writes(c, guild.me)),
        key=lambda c: (
            not writes(c, guild.default_role),
            "risk" not in c.name,
            c != guild.system_channel,
        ),
        default=None,
    )
